"""The loopback Discord refuses what the real one does, or the tests on it would prove nothing."""

import os
import time
from collections import namedtuple

import aiohttp
import pytest

from tests.support.discord_faults import edge_ban
from tests.support.discord_openapi import Violation
from tests.support.discord_server import API, DeadButton, DiscordServer
from tests.support.discord_world import COMPONENTS_V2

Reply = namedtuple("Reply", "status headers body")
ROW = {"type": 1, "components": [{"type": 2, "style": 1, "label": "Roll", "custom_id": "roll"}]}


async def call(discord, method, path, body=None):
    url, headers = discord.url + API + path, {"Authorization": f"Bot {discord.token}"}
    async with aiohttp.request(method, url, json=body, headers=headers) as response:
        is_json = response.content_type == "application/json"
        body = await (response.json() if is_json else response.text())
        return Reply(response.status, response.headers, body)


async def send(discord, channel, **body):
    return await call(discord, "POST", f"/channels/{channel.id}/messages", {"content": "Hi"} | body)


async def posted(discord, channel, **body):
    return discord.messages[int((await send(discord, channel, **body)).body["id"])]


def path_of(message):
    return f"/channels/{message.channel.id}/messages/{message.id}"


async def edit(discord, message, **body):
    return await call(discord, "PATCH", path_of(message), body)


async def start_thread(discord, channel):
    header = await posted(discord, channel)
    return await call(discord, "POST", path_of(header) + "/threads", {"name": "Match"})


@pytest.fixture
async def discord():
    async with DiscordServer() as discord:
        # Its clock moves only when the test moves it.
        began = time.time()
        discord.now = lambda: began + discord.seconds_ahead
        yield discord


async def test_a_channel_takes_five_sends_in_five_seconds(discord):
    replies = [await send(discord, discord.channel) for _ in range(6)]
    assert [each.status for each in replies] == [200] * 5 + [429]
    assert [each.headers["X-RateLimit-Remaining"] for each in replies] == list("432100")
    assert replies[-1].body["retry_after"] == 5
    assert "Via" in replies[-1].headers
    assert (await send(discord, discord.add_channel("other"))).status == 200
    discord.advance(5)
    assert (await send(discord, discord.channel)).status == 200


async def test_new_threads_are_counted_by_the_server(discord):
    other = discord.add_guild("Other")
    assert (await start_thread(discord, other.channel)).headers["X-RateLimit-Remaining"] == "49"
    discord.limits.use_up_threads(discord.guild, left=1)
    assert (await start_thread(discord, discord.channel)).status == 200
    assert (await start_thread(discord, discord.add_channel("more"))).body["retry_after"] == 300
    assert (await start_thread(discord, other.channel)).status == 200


async def test_only_old_messages_have_a_limit_on_edits(discord):
    message = await posted(discord, discord.channel)
    assert {(await edit(discord, message, content="New")).status for _ in range(4)} == {200}
    discord.advance(3601)
    replies = [await edit(discord, message, content="Old") for _ in range(4)]
    assert [each.status for each in replies] == [200, 200, 200, 429]
    assert replies[-1].body["code"] == 30046


async def test_fifty_requests_a_second_in_all_unless_limits_are_off(discord):
    replies = [await call(discord, "GET", "/users/@me") for _ in range(51)]
    assert [each.status for each in replies] == [200] * 50 + [429]
    assert replies[-1].body["global"]
    assert (await call(discord, "GET", "/webhooks/1/token/messages/@original")).status == 404
    discord.limits.is_on = False
    assert (await call(discord, "GET", "/users/@me")).status == 200


async def test_the_edge_answers_with_a_page_and_no_via(discord):
    discord.inject(edge_ban(900), "POST", "/messages")
    status, headers, body = await send(discord, discord.channel)
    assert (status, headers["Retry-After"], "Via" in headers) == (429, "900", False)
    assert "<title>" in body


async def test_a_thread_is_lost_with_its_lock_its_channel_or_the_bot(discord):
    thread = discord.channels[int((await start_thread(discord, discord.channel)).body["id"])]
    board, alice = await posted(discord, thread, components=[ROW]), discord.user("alice")
    await call(discord, "PUT", f"/channels/{thread.id}/thread-members/{alice.id}")
    assert thread.members == {alice.id}
    discord.lock(thread)
    assert (await send(discord, thread)).body["code"] == 160005
    with pytest.raises(DeadButton):
        discord.click(alice, board, "Roll")
    discord.unlock(thread)
    discord.set_permissions(discord.channel, send_messages_in_threads=False)
    assert (await send(discord, thread)).body["code"] == 50013
    discord.remove_bot(discord.guild)
    assert (await send(discord, thread)).body["code"] == 50001
    discord.add_bot(discord.guild)
    discord.delete(discord.channel)
    assert (await send(discord, thread)).body["code"] == 10003
    with pytest.raises(DeadButton):
        discord.click(alice, board, "Roll")


async def test_a_push_has_only_plain_words_and_an_edit_rebuilds_mentions(discord):
    alice, bob = discord.user("alice"), discord.user("bob")
    words, only_alice = f"<@{alice.id}> v <@{bob.id}>", {"users": [alice.id]}
    v2 = {"flags": COMPONENTS_V2, "components": [{"type": 10, "content": words}]}
    plain = await posted(discord, discord.channel, content=words, allowed_mentions=only_alice)
    await send(discord, discord.channel, content=None, allowed_mentions=only_alice, **v2)
    assert (await edit(discord, plain, **v2)).status == 400
    assert plain.mentions == {alice.id}
    await edit(discord, plain, content=None, allowed_mentions={"parse": []}, **v2)
    assert plain.mentions == set()
    assert (await edit(discord, plain, content="Back", flags=0, components=[])).status == 400
    assert [push[:2] for push in discord.pushes] == [(alice.id, words), (alice.id, "")]


async def test_closed_dms_refuse_the_message(discord):
    alice = discord.user("alice")
    await call(discord, "POST", "/users/@me/channels", {"recipient_id": alice.id})
    assert (await send(discord, discord.dms[alice.id])).status == 200
    discord.closed_dms.add(alice.id)
    assert (await send(discord, discord.dms[alice.id])).body["code"] == 50007


async def test_commands_come_back_in_discords_form_and_keep_an_entry_point(discord):
    path = f"/applications/{discord.bot.id}/commands"
    option = {"name": "target", "description": "Points", "type": 4}
    wanted = [{"name": "daisy", "description": "Play", "options": [option | {"required": False}]}]
    await call(discord, "PUT", path, wanted)
    [kept] = (await call(discord, "GET", path)).body
    assert (kept["options"], kept["type"], "version" in kept) == ([option], 1, True)
    discord.commands.append({"name": "launch", "type": 4, "handler": 2})
    assert (await call(discord, "PUT", path, wanted)).body["code"] == 50240


@pytest.mark.skipif("DISCORD_OPENAPI" not in os.environ, reason="DISCORD_OPENAPI is not set")
@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("POST", "/channels/1/messages", {"components": [{"type": 10}]}),
        ("GET", "/channels/1/messages?limit=101", None),
        ("GET", "/channels/1/messages?newest=1", None),
        ("GET", "/channels/-1", None),
    ],
)
async def test_a_request_outside_discords_description_fails_the_test(method, path, body):
    with pytest.RaisesGroup(Violation):
        async with DiscordServer() as discord:
            await call(discord, method, path, body)
