"""`doctor --play`, as the real process, on the loopback Discord."""

import math
import signal
from copy import copy

import pytest
from discord import ChannelType

from tests.support.discord_faults import drop, edge_ban, error, hang, rate_limit
from tests.support.discord_world import COMPONENTS_V2, SILENT

SENDS, THREADS = ("POST", "/messages$"), ("POST", "/threads$")
DELETES = "DELETE", "/messages/"


@pytest.fixture(autouse=True)
def announced_threads(discord):
    discord.rest.announces_every_thread = True


async def play(host, channel=None):
    status, output = await host.finish("doctor", "--play", channel or host.discord.channel.id)
    print(output)
    assert all(line[0] in "✓!✗" for line in output.splitlines())
    return status, output


def faults(output):
    return [line for line in output.splitlines() if line.startswith("✗")]


def assert_tidy(discord, threads=1):
    assert not discord.messages
    assert [each.archived for each in discord.threads] == [True] * threads


async def test_a_match_is_posted_as_a_real_one_is_and_only_its_archived_thread_stays(host, discord):
    status, output = await play(host)
    assert status == 0
    assert_tidy(discord)
    [thread] = discord.threads
    assert output.splitlines()[-1].startswith("! ")
    assert f"archived, at https://discord.com/channels/{discord.guild_id}/{thread.id}." in output
    result, board, challenge, line = discord.deleted
    assert (result.channel, board.channel, challenge.id) == (thread, thread, thread.id)
    assert line.content == thread.name
    assert result.files[0].data.startswith(b"\x89PNG")
    assert "Roll" in board.buttons
    assert all(each.flags & COMPONENTS_V2 for each in (result, board, challenge))
    sent = [each.body for each in discord.requests_to(*SENDS)]
    assert [bool(each.get("content")) for each in sent] == [True, True, False]
    assert all(each["flags"] & SILENT for each in sent)
    assert not (discord.pushes or thread.members or discord.gateway.identifies or discord.commands)
    assert all(each.status < 400 for each in discord.requests)
    assert not host.store.exists()


async def test_beside_the_running_bot_its_buttons_do_nothing_and_all_is_deleted(host, discord):
    discord.set_permissions(manage_threads=True)
    bot = await host.start_bot()
    alice, seen = discord.user("alice"), []
    said = discord.say(alice, discord.channel, "hello")

    async def keep_a_copy(apply):
        answer = apply()
        seen.append(copy(list(discord.messages.values())[-1]))
        return answer

    discord.inject(keep_a_copy, *SENDS, times=3)
    assert (await play(host, "#Games"))[0] == 0
    for message in seen:
        message.channel = discord.channel
        for label in message.buttons:
            answer = await discord.click(discord.user("bob"), message, label)
            if answer.modal:
                answer = await discord.submit(answer, "a lucky phrase")
            shown = await discord.until(
                lambda answer=answer: answer.message.text and answer.message
            )
            print(label, shown)
            assert shown.is_private
    assert (discord.channel.messages, discord.threads, len(seen)) == ([said], [], 3)
    assert len(discord.gateway.identifies) == 1
    assert await bot.stop() == 0
    assert "error" not in bot.output


@pytest.mark.parametrize(
    ("permission", "said", "threads"),
    [
        ("view_channel", ["cannot see channel"], 0),
        ("send_messages", ["send a challenge. The bot lacks Send Messages there"], 0),
        ("embed_links", ["lacks Embed Links"], 1),
        ("attach_files", ["its card. The bot lacks Attach Files there"], 1),
        ("create_public_threads", ["a thread. The bot lacks Create Public Threads there"], 0),
        ("send_messages_in_threads", ["a thread. The bot lacks Send Messages in Threads"], 0),
        ("read_message_history", ["back. The bot lacks Read Message History", "line may be"], 1),
    ],
)
async def test_a_missing_permission_is_named_with_its_step(host, permission, said, threads):
    host.discord.rest.announces_every_thread = permission != "read_message_history"
    host.discord.set_permissions(host.discord.channel, **{permission: False})
    status, output = await play(host)
    assert status == 1
    assert all(words in line for words, line in zip(said, faults(output), strict=True))
    assert_tidy(host.discord, threads)


@pytest.mark.parametrize("fault", [drop(), error(503), rate_limit(1.1)])
async def test_a_fault_on_every_first_try_is_ridden_out(host, discord, fault):
    tried = set()

    async def first_try_fails(apply):
        request = discord.requests[-1]
        if (key := (request.method, request.path, (request.body or {}).get("nonce"))) in tried:
            return apply()
        tried.add(key)
        return await fault(apply)

    for method in ("GET", "POST", "PATCH", "DELETE"):
        discord.inject(first_try_fails, method, "/channels/", times=math.inf)
    assert (await play(host))[0] == 0
    assert_tidy(discord)
    assert len(discord.deleted) == 4


@pytest.mark.parametrize(
    ("fault", "route", "said", "threads"),
    [
        (drop(), SENDS, "send a challenge. Cannot reach Discord", 0),
        (error(503), SENDS, "send a challenge. Cannot reach Discord: it answered 503", 0),
        (error(400, 200000), SENDS, "error code: 200000", 0),
        (edge_ban(3600), SENDS, "blocked this machine's address (429) for 3600 s", 0),
        (drop(), THREADS, "start a thread. Cannot reach Discord", 1),
        (drop(applied=False), THREADS, "start a thread. Cannot reach Discord", 0),
        (rate_limit(280), THREADS, "start a thread. Discord is rate limiting", 0),
    ],
)
async def test_a_lasting_fault_is_named_and_leaves_nothing(host, fault, route, said, threads):
    host.discord.inject(fault, *route, times=math.inf)
    status, output = await play(host)
    [line] = faults(output)
    assert (status, said in line) == (1, True)
    assert_tidy(host.discord, threads)


async def test_what_cannot_be_deleted_is_linked(host, discord):
    discord.inject(error(403, 50013), *DELETES, times=math.inf)
    status, output = await play(host)
    assert (status, len(discord.messages)) == (1, 4)
    for each in discord.messages.values():
        assert f"/{discord.guild_id}/{each.channel.id}/{each.id}. Delete it by hand" in output


@pytest.mark.parametrize(
    ("signum", "route", "threads"),
    [
        (signal.SIGINT, SENDS, 0),
        (signal.SIGTERM, THREADS, 1),
        (signal.SIGHUP, ("GET", "/messages/"), 1),
    ],
)
async def test_an_interrupted_test_cleans_up(host, discord, signum, route, threads):
    stuck = discord.inject(hang(applied=True), *route)
    process = await host.start("doctor", "--play", "games")
    await discord.until(lambda: stuck.caught)
    assert await process.stop(signum) == 128 + signum
    assert not faults(process.output)
    assert_tidy(discord, threads)


async def test_only_a_second_ctrl_c_ends_the_clean_up_and_what_is_left_is_listed(host, discord):
    stuck = discord.inject(hang(), *DELETES)
    process = await host.start("doctor", "--play", "games")
    await discord.until(lambda: stuck.caught)
    process.send_signal(signal.SIGINT)
    await process.until_logged("Interrupted")
    assert await process.stop(signal.SIGINT) == 130
    assert len(faults(process.output)) == len(discord.messages) + len(discord.threads) == 5


async def test_a_voice_channels_chat_and_a_thread_are_played_in_place(host, discord):
    voice = discord.add_channel("Lounge")
    voice.kind = ChannelType.voice
    thread = discord.add_channel("talk")
    thread.parent, thread.owner = discord.channel, discord.owner
    for given in ("lounge", f"https://discord.com/channels/{discord.guild_id}/{thread.id}"):
        status, output = await play(host, given)
        assert (status, "played in place" in output) == (0, True)
    assert (len(discord.deleted), discord.messages, thread.archived) == (6, {}, False)


async def test_a_channel_that_cannot_be_used_is_explained(host, discord):
    discord.add_channel("Text Channels").kind = ChannelType.category
    discord.add_channel("ideas").kind = ChannelType.forum
    discord.add_channel("Games").kind = ChannelType.voice
    thread = discord.add_channel("old")
    thread.parent, thread.owner, thread.archived = discord.channel, discord.owner, True
    twin = discord.add_guild("Elsewhere").channel
    for given, said in {
        "text channels": "is a category",
        "#ideas": "is a forum",
        f"<#{thread.id}>": "archived or locked",
        "games": f"ids: {discord.channel.id} in 'The Green Room', {twin.id} in 'Elsewhere'.",
        "gmes": "The nearest is 'games'",
        discord.guild_id: "is the id of the server",
        discord.new_id(): "no channel with the id",
    }.items():
        status, output = await play(host, given)
        assert (status, said in output.splitlines()[-1]) == (2, True)
    status, output = await host.finish("doctor", "--play")
    assert (status, "in quotes" in output) == (2, True)
    assert {each.method for each in discord.requests} == {"GET"}
