"""A knockout as trees of fixtures, one to a panel: a card for each, wired to the next.

Only a tree's first round has a column to itself. Later rounds overlap, each fixture in the gap
between those that feed it, which leaves room for names on a phone.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from string import ascii_uppercase

from bot.games.brackets import Bracket, Fixture, How, Side
from bot.games.brackets.plan import SlotSource, Source
from bot.pictures.bracket_sheet import PANEL_WIDTH, Pen, SheetPanel
from bot.pictures.canvas import Box
from bot.pictures.lettering import GOLD, HEADING, HINT, ON_GOLD, PLAIN, QUIET, STRONG
from bot.pictures.palette import CARD, POLLEN, RULE, WELL, WIRE, WON
from bot.text import brackets as words

_HEIGHT, _PITCH, _GAP = 92, 110, 36
_LINE = 52
_CARD_WIDTHS = {1: 720, 2: 526, 3: 450, 4: 420, 5: 390}
"""By the columns of the picture's widest tree."""
_NARROWEST_CARD = 366
_SECTION_ROUNDS = 5
"""A side that is too large for one tree is cut into sections of 32 players."""


@dataclass(slots=True)
class Tree:
    """The fixtures that lead to one, each given a row and a column."""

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
    slots = bracket.slots
    sources = {number: slot.sources for number, slot in slots.items()}
    fixtures = [fixture for fixture in bracket.fixtures() if fixture.how is not How.BYE]
    for side, heading in words.SIDES.items():
        if not (own := {each.number: each for each in fixtures if each.side is side}):
            continue
        # Not the highest number, which may be a latecomer's.
        root = max(own, key=lambda number: own[number].round)
        if closing := _closing_rounds(side, bracket.size):
            cut = own[root].round - closing
            early = {number: each for number, each in own.items() if each.round <= cut}
            own = {number: each for number, each in own.items() if each.round > cut}
            roots = [number for number, each in early.items() if each.round == cut]
            for letter, number in zip(ascii_uppercase, roots, strict=False):
                yield Tree(words.tree_heading(side, letter), letter, early, sources, number)
            heading = words.tree_heading(side, "")
        yield Tree(heading, "", own, sources, root)


def _closing_rounds(side: Side, size: int) -> int:
    """Return how many rounds follow the side's sections, or 0 if it fits in one tree."""
    halvings = max(0, (size - 1).bit_length() - _SECTION_ROUNDS)
    if side is Side.LOSERS:
        return 2 * halvings
    return halvings if halvings > 1 and side is not Side.FINALS else 0


def tree_panels(bracket: Bracket, names: Sequence[str]) -> list[SheetPanel]:
    painter = _Painter(bracket, names)
    return [
        SheetPanel(
            _top(tree) + max(tree.rows.values()) * _PITCH + _HEIGHT, partial(painter.draw, tree)
        )
        for tree in painter.trees
    ]


def tree_name_room(bracket: Bracket) -> float:
    """Return the width that a card leaves for a name, beside its seed and its tick or score."""
    marks = {words.MARKS_IN_TREE.get(fixture.how, "") for fixture in bracket.fixtures()}
    beside = max(28.0, *(STRONG.width(mark) + 8 for mark in marks))
    return _card_width(trees(bracket)) - PLAIN.width(str(bracket.size)) - beside - 38


def _card_width(drawn: Iterable[Tree]) -> int:
    return _CARD_WIDTHS.get(max(tree.columns for tree in drawn), _NARROWEST_CARD)


def _top(tree: Tree) -> float:
    return _LINE * (bool(tree.heading) + _has_titles(tree)) + 8


def _has_titles(tree: Tree) -> bool:
    return tree.columns > 1 or not tree.heading


class _Painter:
    """Draws a bracket's trees, with cards of one width."""

    def __init__(self, bracket: Bracket, names: Sequence[str]) -> None:
        self.trees = list(trees(bracket))
        self._bracket, self._names = bracket, names
        self._open = {fixture.number for fixture in bracket.open()}
        self._champion = bracket.champion or 0
        self._sections = {tree.root: tree.section for tree in self.trees if tree.section}
        self._width = _card_width(self.trees)
        self._seed_width = PLAIN.width(str(bracket.size)) + 12

    def draw(self, tree: Tree, pen: Pen) -> None:
        pen.text((0, 20), tree.heading, HEADING)
        boxes = {number: self._box(tree, number) for number in tree.rows}
        if _has_titles(tree):
            self._draw_titles(pen, tree, boxes)
        wires = [(feeder, number) for number in boxes for feeder in tree.feeders(number).values()]
        # The champion's path is drawn last, because wires share their final stretch.
        for feeder, number in sorted(wires, key=lambda wire: self._is_gold(tree, wire[0])):
            colour = POLLEN if self._is_gold(tree, feeder) else WIRE
            _draw_wire(pen, boxes[feeder], boxes[number], colour)
        for number, box in boxes.items():
            self._draw_card(pen, box, tree, tree.fixtures[number])

    def _is_gold(self, tree: Tree, number: int) -> bool:
        return tree.fixtures[number].winner == self._champion

    def _box(self, tree: Tree, number: int) -> Box:
        left, top = 0.0, _top(tree) + tree.rows[number] * _PITCH
        if column := tree.column(number):
            step = (PANEL_WIDTH - 2 * self._width - _GAP) / max(1, tree.columns - 2)
            left = self._width + _GAP + (column - 1) * step
        return Box(left, top, left + self._width, top + _HEIGHT)

    def _draw_titles(self, pen: Pen, tree: Tree, boxes: dict[int, Box]) -> None:
        """Title each round over the strip that its cards do not share with the round before."""
        edge, y = 0.0, _top(tree) - 36
        for right, number in sorted({box.right: n for n, box in boxes.items()}.items()):
            left = max(edge + 8, boxes[number].left) if edge else boxes[number].left
            titles = words.round_titles(self._bracket, tree.fixtures[number])
            title = next((t for t in titles if QUIET.width(t) < right - left), titles[-1])
            pen.text(((left + right) / 2, y), title, QUIET, "centre")
            pen.slab(Box(left, y + 20, right, y + 23), RULE)
            edge = right

    def _draw_card(self, pen: Pen, box: Box, tree: Tree, fixture: Fixture) -> None:
        if fixture.number in self._open:
            pen.slab(box.inset(-4), POLLEN, 17)
        pen.slab(box, WELL if fixture.number in self._open else CARD, 13)
        _, middle = box.at(0, 0.5)
        if not fixture.winner:
            pen.slab(Box(box.left + 14, middle - 1, box.right - 14, middle + 1), RULE)
        for half, top in zip(tree.halves, (box.top, middle), strict=True):
            row = Box(box.left, top, box.right, top + _HEIGHT / 2)
            if seed := fixture.seeds[half]:
                self._draw_player(pen, row, fixture, seed)
            else:
                x, y = row.at(0, 0.5)
                source = tree.sources[fixture.number][half]
                assert isinstance(source, SlotSource)
                section = self._sections.get(source.number)
                awaited = words.comes_from(self._bracket, fixture, source, section)
                pen.text((x + 16, y), awaited, HINT)

    def _draw_player(self, pen: Pen, row: Box, fixture: Fixture, seed: int) -> None:
        style, seed_style = QUIET if fixture.winner else PLAIN, HINT
        if seed == fixture.winner:
            is_champion = seed == self._champion
            style, seed_style = (ON_GOLD, ON_GOLD) if is_champion else (STRONG, PLAIN)
            pen.slab(row, POLLEN if is_champion else WON, 13)
        elif fixture.number in self._open:
            seed_style = GOLD
        (left, y), right = row.at(0, 0.5), row.right - 14
        left += self._seed_width
        pen.text((left, y), str(seed), seed_style, "right")
        if mark := _mark(fixture, seed):
            pen.text((right, y), mark, style, "right")
            right -= style.width(mark) + 8
        elif seed == fixture.winner:
            pen.tick((right - 10, y), style.colour)
            right -= 28
        pen.text((left + 12, y), self._names[seed - 1], style, room=right - left - 12)


def _mark(fixture: Fixture, seed: int) -> str:
    if fixture.how in words.MARKS_IN_TREE:
        return words.MARKS_IN_TREE[fixture.how] if seed == fixture.winner else ""
    return str(fixture.wins[fixture.seeds.index(seed)]) if sum(fixture.wins) > 1 else ""


def _draw_wire(pen: Pen, start: Box, end: Box, colour: str) -> None:
    (x, y), (_, level) = start.at(1, 0.5), end.at(0, 0.5)
    if end.left > x:
        bend = (x + end.left) / 2
        pen.wire([(x, y), (bend, y), (bend, level), (end.left, level)], colour)
    else:
        bend = (x + end.right) / 2
        pen.wire([(x, y), (bend, y), (bend, level)], colour)
