"""A match's page, the single file and `/check`, in Chromium."""

import json
import re
from urllib.parse import urlencode

import pytest
import pytest_asyncio
from aiohttp import web
from aiohttp.test_utils import TestServer
from playwright.async_api import expect

from bot.games.beacon import CHAIN_HASH
from bot.games.pledge import Salt
from bot.model.public import PublicResult
from bot.text.plain.percent import fine_percent
from bot.web.match_page import analysis_of, card_of, check_page, match_page
from bot.web.render import STATIC, respond
from bot.web.single_file import single_file
from tests.support.axe import violations
from tests.support.beacon import REAL_ROUNDS
from tests.support.browser import open_browser
from tests.support.changed_records import salted_records
from tests.support.club import open_club
from tests.support.records import ALICE, OTHER_KEY, edited, played_record, web_record
from tests.support.signed import KINDS, play_signed

pytestmark = pytest.mark.asyncio(loop_scope="module")
shared = pytest_asyncio.fixture(scope="module", loop_scope="module")

RECORD = played_record(3, target=50)
FORGED = edited(RECORD, "winner", 3 - RECORD["winner"])
SALTED = salted_records(Salt.of_beacon(REAL_ROUNDS[1]))
AT = f"{RECORD['$type']}/{RECORD['matchId']}"


@shared
async def records(tmp_path_factory):
    found = {"plain": RECORD, RECORD["matchId"]: RECORD, "salted": SALTED[0]}
    for kind in KINDS:
        async with open_club(tmp_path_factory.mktemp(kind) / "club.db", seed=4) as club:
            found[kind] = await play_signed(club, kind)
    return found


def signer_of(record):
    proof = record.get("lastResult", record)["daisychain"]
    return (proof.get("signature") or record["players"][0]["signature"])["key"]


@shared
async def site(records):
    """The pages, beside a directory and a PDS that hold Alice's record and a post about it."""
    keys = [signer_of(records[kind]) for kind in KINDS]

    async def match(request):
        name, _, suffix = request.match_info["name"].partition(".")
        record = records[name]
        if suffix == "png":
            return web.Response(body=card_of(record).png, content_type="image/png")
        if suffix == "json":
            return web.json_response(record)
        result, analysis = PublicResult(name, record), analysis_of(record)
        return respond(
            match_page(result, keys=keys, base_url=url, bot_handle="bot.test", analysis=analysis)
        )

    async def check(request):
        return check_page(keys=keys, plc_url=url, appview_url=url)

    async def document(request):
        return web.json_response({"service": [{"id": "#atproto_pds", "serviceEndpoint": url}]})

    async def xrpc(request):
        link = {"features": [{"uri": f"at://{ALICE.did}/{AT}"}]}
        kept = {AT: RECORD, "app.bsky.feed.post/1": {"facets": [link]}}
        query = request.query
        if query.get("handle") == ALICE.handle:
            return web.json_response({"did": ALICE.did})
        if request.path.endswith("listRecords"):
            listed = [{"value": RECORD}] * (query["collection"] == RECORD["$type"])
            return web.json_response({"records": listed})
        if value := kept.get(f"{query.get('collection')}/{query.get('rkey')}"):
            return web.json_response({"value": value})
        raise web.HTTPBadRequest

    app = web.Application()
    pages = {"/m/{name}": match, "/check": check, f"/{ALICE.did}": document, "/xrpc/{_}": xrpc}
    app.add_routes([*(web.get(*each) for each in pages.items()), web.static("/static", STATIC)])
    async with TestServer(app) as server:
        url = str(server.make_url("")).rstrip("/")
        yield url


@shared
async def browser():
    async with open_browser() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="module")
async def page(browser):
    page, errors = await browser.page(viewport={"width": 360, "height": 740}), []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
    yield page
    await page.context.close()
    assert not errors


async def verdict(page):
    return await page.locator("#verdict[data-ok]").get_attribute("data-ok")


async def figures(page):
    return [int(text) for text in await page.locator(".tile b").all_inner_texts()]


async def open_file(page, path, html):
    path.write_text(html, encoding="utf-8")
    await page.goto(path.as_uri())
    return await verdict(page)


async def give(page, text):
    await page.fill("#text", text)
    await page.get_by_role("button", name="Check", exact=True).click()
    return await verdict(page)


async def assert_usable(page):
    assert await page.evaluate("document.documentElement.scrollWidth") <= 360
    for scheme in ("light", "dark"):
        await page.emulate_media(color_scheme=scheme)
        assert await violations(page) == []


@pytest.mark.parametrize("kind", KINDS)
async def test_every_kind_of_result_passes_and_is_told_as_the_server_told_it(page, site, kind):
    served = await (await page.goto(f"{site}/m/{kind}")).text()
    assert await verdict(page) == "true"
    assert "this site's key signed it" in await page.inner_text("#verdict")
    assert f"<h1>{await page.inner_text('h1')}</h1>" in served
    if kind in ("bot", "sevenup", "war"):
        await assert_usable(page)


async def test_the_replay_goes_by_keyboard_slider_and_clock(page, site):
    await page.clock.install()
    await page.goto(f"{site}/m/plain")
    await verdict(page)
    final, slider, first = await figures(page), page.get_by_role("slider"), RECORD["turns"][0]
    await slider.press("Home")
    assert await figures(page) == [0, 0]
    await slider.press("ArrowRight")
    for face in first["rolls"]:
        await page.get_by_role("button", name="Step").press("Enter")
        assert await page.locator(".tray .die").last.get_attribute("aria-label") == str(face)
    await page.get_by_role("button", name="Step").press("Enter")
    assert (await figures(page))[first["player"] - 1] == sum(first["rolls"])
    await page.get_by_role("button", name="Play", exact=True).click()
    await page.clock.run_for(60_000)
    assert await figures(page) == final
    await expect(page.get_by_role("button", name="Replay")).to_be_visible()

    await page.get_by_text(f"Roll 1: {first['rolls'][0]}", exact=True).click()
    opened = page.locator(".rolls details[open]")
    await expect(opened).to_contain_text(f"daisy|roll|{RECORD['matchId']}|1|")
    await expect(opened).to_contain_text(f"mod 6 + 1 = {first['rolls'][0]}")


async def test_the_analysis_agrees_with_pythons(page, site):
    await page.goto(f"{site}/m/plain")
    await verdict(page)
    run = "async (record) => (await import('/static/match/analysis.js')).analyse(record)"
    for seed in range(12):
        record = played_record(seed, target=30, resign_after=9 if seed % 4 == 0 else None)
        ours, theirs = analysis_of(record), await page.evaluate(run, record)
        assert theirs["shares"] == pytest.approx(ours.chances)
        assert [play["right"] for play in theirs["plays"]] == [it.best_count for it in ours.plays]
    worst = analysis_of(RECORD).plays[0].costliest
    assert f"was {fine_percent(worst.cost)} better" in await page.inner_text("#details")
    await page.get_by_role("button", name=f"Go to turn {worst.turn}").click()
    assert await page.get_by_role("slider").input_value() == str(worst.step)


async def test_wars_replay_ends_on_the_recorded_count(page, site, records):
    await page.goto(f"{site}/m/war")
    await verdict(page)
    result = records["war"]["lastResult"]
    assert await figures(page) == [result["playerCards"], result["computerCards"]]
    await page.get_by_role("slider").fill("0")
    assert await figures(page) == [26, 26]


async def test_the_single_file_asks_for_nothing_and_follows_an_edit(page, tmp_path, records):
    requests, path = [], tmp_path / "match.html"
    page.on("request", lambda request: requests.append(request.url))
    record = records["resigned"]
    html, winner = single_file(record), record["winner"]
    assert await open_file(page, path, html) == "true"
    assert "key that signed it is not confirmed" in await page.inner_text("#verdict")
    await assert_usable(page)
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Download").click()
    assert json.loads((await (await download.value).path()).read_text()) == record

    for key, is_ok in (OTHER_KEY.did, "false"), (signer_of(record), "true"):
        await page.get_by_label("Compare it").fill(key)
        await page.keyboard.press("Enter")
        await expect(page.locator("#verdict")).to_have_attribute("data-ok", is_ok)

    for edit in (f'"winner": {3 - winner}', '"winner": "<b>"', '"winner": '):
        assert await open_file(page, path, html.replace(f'"winner": {winner}', edit)) == "false"
        assert not re.search(r"\bwins\b", await page.inner_text("body") + await page.title())
    assert set(requests) == {path.as_uri()}


async def test_a_changed_handle_is_said_to_be_unsigned(page, tmp_path, records):
    record = edited(records["daisy"], "players.0.handle", "mallory.test")
    html = single_file(record, keys=[signer_of(record)])
    assert await open_file(page, tmp_path / "match.html", html) == "true"
    assert "handles are not signed" in await page.inner_text("#verdict")
    assert record["players"][0]["did"] in await page.inner_text("#check")


async def test_without_javascript_the_result_and_the_turns_are_there(browser, site):
    page = await browser.page(java_script_enabled=False)
    await page.goto(f"{site}/m/plain")
    assert await page.inner_text("h1") == "alice.test wins"
    assert await page.get_by_role("listitem").count() == len(RECORD["turns"])
    assert "Not checked yet" in await page.inner_text("#verdict:not([data-ok])")
    await page.context.close()


async def assert_shows_the_round(page):
    shown = await page.inner_text("body")
    assert "The salt follows from the signature below" in shown
    assert "2023-08-23 15:59:24 UTC" in shown
    assert REAL_ROUNDS[1].signature in shown
    assert "has not checked that signature itself" in shown
    link = await page.get_by_role("link", name="round 1000 at drand").get_attribute("href")
    assert link == f"https://api.drand.sh/{CHAIN_HASH}/public/1000"


async def test_a_round_is_shown_and_its_signature_said_to_be_unchecked(page, site, tmp_path):
    await page.goto(f"{site}/m/salted")
    assert await verdict(page) == "true"
    assert "beacon's signature is not checked" in await page.inner_text("#verdict")
    await assert_shows_the_round(page)
    await assert_usable(page)
    for record in SALTED[1:]:
        assert await open_file(page, tmp_path / "match.html", single_file(record)) == "true"
        await assert_shows_the_round(page)
    for number, cause in (123, "not the one that its round"), (0, "round should be at least 1"):
        html = single_file(edited(SALTED[0], "daisychain.salt.beacon.round", number))
        assert await open_file(page, tmp_path / "match.html", html) == "false"
        assert cause in await page.inner_text("#verdict")


async def test_a_round_is_shown_without_javascript_too(browser, site, tmp_path):
    page, path = await browser.page(java_script_enabled=False), tmp_path / "match.html"
    path.write_text(single_file(SALTED[2]), encoding="utf-8")
    for address in (f"{site}/m/salted", path.as_uri()):
        await page.goto(address)
        await assert_shows_the_round(page)
    path.write_text(single_file(edited(SALTED[0], "daisychain.salt.beacon.round", 123)), "utf-8")
    await page.reload()
    assert "don't rely on this record" in await page.inner_text("body")
    await page.context.close()


async def test_hostile_text_stays_text(page, tmp_path):
    hostile = "</script><!--<img src=x>\u202e"
    for path in ("note", "players.0.glaze", "players.0.handle", "lastResult", "$type"):
        html = single_file(edited(RECORD, path, hostile))
        is_ok = await open_file(page, tmp_path / "match.html", html)
        assert is_ok == "true" or path in ("players.0.handle", "$type")
        assert await page.locator("img").count() == 0
        assert "\u202e" not in await page.inner_text("body")


async def test_check_takes_pastes_files_and_drops_and_sends_nothing(page, site):
    await page.goto(f"{site}/check", wait_until="networkidle")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    assert await page.get_attribute("#verdict", "data-ok") is None
    assert await give(page, f"```json\n{json.dumps(web_record(1))}\n```") == "true"
    assert "It is unsigned" in await page.inner_text("#verdict")
    assert await give(page, json.dumps(RECORD)[:-9]) == "false"
    assert await page.locator("#replay").count() == 0

    assert await give(page, f"{json.dumps(RECORD)}\n{json.dumps(FORGED)}") == "false"
    assert "1 of 2 records passed" in await page.inner_text("#list")
    await assert_usable(page)
    await page.get_by_role("combobox").select_option(index=0)
    assert await verdict(page) == "true"

    for data, is_ok in (
        (b"\x89PNG\r\n", "false"),
        (json.dumps(RECORD).encode("utf-16"), "true"),
        (single_file(FORGED).encode(), "false"),
        (single_file(RECORD).encode(), "true"),
    ):
        await page.set_input_files("#file", {"name": "a", "mimeType": "text/plain", "buffer": data})
        assert await verdict(page) == is_ok
    dropped = await page.evaluate_handle(
        "(text) => { const it = new DataTransfer; it.items.add(new File([text], 'a')); return it }",
        json.dumps(FORGED),
    )
    await page.dispatch_event("h1", "drop", {"dataTransfer": dropped})
    assert await verdict(page) == "false"
    assert requests == []


async def test_check_follows_the_addresses_that_people_paste(page, site):
    await page.goto(f"{site}/check")
    query = urlencode({"repo": ALICE.did, "collection": RECORD["$type"], "rkey": RECORD["matchId"]})
    for address in (
        f"at://{ALICE.did}/{AT}",
        f" <at://Alice.test/{AT}> ",
        f"https://viewer.test/at://{ALICE.did}/{AT}",
        f"https://pds.test/xrpc/com.atproto.repo.getRecord?{query}",
        "https://bsky.app/profile/alice.test/post/1?ref=share",
        "@alice.test",
        f"{site}/m/plain",
        f"match {RECORD['matchId']}",
    ):
        assert await give(page, address) == "true", await page.inner_text("#verdict")
        assert await page.inner_text("#result h2") == "alice.test wins"
    for address, cause in {
        f"at://nobody.test/{AT}": "No account was found",
        f"at://{ALICE.did}/{RECORD['$type']}/gone": "no record at that address",
        "https://example.test/cats": "not the address of a record",
    }.items():
        assert await give(page, address) == "false"
        assert cause in await page.inner_text("#verdict")
