"""What `/healthz` says."""

from datetime import timedelta
from typing import Any

from bot.atproto.account_problems import TROUBLE_MEMO, NotedTrouble
from bot.house import House
from bot.model.people import Platform
from bot.records.ids import timestamp

_QUIET_FOR = timedelta(minutes=1)


async def examine(house: House) -> dict[str, Any]:
    """It is ok while every platform that has credentials can see and hear the bot."""
    tables, settings, now = house.views, house.settings, house.clock()
    patience = {}
    if settings.discord.token:
        patience[Platform.DISCORD] = _QUIET_FOR
    if settings.bluesky.is_on:
        patience[Platform.BLUESKY] = _QUIET_FOR + timedelta(seconds=settings.bluesky.poll_seconds)

    platforms: dict[Platform, dict[str, Any]] = {}
    for platform, quiet_for in patience.items():
        beat = await tables.deadlines.last_beat(platform)
        platforms[platform] = {
            "up": beat is not None and abs(now - beat) < quiet_for and house.is_up(platform),
            "heartbeat": timestamp(beat) if beat else None,
        }
        if noted := await tables.platform_state.get(platform, TROUBLE_MEMO, NotedTrouble):
            trouble = noted.trouble
            platforms[platform] |= {
                "up": False,
                "trouble": {"state": trouble, "cause": trouble.cause, "remedy": trouble.remedy},
            }
    depth, oldest = await tables.outbox.backlog()
    budget = None
    if settings.bluesky.is_on:
        hour, day = await tables.repo.points_spent(now)
        budget = {
            "hour": settings.bluesky.points_per_hour - hour,
            "day": settings.bluesky.points_per_day - day,
        }
    return {
        "ok": all(each["up"] for each in platforms.values()),
        "platforms": platforms,
        "outbox": {
            "depth": depth,
            "oldest_seconds": round((now - (oldest or now)).total_seconds()),
            "refused": await tables.outbox.count_refused(),
        },
        "set_aside": await tables.set_aside.count(),
        "write_budget_left": budget,
    }
