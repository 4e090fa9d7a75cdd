"""A bracket as text."""

from collections.abc import Sequence
from itertools import groupby

from bot.games.brackets import Bracket, Fixture, Format, How, Side
from bot.model.tournaments import Plan
from bot.text.narrator import narrate_terms
from bot.text.phrases import listed

FORMATS = {
    Format.SINGLE: "single elimination",
    Format.DOUBLE: "double elimination",
    Format.ROUNDROBIN: "round robin",
}
_MEDALS = ("🏆", "🥈", "🥉")


def tell_plan(plan: Plan) -> str:
    best_of = f", best of {plan.best_of}" if plan.best_of > 1 else ""
    return f"{narrate_terms(plan.terms).title()}, {FORMATS[plan.format]}{best_of}"


def podium(bracket: Bracket, names: Sequence[str]) -> list[str]:
    return [
        f"{medal} {listed([names[seed - 1] for seed in seeds], 'and')}"
        for medal, seeds in zip(_MEDALS, bracket.podium(), strict=False)
        if seeds
    ]


def now_playing(bracket: Bracket, names: Sequence[str]) -> list[str]:
    return [f"{bracket.title(each)}: {_tell(each, names)}" for each in bracket.open()]


def whole(bracket: Bracket, names: Sequence[str]) -> list[str]:
    """List every fixture that has a player yet, round by round."""
    lines = []
    if bracket.format is Format.ROUNDROBIN:
        lines += [
            f"#{row.place} {names[row.seed - 1]}: {row.won} won, {row.lost} lost"
            for row in bracket.standings()
        ]
    known = [each for each in bracket.fixtures() if any(each.seeds)]
    known.sort(key=lambda each: (list(Side).index(each.side), each.round))
    for title, fixtures in groupby(known, bracket.title):
        lines += [title, *(f"  {_tell(each, names)}" for each in fixtures)]
    return lines


def _tell(fixture: Fixture, names: Sequence[str]) -> str:
    def name(seed: int | None) -> str:
        return f"{names[seed - 1]} ({seed})" if seed else "to be decided"

    if fixture.winner is None:
        return " v ".join(map(name, fixture.seeds))
    winner = name(fixture.winner)
    if fixture.how is How.BYE:
        return f"{winner}: bye"
    (loser,) = (name(seed) for seed in fixture.seeds if seed != fixture.winner)
    if fixture.how is How.WALKOVER:
        return f"{winner} beat {loser} by walkover"
    score = f" {max(fixture.wins)}–{min(fixture.wins)}" if sum(fixture.wins) > 1 else ""
    return f"{winner} beat {loser}{score}"
