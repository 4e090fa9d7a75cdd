"""The states in which the bot cannot be seen or heard on Bluesky."""

from enum import StrEnum

from pydantic import BaseModel

from bot.model.outbox import RetryLaterError
from bot.text.plain.network import TROUBLES

TROUBLE_KEY = "trouble"


class Trouble(StrEnum):
    NEEDS_REVIEW = "needs-review"
    HIDDEN = "hidden"
    NO_APPVIEW = "no-appview"
    DEACTIVATED = "deactivated"
    TAKEN_DOWN = "taken-down"

    @property
    def is_label(self) -> bool:
        """Under a label the bot still hears everyone, and can still post."""
        return self in (Trouble.NEEDS_REVIEW, Trouble.HIDDEN)

    @property
    def cause(self) -> str:
        return TROUBLES[self][0]

    @property
    def remedy(self) -> str:
        return TROUBLES[self][1]


class TroubleError(RetryLaterError):
    """Nothing can be heard or posted until a trouble is over."""

    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble.cause)
        self.trouble = trouble


class NotedTrouble(BaseModel):
    trouble: Trouble
