"""What a Daisy record holds: its shape, parsed and written."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import ConfigDict, Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from bot.games.daisy import Daisy, TurnEnd
from bot.games.table import ForfeitReason
from bot.records import lexicon
from bot.records.lexicon import Face, MisfitError, PerSeat, SeatNumber, Word
from bot.records.parts import Parts, present
from bot.text.plain import record_checks as words

COLLECTION = "cafe.thunderbird.daisy.match"


class DaisyPlayer(lexicon.RecordedIdentity):
    glaze: str
    bot: NotRequired[lexicon.Flag]


class RecordedTurn(TypedDict):
    player: SeatNumber
    rolls: Annotated[list[Face], Field(min_length=1, max_length=10_000, fail_fast=True)]
    end: Word[TurnEnd]


@with_config(ConfigDict(strict=True))
class DaisyRecord(lexicon.Chains):
    matchId: lexicon.Tid
    seat: SeatNumber
    target: Annotated[int, Field(ge=1, le=1000)]
    players: PerSeat[DaisyPlayer]
    firstPlayer: SeatNumber
    turns: Annotated[list[RecordedTurn], Field(max_length=10_000, fail_fast=True)]
    winner: SeatNumber
    ending: Literal["won", "forfeit"]
    forfeitReason: NotRequired[Word[ForfeitReason]]
    createdAt: lexicon.Datetime
    house: NotRequired[lexicon.StrongRef]
    daisychain: NotRequired[lexicon.Proof]


_ADAPTER = TypeAdapter(DaisyRecord)


def parse(value: object) -> DaisyRecord:
    """Validate a record as the web game does, which asks a little more than the lexicon."""
    record = lexicon.parse_copy(_ADAPTER, value)
    players = record["players"]
    if players[0]["glaze"] == players[1]["glaze"]:
        raise MisfitError(words.SAME_GLAZE)
    if record["ending"] == "forfeit" and "forfeitReason" not in record:
        raise MisfitError(words.NO_FORFEIT_REASON)
    if record["ending"] == "won" and "forfeitReason" in record:
        raise MisfitError(words.NEEDLESS_FORFEIT_REASON)
    return record


def write(game: Daisy, parts: Parts) -> dict[str, Any]:
    return parts.opening(COLLECTION, glaze_field="glaze") | present(
        target=game.target,
        firstPlayer=game.first,
        **parts.chains,
        turns=[
            {"player": turn.seat, "rolls": list(turn.rolls), "end": turn.end.value}
            for turn in game.turns
        ],
        winner=game.winner,
        ending="forfeit" if game.forfeit_reason else "won",
        forfeitReason=game.forfeit_reason.value if game.forfeit_reason else None,
        daisychain=parts.proof | present(level=game.level.value if game.level else None),
    )
