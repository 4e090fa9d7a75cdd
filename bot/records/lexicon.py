"""The shapes that the games' lexicons share, and the field that we add to them.

Shapes are typed dicts: they keep a record's own field names, tell an absent field from a null
one, and validate in half the time that model classes take.
"""

from datetime import UTC, datetime
from typing import Annotated, Any, NotRequired, TypeVar

from pydantic import AfterValidator, Field, GetPydanticSchema, Strict, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, core_schema
from typing_extensions import TypedDict

from bot.games.beacon import LAST_ROUND
from bot.games.pledge import SaltKind
from bot.games.strategy import Level
from bot.games.table import Seat
from bot.text.plain import record_checks as words

T = TypeVar("T")

PROOF_VERSION = 1

TID_PATTERN = r"^[2-7a-j][2-7a-z]{12}$"
_HASH_PATTERN = r"^[0-9a-f]{64}$"
_ROUND_SIGNATURE_PATTERN = r"^[0-9a-f]{96}$"
_DID_PATTERN = r"^did:[a-z]+:[a-zA-Z0-9._:%-]*[a-zA-Z0-9._-]$"
_LABEL_TAIL = r"([a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?"
HANDLE_PATTERN = rf"^([a-zA-Z0-9]{_LABEL_TAIL}\.)+[a-zA-Z]{_LABEL_TAIL}$"
_AT_URI_PATTERN = r"^at://[!-~]+$"
_CID_PATTERN = r"^[a-zA-Z0-9+=]{8,256}$"
_DATETIME_PATTERN = (
    r"^[0-9]{4}(-[0-9]{2}){2}T[0-9]{2}(:[0-9]{2}){2}(\.[0-9]+)?(Z|[+-][0-9]{2}:[0-9]{2})$"
)
_PATTERN_COMPLAINTS = {
    TID_PATTERN: words.NOT_A_TID,
    _HASH_PATTERN: words.NOT_A_HASH,
    _ROUND_SIGNATURE_PATTERN: words.NOT_A_ROUND_SIGNATURE,
    _DID_PATTERN: words.NOT_A_DID,
    HANDLE_PATTERN: words.NOT_A_HANDLE,
    _AT_URI_PATTERN: words.NOT_AN_AT_URI,
    _CID_PATTERN: words.NOT_A_CID,
    _DATETIME_PATTERN: words.NOT_A_TIME,
}


def _on_the_calendar(text: str) -> str:
    try:
        # We write times in UTC, where the first and last day of the calendar may overflow.
        datetime.fromisoformat(text).astimezone(UTC)
    except (ValueError, OverflowError):
        raise ValueError(words.NO_SUCH_TIME) from None
    return text


def _true(flag: bool) -> bool:
    if not flag:
        raise ValueError(words.NOT_TRUE)
    return flag


def _known_version(version: int) -> int:
    if version != PROOF_VERSION:
        raise ValueError(words.LATER_VERSION.format(version=PROOF_VERSION))
    return version


# JSON can spell half a surrogate pair, which cannot be measured in bytes or stored. pydantic
# refuses one only in a string that has a constraint.
Text = Annotated[str, Field(min_length=0)]
Tid = Annotated[str, Field(pattern=TID_PATTERN)]
Hash = Annotated[str, Field(pattern=_HASH_PATTERN)]
Did = Annotated[str, Field(pattern=_DID_PATTERN, max_length=2048)]
Handle = Annotated[str, Field(pattern=HANDLE_PATTERN, max_length=253)]
Datetime = Annotated[str, Field(pattern=_DATETIME_PATTERN), AfterValidator(_on_the_calendar)]
Face = Annotated[int, Field(ge=1, le=6)]
Flag = Annotated[bool, AfterValidator(_true)]
# As a plain literal, a seat would take `true` and 1.0 for 1.
SeatNumber = Annotated[Seat, GetPydanticSchema(lambda *_: core_schema.int_schema(ge=1, le=2))]
PerSeat = Annotated[list[T], Field(min_length=2, max_length=2)]
# Strictly, pydantic wants an enum's member, and JSON holds only its value.
Word = Annotated[T, Strict(False)]


class StrongRef(TypedDict):
    uri: Annotated[str, Field(pattern=_AT_URI_PATTERN, max_length=8192)]
    cid: Annotated[str, Field(pattern=_CID_PATTERN)]


class RecordedIdentity(TypedDict):
    did: Did
    handle: Handle


class Rechain(TypedDict):
    fromRoll: Annotated[int, Field(ge=1, lt=2**53)]
    commitments: PerSeat[Hash]
    lastReveals: PerSeat[Hash]


class Chains(TypedDict):
    """A match's first pair of chains, and any that followed it."""

    commitments: PerSeat[Hash]
    lastReveals: PerSeat[Hash]
    rechains: NotRequired[Annotated[list[Rechain], Field(max_length=100, fail_fast=True)]]


class RecordedBeacon(TypedDict):
    round: Annotated[int, Field(ge=1, le=LAST_ROUND)]
    signature: Annotated[str, Field(pattern=_ROUND_SIGNATURE_PATTERN)]


class RecordedSalt(TypedDict):
    kind: Word[SaltKind]
    value: Hash
    post: NotRequired[StrongRef]
    beacon: NotRequired[RecordedBeacon]


class Signature(TypedDict):
    key: Annotated[str, Field(max_length=2048)]
    value: Annotated[str, Field(max_length=2048)]


class Proof(TypedDict):
    """A record's `daisychain` field."""

    v: Annotated[int, AfterValidator(_known_version)]
    pledge: Hash
    secret: Hash
    salt: RecordedSalt
    level: NotRequired[Word[Level]]
    selfHeld: NotRequired[Annotated[list[SeatNumber], Field(min_length=1, max_length=2)]]
    houseCopy: NotRequired[Flag]
    signature: NotRequired[Signature]


class MisfitError(Exception):
    """A record that does not fit its lexicon."""


def parse(adapter: TypeAdapter[T], value: object) -> T:
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        # None of the record's own text is quoted.
        first = error.errors(include_url=False, include_input=False)[0]
        raise MisfitError(words.misfit(first["loc"], _complaint(first))) from None


def parse_copy(adapter: TypeAdapter[T], value: object) -> T:
    """Validate one seat's copy of a match."""
    record = parse(adapter, value)
    copy: Any = record
    if copy["players"][copy["seat"] - 1].get("bot"):
        raise MisfitError(words.BOTS_COPY.format(seat=copy["seat"]))
    if copy["seat"] != 1 and "houseCopy" in copy.get("daisychain", ()):
        raise MisfitError(words.HOUSE_COPY_SEAT)
    return record


def _complaint(error: ErrorDetails) -> str:
    context = error.get("ctx", {})
    match error["type"]:
        case "missing":
            return words.MISSING
        case "string_pattern_mismatch":
            return _PATTERN_COMPLAINTS[context["pattern"]]
        case "string_unicode":
            return words.NOT_UNICODE
        case "value_error":
            return str(context["error"])
        case "dict_type":
            return words.FIELD_NOT_AN_OBJECT
    # The rest read "Input should …" or "List should …".
    return error["msg"].partition(" ")[2].replace(" after validation", "")
