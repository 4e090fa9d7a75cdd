"""The bot knows when it is deaf or invisible."""

from dataclasses import dataclass
from typing import Any

import pytest

from bot.atproto.account_problems import Trouble, TroubleError
from bot.atproto.fetch import Fetcher
from bot.atproto.repos import Repos, cid_of
from bot.bluesky.doctor import check_bluesky
from bot.bluesky.session import Session
from bot.errors import UnusableError
from bot.house import PlatformMemory
from bot.model.findings import Health
from bot.model.people import Platform
from bot.web.server import examine
from tests.support.bluesky import DAISY, POST
from tests.support.network_table import answer, network_settings, open_network_table, up

DAY = 86_400


@dataclass
class State:
    trouble: Trouble
    begin: Any
    end: Any


def labelled(trouble, label):
    return State(
        trouble,
        lambda bot: bot.network.label(bot, label),
        lambda bot: bot.network.unlabel(bot, label),
    )


def switch(method, body):
    return lambda bot: (bot.call(f"com.atproto.server.{method}", body), bot.network.settle())


STATES = {
    "needs-review": labelled(Trouble.NEEDS_REVIEW, "needs-review"),
    "hidden": labelled(Trouble.HIDDEN, "!hide"),
    "suspended by the AppView": labelled(Trouble.TAKEN_DOWN, "!suspend"),
    "deactivated": State(
        Trouble.DEACTIVATED,
        switch("deactivateAccount", {"deleteAfter": "2100-01-01T00:00:00Z"}),
        switch("activateAccount", {}),
    ),
    "taken down": State(
        Trouble.TAKEN_DOWN,
        lambda bot: bot.network.take_down(bot),
        lambda bot: bot.network.take_down(bot, applied=False),
    ),
}


async def doctor(bot, **settings):
    bot.network.settle()
    return [each async for each in check_bluesky(network_settings(bot, settings).bluesky)]


async def shown(table):
    report = await examine(table.house)
    trouble = report["platforms"]["bluesky"].get("trouble")
    assert report["ok"] is (trouble is None)
    return trouble and trouble["state"]


@pytest.mark.parametrize("state", STATES.values(), ids=STATES)
async def test_a_state_is_named_stops_the_clocks_and_ends(table, bot, alice, bob, state, caplog):
    board = await table.begin(alice, bob)
    await table.step(DAY / 4)
    state.begin(bot)
    try:
        last = (await doctor(bot))[-1]
        assert last.health is Health.FAULT
        assert state.trouble.cause in last.words
        assert state.trouble.remedy in last.words
        for _ in range(3):
            await table.step(DAY)
            assert await shown(table) == state.trouble
    finally:
        state.end(bot)
    assert caplog.text.count(state.trouble.remedy) == 1

    await table.step(DAY)
    assert await shown(table) is None
    await table.step(DAY / 4 - 600)
    assert len(bot.posts()) == 2
    await table.step(1200)
    await table.step()
    assert len(bot.posts()) == 3, "the reminder comes after half a day of running clocks"
    assert "your turn" in (await table.say(up(board, alice, bob), board, "roll")).text
    assert table.line.calls.count("createSession") == 1


async def test_a_labelled_bot_goes_on_answering(table, network, bot, alice):
    network.label(bot, "needs-review")
    await table.step(61)
    assert await shown(table) == "needs-review"
    await table.mention(alice, "help")


async def test_doctor_passes_a_sound_account_and_blames_a_wrong_password(bot):
    *fine, bare = await doctor(bot)
    assert [each.health for each in fine] == [Health.FINE, Health.FINE]
    assert (bare.health, "daisychain profile" in bare.words) == (Health.WARNING, True)
    with pytest.raises(UnusableError, match="refused the login"):
        await doctor(bot, app_password="wrong")


@pytest.mark.parametrize("is_known_did", [False, True])
async def test_a_wrong_appview_is_named(tmp_path, bot, alice, is_known_did):
    appview = alice.did if is_known_did else "did:plc:" + "a" * 24
    assert "bluesky.appview" in (await doctor(bot, appview=appview))[-1].words
    async with open_network_table(tmp_path / "bot.db", bot, bluesky={"appview": appview}) as table:
        assert await shown(table) == "no-appview"
    async with open_network_table(tmp_path / "bot.db", bot) as table:
        assert await shown(table) is None


async def test_the_priority_flag_hides_nobody_from_the_bot(table, bot, alice):
    bot.call("app.bsky.notification.putPreferences", {"priority": True})
    last = (await doctor(bot))[-1]
    assert (last.health, "priority" in last.words) == (Health.WARNING, True)
    await table.mention(alice, "help")


@pytest.mark.parametrize("has_session", [False, True])
async def test_a_start_during_a_takedown_waits_without_logins(table, bot, alice, has_session):
    if not has_session:
        async with table.store.transaction() as tables:
            await tables.platform_state.remove("bluesky", "session")
    bot.network.take_down(bot)
    table.line.calls.clear()
    try:
        with pytest.raises(TroubleError):
            await table.restart()
        for _ in range(3):
            with pytest.raises(TroubleError):
                await table.adapter.login()
        assert await shown(table) == "taken-down"
        assert table.line.calls.count("createSession") == (0 if has_session else 1)
    finally:
        bot.network.take_down(bot, applied=False)
    await table.adapter.login()
    await table.mention(alice, "help")
    assert await shown(table) is None


async def test_a_reply_outlasts_a_deactivation_that_was_not_noticed_yet(table, bot, alice):
    post = alice.post(f"{bot} daisy")
    await table.adapter.poll()
    await table.house.idle()
    # A reply that is indexed before its parent notifies nobody.
    bot.network.settle()
    (board,) = bot.replies_to(post)
    move = alice.reply(board, "roll")
    table.line.inject("putRecord", answer(401, "AccountDeactivated"))
    await table.step()
    assert bot.replies_to(move) == []
    await table.step(120)
    assert len(bot.replies_to(move)) == 1
    assert "refreshSession" not in table.line.calls


async def test_the_check_costs_three_requests_a_minute(table):
    await table.step(60)
    table.line.calls.clear()
    for _ in range(12):
        await table.step(10)
    assert sum(map(table.line.calls.count, ("getSession", "getProfile"))) == 6


@pytest.mark.parametrize("depth", [205, 1200])
async def test_a_deep_post_fails_no_page(table, network, bot, alice, depth):
    """Sent as text, because Python's own encoder has a recursion limit too."""
    before = alice.post(f"{bot} help")
    deep = alice.post(f"{bot} help", nested="HERE")
    body = {"repo": alice.did, "collection": POST, "record": deep.value, "validate": False}
    alice.delete(deep)
    request = network.http.build_request("POST", network.pds, json=body)
    made = network.http.post(
        f"{network.pds}/xrpc/com.atproto.repo.createRecord",
        content=request.content.replace(b'"HERE"', b"[" * depth + b"]" * depth),
        headers={"Authorization": f"Bearer {alice._token}", "Content-Type": "application/json"},
    )
    assert made.is_success, made.text
    network.settle()

    session = Session(
        table.settings.bluesky, PlatformMemory(table.store, Platform.BLUESKY), table.clock
    )
    await session.open()
    page = await session.query("app.bsky.notification.listNotifications")
    await session.close()
    assert before.uri in [each["uri"] for each in page["notifications"]]
    async with Fetcher(allow_private_hosts=True) as fetcher:
        records = await anext(Repos(fetcher, table.settings.bluesky).pages(alice.did, POST))
    whole = made.json()["cid"] if depth == 205 else None
    assert [cid_of(each.value) for each in records] == [whole, before.cid]
    await table.reply_to(before)


@pytest.mark.parametrize("is_directory_up", [True, False])
async def test_links_name_the_pds_of_the_did(tmp_path, network, bot, alice, is_directory_up):
    hosts = {"service": network.pds.replace("localhost", "127.0.0.1")}
    if not is_directory_up:
        hosts["plc"] = f"{network.pds}/nothing"
    async with open_network_table(tmp_path / "bot.db", bot, bluesky=hosts) as table:
        for _ in ("a new login", "a stored session"):
            board = await table.say(alice, await table.mention(alice, "daisy to 100"), "roll")
            result = await table.say(alice, board, "resign")
            (link,) = [each for each in result.cited if DAISY in each]
            assert link.startswith(f"{network.pds}/xrpc/")
            await table.restart()
