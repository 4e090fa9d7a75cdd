"""A knockout as trees of fixtures, each small enough for one panel.

Only a tree's first round has a column to itself. Later rounds overlap, each fixture in the gap
between those that feed it, which leaves room for names on a phone.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from string import ascii_uppercase

from bot.games.brackets import Bracket, Fixture, How
from bot.games.brackets.fixture import Side
from bot.games.brackets.plan import SlotSource, Source, plan

_SECTION_ROUNDS = 5
"""A side that is too large for one tree is cut into sections of 32 players."""
_HEADINGS = {
    Side.MAIN: "",
    Side.WINNERS: "Winners’ side",
    Side.LOSERS: "Losers’ side",
    Side.FINALS: "Grand final",
}


@dataclass(slots=True)
class Tree:
    heading: str
    section: str
    fixtures: dict[int, Fixture]
    """Those that the tree may hold. It takes the ones that lead to its root."""
    sources: dict[int, tuple[Source, Source]]
    root: int
    rows: dict[int, float] = field(default_factory=dict)
    first_round: int = field(init=False)
    _free_first: float = 0
    _free_later: float = 0

    def __post_init__(self) -> None:
        self.first_round = min(fixture.round for fixture in self.fixtures.values())
        self._place(self.root)

    @property
    def columns(self) -> int:
        return self.column(self.root) + 1

    @property
    def halves(self) -> tuple[int, int]:
        """A card's halves from the top. The losers' side is mirrored, to end by the grand final."""
        return (1, 0) if self.fixtures[self.root].side is Side.LOSERS else (0, 1)

    def column(self, number: int) -> int:
        return self.fixtures[number].round - self.first_round

    def feeders(self, number: int) -> dict[int, int]:
        """Return the fixtures in this tree whose winners come to this one, by place on its card."""
        return {
            place: source.number
            for place, source in enumerate(self.sources[number][half] for half in self.halves)
            if isinstance(source, SlotSource)
            and source.is_winner
            and source.number in self.fixtures
        }

    def _place(self, number: int) -> None:
        feeders = self.feeders(number)
        if self.column(number) > 1:
            if 0 in feeders:
                self._place(feeders[0])
            self.rows[number] = self._free_later
            self._free_later += 1
            if 1 in feeders:
                self._place(feeders[1])
            return
        spread = 0.5 if len(feeders) == 2 else 0
        row = max(self._free_later, self._free_first + spread if feeders else 0)
        self.rows[number], self._free_later = row, row + 1
        for index, feeder in enumerate(feeders.values()):
            self.rows[feeder] = row - spread + index
            self._free_first = self.rows[feeder] + 1


def trees(bracket: Bracket) -> Iterator[Tree]:
    """Yield each side, after its sections if it has any. Byes are left out."""
    slots = plan(bracket.format, bracket.size)
    sources = {number: slot.sources for number, slot in slots.items()}
    fixtures = [fixture for fixture in bracket.fixtures() if fixture.how is not How.BYE]
    for side, heading in _HEADINGS.items():
        if not (own := {each.number: each for each in fixtures if each.side is side}):
            continue
        root = max(own)
        if closing := _closing_rounds(side, bracket.size):
            cut = own[root].round - closing
            early = {number: each for number, each in own.items() if each.round <= cut}
            own = {number: each for number, each in own.items() if each.round > cut}
            roots = [number for number, each in early.items() if each.round == cut]
            for letter, number in zip(ascii_uppercase, roots, strict=False):
                yield Tree(_within(heading, f"section {letter}"), letter, early, sources, number)
            heading = _within(heading, "last rounds")
        yield Tree(heading, "", own, sources, root)


def _closing_rounds(side: Side, size: int) -> int:
    """Return how many rounds follow the side's sections, or 0 if it fits in one tree."""
    halvings = max(0, (size - 1).bit_length() - _SECTION_ROUNDS)
    if side is Side.LOSERS:
        return 2 * halvings
    return halvings if halvings > 1 and side is not Side.FINALS else 0


def _within(side: str, part: str) -> str:
    return f"{side}, {part}" if side else part[0].upper() + part[1:]
