"""What is next for one player in a tournament."""

from enum import StrEnum


class NextStep(StrEnum):
    """Stored with a match, so the values never change."""

    PLAYING = "playing"
    WAITING = "waiting"
    BYE = "bye"
    STILL_IN = "still-in"
    """After a loss."""
    PAUSED = "paused"
    WITHDRAWN = "withdrawn"
    OUT = "out"
    DONE = "done"
    """They have played all their matches, in a format that knocks nobody out."""
    OVER = "over"
