"""A whole arena and a whole Swiss, within Discord's rate limits and through a kill."""

import asyncio
import re
import signal
from collections import Counter

import pytest

from tests.support.discord_faults import drop, error
from tests.support.discord_world import THREAD_CREATED
from tests.support.guests import Guests
from tests.support.process import hosting_in_steps


@pytest.fixture
async def club(tmp_path):
    async with hosting_in_steps(tmp_path) as host:
        await host.start_bot()
        yield Guests(host)
        for process in host.processes:
            assert not re.search(r"\[error|Traceback", process.output), process.output


class Event:
    """Whoever joined earlier wins, because the other resigns."""

    def __init__(self, club, size):
        self.club, self.discord = club, club.discord
        self.players = [club.discord.user(f"p{n:02}") for n in range(size)]
        self.pairs = []

    async def start(self, **options):
        club = self.club
        await club.plan("in 20m", players=[], **options)
        (sheet,) = club.marked("Sign-up")
        await asyncio.gather(*(self.discord.click(each, sheet, "Join") for each in self.players))
        await club.wait(5 * 60)
        call = club.marked("Note")[-1]
        await asyncio.gather(*(self.discord.click(each, call, "Check in") for each in self.players))
        self.discord.inject(drop(), "POST", r"/channels/\d+/threads$")
        self.discord.inject(error(503), "POST", r"/channels/\d+/messages$", times=2)
        await club.slash(club.olga, "tournament start")

    async def boards(self):
        """Let all that is owed be sent, and return the boards that can be played on."""
        for _ in range(6):
            await self.club.wait(2)
        boards = [each for each in self.club.marked("Board") if each.buttons]
        seated = [player for board in boards for player in board.mentions]
        assert len(seated) == len(set(seated)), "someone is in two matches at once"
        assert len({board.channel for board in boards}) == len(boards)
        return boards

    async def play(self, boards, is_killed=False):
        pairs = [[each for each in self.players if each.id in board.mentions] for board in boards]
        self.pairs += map(tuple, pairs)
        for seat in (0, 1):
            await asyncio.gather(
                *(
                    self.discord.click(p[seat], b, "Ready")
                    for b, p in zip(boards, pairs, strict=True)
                )
            )
        await asyncio.gather(
            *(self.discord.resign(p[1], b) for b, p in zip(boards, pairs, strict=True))
        )
        if is_killed:
            await self.club.host.processes[-1].stop(signal.SIGKILL)
            self.discord.rest.forget_nonces()
            await self.club.host.start_bot()

    def assert_tidy(self, tables):
        club = self.club
        assert sum(each.parent is not None for each in club.guild.channels) == tables
        ever = [
            each
            for each in (*club.channel.messages, *self.discord.deleted)
            if each.channel is club.channel
        ]
        notices = [each for each in ever if each.origin.get("type") == THREAD_CREATED]
        assert all(each.deleted_at for each in notices)
        assert len([each for each in ever if not each.is_private]) - len(notices) <= 10
        assert len(club.marked("Result")) == len(self.pairs)
        for part in ("Match", "Board", "Result"):
            ids = [re.search(rf"-# {part} (\w+)", each.text)[1] for each in club.marked(part)]
            assert len(ids) == len(set(ids))

    def assert_podium(self):
        """Its champion is called, and is someone whom nobody beat."""
        podium = self.club.channel.messages[-1]
        (champion,) = (self.discord.users[each] for each in podium.mentions)
        wins = Counter(winner for winner, _ in self.pairs)
        assert champion not in [loser for _, loser in self.pairs]
        assert wins[champion] == max(wins.values())
        assert champion.name in podium.text
        assert len(set(re.findall(r"\bp\d\d\b", podium.text))) >= 3


async def test_an_arena_of_forty_keeps_to_twenty_threads_and_ten_messages(club):
    # Drawing forty cards would be most of the test's time. The Swiss has them.
    club.discord.set_permissions(guild=club.guild, attach_files=False)
    arena = Event(club, 40)
    await arena.start(format="arena")
    for wave in range(2):
        boards = await arena.boards()
        assert len(boards) >= 19
        await arena.play(boards, is_killed=wave == 0)
    await arena.boards()
    await club.slash(club.olga, "tournament end")
    assert await arena.boards() == []
    arena.assert_tidy(tables=20)
    arena.assert_podium()


async def test_a_swiss_of_thirteen_plays_at_six_tables(club):
    swiss = Event(club, 13)
    await swiss.start(format="swiss")
    while boards := await swiss.boards():
        assert len(boards) == 6
        await swiss.play(boards, is_killed=len(swiss.pairs) == 6)
    assert len(set(swiss.pairs)) == len(swiss.pairs) >= 4 * 6
    swiss.assert_tidy(tables=6)
    swiss.assert_podium()
    await club.wait(17 * 60)
    assert all(each.archived for each in club.guild.channels if each.parent)
