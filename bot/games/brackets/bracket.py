"""A tournament's bracket, stored as what has happened and replayed for everything else."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, takewhile
from typing import TypeAlias, assert_never

from bot.games.brackets.arena import Arena
from bot.games.brackets.fixture import FEWEST_PLAYERS, Fixture, Format, How, most_players
from bot.games.brackets.plan import Slot, first_round, plan
from bot.games.brackets.planned import Knockout, RoundRobin
from bot.games.brackets.progress import Pairing, Progress
from bot.games.brackets.standings import TableRow
from bot.games.brackets.swiss import Swiss

Entry: TypeAlias = tuple[int | str, ...]
"""A drop is (seed), a walkover (number, winner), and a result (number, winner, wins, wins).

Any other begins with its name: see `_apply`.
"""


class TooLateError(Exception):
    """It would change who plays in a fixture that has begun, or there is no place left."""


@dataclass
class Bracket:
    """Methods that take `begun` want the numbers of the open fixtures whose games have started."""

    format: Format
    size: int
    """With its latecomers, who are the last seeds."""
    log: tuple[Entry, ...] = ()
    part_played: tuple[int, ...] = ()
    """The fixtures that became walkovers, or were awarded, after a game of theirs was finished."""
    chosen_rounds: int | None = None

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
    def resting(self) -> frozenset[int]:
        """Those who have paused in an arena, or withdrawn from a Swiss. They keep their points."""
        return frozenset(self._progress.resting)

    @property
    def played(self) -> frozenset[int]:
        """The seeds who have finished a game."""
        met = (f for f in self.fixtures() if f.how is How.PLAYED or f.number in self.part_played)
        return frozenset(seed for fixture in met for seed in fixture.seeds if seed)

    @property
    def champion(self) -> int | None:
        return next((seed for place in self.podium()[:1] for seed in place), None)

    @property
    def rounds(self) -> tuple[int, int]:
        """How many of a Swiss's rounds have been paired, and how many it has."""
        assert isinstance(self._progress, Swiss)
        return self._progress.round, self._progress.rounds

    @property
    def slots(self) -> dict[int, Slot]:
        """A knockout's plan."""
        return plan(self.format, self.size, self._late)

    @property
    def takes_latecomers(self) -> bool:
        return self._progress.takes_latecomers and not self.is_over

    @property
    def wants_pairings(self) -> bool:
        return self._progress.wants_pairings

    def fixtures(self) -> list[Fixture]:
        """Return them in an order of play. The reset is among them only once it is needed."""
        return self._progress.fixtures()

    def fixture(self, number: int) -> Fixture:
        return self._progress.fixture(number)

    def title(self, fixture: Fixture) -> str:
        return self._progress.title(fixture)

    def open(self) -> list[Fixture]:
        """Return the fixtures to be played now. No seed is in two of them."""
        return [self.fixture(number) for number in self._progress.open()]

    def is_out(self, seed: int) -> bool:
        """Say whether the seed has nothing more to play."""
        self._check(seed)
        return self._progress.is_out(seed)

    def standings(self) -> list[TableRow]:
        return self._progress.standings(self._idle())

    def podium(self) -> list[list[int]]:
        """Return the seeds in first, second and third place, or nothing until it is over.

        Only those who finished a game and were not dropped are placed. Nobody moves up a knockout's
        podium, so a place may be empty, and the list stops at the last that is filled.
        """
        if not self.is_over:
            return []
        earned = self.played - self.dropped
        places = [sorted(earned.intersection(e)) for e in self._progress.top_places(self._idle())]
        while places and not places[-1]:
            places.pop()
        return places

    def pairings(self) -> list[Pairing]:
        """Choose who meets next, and change nothing. For a large Swiss this is slow."""
        return self._progress.pairings() if self.wants_pairings else []

    def pair(self, pairings: Sequence[Pairing]) -> None:
        """Take what `pairings` chose. A Swiss that can pair no further round is over."""
        if pairings:
            self._record(("pair", *chain.from_iterable(pairings)))
        elif self.format is Format.SWISS and self.wants_pairings:
            self.close()

    def close(self) -> None:
        """End an arena or a Swiss as it stands. Its open fixtures do not count."""
        self._record(("close",))

    def settle(self, number: int, winner: int, wins: dict[int, int] | None = None) -> None:
        """Record a result. `wins` is games won by seed, and None is a walkover."""
        seeds = [seed for seed in self.fixture(number).seeds if seed]
        if not self._progress.is_open(number):
            raise ValueError(f"Fixture {number} is not open")
        if strangers := {winner, *(wins or ())} - set(seeds):
            raise ValueError(f"Seed {min(strangers)} is not in fixture {number}")
        games = [] if wins is None else [wins.get(seed, 0) for seed in seeds]
        self._record((number, winner, *games))

    def strike(self, number: int) -> None:
        """Remove an arena's fixture that was never played."""
        self._record(("strike", number))

    def note_game(self, number: int) -> None:
        """Remember that a fixture which is about to be a walkover had a finished game."""
        self.part_played += (number,)

    def drop(self, seed: int) -> None:
        """Make walkovers of the seed's remaining fixtures. A finished bracket stays as it is."""
        self._check(seed)
        if not self.is_over and seed not in self.dropped:
            self._record((seed,))

    def rest(self, seed: int) -> None:
        """Leave a seed out of an arena's or a Swiss's pairings, until it is brought back."""
        if seed not in self.resting:
            self._record(("rest", seed))

    def last_decided(self, seed: int) -> Fixture | None:
        """Return the seed's latest fixture whose result stands, and did not come from a drop."""
        lost_or_won = {f.number: f for f in self.fixtures() if f.loser and seed in f.seeds}
        settled = (entry[entry[0] == "award"] for entry in reversed(self.log) if len(entry) > 1)
        numbers = (each for each in settled if isinstance(each, int) and each in lost_or_won)
        return next((lost_or_won[n] for n in numbers if n not in self._progress.forfeited), None)

    def in_the_way(self, number: int, begun: Collection[int] = ()) -> list[Fixture]:
        """Return the fixtures that depend on this one's result, and have begun."""
        later = sorted(self._progress.dependents(number))
        return [self.fixture(each) for each in later if self._has_begun(each, begun)]

    def award(self, number: int, winner: int, begun: Collection[int] = ()) -> None:
        """Decide an open fixture, or change the winner of one that was decided."""
        fixture = self.fixture(number)
        if None in fixture.seeds or winner not in fixture.seeds or winner in self.dropped:
            raise ValueError(f"Seed {winner} cannot win fixture {number}")
        if fixture.how:
            self._reopen(fixture, begun)
        self._record(("award", number, winner))

    def replay(self, number: int, begun: Collection[int] = ()) -> None:
        """Take a fixture's result back, so that it is played again."""
        fixture = self.fixture(number)
        if not fixture.loser or self.dropped.intersection(fixture.seeds):
            raise ValueError(f"Fixture {number} cannot be played again")
        if self.format is Format.ARENA and self.is_over:
            raise TooLateError
        self._reopen(fixture, begun)

    def bring_back(self, seed: int, begun: Collection[int] = ()) -> None:
        """Undo a rest or a drop. In a plan, what the drop forfeited is reopened where it can be."""
        progress = self._progress
        lost = [n for n in progress.forfeited if self.fixture(n).loser == seed]
        if not self.format.is_planned:
            reopened = []
        elif self.format is Format.ROUNDROBIN:
            reopened = lost
        else:
            reopened = list(takewhile(lambda n: self._may_reopen(n, begun), reversed(lost)))
        revised = self._with(("back", seed, *reopened))
        if revised.is_out(seed):
            raise TooLateError
        self._become(revised)

    def add(self, begun: Collection[int] = ()) -> int:
        """Seat a latecomer, in a knockout against the lowest seed whose bye can be taken back."""
        if self.is_over or self.size == most_players(self.format):
            raise TooLateError
        if self.format not in (Format.SINGLE, Format.DOUBLE):
            self._record(("add",))
            self.size += 1
            return self.size
        line = first_round(self.size, self._late)
        fixed = [each for each in self.fixtures() if self._has_begun(each.number, begun)]
        byes = {line[index ^ 1]: index for index, seed in enumerate(line) if seed is None}
        for holder in reversed(range(1, self.size + 1)):
            if holder in byes:
                revised = self._with(("add", byes[holder]), self.size + 1)
                if revised._has_kept(fixed):
                    self._become(revised)
                    return self.size
        raise TooLateError

    def _has_kept(self, fixtures: list[Fixture]) -> bool:
        try:
            now = {each.number: each.seeds for each in self.fixtures()}
        except ValueError:  # The log has a result for a fixture that now waits for a player.
            return False
        return all(now.get(each.number) == each.seeds for each in fixtures)

    def _reopen(self, fixture: Fixture, begun: Collection[int]) -> None:
        if not self._may_reopen(fixture.number, begun):
            raise TooLateError
        if fixture.how is How.PLAYED:
            self.note_game(fixture.number)
        self._record(("reopen", fixture.number))

    def _may_reopen(self, number: int, begun: Collection[int]) -> bool:
        return not self.in_the_way(number, begun)

    def _has_begun(self, number: int, begun: Collection[int]) -> bool:
        is_decided = self.fixture(number).loser and number not in self._progress.forfeited
        return number in begun or bool(is_decided)

    def _idle(self) -> set[int]:
        return set(range(1, self.size + 1)) - self.played if self.is_over else set()

    @property
    def _late(self) -> tuple[int, ...]:
        return tuple(int(entry[1]) for entry in self.log if entry[0] == "add")

    @cached_property
    def _progress(self) -> Progress:
        at_start = self.size - sum(entry[0] == "add" for entry in self.log)
        progress: Progress
        match self.format:
            case Format.SINGLE | Format.DOUBLE:
                progress = Knockout(self.slots, self.size)
            case Format.ROUNDROBIN:
                progress = RoundRobin(plan(self.format, at_start), at_start)
            case Format.SWISS:
                progress = Swiss(at_start, self.chosen_rounds)
            case Format.ARENA:
                progress = Arena(at_start)
            case _:
                assert_never(self.format)
        for entry in self.log:
            _apply(progress, entry)
        return progress

    def _with(self, entry: Entry, size: int | None = None) -> "Bracket":
        return replace(self, size=size or self.size, log=(*self.log, entry))

    def _become(self, revised: "Bracket") -> None:
        self.size, self.log, self._progress = revised.size, revised.log, revised._progress

    def _record(self, entry: Entry) -> None:
        _apply(self._progress, entry)
        self.log += (entry,)

    def _check(self, seed: int) -> None:
        if not 1 <= seed <= self.size:
            raise ValueError(f"There is no seed {seed}")


def _apply(progress: Progress, entry: Entry) -> None:
    name = entry[0] if isinstance(entry[0], str) else None
    match name, [each for each in entry if isinstance(each, int)]:
        case None, [seed]:
            progress.drop(seed)
        case None, [number, winner]:
            progress.settle(number, winner, How.WALKOVER)
        case None, [number, winner, one, another]:
            progress.settle(number, winner, How.PLAYED, (one, another))
        case "award", [number, winner]:
            progress.settle(number, winner, How.AWARDED)
        case "pair", seeds:
            progress.pair(list(zip(seeds[::2], seeds[1::2], strict=True)))
        case "reopen", [number]:
            progress.reopen(number)
        case "strike", [number]:
            progress.strike(number)
        case "rest", [seed]:
            progress.resting.add(seed)
        case "back", [seed, *reopened]:
            progress.bring_back(seed, reopened)
        case "add", _:
            progress.add_seed()
        case "close", []:
            progress.close()
        case _:
            raise ValueError(f"Unknown entry {entry}")
