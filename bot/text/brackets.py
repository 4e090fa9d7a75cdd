"""A bracket as text, and the words on its picture."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import assert_never

from bot.games.brackets import Bracket, Fixture, Format, How, Side
from bot.games.brackets.plan import SlotSource
from bot.model.tournaments import Plan
from bot.text import standings
from bot.text.narrator import narrate_terms
from bot.text.phrases import count, listed

UNTITLED, PLAYING_NOW = "Tournament", "playing now"
PLACES, RUNNERS_UP = ("Champion", "Second", "Third"), ("2nd", "3rd")
STANDINGS, COLUMNS = "Standings", ("Seed", "Won", "Lost", "+/−")
RESULTS = "Results"
MARKS_IN_GRID: dict[How | None, str] = {How.WALKOVER: "w", How.AWARDED: "a"}
MARKS_IN_TREE: dict[How | None, str] = {How.WALKOVER: "w/o", How.AWARDED: "awd"}
VERSUS = "v {name}"
SIDES = {
    Side.MAIN: "",
    Side.WINNERS: "Winners’ side",
    Side.LOSERS: "Losers’ side",
    Side.FINALS: "Grand final",
}
_SHORT_TITLES = {"Quarter-final": ("Quarters", "QF"), "Semi-final": ("Semis", "SF")}
_MEDALS = ("🏆", "🥈", "🥉")
NO_PODIUM, NO_CHAMPION = "No podium", "No champion"
_LONGEST_ALT = 1000


def format_name(format: Format) -> str:
    match format:
        case Format.SINGLE:
            return "single elimination"
        case Format.DOUBLE:
            return "double elimination"
        case Format.ROUNDROBIN:
            return "round robin"
        case Format.SWISS:
            return "Swiss"
        case Format.ARENA:
            return "arena"
        case _:
            assert_never(format)


FORMATS = {each: format_name(each) for each in Format}


def _has_table(format: Format) -> bool:
    match format:
        case Format.SINGLE | Format.DOUBLE:
            return False
        case Format.ROUNDROBIN | Format.SWISS | Format.ARENA:
            return True
        case _:
            assert_never(format)


def tell_plan(plan: Plan) -> str:
    best_of = f", best of {plan.best_of}" if plan.best_of > 1 else ""
    length = (
        f"{plan.rounds}-round "
        if plan.rounds
        else f"{plan.minutes}-minute "
        if plan.minutes
        else ""
    )
    return f"{narrate_terms(plan.terms).title()}, {length}{FORMATS[plan.format]}{best_of}"


def grid_key(bracket: Bracket) -> str:
    has_award = any(each.how is How.AWARDED for each in bracket.fixtures())
    return "green: row beat column  ·  w: walkover" + "  ·  a: awarded" * has_award


def tree_key(bracket: Bracket) -> list[str]:
    hows = {each.how for each in bracket.fixtures()}
    keys = {How.WALKOVER: "w/o is a walkover", How.AWARDED: "awd is awarded"}
    if keys.keys() <= hows:
        return ["w/o: walkover, awd: awarded"]
    return [key for how, key in keys.items() if how in hows]


def champion_label(bracket: Bracket) -> str:
    points = standings.points_of(bracket).get(bracket.champion or 0)
    return f"{PLACES[0]}, with {points}" if points else PLACES[0]


def vacancy(bracket: Bracket) -> tuple[str, str] | None:
    """Say what a finished bracket lacks, and why."""
    if not bracket.is_over or bracket.champion:
        return None
    if bracket.podium():
        return NO_CHAMPION, "the winner finished no game"
    if bracket.played:
        return NO_PODIUM, "the top players left or finished no game"
    return NO_PODIUM, "no game was played to its end"


def podium(bracket: Bracket, names: Sequence[str], is_brief: bool = False) -> list[str]:
    points = standings.points_of(bracket)
    medals = [
        f"{medal} {listed([names[seed - 1] for seed in seeds], 'and')}"
        + (f" ({points[seeds[0]]})" if points else "")
        for medal, seeds in zip(_MEDALS, bracket.podium(), strict=False)
        if seeds
    ]
    if not is_brief and (early := standings.early_end(bracket)):
        medals.append(early)
    lack = vacancy(bracket)
    return [", as ".join(lack), *medals] if lack else medals


def now_playing(bracket: Bracket, names: Sequence[str]) -> list[str]:
    if not bracket.format.is_planned:
        return [_tell(bracket, each, names) for each in bracket.open()]
    return [f"{bracket.title(each)}: {_tell(bracket, each, names)}" for each in bracket.open()]


def whole(bracket: Bracket, names: Sequence[str]) -> list[str]:
    """List every fixture that has a player yet, round by round."""
    lines = list(standings.lines(bracket, names).values()) if _has_table(bracket.format) else []
    if bracket.format in standings.KEYS:
        lines.append(standings.KEYS[bracket.format])
    known = [each for each in bracket.fixtures() if any(each.seeds)]
    known.sort(key=lambda each: (list(Side).index(each.side), each.round))
    heading = "Games" if bracket.format is Format.ARENA else ""
    for title, fixtures in groupby(known, bracket.title):
        lines += [heading or title, *(f"  {_tell(bracket, each, names)}" for each in fixtures)]
    return lines


def _tell(bracket: Bracket, fixture: Fixture, names: Sequence[str]) -> str:
    def name(seed: int | None) -> str:
        return names[seed - 1] if seed else "to be decided"

    if fixture.winner is None:
        return " v ".join(map(name, fixture.seeds))
    winner = name(fixture.winner)
    if fixture.how is How.BYE:
        return f"{winner}: {bye(bracket)}"
    (loser,) = (name(seed) for seed in fixture.seeds if seed != fixture.winner)
    return _beat(fixture, winner, loser)


def bye(bracket: Bracket) -> str:
    return "a bye, worth 1 point" if bracket.format is Format.SWISS else "no match this round"


def describe(bracket: Bracket) -> str:
    return f"{bracket.size} players, {FORMATS[bracket.format]}"


def progress(bracket: Bracket) -> str:
    if not bracket.format.is_planned:
        return standings.stage(bracket)
    matches = [fixture for fixture in bracket.fixtures() if fixture.how is not How.BYE]
    return f"{sum(fixture.winner is not None for fixture in matches)} of {len(matches)} decided"


def alt_text(bracket: Bracket, names: Sequence[str], title: str) -> str:
    """Tell what matters most first, and as much of the rest as fits."""
    story = f"{title}: {describe(bracket)}, {progress(bracket)}."
    for sentence in _sentences(bracket, names):
        if len(f"{story} {sentence} …") > _LONGEST_ALT:
            return f"{story} …"
        story += f" {sentence}"
    return story


def _sentences(bracket: Bracket, names: Sequence[str]) -> Iterator[str]:
    if lack := vacancy(bracket):
        yield f"{', as '.join(lack)}."
    for place, seeds in zip(PLACES, bracket.podium(), strict=False):
        if seeds:
            yield f"{place}: {' and '.join(names[seed - 1] for seed in seeds)}."
    playing = [
        f"{bracket.title(fixture)}, playing now: "
        f"{' v '.join(names[seed - 1] for seed in fixture.seeds if seed)}."
        for fixture in bracket.open()
    ]
    if _has_table(bracket.format):
        absent = standings.absences(bracket)
        for row in bracket.standings() if any(each.winner for each in bracket.fixtures()) else ():
            points = "" if bracket.format.is_planned else f"{count(row.points, 'point')}, "
            note = f", {absent[row.seed]}" if row.seed in absent else ""
            record = f"won {row.won}, lost {row.lost}"
            yield f"{row.place}. {names[row.seed - 1]}, {points}{record}{note}."
        yield from playing
        return
    yield from playing
    for fixture in reversed(bracket.fixtures()):
        if fixture.winner and fixture.loser:
            winner, loser = names[fixture.winner - 1], names[fixture.loser - 1]
            yield f"{bracket.title(fixture)}: {_beat(fixture, winner, loser)}."


def _beat(fixture: Fixture, winner: str, loser: str) -> str:
    if fixture.how is How.WALKOVER:
        return f"{winner} beat {loser} by walkover"
    if fixture.how is How.AWARDED:
        return f"{winner} was awarded the match against {loser}"
    won, lost = fixture.wins if fixture.winner == fixture.seeds[0] else fixture.wins[::-1]
    return f"{winner} beat {loser} {won}–{lost}" if won + lost > 1 else f"{winner} beat {loser}"


def tree_heading(side: Side, section: str) -> str:
    """Head a part of a side that is too large for one tree: a section, or else its last rounds."""
    if SIDES[side]:
        return f"{SIDES[side]}, section {section}" if section else f"{SIDES[side]}, last rounds"
    return f"Section {section}" if section else "Last rounds"


def round_titles(bracket: Bracket, fixture: Fixture) -> tuple[str, ...]:
    """Return ever shorter titles for the round."""
    if fixture.side is Side.FINALS:
        return ("First match" if fixture.round == 1 else "Reset",)
    title = bracket.title(fixture)
    if title in _SHORT_TITLES:
        return title, *_SHORT_TITLES[title]
    if title.lower().endswith("final"):
        return "Final", "F"
    return f"Round {fixture.round}", f"R{fixture.round}"


def comes_from(bracket: Bracket, fixture: Fixture, source: SlotSource, section: str | None) -> str:
    """Say who comes to an empty half of a card, unless a wire shows it."""
    earlier = bracket.fixture(source.number)
    if not source.is_winner:
        return f"from winners’ {round_titles(bracket, earlier)[-1].replace('F', 'final')}"
    if section:
        return f"from section {section}"
    return "" if earlier.side is fixture.side else f"from {earlier.side}’ final"
