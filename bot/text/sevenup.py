"""Seven-Up in words."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.games.sevenup import ROUNDS, Handoff, Roll, Round, SevenUp, special
from bot.games.table import SEATS, Seat
from bot.text.phrases import count, subject

TITLE = "Seven-Up"
SPECIAL_KEY = "gold marks a special"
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
    told, specials = count(len(rolls), "roll"), tell_specials(rolls)
    if is_brief:
        emoji = "".join(dict.fromkeys(each.emoji for each in filter(None, map(special, rolls))))
        return f"{told} {emoji}".strip()
    return f"{tell_totals(rolls)} → {told}" + (f", {specials}" if specials else "")


@dataclass(frozen=True, slots=True)
class SevenUpNarrator:
    game: SevenUp
    names: Sequence[str]

    def title(self) -> str:
        return TITLE

    def rules(self) -> tuple[str, str]:
        return "Roll two dice until they total 7.", "Three rounds each: who can last longest?"

    def manual(self) -> list[str]:
        return [
            "Seven-Up is all luck: roll two dice until they total 7. Each player has three rounds. "
            "Nobody wins, but I call out the longest round, the quickest, and special rolls such "
            "as 🐍 snake eyes.",
            "“roll” plays one round, and “finish” all of yours.",
        ]

    def teaser(self) -> str:
        return f"{TITLE}. {' '.join(self.rules())}"

    def ask(self, *, is_explained: bool) -> str:
        if self._is_last_round():
            return "Reply “roll” for your last round."
        return "Reply “finish” to roll all your rounds, or “roll” for one."

    def story(self, since: int, *, is_brief: bool = False) -> list[str]:
        game = self.game
        return [
            subject(self.names[each.seat - 1])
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
        longest = f" Longest so far: {' · '.join(so_far)}" if so_far else ""
        return f"Round {len(game.handoffs) + 1} of {ROUNDS}.{longest}"

    def choices(self) -> list[str]:
        return ["roll"] if self._is_last_round() else ["roll", "finish"]

    def result(self) -> str:
        first, second = (self.game.summary(seat) for seat in SEATS)
        return (
            f"Longest round: {self._best(max, first.longest, second.longest)}.\n"
            f"Quickest: {self._best(min, first.quickest, second.quickest)}.\n"
            f"Specials: {self.names[0]} {first.specials}, {self.names[1]} {second.specials}."
        )

    def _is_last_round(self) -> bool:
        return len(self.game.lengths(self.game.awaited or 1)) >= ROUNDS // 2 - 1

    def _best(self, pick: Callable[[int, int], int], first: int, second: int) -> str:
        best = pick(first, second)
        who = "both" if first == second else self.names[best == second]
        return f"{who}, {count(best, 'roll')}"


def figures(game: SevenUp, seat: Seat) -> dict[str, int]:
    summary = game.summary(seat)
    return {"longest": summary.longest, "quickest": summary.quickest, "specials": summary.specials}


def length(game: SevenUp, played: Round) -> str:
    lengths = [len(each.rolls) for each in game.rounds]
    calls = {min(lengths): "quickest, ", max(lengths): "longest, "}
    return calls.get(len(played.rolls), "") + count(len(played.rolls), "roll")


def alt_text(game: SevenUp, names: Sequence[str]) -> str:
    story = ["Seven-Up, with the dice of all six rounds."]
    for number, played in enumerate(game.rounds, 1):
        story.append(f"Round {number}, {names[played.seat - 1]}: {length(game, played)}.")
    for name, summary in zip(names, map(game.summary, SEATS), strict=True):
        story.append(
            f"{name}: longest {summary.longest}, quickest {summary.quickest}, "
            f"{count(summary.specials, 'special')}."
        )
    return " ".join(story)
