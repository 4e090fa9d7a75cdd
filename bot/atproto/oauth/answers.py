"""What a server's answers mean, and telling one that is down or busy from one that says no."""

import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, ValidationError

from bot.atproto.fetch import Answer, Fetcher, FetchError
from bot.atproto.oauth.errors import StaleTokenError, SwapError, UnreachableError, WriteRefusedError

_Shape = TypeVar("_Shape", bound=BaseModel)
_Opaque = Annotated[str, Field(pattern=r"^[!-~]+$", max_length=8192)]

_CID = re.compile(r"b[a-z2-7]{8,255}")
_CHALLENGE = re.compile(r'\berror="?(\w+)')
_STALE = ("invalid_token", "ExpiredToken", "InvalidToken")
# These come with a 401 too, but no new token would help.
_NOT_THE_TOKEN = ("AccountDeactivated", "AccountTakedown", "invalid_dpop_proof")
_LONGEST_LIFE = 86_400
_SECONDS = re.compile(r"[0-9]{1,12}")
# A PDS's longest rate limit is a day.
_LONGEST_WAIT = 86_400


class PushedRequest(BaseModel):
    request_uri: _Opaque


class IssuedTokens(BaseModel):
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


def error_of(answer: Answer) -> str | None:
    """Return the name of a refusal, which a resource server may give only in a header."""
    if challenge := _CHALLENGE.search(answer.headers.get("WWW-Authenticate", "")):
        return challenge[1]
    name = answer.body.get("error")
    return name if isinstance(name, str) else None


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


@dataclass(frozen=True, slots=True)
class OutageFetcher:
    """Raises `UnreachableError` for whatever may pass with time, so a 503 is no missing account."""

    fetcher: Fetcher

    async def request(self, method: str, url: str, **options: Any) -> Answer:
        try:
            answer = await self.fetcher.request(method, url, **options)
        except FetchError:
            # Its message names the host, which another server chose.
            raise UnreachableError("the account's server cannot be reached") from None
        if answer.status in (408, 429) or answer.status >= 500:
            cause = f"the account's server answered {answer.status}"
            raise UnreachableError(cause, _wait(answer.status, answer.headers))
        return answer


def _wait(status: int, headers: Mapping[str, str]) -> timedelta | None:
    if after := _SECONDS.fullmatch(headers.get("Retry-After", "")):
        seconds = float(after[0])
    # A PDS puts this one on other answers too, where it is no request to wait.
    elif status == 429 and (reset := _SECONDS.fullmatch(headers.get("RateLimit-Reset", ""))):
        seconds = float(reset[0]) - time.time()
    else:
        return None
    return timedelta(seconds=min(max(seconds, 1), _LONGEST_WAIT))
