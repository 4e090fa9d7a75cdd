"""A table of players, and the order of those who are level."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace

from bot.games.brackets.fixture import Fixture


@dataclass(frozen=True, slots=True)
class TableRow:
    seed: int
    place: int
    won: int
    lost: int
    difference: int
    """Games won less games lost. A walkover has no games."""
    points: int = 0
    """In a Swiss or an arena."""
    buchholz: int = 0
    """In a Swiss, the sum of its opponents' points."""
    sonneborn_berger: int = 0
    """The same, of the opponents that it beat."""
    streak: int = 0
    """In an arena, its wins since its last loss."""


def tally(size: int, fixtures: Iterable[Fixture]) -> list[TableRow]:
    """Return each seed's wins and losses, in the order of the seeds and with no places yet."""
    won, lost, difference = (Counter[int | None]() for _ in range(3))
    for fixture in fixtures:
        if fixture.loser:
            won[fixture.winner] += 1
            lost[fixture.loser] += 1
            lead = fixture.wins[0] - fixture.wins[1]
            difference[fixture.seeds[0]] += lead
            difference[fixture.seeds[1]] -= lead
    seeds = range(1, size + 1)
    return [TableRow(seed, 0, won[seed], lost[seed], difference[seed]) for seed in seeds]


def placed(
    rows: Iterable[TableRow],
    merit: Callable[[TableRow], tuple[int, ...]],
    dropped: Collection[int],
    idle: Collection[int],
) -> list[TableRow]:
    """The idle, who finished no game, come after those who did, and the dropped after everyone."""
    order = sorted(
        rows,
        key=lambda row: (row.seed not in dropped, row.seed not in idle, merit(row), -row.seed),
        reverse=True,
    )
    return [replace(row, place=place) for place, row in enumerate(order, 1)]


def rank(
    size: int, fixtures: Iterable[Fixture], dropped: Collection[int], idle: Collection[int] = ()
) -> list[TableRow]:
    """Order by fixtures won, fixtures won among the tied, game difference and seed."""
    decided = [each for each in fixtures if each.loser]
    rows = tally(size, decided)
    tiers: dict[int | None, object] = {
        row.seed: (row.seed in dropped, row.seed in idle, row.won) for row in rows
    }
    among_tied = Counter(each.winner for each in decided if tiers[each.winner] == tiers[each.loser])
    return placed(rows, lambda row: (row.won, among_tied[row.seed], row.difference), dropped, idle)
