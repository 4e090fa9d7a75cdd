"""Keeps the slash commands that Discord offers the same as ours."""

import asyncio
from http import HTTPStatus
from typing import Any, TypeAlias

import discord
from discord.ext import commands
from discord.http import Route

from bot.errors import UnusableError
from bot.logs import get_logger
from bot.model.outbox import backoff
from cogs.login import DISCORD_ERRORS, BannedError, DiscordDownError, explain

Described: TypeAlias = dict[str, Any]

_log = get_logger(__name__)

_ENTRY_POINT = 4
_SECONDS_TO_WAIT = 5
_LONGEST_WAIT_SECONDS = 300
# What we can set in a command, an option or a choice. Discord adds fields of its own, and
# derives `dm_permission` from `contexts`.
_FIELDS = {
    *("type", "name", "name_localizations", "description", "description_localizations"),
    *("options", "default_member_permissions", "nsfw", "contexts", "integration_types", "handler"),
    *("required", "choices", "value", "autocomplete", "channel_types"),
    *("min_value", "max_value", "min_length", "max_length"),
}


def our_commands(bot: commands.AutoShardedBot) -> list[Described]:
    return [command.to_dict(bot.tree) for command in bot.tree.get_commands()]


async def registered_commands(client: discord.Client) -> list[Described]:
    route = Route("GET", "/applications/{id}/commands", id=client.application_id)
    found: list[Described] = await client.http.request(route, params={"with_localizations": "true"})
    return found


def differing(ours: list[Described], registered: list[Described]) -> list[str]:
    """Name the commands that are missing at Discord, changed there, or not ours."""
    wanted, found = _by_name(ours), _by_name(registered)
    return sorted({key[0] for key in wanted | found if wanted.get(key) != found.get(key)})


def _by_name(described: list[Described]) -> dict[tuple[str, int], Described]:
    typed: list[Described] = [{"type": 1} | command for command in described]
    return {(c["name"], c["type"]): _normalised(c) for c in typed if c["type"] != _ENTRY_POINT}


def _normalised(described: Described) -> Described:
    """Discord leaves out what is false or empty, and gives permissions as text."""
    normalised: Described = {}
    for field, value in described.items():
        if field not in _FIELDS or value is False or value in (None, "", [], {}):
            continue
        match field:
            case "options" | "choices":
                normalised[field] = [_normalised(each) for each in value]
            case "contexts" | "integration_types" | "channel_types":
                normalised[field] = sorted(value)
            case "default_member_permissions":
                normalised[field] = int(value)
            case _:
                normalised[field] = value
    return normalised


async def sync_commands(bot: commands.AutoShardedBot) -> None:
    """Try now, and again in the background. Only a bad token or a ban holds up the login."""
    syncer = _Syncer(bot)
    await bot.add_cog(syncer)
    await asyncio.wait([syncer.first_try], timeout=_SECONDS_TO_WAIT)
    if syncer.first_try.done():
        failure = syncer.first_try.result()
        is_passing = isinstance(failure, DiscordDownError) and not isinstance(failure, BannedError)
        if failure and not is_passing:
            raise failure
    syncer.keep_trying()


class _Syncer(commands.Cog):
    """A cog, so that its work ends when the bot closes."""

    def __init__(self, bot: commands.AutoShardedBot) -> None:
        self._bot = bot
        self.first_try = asyncio.create_task(self._try())
        self._tasks: list[asyncio.Task[Any]] = [self.first_try]

    def keep_trying(self) -> None:
        self._tasks.append(asyncio.create_task(self._retry()))

    async def cog_unload(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _retry(self) -> None:
        failure, failures = await self.first_try, 0
        while isinstance(failure, DiscordDownError):
            seconds = max(backoff(failures, _LONGEST_WAIT_SECONDS), failure.retry_after)
            _log.warning(
                f"The slash commands could not be brought up to date. {failure}",
                retry_in_seconds=seconds,
            )
            await asyncio.sleep(seconds)
            failure, failures = await self._try(), failures + 1

    async def _try(self) -> UnusableError | None:
        try:
            await _sync(self._bot)
        except DISCORD_ERRORS as error:
            if not (isinstance(error, discord.HTTPException) and _is_refusal(error.status)):
                return explain(error)
            _log.error(
                f"Discord refused the slash commands ({error.status}), so it keeps those it had. "
                "The bot goes on, and tries again at its next start.",
                code=error.code,
                reason=" ".join(error.text.split())[:500],
            )
        return None


def _is_refusal(status: int) -> bool:
    others = (HTTPStatus.UNAUTHORIZED, HTTPStatus.TOO_MANY_REQUESTS)
    return status < HTTPStatus.INTERNAL_SERVER_ERROR and status not in others


async def _sync(bot: commands.AutoShardedBot) -> None:
    """Discord limits how often commands are made, so a restart must not send them again."""
    ours, registered = our_commands(bot), await registered_commands(bot)
    if names := differing(ours, registered):
        # An Activity's Entry Point is Discord's own, and leaving it out is refused.
        kept = [
            _normalised(command) | {"id": command["id"]}
            for command in registered
            if command.get("type") == _ENTRY_POINT
        ]
        assert bot.application_id is not None
        await bot.http.bulk_upsert_global_commands(bot.application_id, [*ours, *kept])
        _log.info("The slash commands are up to date", changed=", ".join(names))
