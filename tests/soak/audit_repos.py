"""No move that was in its player's repo in time was forfeited, whatever the AppView showed."""

import json
import math
import re
from collections import defaultdict

from tests.soak.audit_clocks import TIMED_OUT
from tests.soak.evidence import MOVES, time_of

# A post is dated just before it is written, and a repo is read just before a clock runs out.
_SLACK_SECONDS = 1
_NO_NEWS = "⏰|both reply|Reply “accept”"


def moves_in_time(evidence):
    matches, played = evidence.threads(war=False), played_moves(evidence)
    expiries = _expiries(evidence)
    for match_id, told_at in time_outs(evidence).items():
        # A lapse has no record to date it, and a kill can hold its post back.
        lost_at = min(told_at, max(expiries[match_id], default=told_at))
        for post in matches[match_id]:
            lead = lost_at - post.at
            if post.text in MOVES and post.uri not in played and lead > _SLACK_SECONDS:
                yield (
                    f"match {match_id} ended on time, though {post.uri} ({post.text!r}) "
                    f"had been in its player's repo for {lead:.1f} s"
                )


def _expiries(evidence):
    """Return when the bot logged that each match's clock had run out. The last one stands."""
    expiries = defaultdict(list)
    for log in evidence.logs:
        for entry in map(json.loads, re.findall(r'(?m)^\{.*"alarm": "expiry".*\}$', log)):
            expiries[entry["match"]].append(time_of(entry["timestamp"]))
    return expiries


def time_outs(evidence):
    """Return when each match on Bluesky was forfeited, was walked over or lapsed."""
    matches = evidence.threads(war=False)
    told = {
        match_id: post.at
        for match_id, posts in matches.items()
        for post in posts
        if post.is_bots and re.search(TIMED_OUT, post.text)
    }
    return told | {
        record["matchId"]: time_of(record["createdAt"])
        for record in evidence.records
        if "forfeitReason" in record and record["matchId"] in matches
    }


def played_moves(evidence):
    """Return the URIs of the moves that the bot answered with news of their match.

    Where it cannot reply to a move, it answers under its own post or in a new thread.
    """
    ours = {post.uri for post in evidence.posts if post.is_bots}
    played, lost_at = set(), time_outs(evidence)
    for match_id, posts in evidence.threads(war=False).items():
        news = [
            post
            for post in posts
            if post.is_bots
            and post.at < lost_at.get(match_id, math.inf)
            and not re.search(_NO_NEWS, post.text)
        ]
        played |= {post.parent for post in news}
        waiting = []
        for post in posts:
            if post.text in MOVES and post.uri not in played:
                waiting.append(post.uri)
            elif waiting and post in news and (post.parent is None or post.parent in ours):
                played.add(waiting.pop(0))
    return played
