"""A plan, filled in as results and drops arrive."""

from itertools import pairwise

from bot.games.brackets.fixture import Fixture, How, Side
from bot.games.brackets.plan import Slot, SlotSource


class Progress:
    def __init__(self, slots: dict[int, Slot], size: int) -> None:
        self.dropped: set[int] = set()
        self._slots = slots
        self._seeds: dict[int, list[int | None]] = {}
        self._results: dict[int, tuple[int | None, How, tuple[int, int]]] = {}
        self._onward: dict[int, list[tuple[bool, int, int]]] = {}
        # Each seed's undecided fixtures, earliest first. Only round robin has more than one.
        self._ahead: dict[int, list[int]] = {seed: [] for seed in range(1, size + 1)}
        for number, slot in slots.items():
            seeds = self._seeds[number] = [None, None]
            for place, source in enumerate(slot.sources):
                if isinstance(source, SlotSource):
                    onward = self._onward.setdefault(source.number, [])
                    onward.append((source.is_winner, number, place))
                elif source is not None:
                    seeds[place] = source
                    if None in slot.sources:
                        self._results[number] = source, How.BYE, (0, 0)
                    else:
                        self._ahead[source].append(number)

    @property
    def is_over(self) -> bool:
        return not any(self._ahead.values())

    def numbers(self) -> list[int]:
        return [number for number in self._slots if self._exists(number)]

    def fixture(self, number: int) -> Fixture:
        if not self._exists(number):
            raise ValueError(f"There is no fixture {number}")
        slot, (one, another) = self._slots[number], self._seeds[number]
        result = self._results.get(number, (None, None, (0, 0)))
        return Fixture(number, slot.side, slot.round, (one, another), *result)

    def open(self) -> list[int]:
        """Return the fixtures that are next for both of their seeds."""
        nexts = sorted([ahead[0] for ahead in self._ahead.values() if ahead])
        return [number for number, following in pairwise(nexts) if number == following]

    def is_open(self, number: int) -> bool:
        return all(seed and self._ahead[seed][:1] == [number] for seed in self._seeds[number])

    def is_out(self, seed: int) -> bool:
        return seed in self.dropped or not self._ahead[seed]

    def settle(self, number: int, winner: int, how: How, wins: tuple[int, int] = (0, 0)) -> None:
        one, another = self._seeds[number]
        assert one and another
        self._results[number] = winner, how, wins
        self._ahead[one].remove(number)
        self._ahead[another].remove(number)
        # The first seed in the grand final is unbeaten, so their win needs no reset.
        if winner == one and self._slots[number].side is Side.FINALS:
            return
        loser = another if winner == one else one
        for is_winner, target, place in self._onward.get(number, ()):
            seed = self._seeds[target][place] = winner if is_winner else loser
            self._ahead[seed].append(target)
            self._walk_over(target)

    def drop(self, seed: int) -> None:
        self.dropped.add(seed)
        for number in self._ahead[seed].copy():
            self._walk_over(number)

    def _walk_over(self, number: int) -> None:
        one, another = self._seeds[number]
        if one and another and (gone := self.dropped & {one, another}):
            self.settle(number, min({one, another} - gone or gone), How.WALKOVER)

    def _exists(self, number: int) -> bool:
        if (slot := self._slots.get(number)) is None:
            return False
        is_reset = slot.side is Side.FINALS and slot.round == 2
        return not is_reset or any(self._seeds[number])
