"""Answers that are the same sentence or two on every platform."""

from typing import assert_never

from bot.games.glazes import GLAZES
from bot.games.registry import GAMES
from bot.model import outcomes
from bot.model.outcomes import AccountChange, GlazeShown, Remark
from bot.model.people import Publishing
from bot.text import questions
from bot.text.phrases import duration, listed

_CHANGES = {
    AccountChange.MUTED: (
        "Muted. I won't mention you, even for a tournament, or bring you challenges. "
        "I'll still answer your commands, and “unmute” undoes this."
    ),
    AccountChange.UNMUTED: "Unmuted. Welcome back.",
    AccountChange.FORGOTTEN: (
        "I've erased your names, stats and solo games, a linked account's too, and taken you out "
        "of your matches. I'm deleting any Bluesky posts of mine that name you. Your opponents' "
        "results stay without your name. A record keeps any Bluesky ID that you played under."
    ),
    AccountChange.LINKED: "Linked. Your Discord results will carry your handle from now on.",
    AccountChange.UNLINKED: (
        "Unlinked. Your Discord matches are anonymous on Bluesky from now on, "
        "and I save nothing to your Bluesky account."
    ),
    AccountChange.SIGNED_OUT: (
        "Signed out. I save nothing more to your Bluesky account, and what is there stays."
    ),
}
_NO_ACCOUNT = "I have no Bluesky account, so I post nothing there. If I get one:"
_ON_THE_SITE = "If I have a website, the same choice holds for its tournaments and daily tables."
_PUBLISHING = {
    Publishing.ALL: "All of this server's results go to Bluesky. Unlinked players are anonymous.",
    Publishing.LINKED: "A result goes to Bluesky only if everyone who played it has used `/link`.",
    Publishing.NONE: "None of this server's results go to Bluesky.",
}


def remark(outcome: Remark) -> str:
    match outcome:
        case GlazeShown():
            return _glaze(outcome)
        case outcomes.AccountChanged(change):
            return _CHANGES[change]
        case outcomes.LinkCode(code, bot_handle, seconds, linked_to):
            now = f"You are linked to {linked_to}. To change that, post" if linked_to else "Post"
            return (
                f"{now} this on Bluesky within {duration(seconds)}:\n`@{bot_handle} link {code}`\n"
                "Your results will then be published under your handle. `/unlink` undoes it."
            )
        case outcomes.PublishingShown(choice, is_connected):
            lead = [] if is_connected or choice is Publishing.NONE else [_NO_ACCOUNT]
            return " ".join([*lead, _PUBLISHING[choice], _ON_THE_SITE])
        case outcomes.Question(words=words):
            return words
        case outcomes.LeftAlone():
            return questions.LEFT_ALONE
        case outcomes.ResultShared():
            return "I'll post it on my profile, where you can repost it."
        case outcomes.Introduction():
            return questions.INTRODUCTION
        case _:
            assert_never(outcome)


def _glaze(shown: GlazeShown) -> str:
    if shown.is_new:
        lacking = any(shown.glaze not in game.glazes for game in GAMES.values())
        where = ", in the game that has that glaze" if lacking else ""
        return f"Your dice are {shown.glaze} from your next match on{where}."
    current = f"Your glaze is {shown.glaze}. " if shown.glaze else ""
    return f"{current}To choose, use “glaze” with {listed(list(GLAZES))}."
