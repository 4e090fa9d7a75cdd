"""Arena: whoever is free is paired at once, until time runs out."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from bot.games.brackets.fixture import Fixture
from bot.games.brackets.matching import cheapest
from bot.games.brackets.progress import Pairing, Progress
from bot.games.brackets.standings import TableRow, placed, tally
from bot.text.plain import rounds as words

WIN_POINTS, STREAK_POINTS, STREAK = 2, 4, 2
_NEAREST = 8


class Arena(Progress):
    @property
    def is_over(self) -> bool:
        return self.is_closed

    @property
    def takes_latecomers(self) -> bool:
        return not self.is_closed

    @property
    def wants_pairings(self) -> bool:
        return not self.is_closed and len(self._free()) >= 2

    def title(self, fixture: Fixture) -> str:
        return words.ARENA

    def standings(self, idle: Collection[int]) -> list[TableRow]:
        """Of those level on points, more wins come first, and then fewer losses."""
        fixtures = self.fixtures()
        points, streaks = Counter[int | None](), Counter[int | None]()
        for fixture in fixtures:
            if winner := fixture.winner:
                points[winner] += STREAK_POINTS if streaks[winner] >= STREAK else WIN_POINTS
                streaks[winner] += 1
                streaks[fixture.loser] = 0
        rows = (
            replace(row, points=points[row.seed], streak=streaks[row.seed])
            for row in tally(self.size, fixtures)
        )
        return placed(rows, lambda row: (row.points, row.won, -row.lost), self.dropped, idle)

    def pairings(self) -> list[Pairing]:
        places = {row.seed: row.place for row in self.standings(())}
        free = sorted(self._free(), key=places.__getitem__)
        latest = {seed: number for number, seeds in self._seeds.items() for seed in seeds}
        may_repeat = len(self._active()) == 2

        def is_repeat(one: int, another: int) -> bool:
            lasts = (self._seeds[latest[seed]] for seed in (one, another) if seed in latest)
            return any({one, another} == set(seeds) for seeds in lasts)

        # If one must wait, it is whoever was paired most lately. Otherwise this adds a constant.
        unfairness = {seed: latest.get(seed, 0) * self.size**3 for seed in free}
        return cheapest(
            {
                (one, another): (places[another] - places[one]) ** 2
                + unfairness[one]
                + unfairness[another]
                for index, one in enumerate(free, 1)
                for another in free[index : index + _NEAREST]
                if may_repeat or not is_repeat(one, another)
            }
        )

    def _free(self) -> list[int]:
        return [seed for seed in self._active() if not self._ahead[seed]]
