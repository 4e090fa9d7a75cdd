"""What a server's answers mean."""

import re
from datetime import timedelta
from typing import Annotated, TypeVar

from pydantic import BaseModel, Field, ValidationError

from bot.atproto.fetch import Answer
from bot.atproto.oauth.dpop import error_of
from bot.atproto.oauth.errors import StaleTokenError, SwapError, UnreachableError, WriteRefusedError

_Shape = TypeVar("_Shape", bound=BaseModel)
_Opaque = Annotated[str, Field(pattern=r"^[!-~]+$", max_length=8192)]

_CID = re.compile(r"b[a-z2-7]{8,255}")
_STALE = ("invalid_token", "ExpiredToken", "InvalidToken")
# These come with a 401 too, but no new token would help.
_NOT_THE_TOKEN = ("AccountDeactivated", "AccountTakedown", "invalid_dpop_proof")
_LONGEST_LIFE = 86_400


class Pushed(BaseModel):
    request_uri: _Opaque


class Issued(BaseModel):
    sub: str
    token_type: str = Field(pattern=r"^(?i:dpop)$")
    access_token: _Opaque
    refresh_token: _Opaque | None = None
    scope: str = Field("", pattern=r"^[ -~]*$", max_length=8192)
    # The lifetime that the specification recommends.
    expires_in: float = Field(300, ge=0)

    @property
    def lifetime(self) -> timedelta:
        return timedelta(seconds=min(self.expires_in, _LONGEST_LIFE))


def success(answer: Answer, shape: type[_Shape]) -> _Shape | None:
    try:
        return shape.model_validate(answer.body) if answer.status in (200, 201) else None
    except ValidationError:
        return None


def written_cid(answer: Answer) -> str:
    if answer.status == 200:
        cid = answer.body.get("cid")
        if isinstance(cid, str) and _CID.fullmatch(cid):
            return cid
        raise UnreachableError("the account's server did not say what it wrote")
    error = error_of(answer)
    if error == "InvalidSwap":
        raise SwapError("the record is not the one that was expected")
    if error in _STALE or (answer.status == 401 and error not in _NOT_THE_TOKEN):
        raise StaleTokenError("the access token is no longer accepted")
    raise WriteRefusedError(f"the account's server refused the write with {answer.status}")
