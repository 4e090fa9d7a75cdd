"""The analysis of a Daisy match in words."""

from collections.abc import Sequence

from bot.games.analysis import EVEN, Analysis, Decision, PlayerAnalysis
from bot.games.table import other
from bot.text.phrases import You, addressed, count, forfeited
from bot.text.plain.percent import fine_percent, percent, signed_percent

NO_DICE = "No die was rolled, so there is nothing to analyse."
CHART_CAPTION = "Chance to win, roll by roll, with best play from there on"
AHEAD, NO_CHOICE = "{name} ahead", "had no choice to make"
BEST_CHOICES, COSTLIEST, NO_MISTAKES = "best choices", "Costliest choice", "No mistakes"


def tell_analysis(analysis: Analysis, names: Sequence[str]) -> list[str]:
    """`names` are in seat order."""
    winner, loser = names[analysis.winner - 1], names[other(analysis.winner) - 1]
    chances = analysis.chances_of(analysis.winner)
    if analysis.forfeit_reason:
        forfeit = f"{addressed(loser, loser, 'You')} {forfeited(analysis.forfeit_reason)}"
        if not analysis.turns:
            return [f"{forfeit} before any die was rolled, so there is nothing to analyse."]
        ending = f"{forfeit}, giving up a chance of {percent(1 - chances[-1])}."
    elif min(chances) < EVEN:
        lowest = percent(min(chances))
        ending = f"{addressed(winner, winner, 'You')} won, from a chance as low as {lowest}."
    else:
        ending = f"{addressed(winner, winner, 'You')} won, and always had the better chance."
    by_luck, by_choice = map(signed_percent, analysis.shifts(analysis.winner))
    shift = (
        f"from 50% to {percent(chances[-1])}: "
        f"{by_luck} from luck, {by_choice} from both players' choices"
    )
    went = addressed(winner, f"{winner}'s chance went {shift}.", f"Your chance went {shift}.")
    lines = [ending, went]
    for play, name in zip(analysis.plays, names, strict=True):
        lines += _tell_play(play, name)
    return [*lines, "Chances assume best play from each point on."]


def tell_in_brief(analysis: Analysis, names: Sequence[str]) -> list[str]:
    """Return lines for where there is little room, in the order in which they are worth keeping."""
    ending, *rest = tell_analysis(analysis, names)
    if not analysis.turns:
        return [ending]
    plays = [_tell_play(play, name) for play, name in zip(analysis.plays, names, strict=True)]
    if isinstance(names[1], You):
        plays.reverse()
    return [ending, *(line for play in plays for line in play), rest[0]]


def _tell_play(play: PlayerAnalysis, name: str) -> list[str]:
    who, choices = addressed(name, name, "You"), count(len(play.decisions), "choice")
    if play.best_share is None:
        return [f"{who} never had to choose between rolling and banking."]
    if play.costliest is None:
        return [f"{who} made no mistake in {choices}."]
    worst = _tell_decision(play.costliest)
    return [
        f"{who} got {play.best_count:,} of {choices} right ({percent(play.best_share)}), "
        f"giving away {fine_percent(play.given_away)} in all.",
        addressed(name, f"{name}'s costliest: {worst}", f"Your costliest: {worst}"),
    ]


def _tell_decision(decision: Decision) -> str:
    mine, theirs = decision.scores
    standing = "level at" if mine == theirs else "leading" if mine > theirs else "trailing"
    when = f"in turn {decision.turn}, {standing} {mine}–{theirs}"
    cost = fine_percent(decision.cost)
    if decision.banked:
        return f"banking {decision.in_hand} {when}. Rolling was {cost} better."
    return f"rolling on with {decision.in_hand} {when}. Banking was {cost} better."


def card_title(target: int) -> str:
    return f"Daisy to {target}, analysed"


def chart_ends(analysis: Analysis) -> tuple[str, str]:
    if analysis.forfeit_reason:
        return "start", f"forfeit after {count(analysis.turns, 'turn')}"
    return "start", f"turn {analysis.turns:,}"


def best_count(play: PlayerAnalysis) -> str:
    return f"{play.best_count:,} of {len(play.decisions):,}"


def shifts(analysis: Analysis) -> str:
    by_luck, by_choice = map(signed_percent, analysis.shifts(analysis.winner))
    last = percent(analysis.chances_of(analysis.winner)[-1])
    return f"Chance 50% to {last}: {by_luck} by luck, {by_choice} by choices"


def mistake(decision: Decision) -> tuple[str, str, str]:
    mine, theirs = decision.scores
    return (
        f"Turn {decision.turn:,}, at {mine}–{theirs}",
        f"Banked {decision.in_hand}" if decision.banked else f"Rolled on with {decision.in_hand}",
        f"Cost {fine_percent(decision.cost)} of a win",
    )


def alt_text(analysis: Analysis, target: int, names: Sequence[str]) -> str:
    winner, loser = names[analysis.winner - 1], names[other(analysis.winner) - 1]
    reason, ending = analysis.forfeit_reason, f"{winner} wins."
    if reason:
        ending = f"{winner} wins, as {loser} {forfeited(reason, is_brief=True)}."
    story = [f"{card_title(target)}. {ending}"]
    if not analysis.turns:
        return f"{story[0]} {NO_DICE}"
    lowest = percent(min(analysis.chances_of(analysis.winner)))
    story.append(
        f"A chart follows the winner's chance over {count(analysis.turns, 'turn')}. "
        f"At its lowest it was {lowest}. {shifts(analysis)}."
    )
    for name, play in zip(names, analysis.plays, strict=True):
        choices = count(len(play.decisions), "choice")
        made = f"{name} got {play.best_count:,} of {choices} right."
        story.append(made if play.decisions else f"{name} {NO_CHOICE}.")
        if play.costliest:
            story.append(f"The costliest: {'. '.join(mistake(play.costliest))}.")
    return " ".join(story)
