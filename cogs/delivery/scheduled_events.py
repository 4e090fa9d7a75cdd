"""Keeps an entry in a server's list of events in step with a tournament, where the bot may."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

import discord
from discord import EntityType, EventStatus, PrivacyLevel
from pydantic import BaseModel

from bot.house import House
from bot.model.outbox import UndeliverableError
from bot.model.people import Platform
from bot.model.tournaments import Tournament
from bot.text.brackets import tell_plan
from bot.text.discord import events as say
from cogs.delivery.api import classified_errors

_USUAL_LENGTH, _MARGIN = timedelta(hours=1), timedelta(minutes=10)


class _Listed(BaseModel):
    """It is stored before the first try, so that an entry of unknown fate is looked for."""

    id: int | None = None
    shown: str = ""
    ends_at: datetime | None = None


class ScheduledEvents:
    def __init__(self, house: House, client: discord.Client) -> None:
        self._house = house
        self._client = client
        self._memory = house.memory(Platform.DISCORD)

    async def show(self, tournament: Tournament) -> None:
        guild = self._client.get_guild(int(tournament.place.community))
        if guild is None or not guild.me.guild_permissions.create_events:
            return
        key, now = f"Event {tournament.id}", self._house.clock()
        is_wanted = tournament.stage.is_live and not _is_private(guild, tournament)
        may_create = is_wanted and tournament.stage.is_upcoming and tournament.starts_at > now
        listed = await self._memory.get(key, _Listed)
        if listed is None and not may_create:
            return
        is_new, listed = listed is None, listed or _Listed()
        if is_new:
            await self._memory.save({key: listed})
        fields = _fields(tournament, key)
        ends_at = _end(tournament, listed.ends_at, now)
        fields["scheduled_end_time"] = ends_at.isoformat()
        shown = repr((is_wanted, tournament.stage.is_upcoming, fields))
        if shown == listed.shown:
            return
        # A refusal is not tried again until there is something new to show.
        with suppress(UndeliverableError), classified_errors():
            found = None if is_new else await self._find(guild, key, listed)
            if found:
                listed.id = int(found["id"])
                if not await self._update(guild, found, tournament, is_wanted, fields):
                    listed.id = None
            # One that has an id and is not found was removed by the server's staff.
            if listed.id is None and may_create:
                made = await self._client.http.create_guild_scheduled_event(guild.id, **fields)
                listed.id = int(made["id"])
        listed.shown, listed.ends_at = shown, ends_at
        await self._memory.save({key: listed if tournament.stage.is_live else None})

    async def _find(self, guild: discord.Guild, key: str, listed: _Listed) -> Any:
        for each in await self._client.http.get_scheduled_events(guild.id, False):
            is_ours = str(each.get("creator_id")) == str(guild.me.id)
            is_marked = is_ours and (each.get("description") or "").endswith(key)
            is_open = each["status"] in (EventStatus.scheduled.value, EventStatus.active.value)
            if is_open and (is_marked or int(each["id"]) == listed.id):
                return each
        return None

    async def _update(
        self,
        guild: discord.Guild,
        found: Any,
        tournament: Tournament,
        is_wanted: bool,
        fields: dict[str, Any],
    ) -> bool:
        """Say whether the entry is kept. One that Discord has started cannot be put back."""
        http, is_active = self._client.http, found["status"] == EventStatus.active.value
        if tournament.stage.is_upcoming and (is_active or not is_wanted):
            await http.delete_scheduled_event(guild.id, found["id"])
            return False
        if not is_wanted:
            fields = {
                "status": (EventStatus.completed if is_active else EventStatus.canceled).value
            }
        elif not tournament.stage.is_upcoming:
            fields = {k: v for k, v in fields.items() if k != "scheduled_start_time"}
            fields |= {} if is_active else {"status": EventStatus.active.value}
        await http.edit_scheduled_event(guild.id, found["id"], **fields)
        return True


def _is_private(guild: discord.Guild, tournament: Tournament) -> bool:
    """The whole server sees the entry, so one for a private channel would give it away."""
    channel = guild.get_channel(int(tournament.place.channel))
    return channel is None or channel.overwrites_for(guild.default_role).view_channel is False


def _end(tournament: Tournament, shown: datetime | None, now: datetime) -> datetime:
    """Discord ends the entry at this time, so it is put back while play goes on."""
    minutes = tournament.plan.minutes
    if tournament.stage.is_upcoming or shown is None:
        return tournament.starts_at + (timedelta(minutes=minutes) if minutes else _USUAL_LENGTH)
    if tournament.ends_at:
        return max(shown, tournament.ends_at)
    return shown if shown - now > _MARGIN else now + _USUAL_LENGTH


def _fields(tournament: Tournament, mark: str) -> dict[str, Any]:
    place, plan = tournament.place, tournament.plan
    return {
        "name": plan.name or say.UNNAMED.format(number=tournament.number),
        "description": say.DESCRIPTION.format(plan=tell_plan(plan), channel=place.channel)
        + f"\n\n{mark}",
        "entity_type": EntityType.external.value,
        "channel_id": None,
        "entity_metadata": {
            "location": f"https://discord.com/channels/{place.community}/{place.channel}"
        },
        "privacy_level": PrivacyLevel.guild_only.value,
        "scheduled_start_time": tournament.starts_at.isoformat(),
    }
