"""What is next for a player, in words."""

from bot.games.sevenup import SevenUp
from bot.games.table import SEATS
from bot.model.match import Match
from bot.model.next_steps import NextStep
from bot.text.phrases import Namer, You

SEVENUP_RULE = "The longest round takes the match, then specials, total rolls, and going second."
_STEPS = {
    NextStep.PLAYING: "{who} through to the next match.",
    NextStep.WAITING: "{who} in the next match as soon as an opponent is free.",
    NextStep.BYE: "{who} on a bye this round, which is a point.",
    NextStep.STILL_IN: "{who} still in, with more to play.",
    NextStep.PAUSED: "{who} paused, with no points lost. {how} to play on.",
    NextStep.WITHDRAWN: "{who} withdrawn.",
    NextStep.OUT: "{who} out of the tournament.",
    NextStep.DONE: "{who} done, with no match left to play.",
    NextStep.OVER: "The tournament is over.",
}
_WORTH_SAYING = (NextStep.STILL_IN, NextStep.PAUSED, NextStep.OUT, NextStep.DONE)
_MERITS = ("the longest round", "more specials", "more rolls in all")
_NOT_COUNTED = "The tournament ended during this game, so it does not count in the standings."
PRESS_BACK, SAY_BACK = "Press **I'm back**", "Say “back”"


def how_decided(game: str) -> list[str]:
    return [SEVENUP_RULE] if game == "sevenup" else []


def step_of(step: NextStep, who: str, how: str) -> str:
    return _STEPS[step].format(who=who, how=how)


def not_counted(match: Match) -> list[str]:
    return [_NOT_COUNTED] if match.ended_event_size and match.dice else []


def after(match: Match, name: Namer, how: str = SAY_BACK) -> list[str]:
    """Say what a finished match leaves unsaid: who goes on, and what decided a Seven-Up."""
    if match.berth is None:
        return not_counted(match)
    lines = []
    for player, step in zip(match.players, match.berth.next_steps, strict=False):
        if step in _WORTH_SAYING and player.person.key:
            named = name(player.person)
            lines.append(step_of(step, "You're" if isinstance(named, You) else f"{named} is", how))
    if isinstance(game := match.game, SevenUp) and match.result and not match.berth.withdrawn:
        merits = zip(_MERITS, *(game.merit(seat) for seat in SEATS), strict=False)
        why = next((words for words, one, another in merits if one != another), "who went second")
        lines.append(f"Decided by {why}.")
    return lines
