"""A table of players in words: a Swiss's, an arena's or a round robin's."""

from collections.abc import Sequence

from bot.games.brackets import Bracket, Format, How, TableRow, swiss_rounds
from bot.games.brackets.arena import STREAK, STREAK_POINTS
from bot.text.phrases import count
from bot.text.plain import rounds

DROPPED, PAUSED, WITHDRAWN = "dropped", "paused", "withdrawn"
COLUMNS = {
    Format.SWISS: {"Pts": "Points", "W–L": "Won–lost", "BH": "Buchholz", "SB": "Sonneborn-Berger"},
    Format.ARENA: {"Pts": "Points", "W–L": "Won–lost", "Run": "Wins in a row"},
    Format.ROUNDROBIN: {"W–L": "Won–lost", "+/−": "Games won less games lost"},
}
"""Each label, and what it is short for."""
KEYS = {
    Format.SWISS: "Ties go by BH (opponents’ points), then SB (beaten opponents’ points).",
    Format.ARENA: f"After a run of {STREAK} wins, each further win is {STREAK_POINTS} points.",
}
AND_MORE = "…and {count} more"


def figures(format: Format, row: TableRow) -> list[str]:
    """Return a row's figures, in the order of `COLUMNS`."""
    record = f"{row.won}–{row.lost}"
    if format is Format.SWISS:
        return [str(row.points), record, str(row.buchholz), str(row.sonneborn_berger)]
    if format is Format.ARENA:
        return [str(row.points), record, str(row.streak or "")]
    return [record, f"{row.difference:+}".replace("-", "−") if row.difference else "0"]


def absences(bracket: Bracket) -> dict[int, str]:
    """Say who is not being paired. Once an arena is over, a pause no longer matters."""
    word = WITHDRAWN if bracket.format is Format.SWISS else "" if bracket.is_over else PAUSED
    resting = dict.fromkeys(bracket.resting if word else (), word)
    return resting | dict.fromkeys(bracket.dropped, DROPPED)


def lines(bracket: Bracket, names: Sequence[str]) -> dict[int, str]:
    """Return each seed's line, from first place down."""
    absent = absences(bracket)
    return {
        row.seed: f"#{row.place} {names[row.seed - 1]}: {_score(bracket, row)}"
        + (f" ({absent[row.seed]})" if row.seed in absent else "")
        for row in bracket.standings()
    }


def _score(bracket: Bracket, row: TableRow) -> str:
    if bracket.format.is_planned:
        return f"{row.won} won, {row.lost} lost"
    score = f"{count(row.points, 'pt')}, {row.won}–{row.lost}"
    if bracket.format is Format.SWISS:
        return f"{score}, BH {row.buchholz}, SB {row.sonneborn_berger}"
    is_on_a_run = row.streak >= STREAK and not bracket.is_over
    return f"{score}, 🔥 {row.streak} in a row" if is_on_a_run else score


def leaders(
    bracket: Bracket, names: Sequence[str], most: int, reader: int | None = None
) -> list[str]:
    """Return the first lines, and then the reader's own if it is further down."""
    table = lines(bracket, names)
    shown = [line for n, (seed, line) in enumerate(table.items()) if n < most or seed == reader]
    rest = len(table) - len(shown)
    return [*shown, f"{AND_MORE.format(count=rest)}."] if rest else shown


def stage(bracket: Bracket) -> str:
    """Say how far a Swiss or an arena has come."""
    if bracket.format is Format.ARENA:
        return f"{count(sum(each.how is How.PLAYED for each in bracket.fixtures()), 'game')} played"
    paired, in_all = bracket.rounds
    if bracket.is_over:
        return f"{count(paired, 'round')} played"
    return rounds.ROUND_OF.format(round=max(1, paired), rounds=in_all)


def early_end(bracket: Bracket) -> str | None:
    """Say why a Swiss had fewer rounds than were planned."""
    if bracket.format is not Format.SWISS or not bracket.is_over:
        return None
    paired, planned = bracket.rounds[0], bracket.chosen_rounds or swiss_rounds(bracket.size)
    if paired >= planned:
        return None
    is_empty = bracket.size - len(bracket.dropped | bracket.resting) < 2
    why = "too few players were left" if is_empty else "another would have repeated a pairing"
    return f"It ended after {paired} of {planned} rounds: {why}."


def points_of(bracket: Bracket) -> dict[int, str]:
    """Return what each seed scored, in a format that has points."""
    rows = [] if bracket.format.is_planned else bracket.standings()
    return {row.seed: count(row.points, "point") for row in rows}


def margin(bracket: Bracket) -> str:
    """Return the words that follow "wins"."""
    if bracket.format.is_planned:
        return ""
    first, second, *_ = bracket.standings()
    tie = ", on tie-breaks" if first.points == second.points else ""
    return f" with {count(first.points, 'point')}{tie}"
