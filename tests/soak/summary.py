"""What a soak did, in a few lines."""

from collections import Counter
from itertools import groupby

from tests.soak.audit_clocks import losses_on_time
from tests.soak.audit_repos import time_outs
from tests.soak.ingredients import ingredients


def summarise(evidence):
    on_discord = evidence.headers()
    tally = Counter(evidence.tally | ingredients(evidence))
    for record in evidence.records:
        platform = "Discord" if record["matchId"] in on_discord else "Bluesky"
        game = "Daisy" if "turns" in record else "Seven-Up"
        is_solo = any(player.get("bot") for player in record["players"])
        tally[f"Played on {platform}: {game}{' solo' * is_solo}"] += 1
    for platform, games in evidence.wars().items():
        tally[f"Played on {platform}: WAR"] = len(games)
    tally["Played on Discord: tournaments"] = len(evidence.marked("Bracket"))
    tally["Played on Bluesky: tournaments"] = sum(
        "Tournament #" in post.text and "🥈" in post.text for post in evidence.posts
    )
    tally["Audited: dice moves on Discord"] = sum(evidence.presses.values())
    tally["Audited: losses on time on Discord"] = len(losses_on_time(evidence))
    tally["Audited: clocks that ran out on Bluesky"] = len(time_outs(evidence))
    tally["Audited: messages"] = len(evidence.messages)
    tally["Audited: posts"] = len(evidence.posts)
    tally["Audited: records"] = len(evidence.records)
    tally["Audited: house copies"] = len(evidence.house_copies)
    tally["Audited: visits"] = len(evidence.visits)
    rows = [(*key.split(": "), count) for key, count in sorted(tally.items())]
    return [
        f"{heading}: " + ", ".join(f"{what} {count:,}" for _, what, count in group)
        for heading, group in groupby(rows, lambda row: row[0])
    ]
