import re

import discord

from bot.house.matches import stopping
from tests.support.simulated import text


async def seat(server, **options):
    role = server.guild.create_role("hosts", permissions=discord.Permissions(manage_events=True))
    olga = server.member("olga", roles=[role])
    made = await server.slash(olga, "tournament create", when="in 2h", target=100, **options)
    await server.wait(0)
    (sheet,) = server.marked("Sign-up", server.channel)
    for member in (server.alice, server.bob):
        await server.click(member, sheet, "Join")
    said = [text(made.response), text(sheet)]
    await server.slash(olga, "tournament start")
    await server.wait(1)
    (room,) = server.channel.threads
    said.append(text(server.board(room)))
    for member in (server.alice, server.bob):
        await server.click(member, server.board(room), "Ready")
    await server.wait(0)
    return room, said


def countdown(server, room):
    found = re.search(r"<t:(\d+):R>", text(server.board(room)))
    return found and int(found[1]) - server.clock().timestamp()


async def roll(server, room):
    board = server.board(room)
    mover = server.alice if f"▶ {server.alice.mention}" in text(board) else server.bob
    await server.click(mover, board, "Roll")


async def pause(server, is_paused):
    async with server.house.transaction() as tx:
        (event,) = await tx.tables.tournaments.live()
        await stopping.set_paused(tx, event.playing.values(), is_paused)
    await server.wait(0)


async def test_the_answer_the_sheet_and_the_board_say_the_clock(server):
    room, said = await seat(server, clock="2+5")
    assert all("Clock: 2 minutes each for a game, plus 5 seconds a press." in each for each in said)
    assert "alice 2:00 · bob 2:00 (+5 s a press)" in text(server.board(room))
    assert countdown(server, room) == 120
    await server.wait(29)
    await roll(server, room)
    assert sorted(re.findall(r" (\d:\d\d)", text(server.board(room)))) == ["1:35", "2:00"]


async def test_the_countdown_follows_time_that_is_given_back(server):
    room, _ = await seat(server)
    await server.wait(30)
    await server.restart(down_for=600)
    assert countdown(server, room) == 150
    server.clock.advance(100)
    await server.house.tick(awake_since=server.clock())
    await server.wait(0)
    assert countdown(server, room) == 150
    for seconds in (30, 119):
        await server.wait(seconds)
    assert countdown(server, room) == 1
    await server.wait(1)
    await server.wait(0)
    assert "ran out of time" in text(server.board(room))


async def test_a_pause_is_shown_and_survives_a_restart_and_a_move(server):
    room, _ = await seat(server)
    await server.wait(30)
    await pause(server, True)
    await server.restart(down_for=60)
    await server.wait(1000)
    await roll(server, room)
    await server.wait(1000)
    shown = text(server.board(room))
    assert "is paused" in shown
    assert sorted(re.findall(r" (\d:\d\d)", shown)) == ["2:30", "3:00"]
    assert countdown(server, room) is None
    await pause(server, False)
    assert "paused" not in text(server.board(room))
    assert countdown(server, room) in (150, 180)
