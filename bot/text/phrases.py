"""Small pieces of wording that every platform uses."""

from collections.abc import Callable, Sequence
from typing import TypeAlias, assert_never

from bot.games.table import ForfeitReason, Seat, other
from bot.model.match import Match, Overruled, Phase
from bot.model.people import Obstacle, Person
from bot.model.stats import RATED_IN_A_DAY, Unrated
from bot.records.verdict import Status, Verdict

Namer: TypeAlias = Callable[[Person], str]
"""Writes a person's name so that it stays text on the platform at hand."""

_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60))
_MARKS = {Status.PASSED: "✓", Status.FAILED: "✗", Status.NOT_PROVABLE: "–"}


OBSTACLES = {
    Obstacle.BOT_REMOVED: "I'm not a member of this server. Ask an admin to invite me.",
    Obstacle.CHANNEL_GONE: "Its channel has been deleted.",
    Obstacle.THREAD_LOCKED: "Its thread is locked. Ask a moderator to unlock it.",
    Obstacle.CANNOT_VIEW: "I can't see its channel. Ask an admin for: View Channel.",
    Obstacle.CANNOT_SEND: "I can't post in its channel. Ask an admin for: Send Messages.",
    Obstacle.CANNOT_SEND_IN_THREADS: (
        "I can't post in its thread. Ask an admin for: Send Messages in Threads."
    ),
    Obstacle.REFUSED: "Discord refuses my messages there. Ask an admin to check my permissions.",
}


class You(str):
    """The name that a `Namer` gives to whoever is reading."""


def addressed(name: str, by_name: str, to_reader: str) -> str:
    """Choose between two wordings of a sentence about the person with that name."""
    return to_reader if isinstance(name, You) else by_name


def subject(name: str) -> str:
    """Return a name as it starts a line."""
    return addressed(name, name, "You")


def forfeited(reason: ForfeitReason, *, is_brief: bool = False) -> str:
    match reason:
        case ForfeitReason.AWAY:
            return "resigned"
        case ForfeitReason.TURN_TIMEOUT:
            return "ran out of time"
        case ForfeitReason.NO_REVEAL:
            return "did not reveal" if is_brief else "did not reveal a link"
        case _:
            assert_never(reason)


def player_number(seat: int) -> str:
    return f"Player {seat}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(items: Sequence[str], last: str = "or") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def duration(seconds: float) -> str:
    for unit, length in _UNITS:
        if seconds >= length and (seconds % length == 0 or seconds >= 3 * length):
            return count(round(seconds / length), unit)
    return count(round(seconds), "second")


def checks(verdict: Verdict) -> list[str]:
    return [f"{_MARKS[status]} {name} {status}" for name, status in verdict.checks.items()]


def invitation(match: Match, name: Namer) -> str:
    challenger = name(match.player(1).person)
    if match.berth:
        return f"{challenger} v {name(match.player(2).person)}"
    if match.is_solo:
        return addressed(challenger, f"{challenger} plays the bot", "You play the bot")
    invited = name(match.invited) if match.invited else "anyone"
    return addressed(challenger, f"{challenger} challenges {invited}", f"You challenge {invited}")


def closing(match: Match, name: Namer) -> str:
    """Say why a match has no result."""
    challenger = name(match.player(1).person)
    if match.overruled:
        return _overruling(match, match.overruled, name)
    if match.removed:
        return _removal(match, match.removed, name)
    if match.phase is Phase.DECLINED and match.invited:
        return f"{subject(name(match.invited))} declined the challenge from {challenger}."
    if match.phase is Phase.WALKOVER and match.berth and match.berth.is_arena:
        away = [
            name(each.person) for s, each in enumerate(match.players, 1) if s not in match.ready
        ]
        return f"No game, and no points: {listed(away, 'and')} didn't sit down."
    if match.phase is Phase.WALKOVER:
        winner = name(match.player(match.walks_over).person)
        if match.ready:
            return addressed(winner, f"{winner} wins by walkover.", "You win by walkover.")
        return addressed(
            winner,
            f"{winner} wins as the higher seed: neither player was ready.",
            "You win as the higher seed: neither player was ready.",
        )
    if match.phase is Phase.ABANDONED:
        left = subject(name(match.player(other(match.walks_over)).person))
        words = f"{left} left before the coin, so the match is cancelled and has no record."
        if match.unrated is Unrated.NO_ROLL:
            words += " The links had settled the coin, so the leaver's rating takes a loss."
        return words
    if match.phase is Phase.SCRAPPED:
        return "The tournament was ended, so this match is off."
    if match.missed_beacon:
        return (
            "This match is called off, because the public beacon's number didn't come. "
            "Nobody won or lost. Start a new match to play."
        )
    if match.phase is Phase.CALLED_OFF:
        return "This match is called off, because I couldn't show its board. Nobody won or lost."
    if match.phase is Phase.CANCELLED:
        return f"{subject(challenger)} called it off."
    if match.is_solo:
        return f"{subject(challenger)} never rolled, so the match lapsed."
    return f"Nobody took up the challenge from {challenger} in time."


def _overruling(match: Match, how: Overruled, name: Namer) -> str:
    if how is Overruled.REDRAWN:
        return "An organiser has changed the draw, so this match is off. Nobody won or lost it."
    what = "An organiser has ordered a replay."
    if how is Overruled.AWARDED:
        winner = name(match.player(match.walks_over).person)
        what = f"An organiser has awarded the match to {addressed(winner, winner, 'you')}."
    return f"{what} This game has no record and is not rated."


def _removal(match: Match, removed: Seat, name: Namer) -> str:
    winner, loser = (name(match.player(seat).person) for seat in (other(removed), removed))
    wins = addressed(winner, f"{winner} wins", "You win")
    was_removed = addressed(loser, f"{loser} was removed", "you were removed")
    return f"{wins}: {was_removed} by an organiser. The match has no record and is not rated."


def why_unrated(reason: Unrated) -> str:
    match reason:
        case Unrated.NO_ROLL:
            return "no die was rolled"
        case Unrated.ABSENT_CHALLENGER:
            return "the challenger never came to the board"
        case Unrated.DAILY_LIMIT:
            return f"only a pair's first {RATED_IN_A_DAY} matches of a day (UTC) count"
        case _:
            assert_never(reason)


def rating_note(match: Match) -> str | None:
    """Say why a result did not count in full."""
    if match.unrated is None:
        return None
    lead = "Rated for the loser only" if match.unrated is Unrated.NO_ROLL else "Not rated"
    return f"{lead}: {why_unrated(match.unrated)}."


def round_of(match: Match) -> str:
    """Return the words that go before a bracket match's title."""
    if (slot := match.berth) is None:
        return ""
    game = f", game {sum(slot.wins) + 1}" if slot.best_of > 1 else ""
    return f"{slot.title}{game} · "


def fixture_score(match: Match, name: Namer) -> str | None:
    """Say what a finished game means for its bracket."""
    if (slot := match.berth) is None or match.result is None:
        return None
    if slot.withdrawn:
        stayed = name(match.player(other(slot.withdrawn)).person)
        return f"{slot.title}: won by {stayed}, by withdrawal."
    winner = match.game.advancing
    wins, who = slot.wins_after(winner), name(match.player(winner).person)
    score = f" {wins[winner - 1]}–{wins[2 - winner]}" if slot.best_of > 1 else ""
    if slot.is_decided_by(winner):
        return f"{slot.title}: won by {who}{score}."
    return f"Best of {slot.best_of}: this game to {who}, now{score}."
