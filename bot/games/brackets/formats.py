"""The kinds of tournament, and how large each can be."""

from enum import StrEnum

FEWEST_PLAYERS = 2


class Format(StrEnum):
    SINGLE = "single"
    DOUBLE = "double"
    ROUNDROBIN = "roundrobin"


def most_players(format: Format) -> int:
    return 64 if format == Format.ROUNDROBIN else 256


def most_fixtures(format: Format, size: int) -> int:
    """Return how many fixtures can be played, counting the reset and no byes."""
    return {
        Format.SINGLE: size - 1,
        Format.DOUBLE: 2 * size - 1,
        Format.ROUNDROBIN: size * (size - 1) // 2,
    }[format]
