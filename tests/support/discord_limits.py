"""The loopback Discord's rate limits, at the figures that are commonly reported."""

import math
from dataclasses import dataclass

from tests.support.discord_faults import json_response

_OLD_MESSAGE_SECONDS = 3600
# Without Via, discord.py takes a 429 for a ban at the edge and does not retry.
_VIA = {"Via": "1.1 google"}
# With no such headers, discord.py sends one request at a time on each route.
_AMPLE = _VIA | {
    "X-RateLimit-Limit": "1000",
    "X-RateLimit-Remaining": "999",
    "X-RateLimit-Reset-After": "1",
}


@dataclass(frozen=True)
class Rule:
    name: str
    limit: int
    seconds: float
    scope: str = "user"
    code: int = 0


GLOBAL = Rule("global", 50, 1, scope="global")
SENDS = Rule("sends", 5, 5)
THREADS = Rule("threads", 50, 300)
OLD_EDITS = Rule("old-edits", 3, 6, scope="shared", code=30046)


@dataclass
class Bucket:
    """A window that opens at its first request."""

    left: int
    resets_at: float


class TooManyRequests(Exception):
    def __init__(self, response):
        self.response = response


class Limits:
    def __init__(self, world):
        self._world = world
        self._buckets = {}
        self.is_on = True
        self.times_reached = 0

    def use_up_threads(self, guild=None, left=0):
        """Open a server's window for new threads now, with only so many left in it."""
        key = THREADS, (guild or self._world.guild).id
        self._buckets[key] = Bucket(left, self._world.now() + THREADS.seconds)

    def charge(self, route, ids):
        """Count a request, and return its answer's headers or raise `TooManyRequests`."""
        if not self.is_on or "token" in ids:
            return _AMPLE
        self._take(GLOBAL, None)
        if (channel := self._world.channels.get(int(ids.get("channel", 0)))) is None:
            return _AMPLE
        if route == "send":
            return self._take(SENDS, channel.id)
        if route in ("start_thread", "start_bare_thread") and channel.guild:
            return self._take(THREADS, channel.guild.id)
        if route == "edit_message":
            message = self._world.messages.get(int(ids["message"]))
            if message and self._world.now() - message.versions[0].at > _OLD_MESSAGE_SECONDS:
                self._take(OLD_EDITS, channel.id)  # No header warns of this one.
        return _AMPLE

    def _take(self, rule, place):
        now, bucket = self._world.now(), self._buckets.get((rule, place))
        if bucket is None or now >= bucket.resets_at:
            bucket = self._buckets[rule, place] = Bucket(rule.limit, now + rule.seconds)
        wait = math.ceil((bucket.resets_at - now) * 1000) / 1000
        headers = _VIA | {
            "X-RateLimit-Limit": str(rule.limit),
            "X-RateLimit-Remaining": str(max(bucket.left - 1, 0)),
            "X-RateLimit-Reset": f"{bucket.resets_at:.3f}",
            "X-RateLimit-Reset-After": str(wait),
            "X-RateLimit-Bucket": rule.name,
        }
        if bucket.left == 0:
            raise TooManyRequests(_refusal(rule, wait, headers))
        bucket.left -= 1
        self.times_reached += bucket.left == 0
        return headers


def _refusal(rule, wait, headers):
    if rule is GLOBAL:
        headers = _VIA | {"X-RateLimit-Global": "true"}
    elif rule is OLD_EDITS:
        headers = _AMPLE
    body = {
        "message": "You are being rate limited.",
        "retry_after": wait,
        "global": rule is GLOBAL,
        "code": rule.code,
    }
    more = {"Retry-After": str(math.ceil(wait)), "X-RateLimit-Scope": rule.scope}
    return json_response(body, 429, headers | more)
