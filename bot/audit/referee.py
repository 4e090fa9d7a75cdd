"""The `referee` check beyond the signature: whose word a record has, and whether that counts."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from bot.atproto.fetch import FetchError
from bot.atproto.repos import MissingError, Repos
from bot.audit.house_keys import PROFILE, keys_in
from bot.audit.stored import differing
from bot.records.claims import is_house_copy
from bot.records.signature import find_signature
from bot.records.verdict import Checked, Status
from bot.records.war.shape import COLLECTION as WAR_STATE
from bot.text import audit as words


@dataclass(frozen=True, slots=True)
class Trust:
    """Whose word counts. With neither a house nor a key, the pledge's author is named instead."""

    house: str | None = None
    """A handle or a DID."""
    keys: Collection[str] | None = None
    """None takes those that the house publishes."""

    @property
    def is_given(self) -> bool:
        return self.house is not None or self.keys is not None


@dataclass(slots=True)
class _Word:
    """What one account says of a record."""

    did: str
    name: str
    vouches: bool = False
    differs_in: list[str] = field(default_factory=list)
    silence: str = ""
    """Why it does not vouch."""


class RefereeCheck:
    def __init__(self, repos: Repos, trust: Trust) -> None:
        self._repos = repos
        self._trust = trust
        self._published: dict[str, list[str]] = {}

    async def check(self, checked: Checked, record: Mapping[str, Any], pledger: str | None) -> None:
        """`pledger` is the DID of the pledge's author, unless that is unknown or a player."""
        trust, checks = self._trust, checked.verdict.checks
        house = None
        if trust.house:
            house = await self._word_of(trust.house, checked, record, trust.keys)
            _take(checked, house, words.REFEREED_BY)
        is_open = checks["referee"] is Status.NOT_PROVABLE
        other = None
        if pledger and (house is None or house.did != pledger):
            if is_open:
                other = await self._word_of(pledger, checked, record, None)
            if trust.is_given and checks["referee"] is not Status.PASSED:
                # The account may be a player's second one, and so have known the secret.
                if checks["order"] is Status.PASSED:
                    checks["order"] = Status.NOT_PROVABLE
                    checked.notes.append(words.NO_ORDER.format(cause=words.UNTRUSTED_PLEDGER))
            # Anyone can post a pledge, so it counts only if the players answered it.
            elif other and (other.differs_in or checks["order"] is Status.PASSED):
                _take(checked, other, words.BY_PLEDGER)
        if checks["referee"] is Status.NOT_PROVABLE:
            asked = house or other
            cause = asked.silence if asked and asked.silence else words.NO_HOUSE
            checked.notes.append(words.NO_REFEREE.format(cause=cause))
            if other and other.vouches:
                checked.caveat = words.vouched_for(other.name, checked.caveat)
            elif other and trust.is_given and not checked.signed_by:
                checked.caveat = words.pledged_by(other.name, checked.caveat)
            elif checked.signed_by:
                checked.caveat = words.vouched_for(checked.signed_by, checked.caveat)

    async def _word_of(
        self, house: str, checked: Checked, record: Mapping[str, Any], keys: Collection[str] | None
    ) -> _Word:
        word, copy = _Word(house, house), None
        try:
            word.did = (await self._repos.identity(house)).did
            word.name = await self._repos.name(word.did)
            if checked.signed_by:
                word.vouches = checked.signed_by in (
                    await self._keys_of(word.did) if keys is None else keys
                )
            copy = await self._house_copy(word.did, record)
        except FetchError as error:
            word.silence = str(error)
            return word
        if copy:
            word.differs_in = differing(record, copy)
            # A profile can lose its keys to an app that rewrites it, and the copy shows one too.
            is_same_key = keys is None and find_signature(record) == find_signature(copy)
            word.vouches |= checked.signed_by is None or is_same_key
            word.vouches &= not word.differs_in
        silence = words.OTHER_KEY if checked.signed_by else words.NO_HOUSE_COPY
        word.silence = "" if word.vouches else silence.format(house=word.name)
        return word

    async def _keys_of(self, did: str) -> list[str]:
        if did not in self._published:
            try:
                profile = (await self._repos.record(did, PROFILE, "self")).value
            except MissingError:
                profile = {}
            self._published[did] = keys_in(profile)
        return self._published[did]

    async def _house_copy(self, did: str, record: Mapping[str, Any]) -> dict[str, Any] | None:
        if record["$type"] != WAR_STATE:
            with suppress(MissingError):
                copy = (await self._repos.record(did, record["$type"], record["matchId"])).value
                if _has_copy_shape(copy, record["$type"]) and is_house_copy(copy):
                    return copy
        return None


def _has_copy_shape(copy: dict[str, Any], collection: str) -> bool:
    match copy:
        case {"$type": kind, "daisychain": dict(), "players": [{"did": str()}, {"did": str()}]}:
            return bool(kind == collection)
    return False


def _take(checked: Checked, word: _Word, title: str) -> None:
    """Let this account's word decide. Nobody's word mends a signature that does not fit."""
    verdict = checked.verdict
    if word.differs_in:
        verdict.note("referee", words.differs(word.name, word.differs_in))
        checked.withdraw_result()
    elif word.vouches and verdict.checks["referee"] is not Status.FAILED:
        verdict.note("referee", None)
        if verdict.ok:
            checked.title = title.format(title=checked.title, house=word.name)
