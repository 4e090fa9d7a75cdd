"""The one interface of every format: who meets whom, who won, and what each seed has ahead."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from bot.games.brackets.fixture import Fixture, How, Side
from bot.games.brackets.standings import TableRow, rank
from bot.text.plain import rounds as words

Pairing: TypeAlias = tuple[int, int]
"""Two seeds, or a seed and `BYE`."""
BYE = 0
# Every question about a bracket lists its fixtures again, and few have changed.
_fixture = lru_cache(maxsize=4096)(Fixture)


class Progress(ABC):
    """A tournament's log, replayed. Only `Bracket` changes it."""

    def __init__(self, size: int) -> None:
        self.dropped: set[int] = set()
        self.resting: set[int] = set()
        """Those who are not to be paired for now, and keep their place."""
        self.forfeited: list[int] = []
        """The fixtures that a drop decided, oldest first."""
        self.is_closed = False
        self._rounds: dict[int, tuple[Side, int]] = {}
        self._seeds: dict[int, list[int | None]] = {}
        self._results: dict[int, tuple[int | None, How, tuple[int, int]]] = {}
        # Each seed's undecided fixtures, earliest first.
        self._ahead: dict[int, list[int]] = {seed: [] for seed in range(1, size + 1)}
        self._last_number = 0

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @property
    @abstractmethod
    def takes_latecomers(self) -> bool:
        """Whether people may join by themselves."""

    @property
    def wants_pairings(self) -> bool:
        return False

    def pairings(self) -> list[Pairing]:
        """Choose who meets next. The log keeps the choice, so it is never made twice."""
        return []

    def pair(self, pairings: Sequence[Pairing]) -> None:
        for pairing in pairings:
            self._add_fixture(1, pairing)

    def standings(self, idle: Collection[int]) -> list[TableRow]:
        return rank(self.size, self.fixtures(), self.dropped, idle)

    def top_places(self, idle: Collection[int]) -> list[list[int | None]]:
        return [[row.seed] for row in self.standings(idle)[:3]]

    def title(self, fixture: Fixture) -> str:
        return words.ROUND.format(round=fixture.round)

    def dependents(self, number: int) -> set[int]:
        """Return the fixtures whose players were chosen by this one's result."""
        return set()

    @property
    def size(self) -> int:
        return len(self._ahead)

    def fixtures(self) -> list[Fixture]:
        return [self.fixture(number) for number in self._seeds if self.exists(number)]

    def exists(self, number: int) -> bool:
        return number in self._seeds

    def fixture(self, number: int) -> Fixture:
        if not self.exists(number):
            raise ValueError(f"There is no fixture {number}")
        one, another = self._seeds[number]
        result = self._results.get(number, (None, None, (0, 0)))
        return _fixture(number, *self._rounds[number], (one, another), *result)

    def open(self) -> list[int]:
        """Return the fixtures that are next for both of their seeds."""
        nexts = sorted([ahead[0] for ahead in self._ahead.values() if ahead])
        return [number for number, following in pairwise(nexts) if number == following]

    def is_open(self, number: int) -> bool:
        return all(seed and self._ahead[seed][:1] == [number] for seed in self._seeds[number])

    def is_out(self, seed: int) -> bool:
        return seed in self.dropped or self.is_over

    def settle(self, number: int, winner: int, how: How, wins: tuple[int, int] = (0, 0)) -> None:
        one, another = self._seeds[number]
        if not (one and another and winner in (one, another)) or number in self._results:
            raise ValueError(f"Fixture {number} is not open")
        self._results[number] = winner, how, wins
        self._ahead[one].remove(number)
        self._ahead[another].remove(number)

    def reopen(self, number: int) -> None:
        """Take a result back. Its players meet again after whatever else they have ahead."""
        if self._results.pop(number, None) is None:
            raise ValueError(f"Fixture {number} has no result")
        if number in self.forfeited:
            self.forfeited.remove(number)
        for seed in filter(None, self._seeds[number]):
            self._ahead[seed].append(number)

    def strike(self, number: int) -> None:
        """Remove a fixture as if it had never been paired."""
        for seed in self._seeds.pop(number):
            if seed and number in self._ahead[seed]:
                self._ahead[seed].remove(number)
        self._results.pop(number, None)
        if number in self.forfeited:
            self.forfeited.remove(number)

    def close(self) -> None:
        self.is_closed = True
        for number in self._seeds.keys() - self._results.keys():
            self.strike(number)

    def add_seed(self) -> None:
        self._ahead[self.size + 1] = []

    def drop(self, seed: int) -> None:
        self.dropped.add(seed)
        for number in self._ahead[seed].copy():
            self._walk_over(number)

    def bring_back(self, seed: int, reopened: Sequence[int]) -> None:
        self.dropped.discard(seed)
        self.resting.discard(seed)
        for number in reopened:
            self.reopen(number)
        for number in self._ahead[seed].copy():
            self._walk_over(number)

    def _active(self) -> list[int]:
        return [
            seed for seed in self._ahead if seed not in self.dropped and seed not in self.resting
        ]

    def _add_fixture(self, round: int, pairing: Pairing) -> None:
        # A number is never used twice, so a match cannot be counted for a later fixture.
        number = self._last_number = self._last_number + 1
        self._rounds[number] = Side.MAIN, round
        self._seeds[number] = [seed or None for seed in pairing]
        if pairing[1] == BYE:
            self._results[number] = pairing[0], How.BYE, (0, 0)
        else:
            for seed in pairing:
                self._ahead[seed].append(number)

    def _walk_over(self, number: int) -> None:
        one, another = self._seeds[number]
        is_undecided = number not in self._results
        if is_undecided and one and another and (gone := self.dropped & {one, another}):
            self.forfeited.append(number)
            self.settle(number, min({one, another} - gone or gone), How.WALKOVER)
