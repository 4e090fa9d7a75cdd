"""What `daisychain verify --analyse` adds to a record's checks."""

from collections.abc import Sequence
from typing import Any

from bot.games.analysis import Analysis, PlayerAnalysis, analyse
from bot.games.daisy import Daisy
from bot.games.strategy import MAX_SOLVED_TARGET
from bot.games.table import SEATS
from bot.records.daisy.check import rules_problem
from bot.records.daisy.shape import COLLECTION, parse
from bot.records.verdict import Checked
from bot.terminal.chart import chart
from bot.text import command_line as words
from bot.text.analysis import tell_analysis

_DECIMALS = 6


def analysed(checked: Checked, value: dict[str, Any], as_json: bool) -> dict[str, object] | None:
    """Return a Daisy match's analysis as JSON. For text, tell it in the record's notes too."""
    if value["$type"] != COLLECTION:
        checked.notes.append(words.NOT_DAISY)
        return None
    if (record := parse(value))["target"] > MAX_SOLVED_TARGET:
        checked.notes.append(words.NOT_SOLVED.format(most=MAX_SOLVED_TARGET))
        return None
    game = Daisy(record["target"])
    rules_problem(record, game)
    analysis = analyse(game)
    if not as_json:
        names = _names(checked)
        checked.notes += chart(analysis, names) + tell_analysis(analysis, names)
    return _as_json(analysis)


def _names(checked: Checked) -> Sequence[str]:
    """Only the online checks know who played: a file's handles could have been swapped."""
    names = checked.names
    if not checked.are_names_known or names[0] == names[1]:
        return [words.SEAT.format(seat=seat) for seat in SEATS]
    # Each starts a line. Handles have no spaces, and keep their case.
    return [name.capitalize() if " " in name else name for name in names]


def _as_json(analysis: Analysis) -> dict[str, object]:
    return {
        "chances": [round(chance, _DECIMALS) for chance in analysis.chances],
        "luck": round(analysis.luck, _DECIMALS),
        "winner": analysis.winner,
        "forfeitReason": analysis.forfeit_reason,
        "seats": [_play_as_json(play) for play in analysis.plays],
    }


def _play_as_json(play: PlayerAnalysis) -> dict[str, object]:
    worst = play.costliest
    return {
        "decisions": len(play.decisions),
        "best": play.best_count,
        "givenAway": round(play.given_away, _DECIMALS),
        "costliest": worst
        and {
            "turn": worst.turn,
            "step": worst.step,
            "score": worst.scores[0],
            "opponentScore": worst.scores[1],
            "inHand": worst.in_hand,
            "did": "bank" if worst.banked else "roll",
            "cost": round(worst.cost, _DECIMALS),
        },
    }
