"""How posts lead to pages, and `verify` back from them."""

import re
from urllib.parse import urlsplit

import pytest

from bot.atproto.richtext import URL_FACET
from bot.audit.chat import check_named
from bot.house import StoredResults
from bot.model.pages import match_path, page_token
from bot.model.people import Place, Platform, Publishing
from bot.text.bluesky import summaries
from tests.support.publishing_bench import open_bench, text

SITE = "https://dice.test"
LONG = f"https://{'a' * 50}.{'b' * 20}.test:8443"
LONGEST = "https://" + ".".join(["h" * 61] * 4) + ".test"


def warns(uri, label):
    """The Bluesky app's `linkRequiresWarning`, for a link that leads outside Bluesky."""
    # JavaScript's URL takes whatever comes before a colon as a scheme.
    has_scheme = re.match(r"[a-z][a-z0-9+.-]*:", label, re.I)
    named = urlsplit(label if has_scheme else f"https://{label}").hostname
    return bool(re.search(r"\s", label)) or named != urlsplit(uri).hostname


def opened(record):
    """Return the links that a reader can press, none of which may warn."""
    found = []
    for facet in record.get("facets", ()):
        if (feature := facet["features"][0])["$type"] == URL_FACET:
            span = slice(facet["index"]["byteStart"], facet["index"]["byteEnd"])
            assert not warns(feature["uri"], record["text"].encode()[span].decode())
            found.append(feature["uri"])
    return found


def bench_at(path, site):
    return open_bench(path, web={"public_url": site, "port": 8080})


def test_the_rule_warns_of_words_and_of_a_bare_port():
    assert warns(SITE, "The record")
    assert warns(f"{SITE}:8443/m/a", "dice.test:8443/m/a")


@pytest.mark.parametrize("site", [None, SITE, LONG, LONGEST], ids=["none", "short", "long", "253"])
async def test_each_result_links_to_its_page_or_says_how_to_check_it(tmp_path, site):
    async with bench_at(tmp_path, site) as bench:
        pledge = await bench.post("ann", "sevenup")
        result = await bench.post("ann", "finish", under=pledge)
        deal = await bench.post("ann", "war new cap at 26")
        war = await bench.post("ann", "flip all", under=deal)
        match = await bench.finish()
        ids = [re.search(r"match (\w{13})", text(each))[1] for each in (pledge, deal)]
        for post, match_id in zip((result, war, bench.posts[-1]), [*ids, match.id], strict=True):
            has_room = site in (SITE, LONG)
            assert opened(post["record"]) == ([f"{site}/m/{match_id}"] if has_room else [])
            assert has_room or "Reply “verify”" in text(post)
        assert "✓" in text(await bench.post("ann", "verify", under=war))

        match = await bench.reload(match)
        for count in (2, 9, summaries.MOST_IN_A_DIGEST):
            digest = summaries.digest_post([match] * count, site)
            assert bool(opened(vars(digest))) == has_room
            assert str(digest.facets).count(match.record_url) == count


async def test_a_podium_and_a_result_posted_again_link_to_their_pages(tmp_path):
    async with bench_at(tmp_path, SITE) as bench:
        await bench.crown()
        (podium,) = [each for each in bench.posts if "A tournament of 2" in text(each)]
        assert re.fullmatch(rf"{SITE}/t/\w+", *opened(podium["record"]))
        post = await bench.post("cy", "daisy challenge @di.test")
        match_id = re.search(r"match (\w{13})", text(post))[1]
        post = await bench.post("di", "accept", under=post)
        first = await bench.post("di", "resign", under=post)
        await bench.post("di", "forget me")
        await bench.wait(400, times=2)
        assert bench.posts[-1]["uri"] != first["uri"]
        assert opened(bench.posts[-1]["record"]) == [f"{SITE}/m/{match_id}"]


async def test_our_own_page_is_checked_from_the_store_by_whoever_may_open_it(tmp_path):
    async with bench_at(tmp_path, SITE) as bench:
        async with bench.store.transaction() as tables:
            await tables.accounts.set_publishing("2", Publishing.NONE)
        shared, private = await bench.finish(), await bench.finish(server="2")
        evidence = StoredResults(bench.house, Place(Platform.BLUESKY, ""), None)
        for url, is_shown in {
            SITE + match_path(shared.id): True,
            f"<Dice.test/m/{shared.id}/?utm_source=a#replay>": True,
            SITE + match_path(private.id, page_token(private.result.secret)): True,
            SITE + match_path(private.id): False,
            SITE + match_path(private.id, page_token(shared.result.secret)): False,
        }.items():
            (checked,) = await check_named(url, evidence, bench.settings)
            assert (checked.verdict.checks.get("referee") == "passed") == is_shown, url
            assert "ann" not in checked.title
