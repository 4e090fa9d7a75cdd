"""The shape of a bracket before any result: its fixtures, and where their players come from.

Stored results name fixtures by number, so a released plan must never change.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias, assert_never

from bot.games.brackets.fixture import Format, Side


@dataclass(frozen=True, slots=True)
class SlotSource:
    """Whoever wins, or loses, an earlier fixture."""

    number: int
    is_winner: bool


Source: TypeAlias = int | SlotSource | None
"""A seed, an earlier fixture's player, or nobody."""
Pair: TypeAlias = tuple[Source, Source]


class Slot(NamedTuple):
    side: Side
    round: int
    sources: Pair


@lru_cache(maxsize=32)
def plan(format: Format, size: int) -> dict[int, Slot]:
    """Return the slots by number, in an order of play. Byes come last, so they leave no gaps."""
    knockout, line = _Knockout(), seeding(size)
    match format:
        case Format.ROUNDROBIN:
            return dict(enumerate(_circle(size), 1))
        case Format.SINGLE:
            while len(line) > 1:
                line, _ = knockout.add_round(Side.MAIN, _neighbours(line))
        case Format.DOUBLE:
            _double(knockout, line)
        case _:
            assert_never(format)
    return dict(enumerate(knockout.slots + knockout.byes, 1))


def seeding(size: int) -> list[Source]:
    """Return the first round from top to bottom, so that the best seeds meet last."""
    line = [1]
    while len(line) < size:
        line = [each for seed in line for each in (seed, 2 * len(line) + 1 - seed)]
    return [seed if seed <= size else None for seed in line]


class _Knockout:
    def __init__(self) -> None:
        self.slots: list[Slot] = []
        self.byes: list[Slot] = []

    def add_round(self, side: Side, pairs: Iterable[Pair]) -> tuple[list[Source], list[Source]]:
        """Return the winners and the losers. Whoever has no opponent goes straight on."""
        round = 1 + max((slot.round for slot in self.slots if slot.side is side), default=0)
        winners: list[Source] = []
        losers: list[Source] = []
        for pair in pairs:
            if None in pair:
                winners.append(pair[0] or pair[1])
                losers.append(None)
                if side is not Side.LOSERS:
                    self.byes.append(Slot(side, round, pair))
            else:
                self.slots.append(Slot(side, round, pair))
                winners.append(SlotSource(len(self.slots), is_winner=True))
                losers.append(SlotSource(len(self.slots), is_winner=False))
        return winners, losers


def _double(knockout: _Knockout, line: list[Source]) -> None:
    upper, lower = knockout.add_round(Side.WINNERS, _neighbours(line))
    for wave in range(len(upper).bit_length() - 1):
        lower, _ = knockout.add_round(Side.LOSERS, _neighbours(lower))
        upper, fallen = knockout.add_round(Side.WINNERS, _neighbours(upper))
        lower, _ = knockout.add_round(Side.LOSERS, zip(_crossed(fallen, wave), lower, strict=True))
    for _round in ("grand final", "reset"):
        upper, lower = knockout.add_round(Side.FINALS, _neighbours(upper + lower))


def _crossed(fallen: list[Source], wave: int) -> list[Source]:
    """Send each wave of losers to a new part of the losers' side, away from those they beat."""
    half = len(fallen) // 2
    swapped = fallen[half:] + fallen[:half]
    return (fallen[::-1], swapped, swapped[::-1], fallen)[wave % 4]


def _neighbours(line: list[Source]) -> Iterator[Pair]:
    return zip(line[::2], line[1::2], strict=True)


def _circle(size: int) -> Iterator[Slot]:
    """Seed 1 stays put while the rest turn, and meets seed 2 last. An odd one out rests."""
    ring = list(range(1, size + size % 2 + 1))
    for round in range(1, len(ring)):
        for index in range(len(ring) // 2):
            better, worse = sorted((ring[index], ring[-1 - index]))
            if worse <= size:
                yield Slot(Side.MAIN, round, (better, worse))
        ring.insert(1, ring.pop())
