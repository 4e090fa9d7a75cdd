"""Knockouts and round robins: a plan, filled in as results and drops arrive."""

from collections.abc import Collection

from bot.games.brackets.fixture import Fixture, How, Side
from bot.games.brackets.plan import Slot, SlotSource
from bot.games.brackets.progress import Progress
from bot.text.plain import rounds as words


class _Planned(Progress):
    def __init__(self, slots: dict[int, Slot], size: int) -> None:
        super().__init__(size)
        self._last_number = len(slots)
        self._onward: dict[int, list[tuple[bool, int, int]]] = {}
        for number, slot in slots.items():
            self._rounds[number] = slot.side, slot.round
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

    @property
    def takes_latecomers(self) -> bool:
        return False

    def is_out(self, seed: int) -> bool:
        return seed in self.dropped or not self._ahead[seed]


class RoundRobin(_Planned):
    def add_seed(self) -> None:
        """A latecomer meets each of the others once that player's own rounds are done."""
        super().add_seed()
        last_round = max(round for _, round in self._rounds.values())
        for seed in range(1, self.size):
            self._add_fixture(last_round + seed, (seed, self.size))
            self._walk_over(self._last_number)


class Knockout(_Planned):
    """Single or double elimination."""

    def exists(self, number: int) -> bool:
        is_reset = self._rounds.get(number) == (Side.FINALS, 2)
        return number in self._seeds and (not is_reset or any(self._seeds[number]))

    def title(self, fixture: Fixture) -> str:
        side = fixture.side
        last = max(round for each, round in self._rounds.values() if each is side)
        title = words.LAST_ROUNDS[side].get(last - fixture.round, words.EARLIER_ROUNDS[side])
        return title.format(round=fixture.round)

    def top_places(self, idle: Collection[int]) -> list[list[int | None]]:
        *earlier, last = (each for each in self.fixtures() if each.how is not How.BYE)
        if last.side is Side.MAIN:
            thirds = [each.loser for each in earlier if each.round == last.round - 1]
        else:
            thirds = [each.loser for each in earlier if each.side is Side.LOSERS][-1:]
        return [[last.winner], [last.loser], thirds]

    def dependents(self, number: int) -> set[int]:
        onward = self._onward.get(number, ())
        targets = {target for _, target, place in onward if self._seeds[target][place]}
        return targets.union(*(self.dependents(each) for each in targets if each in self.forfeited))

    def settle(self, number: int, winner: int, how: How, wins: tuple[int, int] = (0, 0)) -> None:
        super().settle(number, winner, how, wins)
        one, another = self._seeds[number]
        assert one and another
        # The first seed in the grand final is unbeaten, so their win needs no reset.
        if winner == one and self._rounds[number][0] is Side.FINALS:
            return
        loser = another if winner == one else one
        for is_winner, target, place in self._onward.get(number, ()):
            seed = self._seeds[target][place] = winner if is_winner else loser
            self._ahead[seed].append(target)
            self._walk_over(target)

    def reopen(self, number: int) -> None:
        for _, target, place in self._onward.get(number, ()):
            if seed := self._seeds[target][place]:
                if target in self._results:
                    self.reopen(target)
                self._ahead[seed].remove(target)
                self._seeds[target][place] = None
        super().reopen(number)

    def add_seed(self) -> None:
        """The plan has its latecomers from the start."""
