"""What Discord's boards and results say of the beacon. `things` are "dice" or "cards"."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from bot.games.beacon import CHAIN_HASH, due_at
from bot.games.pledge import BeaconPromise, WithdrawnPledge
from bot.model.beacon_waits import BEACON_WAIT_SECONDS

WHY_LUCKY = "A lucky phrase is optional. It is mixed into the dice in place of the beacon."
REFRESH = "Refresh"
WAS_DOWN = "The public beacon was down when I made the pledge, so the click salted it."
MATCH_WAITS = (
    "⏳ The match starts by itself when the public beacon's number comes, usually within seconds."
)
DEAL_WAITS = "⏳ I deal and flip when the public beacon's number comes, usually within seconds."
OR_CALLED_OFF = f"If it takes over {BEACON_WAIT_SECONDS} seconds, this game is called off."
EVENT_WAITS = (
    "No clock is running. If it takes long, I call you both to press Ready again. "
    "If it never comes, an organiser can order a replay."
)
READY_AGAIN = (
    "The public beacon's number came late, so I need to know that you are both still here."
)
DEAL_MISSED = (
    "This game is called off, because the public beacon's number didn't come. Nobody won or lost."
)
_WITHDRAWN_LISTED = 8


def promised(promise: BeaconPromise, things: str) -> str:
    if promise.awaits_showing:
        return (
            f"A public beacon will salt the {things} just after this pledge, so I can't pick them."
        )
    return f"Round {promise.round} of a public beacon salts the {things}, so I can't pick them."


def times(promise: BeaconPromise, clock_time: Callable[[datetime], str]) -> str:
    assert promise.shown_at and promise.round
    shown, due = (
        datetime.fromtimestamp(at, UTC) for at in (promise.shown_at, due_at(promise.round))
    )
    return (
        f"Pledge shown at {clock_time(shown)}. "
        f"The beacon's {linked_round(promise.round)} followed at {clock_time(due)}."
    )


def unplayed(promise: BeaconPromise, secret: str, things: str) -> list[str]:
    assert promise.round
    return [
        f"With the beacon's {linked_round(promise.round)} and my secret, anyone can work out "
        f"what the {things} would have been.",
        f"Secret: `{secret}`",
    ]


def withdrawn(pledges: Sequence[WithdrawnPledge]) -> list[str]:
    lead = "My first message may not have arrived, so I withdrew its pledge unplayed."
    if len(pledges) > 1:
        lead = (
            f"My first {len(pledges)} messages may not have arrived, so I withdrew their "
            "pledges unplayed."
        )
    listed = pledges[:_WITHDRAWN_LISTED]
    return [lead, *(f"Withdrawn: `{each.pledge[:8]}…`, secret `{each.secret}`" for each in listed)]


def linked_round(number: int) -> str:
    return f"[round {number}](<https://api.drand.sh/{CHAIN_HASH}/public/{number}>)"
