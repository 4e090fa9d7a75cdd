"""How each format works, and how long it should take."""

from typing import assert_never

from bot.games.brackets import Format
from bot.model.estimates import event_seconds, fixture_seconds
from bot.model.people import Platform
from bot.model.tournaments import Tournament
from bot.text.phrases import count

_FEWEST_TO_GO_BY, _USUAL_SIZES = 4, (8, 32)


def how_it_works(format: Format) -> str:
    match format:
        case Format.SINGLE:
            return "Lose a match, and you're out."
        case Format.DOUBLE:
            return "Lose two matches, and you're out."
        case Format.ROUNDROBIN:
            return "Everyone meets everyone, and most wins takes it."
        case Format.SWISS:
            return "Everyone plays each round, against someone on a like score. A win is 1 point."
        case Format.ARENA:
            return (
                "Play as often as time allows, and join or pause when you like. "
                "A win is 2 points, or 4 after two in a row."
            )
        case _:
            assert_never(format)


def estimate(tournament: Tournament) -> str:
    """Go by who has joined or, until a few have, by usual sizes."""
    plan, is_posted = tournament.plan, tournament.place.platform is Platform.BLUESKY
    if plan.minutes:
        games = max(1, int(60 * plan.minutes / fixture_seconds(plan, is_posted=is_posted)))
        return f"It lasts {count(plan.minutes, 'minute')}: about {count(games, 'game')} each."
    joined = len(tournament.entrants)
    sizes = (joined,) if joined >= _FEWEST_TO_GO_BY else _USUAL_SIZES[: 1 if is_posted else 2]
    first, *others = (
        (_roughly(event_seconds(plan, size, is_posted=is_posted)), size)
        for size in sorted({min(size, plan.cap) for size in sizes})
    )
    more = "".join(f", or {length} for {size}" for length, size in others)
    return f"Expect about {first[0]} for {first[1]} players{more}."


def _roughly(seconds: float) -> str:
    minutes = seconds / 60
    if minutes < 88:
        step = 1 if minutes < 15 else 5
        return count(max(1, step * round(minutes / step)), "minute")
    if minutes < 5 * 60:
        return f"{round(minutes / 30) / 2:g} hours"
    hours = minutes / 60
    return count(round(hours), "hour") if hours < 48 else count(round(hours / 24), "day")
