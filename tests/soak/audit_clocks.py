"""Only those who walked away lose on time, and only after their whole allowance at a board."""

import math
import re
from itertools import pairwise

from tests.soak.evidence import time_of
from tests.soak.pace import CLOCK_SECONDS

_WALKOVER = r"by walkover|neither player was ready|didn't sit down"
TIMED_OUT = rf"ran out of time|{_WALKOVER}|Nobody took up|match lapsed"
# The bot learns of a dropped connection a moment after Discord does.
_SLACK_SECONDS = 0.5


def clocks(evidence):
    """Nobody else is late while the bot is up, so any other time-out is the bot's doing."""
    absent = evidence.absences.keys()
    for record in evidence.records:
        passed = record.get("handoffs", []).count("auto")
        is_late = "forfeitReason" in record or passed > evidence.passes_taken(record)
        if is_late and record["matchId"] not in absent:
            yield f"a clock ran out in match {record['matchId']}"
    posts = [[post] for post in evidence.posts if post.is_bots]
    for sights in [each.versions for each in evidence.messages] + posts:
        if not any(match_id in sight.whole for sight in sights for match_id in absent):
            late = (sight.text for sight in sights if re.search(TIMED_OUT, sight.text))
            yield from (f"a clock ran out: {text!r}" for text in late)


def allowances(evidence):
    for match_id, lost_at in losses_on_time(evidence).items():
        seconds = _seconds_in_both(
            _boards_for_last_move(evidence, match_id, lost_at), evidence.online
        )
        if seconds < CLOCK_SECONDS - _SLACK_SECONDS:
            yield (
                f"match {match_id} was lost on time after {seconds:.1f} s of {CLOCK_SECONDS} "
                "with a usable board"
            )


def losses_on_time(evidence):
    """Return when each match on Discord was forfeited or walked over."""
    headers = evidence.headers()
    return walkovers(evidence) | {
        record["matchId"]: time_of(record["createdAt"])
        for record in evidence.records
        if "forfeitReason" in record and record["matchId"] in headers
    }


def walkovers(evidence):
    return evidence.closings(_WALKOVER)


def _boards_for_last_move(evidence, match_id, lost_at):
    """Return the spans in which a message held that move's buttons, where they could be pressed."""
    spans = {}
    for message in evidence.messages:
        gone_at = min(lost_at, message.gone_at or math.inf)
        ends = [each.at for each in message.versions[1:]] + [math.inf]
        for sight, end in zip(message.versions, ends, strict=True):
            move = sight.at < lost_at and re.search(rf"dc1:[\w-]+:{match_id}:(\d+)", sight.whole)
            if move:
                spans.setdefault(int(move[1]), []).append((sight.at, min(end, gone_at)))
    return spans[max(spans)] if spans else []


def _seconds_in_both(spans, others):
    edges = sorted({edge for span in (*spans, *others) for edge in span})
    return sum(
        end - start
        for start, end in pairwise(edges)
        if all(any(a <= start and end <= b for a, b in each) for each in (spans, others))
    )
