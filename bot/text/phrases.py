"""Small pieces of wording that every platform uses."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from bot.games.pledge import SaltKind
from bot.games.table import other
from bot.model.match import Match, Phase
from bot.model.people import Obstacle, Person
from bot.records.verdict import Status, Verdict

Namer: TypeAlias = Callable[[Person], str]
"""Writes a person's name so that it stays text on the platform at hand."""

_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60))
_MARKS = {Status.PASSED: "✓", Status.FAILED: "✗", Status.NOT_PROVABLE: "–"}
_ORDER = {
    SaltKind.POST: "Pledge before dice: proven.",
    SaltKind.PHRASE: "Pledge before dice: known to whoever gave the lucky phrase.",
    SaltKind.CLICK: "Pledge before dice: the house's word.",
}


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
    """The name of the reader, which takes its verbs in the second person."""


def does(name: str, verb: str) -> str:
    return f"{name.capitalize()} {verb}" if isinstance(name, You) else f"{name} {verb}s"


def whose(name: str) -> str:
    return "your" if isinstance(name, You) else f"{name}'s"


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


def checks_in_brief(verdict: Verdict) -> str:
    """Group the checks by status, for a post."""
    groups = {
        status: [name for name, its in verdict.checks.items() if its is status] for status in Status
    }
    return "\n".join(
        f"{_MARKS[status]} {status.capitalize()}: {', '.join(names)}"
        for status, names in groups.items()
        if names
    )


def order(match: Match) -> str:
    return _ORDER[match.dice.salt.kind] if match.dice else ""


def commitments(match: Match) -> str:
    """Show enough of each: the pledge already binds them whole."""
    pairs = match.dice.pairs if match.dice else None
    return " and ".join(top[:8] for top in pairs[-1].commitments) if pairs else ""


def invitation(match: Match, name: Namer) -> str:
    challenger = name(match.player(1).person)
    if match.berth:
        return f"{challenger} v {name(match.player(2).person)}"
    if match.is_solo:
        return f"{does(challenger, 'play')} the bot"
    if match.invited:
        return f"{does(challenger, 'challenge')} {name(match.invited)}"
    return f"{does(challenger, 'challenge')} anyone"


def closing(match: Match, name: Namer) -> str:
    """Say why a match has no result."""
    challenger = name(match.player(1).person)
    if match.phase is Phase.DECLINED and match.invited:
        return f"{name(match.invited)} declined the challenge from {challenger}."
    if match.phase is Phase.WALKOVER:
        goes_on = does(name(match.player(match.walks_over).person), "win")
        why = "by walkover" if match.ready else "as the higher seed: neither player was ready"
        return f"{goes_on} {why}."
    if match.phase is Phase.ABANDONED:
        left = name(match.player(other(match.walks_over)).person)
        return f"{left} left before the coin, so the match is cancelled and has no record."
    if match.phase is Phase.SCRAPPED:
        return "The tournament was ended, so this match is off."
    if match.phase is Phase.CALLED_OFF:
        return "This match is called off, because I couldn't show its board. Nobody won or lost."
    if match.phase is Phase.CANCELLED:
        return f"{challenger} called it off."
    if match.is_solo:
        return f"{challenger} never rolled, so the match lapsed."
    return f"Nobody took up the challenge from {challenger} in time."


def round_of(match: Match) -> str:
    """Return the words that go before a bracket match's title."""
    if (berth := match.berth) is None:
        return ""
    game = f", game {sum(berth.wins) + 1}" if berth.best_of > 1 else ""
    return f"{berth.title}{game} · "


def fixture_score(match: Match, name: Namer) -> str | None:
    """Say what a finished game means for its bracket."""
    if (berth := match.berth) is None or match.result is None:
        return None
    if berth.withdrawn:
        stayed = name(match.player(other(berth.withdrawn)).person)
        return f"{berth.title}: won by {stayed}, by withdrawal."
    winner = match.game.advancing
    wins, who = berth.wins_after(winner), name(match.player(winner).person)
    score = f" {wins[winner - 1]}–{wins[2 - winner]}" if berth.best_of > 1 else ""
    if berth.is_decided_by(winner):
        return f"{berth.title}: won by {who}{score}."
    return f"Best of {berth.best_of}: this game to {who}, now{score}."
