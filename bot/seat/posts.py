"""The player's posts."""

import secrets
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from bot.atproto.addresses import POSTS
from bot.atproto.repos import cid_of
from bot.atproto.richtext import Piece, RichText
from bot.games.pledge import PostRef
from bot.games.strategy import Level
from bot.model.people import Person
from bot.records.ids import make_tid, timestamp
from bot.seat.follower import Follower
from bot.seat.journal import Journal, Mode, OwnPost, SeatAction
from bot.text.bluesky.names import NameStyle


def offer(journal: Journal, house: Person, invited: Person | None) -> OwnPost:
    request, commitment = journal.wish, journal.commitment(0)
    naming = NameStyle(mentionable=[journal.house, journal.invited or ""])
    whom: list[Piece] = ["open" if request.way is Mode.OPEN else request.level or Level.PERFECT]
    if invited:
        whom = ["challenge ", naming.call(invited)]
    target = f" to {request.target}" if request.target else ""
    words = RichText([naming.call(house), " daisy ", *whom, f"{target} commit {commitment}"])
    return _said(
        journal, SeatAction.OFFER, commitment, {"text": words.text, "facets": words.facets}
    )


def answer(journal: Journal, follower: Follower, action: SeatAction) -> OwnPost:
    """This is the only place where a link leaves the seed."""
    given, text = "", str(action)
    if action in (SeatAction.ROLL, SeatAction.REVEAL):
        assert action is follower.owed
        given = journal.link(follower.next_roll)
        text = f"{action} {given}"
    elif action in (SeatAction.ACCEPT, SeatAction.READY, SeatAction.COMMIT):
        given = journal.commitment(follower.next_roll)
        text = f"commit {given}" if action is SeatAction.COMMIT else f"{action} commit {given}"
    assert follower.position is not None
    root, parent = asdict(follower.position.root), asdict(follower.position.ref)
    return _said(journal, action, given, {"text": text, "reply": {"root": root, "parent": parent}})


def _said(journal: Journal, action: SeatAction, given: str, fields: dict[str, Any]) -> OwnPost:
    now = datetime.now(UTC)
    record = {"$type": POSTS, "langs": ["en"], "createdAt": timestamp(now)} | fields
    uri = f"at://{journal.player}/{POSTS}/{make_tid(now, secrets.randbits(10))}"
    cid = cid_of(record)
    assert cid is not None
    return OwnPost(deed=action, hash=given, ref=PostRef(uri, cid), record=record)
