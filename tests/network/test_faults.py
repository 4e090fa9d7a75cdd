import asyncio
import time

import httpx
import pytest

from bot.errors import UnusableError
from tests.support.bluesky import DAISY
from tests.support.network_table import answer, lost, open_network_table, up

DAY = 86_400
FAULTS = {
    "timed out after it landed": lost(landed=True),
    "dropped before it landed": lost(landed=False, error=httpx.RemoteProtocolError),
    "429": answer(429, "RateLimitExceeded", **{"ratelimit-reset": str(int(time.time()))}),
    "500": answer(500),
    "503": answer(503),
    "expired token": answer(400, "ExpiredToken"),
}


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_fault_at_any_call_loses_nothing_and_repeats_nothing(table, bot, alice, fault):
    post, methods = None, ("listNotifications", "getPosts", "getPostThread", "putRecord")
    for words in (f"{bot} daisy to 100", "roll", "resign"):
        for method in (*methods, "putRecord", "uploadBlob"):
            table.line.inject(method, FAULTS[fault])
        said = alice.reply(post, words) if post else alice.post(words)
        for _ in range(9):
            await table.step(61)
        (post,) = bot.replies_to(said)
        table.line.mend()
    assert "resigned" in post.text
    assert len(bot.posts()) == 3
    assert len(bot.records(DAISY)) == 1


async def test_a_kill_around_any_call_loses_nothing_and_repeats_nothing(table, bot, alice):
    """The last move is the longest path: a record, a picture and a reply."""
    for calls_before in range(6):
        for lands in (False, True):
            board = await table.say(alice, await table.mention(alice, "daisy to 100"), "roll")
            move = alice.reply(board, "resign")
            await _kill_at(table, calls_before, lands)
            await table.restart()
            await table.step()
            assert len(bot.replies_to(move)) == 1
    assert len(bot.records(DAISY)) == 12
    assert len(bot.posts()) == 36


async def _kill_at(table, calls_before, lands):
    reached = asyncio.Event()

    async def freeze(send):
        if lands:
            await send()
        reached.set()
        await asyncio.Future()

    table.line.inject("*", lambda send: send(), times=calls_before)
    table.line.inject("*", freeze)
    before = asyncio.all_tasks()
    step = asyncio.create_task(table.step())
    await asyncio.wait([step, asyncio.create_task(reached.wait())], return_when="FIRST_COMPLETED")
    doomed = asyncio.all_tasks() - before
    for task in doomed:
        task.cancel()
    await asyncio.gather(*doomed, return_exceptions=True)
    table.line.mend()


async def test_restarts_and_refreshes_spend_no_login(table, alice):
    table.line.inject("listNotifications", answer(400, "ExpiredToken"))
    await table.mention(alice, "help")
    await table.restart()
    await table.mention(alice, "help")
    assert table.line.calls.count("refreshSession") == 1
    assert table.line.calls.count("createSession") == 1


async def test_a_revoked_session_gets_one_fresh_login(table, alice):
    for method in ("listNotifications", "refreshSession"):
        table.line.inject(method, answer(400, "ExpiredToken"))
    await table.mention(alice, "help")
    assert table.line.calls.count("createSession") == 2


async def test_a_revoked_password_is_tried_once(table, bot):
    bot.revoke_app_password()
    table.line.inject("listNotifications", answer(400, "ExpiredToken"))
    for _ in range(3):
        with pytest.raises(UnusableError, match="refused the login"):
            await table.adapter.poll()
    assert table.line.calls.count("createSession") == 2


@pytest.mark.parametrize("is_restart", [False, True])
async def test_an_outage_costs_nobody_their_clock(table, bot, alice, bob, is_restart):
    board = await table.begin(alice, bob)
    if is_restart:
        await table.restart(down_for=3 * DAY)
    else:
        table.line.inject("*", answer(502), times=3)
        for _ in range(3):
            await table.step(DAY)
    await table.step(DAY / 4)
    assert len(bot.posts()) == 2
    assert "your turn" in (await table.say(up(board, alice, bob), board, "roll")).text


async def test_moves_wait_for_the_budget_and_talk_gives_way(tmp_path, bot, alice):
    async with open_network_table(
        tmp_path / "bot.db", bot, bluesky={"points_per_hour": 13}
    ) as table:
        post = await table.mention(alice, "daisy to 100")
        post = await table.say(alice, post, "roll")
        talk = alice.reply(post, "status")
        post = await table.say(alice, post, "roll")
        move = alice.reply(post, "roll")
        await table.restart()
        await table.step(600)
        assert bot.replies_to(move) == []
        await table.step(3200)
        assert len(bot.replies_to(move)) == 1
        assert bot.replies_to(talk) == []
