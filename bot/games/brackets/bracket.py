"""A tournament's bracket, stored as what has happened and replayed for everything else."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias, assert_never

from bot.games.brackets.fixture import FEWEST_PLAYERS, Fixture, Format, How, Side, most_players
from bot.games.brackets.plan import plan
from bot.games.brackets.progress import Progress
from bot.text.plain import rounds as words


@dataclass(frozen=True, slots=True)
class TableRow:
    seed: int
    place: int
    won: int
    lost: int
    difference: int
    """Games won less games lost. A walkover has no games."""


def rank(
    size: int, fixtures: Iterable[Fixture], dropped: Collection[int], idle: Collection[int] = ()
) -> list[TableRow]:
    """Order by fixtures won, fixtures won among the tied, game difference and seed.

    The idle, who finished no game, come after those who did, and the dropped after everyone.
    """
    results = [(f.winner, f.loser, f) for f in fixtures if f.winner and f.loser]
    won, lost, among_tied, difference = (Counter[int | None]() for _ in range(4))
    for winner, loser, fixture in results:
        won[winner] += 1
        lost[loser] += 1
        lead = fixture.wins[0] - fixture.wins[1]
        difference[fixture.seeds[0]] += lead
        difference[fixture.seeds[1]] -= lead

    def tier(seed: int | None) -> tuple[bool, bool, int]:
        return seed in dropped, seed in idle, -won[seed]

    among_tied.update(winner for winner, loser, _ in results if tier(winner) == tier(loser))
    order = sorted(
        range(1, size + 1),
        key=lambda seed: (tier(seed), -among_tied[seed], -difference[seed], seed),
    )
    return [
        TableRow(seed, place, won[seed], lost[seed], difference[seed])
        for place, seed in enumerate(order, 1)
    ]


Entry: TypeAlias = tuple[int, ...]
"""A drop is (seed), a walkover (number, winner), and a result (number, winner, wins, wins)."""


@dataclass
class Bracket:
    format: Format
    size: int
    log: tuple[Entry, ...] = ()
    part_played: tuple[int, ...] = ()
    """The fixtures that became walkovers after a game of theirs was finished."""

    def __post_init__(self) -> None:
        self.format = Format(self.format)
        most = most_players(self.format)
        if not FEWEST_PLAYERS <= self.size <= most:
            raise ValueError(f"This format takes {FEWEST_PLAYERS} to {most} players")

    def __getstate__(self) -> dict[str, object]:
        """Leave the replay out of copies and pickles."""
        return {name: value for name, value in vars(self).items() if name != "_progress"}

    @property
    def is_over(self) -> bool:
        return self._progress.is_over

    @property
    def dropped(self) -> frozenset[int]:
        return frozenset(self._progress.dropped)

    @property
    def played(self) -> frozenset[int]:
        """The seeds who have finished a game."""
        met = (f for f in self.fixtures() if f.how is How.PLAYED or f.number in self.part_played)
        return frozenset(seed for fixture in met for seed in fixture.seeds if seed)

    @property
    def champion(self) -> int | None:
        return next((seed for place in self.podium()[:1] for seed in place), None)

    def fixtures(self) -> list[Fixture]:
        """Return them by number. The reset is among them only once it is needed."""
        return [self.fixture(number) for number in self._progress.numbers()]

    def fixture(self, number: int) -> Fixture:
        return self._progress.fixture(number)

    def title(self, fixture: Fixture) -> str:
        slots = plan(self.format, self.size).values()
        match self.format:
            case Format.ROUNDROBIN:
                title = words.ROUND
            case Format.SINGLE | Format.DOUBLE:
                last = max(slot.round for slot in slots if slot.side is fixture.side)
                title = words.LAST_ROUNDS[fixture.side].get(
                    last - fixture.round, words.EARLIER_ROUNDS[fixture.side]
                )
            case _:
                assert_never(self.format)
        return title.format(round=fixture.round)

    def open(self) -> list[Fixture]:
        """Return the fixtures to be played now. No seed is in two of them."""
        return [self.fixture(number) for number in self._progress.open()]

    def is_out(self, seed: int) -> bool:
        """Say whether the seed has nothing more to play."""
        self._check(seed)
        return self._progress.is_out(seed)

    def settle(self, number: int, winner: int, wins: dict[int, int] | None = None) -> None:
        """Record a result. `wins` is games won by seed, and None is a walkover."""
        seeds = [seed for seed in self.fixture(number).seeds if seed]
        if not self._progress.is_open(number):
            raise ValueError(f"Fixture {number} is not open")
        if strangers := {winner, *(wins or ())} - set(seeds):
            raise ValueError(f"Seed {min(strangers)} is not in fixture {number}")
        games = [] if wins is None else [wins.get(seed, 0) for seed in seeds]
        self._record((number, winner, *games))

    def note_game(self, number: int) -> None:
        """Remember that a fixture which is about to be a walkover had a finished game."""
        self.part_played += (number,)

    def drop(self, seed: int) -> None:
        """Make walkovers of the seed's remaining fixtures. A finished bracket stays as it is."""
        self._check(seed)
        if not self.is_over and seed not in self.dropped:
            self._record((seed,))

    def standings(self) -> list[TableRow]:
        """Return a round robin's table as it stands."""
        idle = set(range(1, self.size + 1)) - self.played if self.is_over else ()
        return rank(self.size, self.fixtures(), self.dropped, idle)

    def podium(self) -> list[list[int]]:
        """Return the seeds in first, second and third place, or nothing until it is over.

        Only those who finished a game and were not dropped are placed. Nobody moves up a knockout's
        podium, so a place may be empty, and the list stops at the last that is filled.
        """
        if not self.is_over:
            return []
        earned = self.played - self.dropped
        places = [sorted(earned.intersection(place)) for place in self._top_places()]
        while places and not places[-1]:
            places.pop()
        return places

    def _top_places(self) -> list[list[int | None]]:
        *earlier, last = (each for each in self.fixtures() if each.how is not How.BYE)
        match self.format:
            case Format.ROUNDROBIN:
                return [[row.seed] for row in self.standings()[:3]]
            case Format.SINGLE:
                thirds = [each.loser for each in earlier if each.round == last.round - 1]
            case Format.DOUBLE:
                thirds = [each.loser for each in earlier if each.side is Side.LOSERS][-1:]
            case _:
                assert_never(self.format)
        return [[last.winner], [last.loser], thirds]

    @cached_property
    def _progress(self) -> Progress:
        progress = Progress(plan(self.format, self.size), self.size)
        for entry in self.log:
            _apply(progress, entry)
        return progress

    def _record(self, entry: Entry) -> None:
        _apply(self._progress, entry)
        self.log += (entry,)

    def _check(self, seed: int) -> None:
        if not 1 <= seed <= self.size:
            raise ValueError(f"There is no seed {seed}")


def _apply(progress: Progress, entry: Entry) -> None:
    match entry:
        case (seed,):
            progress.drop(seed)
        case (number, winner):
            progress.settle(number, winner, How.WALKOVER)
        case _:
            number, winner, one, another = entry
            progress.settle(number, winner, How.PLAYED, (one, another))
