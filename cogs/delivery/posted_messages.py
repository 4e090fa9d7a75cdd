"""What Discord shows of a match. It is stored, so its fields are never renamed."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from bot.model.match import Match, Phase

Part = Literal["match", "board", "nudge", "result"]
PARTS: tuple[Part, ...] = ("match", "board", "nudge", "result")

_AT_THE_BOARD = (Phase.SOLO, Phase.READY, Phase.BEACON)
"""The phases before the coin in which a match has its board already."""


class PostedMessage(BaseModel):
    """One message, and the move that it shows."""

    id: int | None = None
    """None from just before a send until its answer is stored."""
    move: int = -1
    tried_at: datetime | None = None
    is_contested: bool = False
    """Whether an edit from the outbox may land on top of a click's answer."""
    is_from_outbox: bool = False

    def has_overtaken(self, match: Match) -> bool:
        """Whether a slow answer that shows this match may have landed on top of a later edit."""
        return self.is_contested or (self.is_from_outbox and self.move > match.move)


class PostedMessages(BaseModel):
    """What Discord shows of one match."""

    room: int | None = None
    """The thread, or the channel where there can be none."""
    parent: int | None = None
    """For a match that began in a thread, that thread's channel."""
    shares_room: bool = False
    """Whether the header is in the room too, as for the later games of a best-of."""
    parts: dict[Part, PostedMessage] = Field(default_factory=dict)
    header_stage: str = ""
    tried_elsewhere_at: datetime | None = None
    """When another room first refused the board, which an earlier try may have put there."""

    def part(self, part: Part) -> PostedMessage:
        return self.parts.get(part) or PostedMessage()

    def is_behind(self, part: Part, match: Match) -> bool:
        if part == "match":
            return self.header_stage != _header_stage(match)
        if part == "nudge":
            return part in self.parts and self.parts[part].move < match.move
        is_wanted = {
            "board": part in self.parts or match.dice is not None or match.phase in _AT_THE_BOARD,
            "result": match.result is not None,
        }[part]
        return is_wanted and self.part(part).move < match.move

    def outdate(self, part: Part) -> None:
        """Have a part drawn again, though the match has not moved."""
        if part == "match":
            self.header_stage = self.header_stage and "outdated"
        elif part in self.parts:
            self.parts[part].move = -1

    def board_url(self, match: Match) -> str | None:
        part = playable_part(match)
        if (message_id := self.part(part).id) is None:
            return None
        room = self.room if part == "board" and self.room else match.place.channel
        return f"https://discord.com/channels/{match.place.community}/{room}/{message_id}"

    def note(
        self, part: Part, message_id: int | None, match: Match, is_from_outbox: bool = False
    ) -> None:
        self.parts[part] = PostedMessage(
            id=message_id, move=match.move, is_from_outbox=is_from_outbox
        )
        if part == "match":
            self.header_stage = _header_stage(match)


def playable_part(match: Match) -> Part:
    """Return the message that has the buttons."""
    return "match" if match.phase is Phase.CHALLENGE else "board"


def _header_stage(match: Match) -> str:
    return Phase.PLAYING if match.phase in _AT_THE_BOARD else match.phase
