"""What a WAR state record holds. The web game writes null for what is absent."""

from typing import Annotated, Literal, NotRequired

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from bot.games.war.play import FLIPS_KEPT, Reason, Side
from bot.records import lexicon
from bot.records.graphemes import cut
from bot.records.lexicon import Text
from bot.records.war.state import ASKS_KEPT
from bot.text.plain import record_checks as words

COLLECTION = "net.bisks.war.state"
KEY = "self"
ASK_LIMITS = 500, 2000
"""In graphemes, and in bytes."""


def _within(graphemes: int, size: int) -> AfterValidator:
    def check(text: str) -> str:
        if cut(text, graphemes, size) != text:
            raise ValueError(words.TOO_LONG.format(graphemes=graphemes, size=size))
        return text

    return AfterValidator(check)


_Count = Annotated[int, Field(ge=0, lt=2**52)]


class RuleValues(TypedDict):
    warCards: Literal["1", "2", "3"]
    aceRank: Literal["high", "low"]
    midWarBust: Literal["concede", "split"]
    roundCap: Literal["none", "26", "52"]
    jokers: Literal["off", "on"]


class Card(TypedDict):
    rank: Annotated[int, Field(ge=2, le=15)]
    suit: NotRequired[Literal["♠", "♥", "♦", "♣"] | None]
    label: Annotated[Text, _within(4, 16)]


class LastFlip(TypedDict):
    player: Card
    computer: Card


class Current(TypedDict):
    rules: RuleValues
    player: Annotated[list[Card], Field(max_length=54)]
    computer: Annotated[list[Card], Field(max_length=54)]
    round: _Count
    log: Annotated[list[Annotated[Text, _within(200, 400)]], Field(max_length=FLIPS_KEPT)]
    final: NotRequired[LastFlip | None]
    startedAt: lexicon.Datetime


class WarProof(lexicon.Proof):
    matchId: lexicon.Tid
    did: lexicon.Did


class LastResult(TypedDict):
    winner: Side
    reason: Reason
    playerCards: _Count
    computerCards: _Count
    rounds: _Count
    rules: RuleValues
    at: lexicon.Datetime
    daisychain: NotRequired[WarProof]


class RecordedAsk(TypedDict):
    kind: Text
    text: Annotated[Text, _within(*ASK_LIMITS)]
    at: lexicon.Datetime


@with_config(ConfigDict(strict=True))
class StateRecord(TypedDict):
    wins: _Count
    losses: _Count
    draws: _Count
    gamesPlayed: _Count
    current: NotRequired[Current | None]
    lastResult: NotRequired[LastResult | None]
    asks: NotRequired[Annotated[list[RecordedAsk], Field(max_length=ASKS_KEPT)] | None]
    updatedAt: lexicon.Datetime


_ADAPTER = TypeAdapter(StateRecord)


def parse(value: object) -> StateRecord:
    return lexicon.parse(_ADAPTER, value)
