"""The analysis of a Daisy match in words."""

from collections.abc import Sequence

from bot.games.analysis import EVEN, Analysis, Decision, PlayerAnalysis
from bot.games.table import SEATS, ForfeitReason, other
from bot.text.phrases import You, count, whose
from bot.text.plain.percent import fine_percent, percent, signed_percent

_FORFEITS = {
    ForfeitReason.AWAY: "resigned",
    ForfeitReason.TURN_TIMEOUT: "ran out of time",
    ForfeitReason.NO_REVEAL: "did not reveal a link",
}


def tell_analysis(analysis: Analysis, names: Sequence[str]) -> list[str]:
    """`names` are in seat order."""
    winner = analysis.winner
    name, chances = names[winner - 1], analysis.chances_of(winner)
    if analysis.forfeit_reason:
        forfeit = f"{_subject(names[other(winner) - 1])} {_FORFEITS[analysis.forfeit_reason]}"
        if not analysis.turns:
            return [f"{forfeit} before any die was rolled, so there is nothing to analyse."]
        lines = [f"{forfeit}, giving up a chance of {percent(1 - chances[-1])}."]
    elif min(chances) < EVEN:
        lines = [f"{_subject(name)} won, from a chance as low as {percent(min(chances))}."]
    else:
        lines = [f"{_subject(name)} won, and always had the better chance."]
    by_luck, by_choice = map(signed_percent, analysis.shifts(winner))
    lines.append(
        f"{_owner(name)} chance went from 50% to {percent(chances[-1])}: "
        f"{by_luck} from luck, {by_choice} from both players' choices."
    )
    for seat in SEATS:
        lines += _tell_play(analysis.plays[seat - 1], names[seat - 1])
    return [*lines, "Chances assume best play from each point on."]


def _tell_play(play: PlayerAnalysis, name: str) -> list[str]:
    who, choices = _subject(name), count(len(play.decisions), "choice")
    if play.best_share is None:
        return [f"{who} never had to choose between rolling and banking."]
    if play.costliest is None:
        return [f"{who} made no mistake in {choices}."]
    return [
        f"{who} got {play.best_count:,} of {choices} right ({percent(play.best_share)}), "
        f"giving away {fine_percent(play.given_away)} in all.",
        f"{_owner(name)} costliest: {_tell_decision(play.costliest)}",
    ]


def _tell_decision(decision: Decision) -> str:
    mine, theirs = decision.scores
    standing = "level at" if mine == theirs else "leading" if mine > theirs else "trailing"
    did, better = ("banking", "Rolling") if decision.banked else ("rolling on with", "Banking")
    return (
        f"{did} {decision.in_hand} in turn {decision.turn}, {standing} {mine}–{theirs}. "
        f"{better} was {fine_percent(decision.cost)} better."
    )


def _subject(name: str) -> str:
    return name.capitalize() if isinstance(name, You) else name


def _owner(name: str) -> str:
    return whose(name).capitalize() if isinstance(name, You) else whose(name)
