"""How often each thing that a soak is meant to try was seen to happen."""

import re

from tests.soak.audit_beacon import beacon_of
from tests.soak.audit_daily import results
from tests.soak.audit_public import shared_posts

FULL_KILLS = 100
"""A shorter soak may end before the turn of some."""

_ACTS = ("award", "replay", "pause", "resume", "drop", "add")
_FAULTS = ("429", "5xx", "5xx after landing", "time-out", "time-out after landing")
_TALLIED = (
    *(f"{platform}: {fault}" for platform in ("Discord", "Bluesky") for fault in _FAULTS),
    *(f"Discord: {each}" for each in ("board deleted", "thread locked", "thread deleted")),
    *(f"Discord: {each}" for each in ("permissions lost", "gateway drop", "rate limit reached")),
    *(f"Bluesky: lag {each}" for each in ("past a reminder", "past a whole clock")),
    *(f"Bluesky: {each}" for each in ("needs-review label", "threadgate")),
    *(f"Beacon: requests {each}" for each in ("while down", "while late", "while silent")),
    "Beacon: requests to the liar",
    "Anyone: paired on Discord",
    "Anyone: paired on Bluesky",
    "Kills: while busy",
    "Kills: in start-up",
    "Daily: kills between the close and the dice",
)


def ingredients(evidence):
    podiums = [each for _, each in evidence.marked("Bracket") if "🥈" in each.text]
    told = [each.startswith("did:") for each in results(evidence) if each]
    served = [each.path for each in evidence.visits if each.status == 200]
    return {
        **{name: evidence.tally.get(name, 0) for name in _TALLIED},
        **{
            f"Played on Discord: {event} events": sum(each.server == event for each in podiums)
            for event in ("Swiss", "arena")
        },
        "Played on Bluesky: Swiss events": sum(
            bool(re.search("(?s)🥈.*Tournament #.*Swiss", post.text)) for post in evidence.posts
        ),
        **{
            f"Referee: {verb}": sum(each.verb == verb and each.is_done for each in evidence.acts)
            for verb in _ACTS
        },
        "Beacon: salted records": sum(bool(beacon_of(each)) for each in evidence.records),
        "Daily: entries": len(evidence.entries),
        "Daily: results on Discord": told.count(False),
        "Daily: results on Bluesky": told.count(True),
        "Anyone: results shared": len(shared_posts(evidence)),
        **{
            f"Pages served: {kind}": sum(bool(re.fullmatch(path, each)) for each in served)
            for kind, path in {
                "front": "/",
                "match": r"/m/\w+",
                "record": r"/m/\w+\.json",
                "card": r"/m/\w+\.png",
                "event": "/t/.*",
                "player": "/p/.*",
                "daily": "/daily.*",
            }.items()
        },
    }


def missing_ingredients(evidence):
    if evidence.kills >= FULL_KILLS:
        yield from (f"{name} never happened" for name, n in ingredients(evidence).items() if not n)
