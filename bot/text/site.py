"""The site's words, but for the prose in its templates."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby
from math import sqrt

from bot.games.brackets import Bracket, Fixture, Format, Side
from bot.games.table import Terms
from bot.model.people import HOUSE_NAME
from bot.model.public import ListedResult, PublicEvent, PublicPlayer
from bot.model.tournaments import Stage
from bot.text import brackets, formats, standings
from bot.text.names import isolated
from bot.text.narrator import narrate_terms

SERVING = "Serving {path} at http://{host}:{port}/ until you press Ctrl-C."
CANNOT_LISTEN = "Cannot listen on {host} port {port}: {cause}. Choose another with --port."
DID_NOT_START = "The site's process ended as it started. The lines above may say why."

# A title, then its paragraphs.
NO_PAGE = ("There is no page here", "Check the address for a slip, or start from the front page.")
NO_MATCH = (
    "No match to show at this address",
    "A match gets its page when it ends. If it has ended, open the link on its result: "
    "a match that was not published needs the whole of that link, with the part after “?k=”.",
    "A page also goes when its players ask to be forgotten. If you have the match's record, "
    "you can still check it.",
)
NO_CARD = ("This game has no card", "Its record does not play out. Its page says why.")
NO_EVENT = (
    "No tournament to show at this address",
    "Check the address for a slip. A Discord tournament has a page only while its server "
    "publishes results, and /tournament bracket shows it there.",
)
NO_PLAYER = (
    "No published matches for that player",
    "Give the whole of their Bluesky handle, as in /p/alice.bsky.social, or their DID. "
    "A player gets a page with their first published match of Daisy or Seven-Up.",
)
NO_DAY = (
    "No daily game at this address",
    "A day goes by its number or by the date on which it closed, as in /daily/12 or "
    "/daily/2027-01-04. If this bot holds a daily game, /daily shows the latest.",
)
WRONG_METHOD = ("This page can only be read", "Open its address in a browser.")
TOO_BUSY = ("Too many visits at once", "Wait a few seconds, and load the page again.")
UNAVAILABLE = ("The bot is not answering", "Wait a minute, and load the page again.")
BROKEN = (
    "This page could not be made",
    "Load it again in a minute. If that fails too, tell whoever runs this bot.",
)
FOREIGN_HOST = ("These pages are for this computer", "Open them at 127.0.0.1 or localhost.")

STAGES = {
    Stage.SCHEDULED: "Planned",
    Stage.SIGN_UP: "Sign-up is open",
    Stage.CHECK_IN: "Check-in is open",
    Stage.RUNNING: "Being played",
    Stage.FINISHED: "Finished",
    Stage.CALLED_OFF: "Called off",
}
PLACES = brackets.PLACES
tell_plan, progress, vacancy = brackets.tell_plan, brackets.progress, brackets.vacancy
how_it_works, bye = formats.how_it_works, brackets.bye
COLUMNS, KEYS, figures = standings.COLUMNS, standings.KEYS, standings.figures
absences, early_end, points_of = standings.absences, standings.early_end, standings.points_of


def name(player: PublicPlayer, number: int | None = None) -> str:
    """`number` tells those of one glaze apart: a seed, or a seat."""
    if player.glaze:
        return f"{player.glaze.capitalize()} {number or ''}".strip()
    return HOUSE_NAME if player.is_bot else player.handle or "A former player"


def headline(result: ListedResult) -> str:
    is_alike = result.players[0] == result.players[1]
    names = [name(each, seat if is_alike else None) for seat, each in enumerate(result.players, 1)]
    if result.winner is None:
        return " and ".join(names) if result.terms else " drew with ".join(names)
    order = 1 if result.winner == 1 else -1
    told = " beat ".join(names[::order])
    if result.is_forfeit:
        return f"{told} by forfeit"
    return f"{told} " + "\u2060–\u2060".join(map(str, result.scores[::order]))


def game(terms: Terms | None) -> str:
    return narrate_terms(terms).title() if terms else "WAR"


def event_title(event: PublicEvent) -> str:
    if event.plan.name:
        return isolated(event.plan.name)
    return f"Tournament #{event.number}" if event.number else brackets.UNTITLED


def when(at: datetime) -> str:
    at = at.astimezone(UTC)
    return f"{at.day} {at:%b %Y, %H:%M} UTC"


def chance(faces: Sequence[int]) -> tuple[int, int, int]:
    """Return the count that each face expects, and the range that holds it about 19 times in 20."""
    expected, spread = sum(faces) / 6, 1.96 * sqrt(sum(faces) * 5 / 36)
    return round(expected), max(0, round(expected - spread)), round(expected + spread)


def has_table(bracket: Bracket) -> bool:
    return bracket.format not in (Format.SINGLE, Format.DOUBLE)


def seeds_with_games(event: PublicEvent) -> set[int | None]:
    """Return those who have a published match in it, and so a page of their own."""
    fixtures = map(event.bracket.fixture, event.games) if event.bracket else ()
    return {seed for fixture in fixtures for seed in fixture.seeds}


def rounds(bracket: Bracket) -> list[tuple[str, list[Fixture]]]:
    """Return the title and fixtures of each round that has a player yet."""
    known = [each for each in bracket.fixtures() if any(each.seeds)]
    if bracket.format is Format.ARENA:
        decided = [each for each in reversed(known) if each.winner]
        groups = ("Games under way", bracket.open()), ("Games, latest first", decided)
        return [(title, fixtures) for title, fixtures in groups if fixtures]
    known.sort(key=lambda each: (list(Side).index(each.side), each.round))
    grouped = (list(each) for _, each in groupby(known, lambda each: (each.side, each.round)))
    return [(bracket.title(each[0]), each) for each in grouped]
