"""What the real process leaves in a server: its threads, its messages and its pings."""

import re
import signal

import pytest
import pytest_asyncio

from tests.support.discord_faults import drop
from tests.support.discord_world import SILENT
from tests.support.guests import Guests
from tests.support.process import hosting_in_steps

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def host(tmp_path_factory):
    async with hosting_in_steps(tmp_path_factory.mktemp("guest")) as host:
        await host.start_bot()
        yield host


@pytest_asyncio.fixture(loop_scope="module")
async def club(host):
    club = Guests(host)
    await club.wait(5)
    yield club
    assert not re.search(r"\[error|Traceback", host.processes[-1].output)


def threads(club):
    return [each for each in club.guild.channels if each.parent]


async def restart(club):
    await club.host.processes[-1].stop(signal.SIGKILL)
    await club.host.start_bot()


async def start_three(club):
    """A round robin of three plays all its matches at one table."""
    await club.plan(players=[club.alice, club.bob, club.olga], format="roundrobin")
    await club.slash(club.olga, "tournament start")


async def finish_match(club):
    board = club.board
    players = [club.discord.users[each] for each in board.mentions]
    for player in players:
        await club.click(player, board, "Ready")
    await club.resign(players[0])
    await club.wait(5)


async def test_a_table_calls_only_its_players_and_leaves_nothing_in_the_channel(club):
    await start_three(club)
    for _ in range(3):
        assert len(club.board.mentions) == 2
        await finish_match(club)
    (table,) = threads(club)
    assert [bool(each.flags & SILENT) for each in table.messages] == [True, False, True] * 3
    assert not any("Table" in each.text or "pledge" in each.text for each in club.channel.messages)
    await club.wait(15 * 60)
    assert table.archived


async def test_with_manage_threads_whoever_has_left_a_table_is_taken_off_it(club):
    club.discord.set_permissions(guild=club.guild, manage_threads=True)
    await start_three(club)
    await finish_match(club)
    assert club.board.channel.members == club.board.mentions


async def test_a_thread_whose_answer_is_lost_is_made_once(club):
    club.discord.inject(drop(), "POST", r"/channels/\d+/threads$")
    await start_three(club)
    await restart(club)
    await club.wait(10)
    assert threads(club) == [club.board.channel]
    assert not any("Table" in each.text for each in club.channel.messages)


@pytest.mark.parametrize(("loss", "made"), [("delete", 1), ("lock", 2), ("archive", 1)])
async def test_a_lost_table_is_replaced_or_reopened(club, loss, made):
    await start_three(club)
    getattr(club.discord, loss)(club.board.channel)
    await club.wait(65)
    table = club.board.channel
    assert table.parent
    assert not (table.archived or table.locked)
    await finish_match(club)
    assert (club.board.channel, len(threads(club))) == (table, made)
    assert "Ready" in club.board.buttons


async def test_a_thread_is_archived_only_when_play_and_talk_have_ended(club):
    await club.start()
    await club.resign(club.bob)
    (thread,), (result,) = threads(club), club.marked("Result")
    await club.wait(14 * 60)
    club.discord.say(club.bob, thread, "good game")
    await restart(club)
    await club.wait(14 * 60)
    assert not thread.archived
    await club.wait(3 * 60)
    assert thread.archived

    assert "pledge" in (await club.click(club.bob, result, "Was this fair?")).text
    await club.click(club.bob, result, "Rematch")
    await club.wait(9 * 60)
    assert not thread.archived
    await club.wait(22 * 60)
    assert thread.archived


async def test_a_muted_player_is_pinged_by_nothing(club):
    assert "check in" in (await club.slash(club.bob, "mute")).text
    assert "isn't taking challenges" in (await club.challenge()).text
    await club.click(club.alice, await club.slash(club.bob, "daisy challenge"), "Accept")
    await club.plan("in 16m")
    await club.wait(190)
    await club.slash(club.olga, "tournament start")
    await club.wait(65)
    assert club.pushes(club.alice)
    assert not club.pushes(club.bob)
    assert not any(club.bob.id in each.members for each in threads(club))
    await club.slash(club.bob, "unmute")
    await club.challenge()
    assert len(club.pushes(club.bob)) == 1


@pytest.mark.parametrize("command", ["war play", "war undo", "stats", "leaderboard"])
async def test_nothing_is_posted_where_the_bot_may_not_send(club, command):
    club.discord.set_permissions(club.channel, send_messages=False)
    assert "Send Messages" in (await club.slash(club.alice, command)).text
    assert not club.channel.messages
