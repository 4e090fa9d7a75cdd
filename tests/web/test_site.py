"""Who can see what on the site, and what it refuses."""

import asyncio
import json
import re
from collections import Counter

import pytest

from bot.config import Settings
from bot.house import public_views, read_public_views
from bot.model.commands import Forget, UnlinkAccount
from bot.model.pages import match_path, page_token
from bot.model.people import Publishing
from bot.pictures.frame import Picture
from bot.records.check import check_record
from bot.web import guards, site
from tests.support.privacy import link, settle
from tests.support.publishing_bench import on_discord, open_bench
from tests.support.released import copy_of_store, rows
from tests.support.site import rate, resign_on_bluesky, visiting, with_bracket


class NamingWorkers:
    """Its card is the handles that it was asked to draw."""

    def __init__(self):
        self.may_finish = asyncio.Event()
        self.may_finish.set()

    async def run(self, job, record, bot_handle=None):
        if job is not site.card_of:
            return None
        assert bot_handle == "house.test"
        await self.may_finish.wait()
        return Picture(repr(record["players"]).encode(), "")


@pytest.fixture
async def bench(tmp_path):
    async with open_bench(tmp_path) as bench:
        yield bench


@pytest.fixture
async def http(bench):
    async with visiting(bench, NamingWorkers()) as http:
        yield http


def with_token(match, suffix=""):
    return match_path(match.id, page_token(match.result.secret), suffix)


async def choose(bench, choice):
    async with bench.store.transaction() as tables:
        await tables.accounts.set_publishing("1", choice)


async def texts(http, *paths):
    answers = [await http.get(path) for path in paths]
    assert [each.status_code for each in answers] == [200] * len(paths)
    return "".join(each.text for each in answers)


async def test_an_unpublished_match_needs_its_token_and_looks_like_no_match(bench, http):
    await choose(bench, Publishing.NONE)
    match = await bench.finish()
    live = (await bench.type("ann", "daisy")).match
    live_token = page_token(await bench.store.read.matches.secret(live.id))
    unknown = await http.get("/m/2222222222222")
    assert unknown.status_code == 404
    for suffix in ("", ".json", ".png", ".html"):
        found = await http.get(with_token(match, suffix))
        assert (found.status_code, found.headers["X-Robots-Tag"]) == (200, "noindex")
        for path in (
            match_path(match.id, None, suffix),
            match_path(match.id, "0" * 32, suffix),
            match_path(match.id, "é", suffix),
            match_path(live.id, live_token, suffix),
        ):
            refused = await http.get(path)
            assert (refused.status_code, refused.text) == (404, unknown.text)
    assert match.id not in await texts(http, "/")


async def test_a_published_match_is_open_until_its_server_stops_sharing(bench, http):
    match = await bench.finish()
    for path in (f"/m/{match.id}", f"/m/{match.id.upper()}/", f"/m/{match.id}.", with_token(match)):
        page = await http.get(path)
        assert (page.status_code, "X-Robots-Tag" in page.headers) == (200, False)
    assert check_record((await http.get(f"/m/{match.id}.json")).json()).ok
    assert match.id in await texts(http, "/")
    await choose(bench, Publishing.LINKED)
    assert (await http.get(f"/m/{match.id}")).status_code == 404
    assert match.id not in await texts(http, "/")
    assert match.id in await texts(http, with_token(match))


@pytest.mark.parametrize("leaving", [UnlinkAccount(), Forget()])
async def test_a_handle_leaves_every_page_at_once(bench, http, leaving):
    await link(bench, "ann", "quill")
    await link(bench, "ben", "reed")
    await bench.crown()
    await settle(bench)
    match = await bench.store.read.matches.last_finished(None, on_discord("ann"))
    paths = [with_token(match, suffix) for suffix in ("", ".json", ".png", ".html")]
    paths += ["/", f"/t/{match.berth.tournament_id}"]
    for path in (*paths, "/p/quill.test", "/p/reed.test"):
        page = await texts(http, path)
        assert "quill.test" in page, path
        assert not re.search(r"\b(ann|ben|table-1)\b", page), path
    await bench.type("ann", leaving)
    assert "quill.test" not in await texts(http, *paths)
    assert "quill.test" not in (await http.get("/p/reed.test")).text
    assert (await http.get("/p/did:plc:quill")).status_code == 404


async def test_a_discord_event_follows_its_servers_choice_and_names_glazes(bench, http):
    await bench.crown()
    await settle(bench)
    match = await bench.store.read.matches.last_finished(None, on_discord("ann"))
    path = f"/t/{match.berth.tournament_id}"
    page = await texts(http, path)
    assert all(each in page for each in ("Jade 1", "Jade 2", "Champion", f'"/m/{match.id}"'))
    assert not re.search(r"\b(ann|ben|table-1)\b", page)
    for choice in (Publishing.LINKED, Publishing.NONE):
        await choose(bench, choice)
        assert (await http.get(path)).status_code == 404
        assert path not in await texts(http, with_token(match))


async def test_only_blueskys_events_are_listed_and_every_format_has_a_page(bench, http):
    await bench.type("ann", "tournament create daisy in 2h")
    await bench.post("ivy", "tournament create daisy in 2h")
    hidden, public = await bench.store.read.tournaments.live()
    if hidden.place.platform == "bluesky":
        hidden, public = public, hidden
    home = await texts(http, "/")
    assert (public.id in home, hidden.id in home) == (True, False)
    assert "Join on Bluesky" in await texts(http, f"/t/{public.id}")
    for format in type(public.plan.format):
        event = await with_bracket(bench, public, 5, format, 2)
        page = await texts(http, f"/t/{event.id}")
        assert page.count("Playing now") == len(event.bracket.open()) > 0


async def test_a_players_page_counts_published_matches_alone(bench, http, monkeypatch):
    monkeypatch.setattr(public_views, "HISTORY_PAGE", 2)
    played = [await resign_on_bluesky(bench, *pair) for pair in (("ivy", "moss"), ("moss", "ivy"))]
    await link(bench, "ann", "ivy")
    played.append(await bench.finish("sevenup", server="2"))
    await choose(bench, Publishing.NONE)
    await bench.finish()
    first = await texts(http, "/p/ivy.test")
    for name in ("@IVY.test", "did:plc:ivy", "ivy.test/", "ivy.test?page=x"):
        assert await texts(http, f"/p/{name}") == first
    last = await texts(http, "/p/ivy.test?page=99")
    assert re.findall(r'"/m/(\w+)"', first + last) == [each.id for each in reversed(played)]
    cells = " ".join(re.sub(r"<[^>]+>", " ", first).split())
    assert "moss.test 2 1 1 Players with no handle 1 0 0" in cells
    for name in ("nobody.test", "handle.invalid", "ann", "%00", "é"):
        assert (await http.get(f"/p/{name}")).status_code == 404


async def test_ratings_are_blueskys(bench, http):
    await bench.crown()
    await resign_on_bluesky(bench, "ivy", "moss")
    await rate(bench, "ivy", mu=40, sigma=5, won=7, lost=2, is_provisional=True)
    await rate(bench, "moss", mu=20, sigma=5, won=3, lost=4)
    cells = " ".join(re.sub(r"<[^>]+>", " ", await texts(http, "/", "/p/ivy.test")).split())
    assert "W–L 1 moss.test 1200 3–4 2 ivy.test provisional 2000 7–2 A rating" in cells
    assert "Provisional rating 2000 Rank on Bluesky #2" in cells


async def test_war_shows_its_result_alone_and_is_public_only_on_bluesky(bench, http):
    await bench.type("ann", "war — dragons")
    await bench.type("ann", "war")
    proof = (await bench.type("ann", "flip all")).result.proof
    live = (await bench.type("ann", "war")).game
    await bench.type("ann", "flip 1")
    for game_id in (proof.match_id, live.id):
        assert (await http.get(f"/m/{game_id}")).status_code == 404
    record = (await http.get(match_path(proof.match_id, page_token(proof.secret), ".json"))).json()
    assert check_record(record).ok
    assert not {"asks", "current"} & set(record)

    await bench.post("ivy", "flip all", await bench.post("ivy", "war"))
    (public,) = re.findall(r'"(/m/\w+)"', await texts(http, "/"))
    assert "did:plc:ivy" in await texts(http, public)


async def test_terminal_matches_show_only_on_ones_own_computer(club):
    match = await club.finish(await club.start())
    async with visiting(club) as http:
        assert (await http.get(with_token(match))).status_code == 404
        assert match.id not in await texts(http, "/")
    async with visiting(club, NamingWorkers(), is_local=True) as http:
        assert match.id in await texts(http, "/")
        assert "alice" not in await texts(http, "/", f"/m/{match.id}")
        assert (await http.get("/", headers={"Host": "localhost.example.com"})).status_code == 403


def faces_in(value, is_rolls=False):
    if isinstance(value, dict):
        return [face for key, each in value.items() for face in faces_in(each, key == "rolls")]
    if isinstance(value, list):
        return [face for each in value for face in faces_in(each, is_rolls)]
    return [value] if is_rolls else []


async def test_every_die_is_counted_once_and_stays_counted(bench):
    views = public_views.PublicViews(bench.store.read, bench.settings)
    await bench.finish("sevenup")
    await choose(bench, Publishing.NONE)
    await bench.crown()
    for words in ("daisy", "roll", "resign"):
        await bench.type("ann", words)
    await settle(bench)
    rolled = Counter(faces_in([record async for record, _ in bench.store.read.records.each()]))
    await bench.type("ann", Forget())
    assert (await views.front_page()).faces == [rolled[face] for face in range(1, 7)]


async def test_the_releases_store_gets_its_counts_and_listings(tmp_path):
    records = [json.loads(each) for (each,) in rows("SELECT record FROM records")]
    settings = Settings(database=copy_of_store(tmp_path))
    async with read_public_views(settings, is_local=True) as views:
        front = await views.front_page()
        assert front.results
        for each in front.results:
            assert await views.result(each.id)
    rolled = Counter(faces_in(records))
    assert front.faces == [rolled[face] for face in range(1, 7)]
    assert [each.name for each in tmp_path.iterdir()] == ["released.db"]


async def test_wrong_addresses_and_methods_get_a_page(http):
    for path in ("/nope", "/m/", "/t/x", "/static/", "/static/..%2Fsite.py", "/m/%ff.png"):
        answer = await http.get(path)
        assert (answer.status_code, "Front page" in answer.text) == (404, True), path
    answer = await http.post("/check")
    assert (answer.status_code, answer.headers["Allow"]) == (405, "GET,HEAD")
    assert "Disallow: /*?k=" in await texts(http, "/robots.txt", "/check", "/static/site.css")


async def test_one_visitor_is_limited_before_everyone_is(bench, monkeypatch):
    monkeypatch.setattr(guards, "BURST", 8)
    monkeypatch.setattr(guards, "BURST_EACH", 2)
    async with visiting(bench) as http:

        async def statuses(times, forwarded="", path="/robots.txt"):
            headers = {"X-Forwarded-For": forwarded}
            return [(await http.get(path, headers=headers)).status_code for _ in range(times)]

        assert await statuses(3, "8.8.8.8, 10.0.0.1") == [200, 200, 429]
        assert await statuses(1, "9.9.9.9, 8.8.8.8") == [429]
        assert await statuses(7) == [200] * 6 + [429]
        assert await statuses(1, path="/healthz") != [429]
        bench.clock.advance(1)
        assert await statuses(1, "8.8.8.8") == [200]


async def test_cards_past_the_queue_are_refused_and_pages_still_come(bench, monkeypatch):
    monkeypatch.setattr(site, "MOST_JOBS_WAITING", 1)
    matches, workers = [await bench.finish(), await bench.finish()], NamingWorkers()
    workers.may_finish.clear()
    async with visiting(bench, workers) as http:
        cards = [asyncio.create_task(http.get(with_token(each, ".png"))) for each in matches]
        assert (await next(asyncio.as_completed(cards))).status_code == 429
        await texts(http, *map(with_token, matches))
        workers.may_finish.set()
        assert sorted(each.status_code for each in await asyncio.gather(*cards)) == [200, 429]
        await texts(http, *(with_token(each, ".png") for each in matches))


async def test_a_discord_events_name_stays_off_bluesky_and_the_site(bench, http):
    await bench.type("ann", 'tournament create named "Secret Cup" daisy to 10 in 2h')
    for name, words in ("ann", "join"), ("ben", "join"), ("ann", "tournament start"):
        await bench.type(name, words)
    for name in ("ann", "ben"):
        match = (await bench.type(name, "ready")).match
    assert match.berth.event_name == "Secret Cup"
    pages = ["/", f"/t/{match.berth.tournament_id}"]
    shown = await texts(http, *pages)
    while not match.result:
        match = (await bench.type(match.awaited.name, "roll out")).match
    await bench.wait(10, times=2)
    shown += await texts(http, *pages, with_token(match))
    assert any("tournament of 2" in each["record"]["text"] for each in bench.posts)
    assert bench.records
    assert "Secret Cup" not in str([shown, bench.posts, bench.records, bench.workers.drawn])


async def test_only_a_house_on_bluesky_invites_visitors_to_play_there(club, http):
    invitations = "Yours could be the first", "against a person on Bluesky"
    async with visiting(club) as elsewhere:
        for client, is_on_bluesky in ((http, True), (elsewhere, False)):
            page = (await client.get("/")).text
            assert [each in page for each in invitations] == [is_on_bluesky] * 2
