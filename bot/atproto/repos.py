"""Reading anyone's repo from their own PDS, with no account."""

import asyncio
import re
from base64 import b64decode
from collections import defaultdict
from collections.abc import AsyncIterator
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, TypeVar
from urllib.parse import unquote

import libipld
from pydantic import BaseModel, ValidationError

from bot.atproto.fetch import FetchError, Requester
from bot.config import BlueskySettings
from bot.records.lexicon import HANDLE_PATTERN
from bot.text.plain import network as words

_Shape = TypeVar("_Shape", bound=BaseModel)
_PLC_DID = re.compile(r"did:plc:[a-z2-7]{24}")
_WEB_DID = re.compile(r"did:web:([a-zA-Z0-9.-]+(?:%3A[0-9]+)?)")
_PAGE = 100
# Version 1, DAG-CBOR, and a SHA-256 of 32 bytes.
_CID_PREFIX = b"\x01\x71\x12\x20"
_BLOB_CID_PREFIX = b"\x01\x55\x12\x20"


class MissingError(FetchError):
    """The server answered, and has no such thing."""


@dataclass(frozen=True, slots=True)
class Identity:
    did: str
    pds: str
    claimed_handle: str | None


class StoredRecord(BaseModel):
    uri: str
    cid: str | None = None
    value: dict[str, Any]

    @property
    def key(self) -> str:
        return self.uri.rpartition("/")[2]


class _Page(BaseModel):
    records: list[StoredRecord]
    cursor: str | None = None


class _Service(BaseModel):
    id: str
    serviceEndpoint: Any


class _Document(BaseModel):
    id: str
    alsoKnownAs: list[str] = []
    service: list[_Service] = []


class Repos:
    def __init__(self, fetcher: Requester, settings: BlueskySettings) -> None:
        self._fetcher = fetcher
        self._settings = settings
        self._identities: dict[str, Identity] = {}
        self._handles: dict[str, str | None] = {}
        self._resolving: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def identity(self, name: str) -> Identity:
        """Resolve a DID, or a handle that its DID claims too."""
        async with self._resolving[name]:
            if name not in self._identities:
                self._identities[name] = await self._resolve(name)
        return self._identities[name]

    async def handle(self, did: str) -> str | None:
        """Return the handle if it points back at the DID, since anyone can claim any handle."""
        if did not in self._handles:
            claimed = (await self.identity(did)).claimed_handle
            try:
                is_theirs = claimed is not None and await self._did_of(claimed) == did
            except MissingError:
                is_theirs = False
            self._handles[did] = claimed if is_theirs else None
        return self._handles[did]

    async def name(self, did: str) -> str:
        """Return the handle or else the DID, for words that nothing keeps."""
        # A DID that does not resolve is an error, whereas its handle may be done without.
        await self.identity(did)
        try:
            return await self.handle(did) or did
        except FetchError:
            return did  # The next look-up may get through.

    async def record(self, repo: str, collection: str, key: str) -> StoredRecord:
        body = await self._xrpc(repo, "getRecord", collection=collection, rkey=key)
        return _parsed(StoredRecord, body, words.NOT_A_RECORD.format(repo=repo))

    async def pages(
        self, repo: str, collection: str, *, limit: int = _PAGE, **start: str
    ) -> AsyncIterator[list[StoredRecord]]:
        """Yield a collection, `limit` records at a time, newest first unless `reverse` is given."""
        while True:
            body = await self._xrpc(
                repo, "listRecords", collection=collection, limit=limit, **start
            )
            page = _parsed(_Page, body, words.NOT_A_LIST.format(repo=repo))
            yield page.records
            if not page.records or page.cursor in (None, start.get("cursor")):
                return
            start["cursor"] = page.cursor or ""

    async def _xrpc(self, repo: str, method: str, **query: str | int) -> dict[str, Any]:
        owner = await self.identity(repo)
        url = f"{owner.pds}/xrpc/com.atproto.repo.{method}"
        answer = await self._fetcher.request("GET", url, params={"repo": owner.did, **query})
        if answer.status in (400, 404):
            raise MissingError(words.NO_RECORD.format(repo=repo))
        if answer.status != 200:
            raise FetchError(words.PDS_FAILED.format(repo=repo, status=answer.status))
        return answer.body

    async def _resolve(self, name: str) -> Identity:
        did = name if name.startswith("did:") else await self._did_of(name.lower())
        if _PLC_DID.fullmatch(did):
            url = f"{self._settings.plc}/{did}"
        elif web := _WEB_DID.fullmatch(did):
            url = f"https://{unquote(web[1])}/.well-known/did.json"
        else:
            raise MissingError(words.NO_REPO.format(name=name))
        answer = await self._fetcher.request("GET", url)
        if answer.status not in (200, 404, 410):
            raise FetchError(words.DID_LOOKUP_FAILED.format(name=name, status=answer.status))
        document = _parsed(_Document, answer.body, words.BAD_DID.format(name=name))
        hosts = [
            each.serviceEndpoint for each in document.service if each.id.endswith("#atproto_pds")
        ]
        if document.id != did or not hosts or not isinstance(hosts[0], str):
            raise FetchError(words.NO_PDS.format(name=name))
        aliases = (alias.removeprefix("at://").lower() for alias in document.alsoKnownAs)
        handle = next((each for each in aliases if re.fullmatch(HANDLE_PATTERN, each)), None)
        if name != did and handle != name.lower():
            raise FetchError(words.UNCLAIMED_HANDLE.format(name=name))
        return Identity(did, hosts[0].rstrip("/"), handle)

    async def _did_of(self, handle: str) -> str:
        url = f"{self._settings.service}/xrpc/com.atproto.identity.resolveHandle"
        answer = await self._fetcher.request("GET", url, params={"handle": handle})
        if answer.status == 400:
            raise MissingError(words.UNKNOWN_HANDLE.format(handle=handle))
        if answer.status != 200 or not isinstance(did := answer.body.get("did"), str):
            raise FetchError(words.HANDLE_LOOKUP_FAILED.format(handle=handle, status=answer.status))
        return did


def _parsed(shape: type[_Shape], body: object, fault: str) -> _Shape:
    try:
        return shape.model_validate(body)
    except ValidationError:
        raise FetchError(fault) from None


def cid_of(value: dict[str, Any]) -> str | None:
    """Work a record's CID out, because a PDS could put any CID beside any content."""
    try:
        encoded = libipld.encode_dag_cbor(_as_ipld(value))
    except (ValueError, RecursionError):
        return None
    return str(libipld.encode_cid(_CID_PREFIX + sha256(encoded).digest()))


def blob_cid(data: bytes) -> str:
    return str(libipld.encode_cid(_BLOB_CID_PREFIX + sha256(data).digest()))


def _as_ipld(value: object) -> object:
    match value:
        case {"$link": str(cid), **rest} if not rest:
            return libipld.decode_multibase(cid)[1]
        case {"$bytes": str(text), **rest} if not rest:
            return b64decode(text + "==")
        case dict():
            return {key: _as_ipld(each) for key, each in value.items()}
        case list():
            return [_as_ipld(each) for each in value]
    return value
