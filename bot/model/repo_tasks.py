"""Writes to repos. They wait in the outbox, so `kind` values never change."""

from dataclasses import field
from typing import Literal

from bot.model.frozen import Frozen
from bot.model.war import WarUpdate

RECORDS_LANE = "records"
RESULTS_LANE = "results"
BRACKETS_LANE = "brackets"
RETRACTIONS_LANE = "retractions"
REWRITES_LANE = "rewrites"
SHARES_LANE = "shares"
ABOUT = "about "
"""Among the names of a post, this marks the id of a match or tournament that it tells of."""


def invitation_to(subject: str) -> str:
    """Name the invitation to an open seat or an event: its lane, and what its post is `ABOUT`."""
    return f"invitation {subject}"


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


class PostSeat(RepoTask):
    match_id: str
    kind: Literal["post-seat"] = "post-seat"


class PostEvent(RepoTask):
    tournament_id: str
    kind: Literal["post-event"] = "post-event"


class PostWar(RepoTask):
    update: WarUpdate
    kind: Literal["post-war"] = "post-war"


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
AnyRepoTask = (
    PublishRecord
    | PostResult
    | PostBracket
    | Retract
    | PublishRuleset
    | PostSeat
    | PostEvent
    | PostWar
    | PlayerRepoTask
)
