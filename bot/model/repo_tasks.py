"""Writes to repos. They wait in the outbox, so `kind` values never change."""

from dataclasses import field
from typing import Literal

from bot.model.frozen import Frozen

RECORDS_LANE = "records"
RESULTS_LANE = "results"
BRACKETS_LANE = "brackets"
RETRACTIONS_LANE = "retractions"
REWRITES_LANE = "rewrites"
ABOUT = "about "
"""Among the names of a post, this marks the id of a match or tournament that it tells of."""


class RepoTask(Frozen):
    pass


class PublishRecord(RepoTask):
    match_id: str
    kind: Literal["publish-record"] = "publish-record"


class PostResult(RepoTask):
    match_id: str
    kind: Literal["post-result"] = "post-result"


class Retract(RepoTask):
    uri: str
    kind: Literal["retract"] = "retract"


class PublishRuleset(RepoTask):
    kind: Literal["publish-ruleset"] = "publish-ruleset"


class PostBracket(RepoTask):
    tournament_id: str
    kind: Literal["post-bracket"] = "post-bracket"


class SaveCopy(RepoTask):
    did: str
    match_id: str
    kind: Literal["save-copy"] = "save-copy"


class SaveEarlier(RepoTask):
    """Save one match that a player's repo lacks, and come back for the next."""

    did: str
    kind: Literal["save-earlier"] = "save-earlier"


class SaveWar(RepoTask):
    did: str
    kind: Literal["save-war"] = "save-war"


class Revoke(RepoTask):
    sealed: str = field(repr=False)
    kind: Literal["revoke"] = "revoke"


PlayerRepoTask = SaveCopy | SaveEarlier | SaveWar | Revoke
AnyRepoTask = PublishRecord | PostResult | PostBracket | Retract | PublishRuleset | PlayerRepoTask
