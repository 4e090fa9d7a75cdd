"""A bracket in words: its progress, and the alt text."""

from collections.abc import Iterator, Sequence

from bot.games.brackets import Bracket, Fixture, Format, How
from bot.pictures.lettering import ELLIPSIS

MAX_ALT = 1000
PLACES = ("Champion", "Second", "Third")
_FORMATS = {
    Format.SINGLE: "single elimination",
    Format.DOUBLE: "double elimination",
    Format.ROUNDROBIN: "round robin",
}


def describe(bracket: Bracket) -> str:
    return f"{bracket.size} players, {_FORMATS[bracket.format]}"


def progress(bracket: Bracket) -> str:
    matches = [fixture for fixture in bracket.fixtures() if fixture.how is not How.BYE]
    return f"{sum(fixture.winner is not None for fixture in matches)} of {len(matches)} decided"


def tell(bracket: Bracket, names: Sequence[str], title: str) -> str:
    """Tell what matters most first, and as much of the rest as fits."""
    story = f"{title}: {describe(bracket)}, {progress(bracket)}."
    for sentence in _sentences(bracket, names):
        if len(f"{story} {sentence} {ELLIPSIS}") > MAX_ALT:
            return f"{story} {ELLIPSIS}"
        story += f" {sentence}"
    return story


def _sentences(bracket: Bracket, names: Sequence[str]) -> Iterator[str]:
    for place, seeds in zip(PLACES, bracket.podium(), strict=False):
        yield f"{place}: {' and '.join(names[seed - 1] for seed in seeds)}."
    playing = [
        f"{bracket.title(fixture)}, playing now: "
        f"{' v '.join(names[seed - 1] for seed in fixture.seeds if seed)}."
        for fixture in bracket.open()
    ]
    if bracket.format is Format.ROUNDROBIN:
        for row in bracket.standings() if bracket.log else ():
            yield f"{row.place}. {names[row.seed - 1]}, won {row.won}, lost {row.lost}."
        yield from playing
        return
    yield from playing
    for fixture in reversed(bracket.fixtures()):
        if fixture.winner and fixture.loser:
            winner, loser = names[fixture.winner - 1], names[fixture.loser - 1]
            yield f"{bracket.title(fixture)}: {winner} beat {loser}{_margin(fixture)}."


def _margin(fixture: Fixture) -> str:
    if fixture.how is How.WALKOVER:
        return " by walkover"
    won, lost = fixture.wins if fixture.winner == fixture.seeds[0] else fixture.wins[::-1]
    return f" {won}–{lost}" if won + lost > 1 else ""
