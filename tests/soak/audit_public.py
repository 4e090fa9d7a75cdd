"""What strangers see: the site's pages, and the bot's profile."""

import math
import re
from collections import Counter

from tests.soak.evidence import ID

_CITED = rf"(?:The record of|check) match ({ID})"


def pages(evidence):
    records, ends = {each["matchId"]: each for each in evidence.records}, evidence.ends()
    published = {match_id: post.at for match_id, post in reversed(result_posts(evidence))}
    wars = {game for games in evidence.wars().values() for game in games}
    for visit in evidence.visits:
        match_id = (re.findall(rf"^/m/({ID})", visit.path) or [None])[0]
        is_owed = visit.path == "/" or published.get(match_id, math.inf) < visit.asked_at
        # A card may be refused while others are being drawn.
        is_put_off = visit.status == 429 and visit.path.endswith(".png")
        if not (visit.status == 200 or is_put_off or (visit.status == 404 and not is_owed)):
            yield f"{visit.path} answered {visit.status}"
        if visit.status == 200 and match_id and match_id not in wars:
            if visit.at < ends.get(match_id, math.inf):
                yield f"{visit.path} was served before its match ended"
            elif visit.record and _as_played(visit.record) != _as_played(records[match_id]):
                yield f"{visit.path} is not the match's record"


def profile(evidence):
    posted = Counter(match_id for match_id, _ in shared_posts(evidence))
    granted = {post.parent for post in evidence.posts if "post it on my profile" in post.text}
    for uri, match_id in evidence.shares.items():
        if uri not in granted:
            yield f"match {match_id} could not be shared"
    for match_id in sorted(posted.keys() | evidence.shares.values()):
        if posted[match_id] != (match_id in evidence.shares.values()):
            yield f"match {match_id} was shared {posted[match_id]} times"
    for post in evidence.posts:
        if post.is_bots and re.search("🪑 Open seat|Open to all: reply", post.text):
            yield f"the invitation {post.uri} outlived what it invites to"


def result_posts(evidence):
    return [each for each in _citing(evidence) if not _is_shared(each[1])]


def shared_posts(evidence):
    return [each for each in _citing(evidence) if _is_shared(each[1])]


def _citing(evidence):
    return [(found, post) for post in evidence.posts for found in re.findall(_CITED, post.text)]


def _is_shared(post):
    return post.parent is None and "Your turn? Reply" in post.text


def _as_played(record):
    return record | {"daisychain": record["daisychain"] | {"houseCopy": True}}
