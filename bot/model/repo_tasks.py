"""Writes to repos. They wait in the outbox, so `kind` values never change."""

from dataclasses import dataclass, field
from typing import Literal

RECORDS_LANE = "records"
RESULTS_LANE = "results"
BRACKETS_LANE = "brackets"
RETRACTIONS_LANE = "retractions"
REWRITES_LANE = "rewrites"
ABOUT = "about "
"""Among the names of a post, this marks the id of a match or tournament that it tells of."""


class RepoTask:
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class PublishRecord(RepoTask):
    match_id: str
    kind: Literal["publish-record"] = "publish-record"


@dataclass(frozen=True, slots=True)
class PostResult(RepoTask):
    match_id: str
    kind: Literal["post-result"] = "post-result"


@dataclass(frozen=True, slots=True)
class Retract(RepoTask):
    uri: str
    kind: Literal["retract"] = "retract"


@dataclass(frozen=True, slots=True)
class PublishRuleset(RepoTask):
    kind: Literal["publish-ruleset"] = "publish-ruleset"


@dataclass(frozen=True, slots=True)
class PostBracket(RepoTask):
    tournament_id: str
    kind: Literal["post-bracket"] = "post-bracket"


@dataclass(frozen=True, slots=True)
class SaveCopy(RepoTask):
    did: str
    match_id: str
    kind: Literal["save-copy"] = "save-copy"


@dataclass(frozen=True, slots=True)
class SaveEarlier(RepoTask):
    """Save one match that a player's repo lacks, and come back for the next."""

    did: str
    kind: Literal["save-earlier"] = "save-earlier"


@dataclass(frozen=True, slots=True)
class SaveWar(RepoTask):
    did: str
    kind: Literal["save-war"] = "save-war"


@dataclass(frozen=True, slots=True)
class Revoke(RepoTask):
    sealed: str = field(repr=False)
    kind: Literal["revoke"] = "revoke"


PlayerRepoTask = SaveCopy | SaveEarlier | SaveWar | Revoke
AnyRepoTask = PublishRecord | PostResult | PostBracket | Retract | PublishRuleset | PlayerRepoTask
