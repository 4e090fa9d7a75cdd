"""What the real process says and does when Discord shuts it out, or refuses its commands."""

import time

import pytest
from aiohttp import web

from tests.support.discord_faults import edge_ban, error, rate_limit
from tests.support.discord_gateway import Gateway

ENTRY_POINT = {"type": 4, "name": "launch", "description": "Start it", "handler": 2}


@pytest.fixture
def at_gateway(monkeypatch):
    """Handlers put in this list take the next connections. It must come before `host`."""
    handlers, serve = [], Gateway.serve

    async def serve_or_not(self, request):
        return await (handlers.pop(0)(request) if handlers else serve(self, request))

    monkeypatch.setattr(Gateway, "serve", serve_or_not)
    return handlers


async def last_words(bot):
    assert await bot.status() == 2, bot.output
    *logged, last = bot.output.splitlines()
    assert all("[info" in line for line in logged), bot.output
    assert last.startswith("Error: ")
    return last


async def closing_before_hello(request):
    socket = web.WebSocketResponse()
    await socket.prepare(request)
    await socket.close(code=4004)
    return socket


@pytest.mark.parametrize("state", ["ready", "resuming", "reconnecting"])
async def test_a_token_reset_while_running_exits_in_one_line(at_gateway, host, discord, state):
    bot = await host.start_bot()
    if state == "ready":
        await discord.reset_token()
    elif state == "reconnecting":
        at_gateway.append(closing_before_hello)
        await discord.gateway.drop()
    else:
        discord.token = "a.new.token"
        await discord.gateway.drop()
    assert "(4004): the token is no longer valid" in await last_words(bot)
    assert len(discord.requests_to("GET", "/users/@me$")) == 1


async def test_a_token_reset_just_before_the_shard_identifies_exits_in_one_line(host, discord):
    async def reset_after(apply):
        answer = apply()
        discord.token = "a.new.token"
        return answer

    discord.inject(reset_after, "GET", "/gateway/bot$")
    assert "(4004)" in await last_words(await host.start("run"))


async def test_a_token_refused_at_the_first_connection_is_not_tried_again(at_gateway, host):
    at_gateway += [closing_before_hello] * 2
    assert "(4004)" in await last_words(await host.start("run"))
    assert len(at_gateway) == 1


@pytest.mark.parametrize("path", ["/commands$", "/gateway/bot$"])
async def test_a_token_reset_during_the_login_is_not_called_an_outage(host, discord, path):
    discord.inject(error(401), "GET", path)
    assert "refused the token" in await last_words(await host.start("run"))


@pytest.mark.parametrize(("code", "words"), [(4012, "version of its API"), (4014, "an intent")])
async def test_another_fatal_close_is_not_blamed_on_the_token(host, discord, code, words):
    bot = await host.start_bot()
    await discord.gateway.drop(code=code)
    line = await last_words(bot)
    assert (f"({code})" in line, words in line, "token" in line) == (True, True, False)


async def test_a_bot_that_outgrows_its_shards_asks_for_more(host, discord):
    bot = await host.start_bot()
    await discord.gateway.drop(code=4011)
    await discord.until(lambda: len(discord.gateway.identifies) == 2)
    assert len(discord.requests_to("GET", "/gateway/bot$")) == 2
    assert "too many servers" in bot.output
    assert "Traceback" not in bot.output


@pytest.mark.parametrize("place", ["GET /users/@me$", "PUT /commands$", "GET /gateway/bot$", ""])
async def test_nothing_is_sent_while_the_edge_bans_the_address(at_gateway, host, discord, place):
    if place:
        discord.inject(edge_ban(3600), *place.split())
    else:
        at_gateway.append(edge_ban(3600))
    bot = await host.start("run")
    await bot.until_logged("retry_in_seconds=3600")
    assert "blocked this machine's address (429) for 3600 s" in bot.output
    assert await bot.stop() == 0
    assert not discord.gateway.identifies
    assert not place or discord.requests[-1].status == 429
    assert "Traceback" not in bot.output


async def test_the_login_goes_on_after_the_ban_and_not_before(host, discord):
    times = []

    async def timed_ban(apply):
        times.append(time.monotonic())
        return await edge_ban(2)(apply) if len(times) == 1 else apply()

    discord.inject(timed_ban, "GET", "/users/@me$", times=2)
    await host.start_bot()
    assert times[1] - times[0] >= 2


async def test_overwritten_commands_are_restored_once_and_an_entry_point_is_kept(host, discord):
    await (await host.start_bot()).stop()
    ours = [(command["name"], command.get("options")) for command in discord.commands]
    discord.commands[:] = [dict(ENTRY_POINT), {"name": "ping", "description": "Pong"}]
    for _ in range(2):
        await (await host.start_bot()).stop()
    assert [(c["name"], c.get("options")) for c in discord.commands] == [*ours, ("launch", None)]
    assert discord.commands[-1].items() >= ENTRY_POINT.items()
    assert [put.status for put in discord.requests_to("PUT", "/commands$")] == [200, 200]
    assert len(discord.requests_to("GET", "/commands$")) == 3


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (error(400, 50035), "refused the slash commands (400)"),
        (rate_limit(3600), "rate limiting the bot (429) for 3600 s"),
    ],
)
async def test_a_failed_sync_is_named_and_the_bot_comes_online(host, discord, fault, words):
    discord.inject(fault, "PUT", "/commands$")
    bot = await host.start_bot()
    assert await bot.stop() == 0
    assert words in bot.output
    assert not any(wrong in bot.output for wrong in ("Traceback", "Cannot reach", "destroyed"))
    assert len(discord.requests_to("PUT", "/commands$")) == 1


async def test_a_sync_that_must_wait_is_done_in_the_background(host, discord):
    discord.inject(error(503), "PUT", "/commands$")
    bot = await host.start_bot()
    await bot.until_logged("slash commands are up to date")
    assert discord.commands
    assert len(discord.requests_to("GET", "/users/@me$")) == 1
