"""The states in which the bot cannot be seen or heard on Bluesky, and what mends each."""

from enum import StrEnum

from pydantic import BaseModel

from bot.model.outbox import RetryLaterError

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
        return _WORDS[self][0]

    @property
    def remedy(self) -> str:
        return _WORDS[self][1]


_WORDS = {
    Trouble.NEEDS_REVIEW: (
        "the account is labelled needs-review, so only its followers see its replies",
        "Ask Bluesky's support to review the account. Until then, players can follow it.",
    ),
    Trouble.HIDDEN: (
        "the account is labelled !hide, so the app hides its posts",
        "Sign in to the app as the bot, and appeal the label on its profile.",
    ),
    Trouble.NO_APPVIEW: (
        "the PDS gets no answer from the AppView, so no mention arrives",
        "Check that bluesky.appview is the AppView's DID, and that the PDS can reach it.",
    ),
    Trouble.DEACTIVATED: (
        "the account is deactivated",
        "Sign in to the app with the account's main password, and reactivate it.",
    ),
    Trouble.TAKEN_DOWN: (
        "the account has been taken down or suspended",
        "Appeal to Bluesky's moderation or to the PDS's operator. A new password will not help.",
    ),
}


class TroubleError(RetryLaterError):
    """Nothing can be heard or posted until a trouble is over."""

    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble.cause)
        self.trouble = trouble


class NotedTrouble(BaseModel):
    trouble: Trouble
