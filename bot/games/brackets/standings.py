"""A round robin's table."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from bot.games.brackets.fixture import Fixture


@dataclass(frozen=True, slots=True)
class TableRow:
    seed: int
    place: int
    won: int
    lost: int
    difference: int
    """Games won less games lost. A walkover has no games."""


def rank(size: int, fixtures: Iterable[Fixture], dropped: Collection[int]) -> list[TableRow]:
    """Order by fixtures won, fixtures won among the tied, game difference and seed.

    Whoever was dropped comes after everyone who stayed.
    """
    results = [(f.winner, f.loser, f) for f in fixtures if f.winner and f.loser]
    won, lost, among_tied, difference = (Counter[int | None]() for _ in range(4))
    for winner, loser, fixture in results:
        won[winner] += 1
        lost[loser] += 1
        lead = fixture.wins[0] - fixture.wins[1]
        difference[fixture.seeds[0]] += lead
        difference[fixture.seeds[1]] -= lead

    def tier(seed: int | None) -> tuple[bool, int]:
        return seed in dropped, -won[seed]

    among_tied.update(winner for winner, loser, _ in results if tier(winner) == tier(loser))
    order = sorted(
        range(1, size + 1),
        key=lambda seed: (tier(seed), -among_tied[seed], -difference[seed], seed),
    )
    return [
        TableRow(seed, place, won[seed], lost[seed], difference[seed])
        for place, seed in enumerate(order, 1)
    ]
