"""Seven-Up in words."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.games.sevenup import ROUNDS, Handoff, Roll, SevenUp, special
from bot.games.table import SEATS
from bot.text.phrases import count

_MOST_ROLLS_TOLD = 14


def tell_totals(rolls: Sequence[Roll]) -> str:
    totals = [str(sum(roll)) for roll in rolls]
    return " ".join(totals if len(totals) <= _MOST_ROLLS_TOLD else ["…", *totals[-5:]])


def tell_specials(rolls: Sequence[Roll]) -> str:
    seen = Counter(filter(None, map(special, rolls)))
    return ", ".join(
        f"{each.emoji} {each.name}" + (f" ×{times}" if times > 1 else "")
        for each, times in seen.items()
    )


def tell_round(game: SevenUp, index: int, *, is_brief: bool = False) -> str:
    rolls = game.rounds[index].rolls
    length, specials = count(len(rolls), "roll"), tell_specials(rolls)
    if is_brief:
        emoji = "".join(dict.fromkeys(each.emoji for each in filter(None, map(special, rolls))))
        return f"{length} {emoji}".strip()
    return f"{tell_totals(rolls)} → {length}" + (f", {specials}" if specials else "")


@dataclass(frozen=True, slots=True)
class SevenUpNarrator:
    game: SevenUp
    names: Sequence[str]

    def title(self) -> str:
        return "Seven-Up"

    def rules(self) -> tuple[str, str]:
        return "Roll two dice until they total 7.", "Three rounds each. How long can you last?"

    def story(self, since: int, *, is_brief: bool = False) -> list[str]:
        game = self.game
        return [
            self.names[each.seat - 1]
            + (" (away)" if game.handoffs[index : index + 1] == [Handoff.AUTO] else "")
            + f": {tell_round(game, index, is_brief=is_brief)}"
            for index, each in enumerate(game.rounds)
            if index >= since
        ]

    def standing(self) -> str:
        game = self.game
        so_far = [
            f"{self.names[seat - 1]} {game.summary(seat).longest}"
            for seat in SEATS
            if game.lengths(seat)
        ]
        longest = f" Longest: {' · '.join(so_far)}" if so_far else ""
        return f"Round {len(game.handoffs) + 1} of {ROUNDS}.{longest}"

    def choices(self) -> list[str]:
        return ["roll"]

    def result(self) -> str:
        first, second = (self.game.summary(seat) for seat in SEATS)
        return (
            f"Longest round: {self._best(max, first.longest, second.longest)}.\n"
            f"Quickest: {self._best(min, first.quickest, second.quickest)}.\n"
            f"Specials: {self.names[0]} {first.specials}, {self.names[1]} {second.specials}."
        )

    def _best(self, pick: Callable[[int, int], int], first: int, second: int) -> str:
        best = pick(first, second)
        who = "both" if first == second else self.names[best == second]
        return f"{who}, {count(best, 'roll')}"
