"""Swiss: each round pairs players of equal score who have not met."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations

from bot.games.brackets.fixture import Fixture, swiss_rounds
from bot.games.brackets.matching import cheapest
from bot.games.brackets.progress import BYE, Pairing, Progress
from bot.games.brackets.standings import TableRow, placed, tally
from bot.text.plain import rounds as words

# Each outweighs any sum of what is below it.
_PER_POINT = 10**8
_PER_BYE_POINT = 10**13


class Swiss(Progress):
    def __init__(self, size: int, rounds: int | None) -> None:
        super().__init__(size)
        self.round = 0
        self._chosen_rounds = rounds

    @property
    def rounds(self) -> int:
        return self.round if self.is_closed else swiss_rounds(self.size, self._chosen_rounds)

    @property
    def is_over(self) -> bool:
        return self.round >= self.rounds and not any(self._ahead.values())

    @property
    def takes_latecomers(self) -> bool:
        return 2 * self.round <= self.rounds

    @property
    def wants_pairings(self) -> bool:
        return self.round < self.rounds and not any(self._ahead.values())

    def title(self, fixture: Fixture) -> str:
        return words.ROUND_OF.format(round=fixture.round, rounds=self.rounds)

    def is_out(self, seed: int) -> bool:
        has_none_left = self.round >= self.rounds or seed in self.resting
        return seed in self.dropped or (has_none_left and not self._ahead[seed])

    def standings(self, idle: Collection[int]) -> list[TableRow]:
        fixtures, points = self.fixtures(), self._points()
        buchholz, sonneborn_berger = Counter[int | None](), Counter[int | None]()
        for fixture in fixtures:
            if fixture.loser:
                buchholz[fixture.winner] += points[fixture.loser]
                buchholz[fixture.loser] += points[fixture.winner]
                sonneborn_berger[fixture.winner] += points[fixture.loser]
        rows = (
            replace(
                row,
                points=points[row.seed],
                buchholz=buchholz[row.seed],
                sonneborn_berger=sonneborn_berger[row.seed],
            )
            for row in tally(self.size, fixtures)
        )
        return placed(
            rows, lambda row: (row.points, row.buchholz, row.sonneborn_berger), self.dropped, idle
        )

    def pairings(self) -> list[Pairing]:
        """Return a whole round, or nothing if there is none without a repeat."""
        active, costs = self._active(), self._costs()
        tables = (len(active) + 1) // 2
        best = cheapest(costs)
        if len(active) < 2 or len(best) < tables:
            return []
        # While nobody has met half the field there is always another round (Dirac's theorem).
        if 2 * self.rounds > len(active):
            others = (cheapest(_without(costs, [pairing])) for pairing in reversed(best))
            rounds_after = self.rounds - self.round - 1
            if not _leaves_rounds(costs, best, rounds_after):
                whole = (each for each in others if len(each) == tables)
                best = next((e for e in whole if _leaves_rounds(costs, e, rounds_after)), best)
        points = self._points()
        return sorted(best, key=lambda pair: (pair[1] == BYE, -points[pair[0]], pair[0]))

    def pair(self, pairings: Sequence[Pairing]) -> None:
        self.round += 1
        for pairing in pairings:
            self._add_fixture(self.round, pairing)

    def dependents(self, number: int) -> set[int]:
        return {each for each in self._seeds if self._rounds[each] > self._rounds[number]}

    def reopen(self, number: int) -> None:
        for later in self.dependents(number):
            self.strike(later)
        self.round, self.is_closed = self._rounds[number][1], False
        super().reopen(number)

    def _points(self) -> Counter[int | None]:
        """A win, a walkover and a bye are a point each."""
        return Counter(winner for winner, _, _ in self._results.values())

    def _costs(self) -> dict[Pairing, int]:
        """Price each pairing that is allowed. In a score group, the top half meets the bottom."""
        points = self._points()
        order = sorted(self._active(), key=lambda seed: (-points[seed], seed))
        groups = Counter(points[seed] for seed in order)
        met = {frozenset(seed or BYE for seed in seeds) for seeds in self._seeds.values()}
        costs = {}
        for (high, one), (low, another) in combinations(enumerate(order), 2):
            if frozenset((one, another)) not in met:
                gap = points[one] - points[another]
                ideal = 1 if gap else groups[points[one]] // 2
                costs[one, another] = gap**2 * _PER_POINT + (low - high - ideal) ** 2
        for above, seed in enumerate(reversed(order) if len(order) % 2 else ()):
            if frozenset((seed, BYE)) not in met:
                costs[seed, BYE] = points[seed] * _PER_BYE_POINT + above * len(order)
        return costs


def _without(costs: dict[Pairing, int], used: Collection[Pairing]) -> dict[Pairing, int]:
    return {pairing: cost for pairing, cost in costs.items() if pairing not in used}


def _leaves_rounds(costs: dict[Pairing, int], pairings: list[Pairing], rounds: int) -> bool:
    """Say whether that many whole rounds can be found after these pairings."""
    for _ in range(rounds):
        costs = _without(costs, pairings)
        following = cheapest(costs)
        if len(following) < len(pairings):
            return False
        pairings = following
    return True
