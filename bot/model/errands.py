"""Writes to the bot's own repo. They wait in the outbox, so `kind` values never change."""

from dataclasses import dataclass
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


AnyErrand = PublishRecord | PostResult | PostBracket | Retract | PublishRuleset
