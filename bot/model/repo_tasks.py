"""Writes to repos. They wait in the outbox, so `kind` values never change."""

from dataclasses import dataclass, field
from typing import Literal


class Errand:
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class PublishRecord(Errand):
    match_id: str
    kind: Literal["publish-record"] = "publish-record"


@dataclass(frozen=True, slots=True)
class PostResult(Errand):
    match_id: str
    kind: Literal["post-result"] = "post-result"


@dataclass(frozen=True, slots=True)
class Retract(Errand):
    uri: str
    kind: Literal["retract"] = "retract"


@dataclass(frozen=True, slots=True)
class PublishRuleset(Errand):
    kind: Literal["publish-ruleset"] = "publish-ruleset"


@dataclass(frozen=True, slots=True)
class PostBracket(Errand):
    tournament_id: str
    kind: Literal["post-bracket"] = "post-bracket"


@dataclass(frozen=True, slots=True)
class SaveCopy(Errand):
    did: str
    match_id: str
    kind: Literal["save-copy"] = "save-copy"


@dataclass(frozen=True, slots=True)
class SaveEarlier(Errand):
    """Save one match that a player's repo lacks, and come back for the next."""

    did: str
    kind: Literal["save-earlier"] = "save-earlier"


@dataclass(frozen=True, slots=True)
class SaveWar(Errand):
    did: str
    kind: Literal["save-war"] = "save-war"


@dataclass(frozen=True, slots=True)
class Revoke(Errand):
    sealed: str = field(repr=False)
    kind: Literal["revoke"] = "revoke"


PlayersErrand = SaveCopy | SaveEarlier | SaveWar | Revoke
AnyErrand = PublishRecord | PostResult | PostBracket | Retract | PublishRuleset | PlayersErrand
