"""Answers meant for one person: why the house said no, and what to say instead."""

from bot.chat.narrator import narrate
from bot.chat.phrases import Namer, listed, whose
from bot.games.daisy import OFFERED_TARGETS
from bot.games.glazes import GLAZES
from bot.games.table import Foul
from bot.model.match import Match, Phase
from bot.model.outcomes import GlazeShown, Reason, Refusal

_CAUSES: dict[Reason | Foul, str] = {
    Reason.SELF_CHALLENGE: "You can't challenge yourself. Pick someone else, or play me.",
    Reason.BOT_CHALLENGE: "Other bots can't take a seat. Challenge a person, or play me.",
    Reason.ALREADY_PLAYING: "You already have a match going here.",
    Reason.NO_MATCH: "You have no match here.",
    Reason.NO_CHALLENGE: "There is no challenge waiting for you here.",
    Reason.NO_FINISHED_MATCH: "You have no finished match here to play again.",
    Reason.NOT_INVITED: "That challenge isn't yours to answer.",
    Reason.OWN_CHALLENGE: "That is your own challenge.",
    Reason.CHALLENGE_CLOSED: "That challenge is no longer open.",
    Reason.NOT_STARTED: "The match hasn't started yet.",
    Reason.NOT_SEATED: "You don't have a seat in this match.",
    Reason.REMATCH_WAITING: "A rematch is already on the table.",
    Reason.NOTHING_TO_STOP: "It isn't your turn, so there is nothing to bank.",
    Reason.UNKNOWN_GLAZE: f"I don't have that glaze. There are {listed(list(GLAZES), 'and')}.",
    Reason.UNCLEAR: "I didn't catch that.",
    Foul.MATCH_OVER: "That match is over.",
    Foul.NOT_YOUR_TURN: "Not your turn yet.",
    Foul.NOTHING_TO_BANK: "Roll at least once before you bank.",
    Foul.TARGET_NOT_OFFERED: (
        f"The target must be from {OFFERED_TARGETS[0]} to {OFFERED_TARGETS[-1]}."
    ),
}
_NEEDS_A_START = {Reason.NO_MATCH, Reason.NO_CHALLENGE, Reason.NO_FINISHED_MATCH, Reason.UNCLEAR}


def cause(refusal: Refusal, name: Namer) -> str:
    """Say what is wrong, and whom the match is waiting for."""
    words, match = _CAUSES[refusal.reason], refusal.match
    if match is None or match.is_solo:
        return words
    if match.awaited and refusal.reason is not Foul.NOTHING_TO_BANK:
        return f"{words} It's {whose(name(match.awaited.person))} turn."
    if match.phase is Phase.CHALLENGE:
        return (
            f"{words} It's waiting for {name(match.invited) if match.invited else 'an opponent'}."
        )
    return words


def with_remedy(refusal: Refusal, name: Namer) -> str:
    """Add the words that would work, for platforms where moves are typed."""
    words = cause(refusal, name)
    if refusal.match and (options := choices(refusal.match)):
        return f"{words} Next: {say(options)}."
    if refusal.reason in _NEEDS_A_START:
        return f"{words} Say “daisy” to play me, or “help”."
    return words


def choices(match: Match) -> list[str]:
    if match.phase is Phase.CHALLENGE:
        return ["accept", "decline"] if match.invited else ["accept"]
    return narrate(match, lambda _: "").choices() if match.phase.is_live else []


def say(options: list[str]) -> str:
    return listed([f"“{option}”" for option in options])


def glaze(shown: GlazeShown) -> str:
    if shown.is_new:
        return f"Your dice are {shown.glaze} from your next match on."
    current = f"Your glaze is {shown.glaze}. " if shown.glaze else ""
    return f"{current}Choose from {listed(list(GLAZES))}."
