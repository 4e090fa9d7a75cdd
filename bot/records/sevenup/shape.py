"""What a Seven-Up record holds: its shape, parsed and written."""

from dataclasses import asdict
from typing import Annotated, Any, NotRequired

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from bot.games.sevenup import ROUNDS, SevenUp
from bot.games.table import SEATS
from bot.records import lexicon
from bot.records.lexicon import Face, PerSeat, SeatNumber, Text
from bot.records.parts import Parts
from bot.text.plain import record_checks as words

COLLECTION = "cafe.thunderbird.sevenup.match"

_ID_BYTES = 13
_Count = Annotated[int, Field(ge=0)]


def _id_sized(text: str) -> str:
    if len(text.encode()) != _ID_BYTES:
        raise ValueError(words.WRONG_LENGTH.format(length=_ID_BYTES))
    return text


class SevenUpPlayer(lexicon.RecordedIdentity):
    diceStyle: str
    bot: NotRequired[bool]


class RecordedRound(TypedDict):
    player: SeatNumber
    rolls: Annotated[list[PerSeat[Face]], Field(min_length=1, fail_fast=True)]


class RecordedSummary(TypedDict):
    longest: _Count
    quickest: _Count
    specials: _Count


class SevenUpProof(lexicon.Proof, lexicon.Chains):
    """The lexicon has no place for chains, so they go in our own field."""


@with_config(ConfigDict(strict=True))
class SevenUpRecord(TypedDict):
    # Early web records have ids that are not TIDs.
    matchId: Annotated[Text, AfterValidator(_id_sized)]
    seat: SeatNumber
    players: PerSeat[SevenUpPlayer]
    firstPlayer: SeatNumber
    rounds: Annotated[list[RecordedRound], Field(min_length=ROUNDS, max_length=ROUNDS)]
    handoffs: Annotated[list[str], Field(max_length=ROUNDS - 1)]
    summary: PerSeat[RecordedSummary]
    createdAt: lexicon.Datetime
    house: NotRequired[lexicon.StrongRef]
    daisychain: NotRequired[SevenUpProof]


_ADAPTER = TypeAdapter(SevenUpRecord)


def parse(value: object) -> SevenUpRecord:
    return lexicon.parse_copy(_ADAPTER, value)


def write(game: SevenUp, parts: Parts) -> dict[str, Any]:
    return {
        **parts.opening(COLLECTION, glaze_field="diceStyle"),
        "firstPlayer": game.first,
        "rounds": [
            {"player": each.seat, "rolls": [list(roll) for roll in each.rolls]}
            for each in game.rounds
        ],
        "handoffs": [handoff.value for handoff in game.handoffs],
        "summary": [asdict(game.summary(seat)) for seat in SEATS],
        "daisychain": parts.proof | parts.chains,
    }
