"""A page's address as someone pastes it, and any path that a visitor asks the site for."""

from functools import cache
from urllib.parse import quote, unquote, urlsplit

from bot.model.page_address import PageAddress
from bot.model.pages import match_path, page_token
from bot.model.people import Publishing
from tests.fuzz.inputs import FOLDER, keep_open, of_text, run
from tests.support.publishing_bench import open_bench
from tests.support.site import resign_on_bluesky, visiting

_MARKUP = "<fuzzed>"


@of_text
def addresses(text):
    if page := PageAddress.read(text):
        assert PageAddress.read(page.record_url) == page
        url = urlsplit(page.record_url)
        assert url.scheme in ("http", "https") and url.username is None
        assert url.hostname in text.lower()
        assert url.path == match_path(page.match_id, suffix=".json")


@cache
def _site():
    """It has a public match, and one that only its token may show."""
    bench = keep_open(open_bench(FOLDER))
    public = run(resign_on_bluesky(bench, "ann", "ben"))
    return bench, keep_open(visiting(bench)), public, run(_finish_in_private(bench))


async def _finish_in_private(bench):
    async with bench.store.transaction() as tables:
        await tables.accounts.set_publishing("1", Publishing.NONE)
    return await bench.finish(server="1")


def paths(data):
    bench, http, public, private = _site()
    token = page_token(private.result.secret)
    named = {"PUBLIC": public.id, "PRIVATE": private.id, "TOKEN": token, "TAG": _MARKUP}
    for name, value in named.items():
        data = data.replace(name.encode(), value.encode(), 2)
    # A longer line is refused before it reaches the site.
    target = "/" + quote(data[:2000], safe="/?&=%:@+;,")
    bench.clock.advance(1)
    answer = run(http.get("/", extensions={"target": target.encode()}))
    assert answer.status_code in (200, 404), target
    assert _MARKUP.encode() not in answer.content
    if private.result.secret.encode() in answer.content:
        assert token in unquote(target).lower(), target


_TOKEN = "0123456789abcdef" * 2
SEEDS = {
    "addresses": [
        f"<https://dice.example.org/m/3my5klkhg227s?x=1&k={_TOKEN}#roll-3>",
        "http://localhost:8000/m/3my5klkhg227s.json",
        "Dice.Example.org/m/3MY5KLKHG227S/",
    ],
    "paths": (
        "m/PUBLIC m/PUBLIC.json m/PUBLIC.png m/PUBLIC.html m/PRIVATE m/PRIVATE.json?k=TOKEN "
        "m/PRIVATE/?k=TAG t/PUBLIC p/ann.test?page=2 p/@did:plc:ben/ p/TAG daily daily/week?page=3 "
        "daily/2027-01-04 daily/12 daily/streaks check static/checker/check.js robots.txt"
    ).split(),
}
