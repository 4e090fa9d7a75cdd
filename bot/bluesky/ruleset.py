"""WAR's house rules, as the record that the web game keeps for its own."""

from dataclasses import asdict
from typing import Any

from bot.model.war import Build
from bot.records.ids import timestamp
from bot.text.bluesky import summaries

KEY = "current"
HISTORY = 10


def ruleset_record(newest_first: list[Build]) -> dict[str, Any]:
    in_force = newest_first[0]
    history = [
        {
            "by": build.handle,
            "note": summaries.ruleset_note(build),
            "at": timestamp(build.at),
            "rules": asdict(build.rules),
        }
        for build in newest_first
    ]
    return {
        "$type": "net.bisks.war.ruleset",
        **asdict(in_force.rules),
        "updatedAt": timestamp(in_force.at),
        "history": history,
    }
