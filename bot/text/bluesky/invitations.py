"""Posts that bring someone to an open seat or an event. No `seat` reads them."""

from bot.atproto.richtext import Hyperlink, Line, RichText, first_that_fits, fullest
from bot.model.match import Match
from bot.model.people import Person, Platform
from bot.model.tournaments import Tournament
from bot.text import formats, protocol, tournaments
from bot.text.bluesky.names import NameStyle
from bot.text.clocks import tell_clock
from bot.text.narrator import narrate
from bot.text.reports import TextStyle


def seat_post(seat: Match, pledge_url: str, naming: NameStyle) -> RichText:
    narrator = narrate(seat, naming.name)
    head = f"🪑 Open seat: {naming.name(seat.player(1).person)} wants a game of {narrator.title()}."
    how: Line = [Hyperlink("Take the seat", pledge_url), " by replying “accept” at that link."]
    return fullest([RichText(head, " ".join(narrator.rules()), "", how), RichText(head, how)])


def found_post(seat: Match, pledge_url: str, naming: NameStyle) -> RichText:
    name, title = naming.name(seat.player(1).person), narrate(seat, naming.name).title()
    return RichText(
        f"{name} is waiting for a game of {title}.",
        [Hyperlink("Go to their table", pledge_url), " and reply “accept” there."],
        "A match starts only under its own pledge, which keeps the dice fair.",
    )


def call_post(seat: Match, person: Person, naming: NameStyle) -> RichText:
    name, title = naming.name(seat.player(1).person), narrate(seat, naming.name).title()
    return RichText(
        [naming.call(person), f", here is your table: {title} against {name}."],
        "Reply “accept” to this post to start.",
        protocol.pledge_lines(seat.id, seat.pledge),
    )


def event_post(event: Tournament) -> RichText:
    """It says nothing that a sign-up would change, such as the places left."""
    start = tournaments.start_time(event, TextStyle(Platform.BLUESKY, NameStyle().name))
    asides = [*tell_clock(event.plan.clock), formats.how_it_works(event.plan.format)]
    return first_that_fits(
        RichText(
            f"🏆 {tournaments.heading(each)}.",
            f"Starts {start}.",
            *asides[:kept],
            "",
            "Open to all: reply “join” to play.",
        )
        for each in (event, event.unnamed())
        for kept in range(len(asides), -1, -1)
    )
