from contextlib import asynccontextmanager

import pytest
from yarl import URL

from bot.atproto.oauth.client import OAuthClient
from bot.atproto.oauth.errors import RevokedError, StaleTokenError, UnreachableError
from bot.atproto.oauth.grants import Tokens
from bot.records.war.write import write_state
from bot.web.server import open_web
from tests.support.bluesky import DAISY, WAR_STATE
from tests.support.browser import consent, open_browser, press_sign_in, revoke_grant
from tests.support.network_table import both_platforms, match_id, open_network_table
from tests.support.ports import reserved_port
from tests.support.simulated import text

WEB_STATE = {"wins": 7, "losses": 2, "draws": 0, "gamesPlayed": 9, "current": None} | {
    "updatedAt": "2026-10-01T10:00:00.000Z"
}


@pytest.fixture
def web():
    with reserved_port() as port:
        url = f"http://localhost:{port}"
        yield {"host": "127.0.0.1", "port": port, "token_key": "k" * 32, "public_url": url}


@asynccontextmanager
async def saving_table(path, bot, web):
    async with (
        open_network_table(path, bot, web=web) as table,
        open_web(table.house),
        open_browser() as browser,
    ):
        table.browser = browser
        yield table


async def visit(browser, link, account, **options):
    page = await browser.page()
    await press_sign_in(page, link)
    await consent(page, account, **options)
    return page


async def sign_in(table, person, words="save"):
    (link,) = (await table.mention(person, words)).links
    page = await visit(table.browser, link, person)
    assert "signed in" in await page.inner_text("h1")
    await page.context.close()
    await table.step()


def told(bot, words):
    return [post.mentions for post in bot.posts() if words in post.text]


async def test_both_players_keep_their_own_copies(tmp_path, bot, alice, bob, web, verify):
    async with saving_table(tmp_path / "bot.db", bot, web) as table:
        await sign_in(table, alice)
        result = await table.play_out(await table.begin(alice, bob, "daisy to 10"), alice, bob)
        assert bob.records(DAISY) == []
        await sign_in(table, bob)
        assert "already" in (await table.mention(bob, "save")).text
        stored = "".join(list(table.store._batcher.connection.iterdump()))
        assert "refresh_token" not in stored

    (first,), (second,) = alice.records(DAISY), bob.records(DAISY)
    assert first.key == second.key == match_id(result)
    assert (first.value["seat"], second.value) == (1, first.value | {"seat": 2})
    for verdict in verify(first.uri, second.uri):
        assert set(verdict["checks"].values()) == {"passed"}
        assert "own copy" in " ".join(verdict["notes"])


async def test_a_public_link_serves_only_its_owner_and_only_once(tmp_path, bot, alice, bob, web):
    async with saving_table(tmp_path / "bot.db", bot, web) as table:
        grants = table.store.read.grants
        (link,) = (await table.mention(alice, "save")).links
        stranger = await visit(table.browser, link, bob)
        assert "not the account" in await stranger.inner_text("body")
        denied = await visit(table.browser, link, alice, allow=False)
        assert "turned the request down" in await denied.inner_text("body")
        assert [await grants.get(each.did) for each in (alice, bob)] == [None, None]

        page = await visit(table.browser, link, alice)
        grant = await grants.get(alice.did)
        for used in (page.url, denied.url, link):
            assert (await page.goto(used)).status == 410
        assert grant.sealed == (await grants.get(alice.did)).sealed

        (link,) = (await table.mention(bob, "save")).links
        late = await table.browser.page()
        await press_sign_in(late, link)
        await table.step(601)
        await consent(late, bob)
        assert "too old" in await late.inner_text("h1")


async def test_a_sign_in_passed_to_another_browser_links_nothing(tmp_path, bot, alice, web):
    async with saving_table(tmp_path / "bot.db", bot, web) as table:
        (link,) = (await table.mention(alice, "save")).links
        first = await table.browser.page()
        await first.goto(link)
        # The PDS ties its page to the first browser that opens it, so this one must not.
        form = {"token": await first.input_value("[name=token]")}
        begun = await first.request.post(first.url, form=form, max_redirects=0)
        other = await table.browser.page()
        await other.goto(begun.headers["location"])
        await consent(other, alice)
        assert "another browser" in await other.inner_text("h1")
        assert (await first.goto(other.url)).status == 410
        assert await table.store.read.grants.get(alice.did) is None


async def test_another_site_cannot_press_the_button(tmp_path, bot, alice, web):
    async with saving_table(tmp_path / "bot.db", bot, web) as table:
        (link,) = (await table.mention(alice, "save")).links
        page = await table.browser.page()
        await page.goto(link)
        token = await page.input_value("[name=token]")
        form = f'<form method=post action="{page.url}"><input name=token value={token}><button>'
        await page.route("**/elsewhere", lambda r: r.fulfill(body=form, content_type="text/html"))
        # Another port is the same site, to which the cookie is sent.
        for site in (f"localhost:{web['port']}", f"127.0.0.1:{URL(alice.network.pds).port}"):
            await page.goto(f"http://{site}/elsewhere")
            await page.click("button")
            assert "Nothing has happened" in await page.inner_text("[role=alert]")


async def test_a_revoked_grant_holds_nothing_up_and_is_told_once(tmp_path, bot, alice, web):
    async def play():
        return await table.play_out(await table.mention(alice, "daisy to 10"), alice)

    async with saving_table(tmp_path / "bot.db", bot, web) as table:
        await sign_in(table, alice)
        await revoke_grant(table.browser, alice)
        await play()
        await play()
        assert (told(bot, "revoked"), alice.records(DAISY)) == ([[alice.did]], [])
        await sign_in(table, alice)
        assert len(alice.records(DAISY)) == 2

        sealed = (await table.store.read.grants.get(alice.did)).sealed
        assert "Signed out" in (await table.mention(alice, "unlink")).text
        await play()
        assert len(alice.records(DAISY)) == 2
        writer = table.house._adapters["web"]._writer
        with pytest.raises(RevokedError):
            await writer._client.refresh(writer._sealer.open(sealed, Tokens))


async def test_writes_wait_for_a_pds_and_tokens_are_refreshed_one_at_a_time(
    tmp_path, bot, alice, web, monkeypatch
):
    put, refresh, refreshes = OAuthClient.put_record, OAuthClient.refresh, []

    async def down(*args, **options):
        raise UnreachableError("injected")

    async def stale_until_refreshed(*args, **options):
        if not refreshes:
            raise StaleTokenError("injected")
        return await put(*args, **options)

    async def counted(client, tokens):
        renewed = await refresh(client, tokens)
        refreshes.append(renewed)
        return renewed

    async with saving_table(tmp_path / "bot.db", bot, web) as table:
        await sign_in(table, alice)
        monkeypatch.setattr(OAuthClient, "put_record", down)
        for _ in range(2):
            await table.play_out(await table.mention(alice, "daisy to 10"), alice)
        for _ in range(8):
            await table.step(600)
        assert told(bot, "can't reach") == [[alice.did]]

        monkeypatch.setattr(OAuthClient, "put_record", stale_until_refreshed)
        monkeypatch.setattr(OAuthClient, "refresh", counted)
        await table.step(3600)
        assert (len(alice.records(DAISY)), len(refreshes)) == (2, 1)


async def test_war_is_adopted_and_never_overwritten_unasked(tmp_path, bot, alice, web):
    def in_repo():
        (record,) = alice.records(WAR_STATE)
        return record.value

    async def at_the_house():
        ((account, _),) = await table.store.read.accounts.named(alice.did)
        return write_state(await table.store.read.war_states.get(account.id))

    alice.write(WAR_STATE, WEB_STATE, "self")
    async with saving_table(tmp_path / "bot.db", bot, web) as table:
        await sign_in(table, alice, "save war")
        post = await table.say(alice, await table.mention(alice, "war"), "flip")
        assert in_repo() == await at_the_house()
        assert (in_repo()["wins"], in_repo()["current"]["round"]) == (7, 1)

        for count, (side, wins) in enumerate((("bot", 7), ("web", 8)), 1):
            theirs = alice.write(WAR_STATE, WEB_STATE | {"wins": 8, "gamesPlayed": 10}, "self")
            for _ in range(2):
                post = await table.say(alice, post, "flip")
            assert (in_repo(), len(told(bot, "has changed"))) == (theirs.value, count)
            await table.mention(alice, f"keep {side}")
            assert in_repo()["wins"] == (await at_the_house())["wins"] == wins

        await table.play_out(await table.mention(alice, "daisy to 10"), alice)
        assert alice.records(DAISY) == []


async def test_signing_in_from_discord_links_the_account(tmp_path, bot, alice, web):
    async with both_platforms(tmp_path / "bot.db", bot, web=web) as (server, _):
        await server.start(target=10)
        asked = (
            await server.click(server.alice, await server.play_out(), "Save to my account")
        ).response
        assert asked.ephemeral
        link = text(asked).split("(<")[1].split(">)")[0]
        async with open_web(server.house), open_browser() as browser:
            page = await browser.page()
            await page.goto(link)
            for handle, shown in (("nobody.test", "No account"), (f" @{alice.handle.upper()}", "")):
                await page.get_by_label("Your Bluesky handle").fill(handle)
                await page.get_by_role("checkbox").check()
                await page.click("button")
                assert shown in await page.inner_text("body")
            await consent(page, alice)
            assert f"@{alice.handle}" in await page.inner_text("dl")
        await server.start(target=10)
        await server.play_out()
        async with open_web(server.house):
            await server.house.tick()
            await server.house.idle()
    (copy,) = alice.records(DAISY)
    assert copy.value["players"][0]["handle"] == alice.handle


async def test_with_no_public_url_saving_is_off(table, alice):
    await table.play_out(await table.mention(alice, "daisy to 10"), alice)
    reply = await table.mention(alice, "save")
    assert ("is off" in reply.text, reply.links) == (True, [])
