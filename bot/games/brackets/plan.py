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
    position: tuple[int, int] = (0, 0)
    """Its column and row in a knockout with no byes, which a latecomer does not change."""


@lru_cache(maxsize=32)
def plan(format: Format, size: int, late: tuple[int, ...] = ()) -> dict[int, Slot]:
    """Return the slots by number, in an order of play. Byes come last, so they leave no gaps.

    `late` is where in a knockout's first round each of the last seeds took the place of a bye.
    """
    knockout, line = _Knockout(), first_round(size, late)
    match format:
        case Format.ROUNDROBIN:
            return dict(enumerate(_circle(size), 1))
        case Format.SINGLE:
            while len(line) > 1:
                line, _ = knockout.add_round(Side.MAIN, _neighbours(line))
        case Format.DOUBLE:
            _double(knockout, line)
        case Format.SWISS | Format.ARENA:
            raise ValueError(f"{format} has no plan")
        case _:
            assert_never(format)
    slots = dict(enumerate(knockout.slots + knockout.byes, 1))
    return _renumbered(slots, plan(format, size - 1, late[:-1])) if late else slots


def first_round(size: int, late: tuple[int, ...]) -> list[Source]:
    line = seeding(size - len(late))
    for seed, index in enumerate(late, size - len(late) + 1):
        line[index] = seed
    return line


def _renumbered(slots: dict[int, Slot], before: dict[int, Slot]) -> dict[int, Slot]:
    """Keep the numbers that were in use before a latecomer came."""
    taken = {slot.position: number for number, slot in before.items()}
    new = {old: taken.setdefault(slot.position, len(taken) + 1) for old, slot in slots.items()}

    def moved(source: Source) -> Source:
        if isinstance(source, SlotSource):
            return SlotSource(new[source.number], source.is_winner)
        return source

    return {
        new[old]: slot._replace(sources=(moved(slot.sources[0]), moved(slot.sources[1])))
        for old, slot in slots.items()
    }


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
        self._columns = 0

    def add_round(self, side: Side, pairs: Iterable[Pair]) -> tuple[list[Source], list[Source]]:
        """Return the winners and the losers. Whoever has no opponent goes straight on."""
        round = 1 + max((slot.round for slot in self.slots if slot.side is side), default=0)
        winners: list[Source] = []
        losers: list[Source] = []
        self._columns += 1
        for row, pair in enumerate(pairs):
            slot = Slot(side, round, pair, (self._columns, row))
            if None in pair:
                winners.append(pair[0] or pair[1])
                losers.append(None)
                if side is not Side.LOSERS:
                    self.byes.append(slot)
            else:
                self.slots.append(slot)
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
