"""Discord's part of `daisychain doctor`. It uses HTTP alone, so it spends no gateway login."""

from collections.abc import AsyncIterator, Iterator, Mapping
from typing import Any

import discord

from bot.model.findings import Finding, Health
from bot.text.discord import operator as say
from cogs.command_sync import Described, differing, registered_commands
from cogs.login import explained, log_in
from cogs.permissions import invite_url, missing

_GUILDS_CHECKED = 200
_GUILD_INSTALL, _USER_INSTALL = "0", "1"


async def check_discord(token: str, commands: list[Described]) -> AsyncIterator[Finding]:
    async with discord.Client(intents=discord.Intents.none(), max_ratelimit_timeout=30) as client:
        await log_in(client, token)
        assert client.application_id is not None
        yield Finding(Health.FINE, say.LOGGED_IN.format(user=client.user))
        yield Finding(Health.FINE, say.INVITE.format(url=invite_url(client.application_id)))
        with explained():
            application = await client.http.application_info()
            registered = await registered_commands(client)
            guilds = await client.http.get_guilds(_GUILDS_CHECKED)
    for finding in _installation(application):
        yield finding
    yield _interactions(application)
    yield _commands(commands, registered)
    if not guilds:
        yield Finding(Health.WARNING, say.NO_SERVER)
    for guild in guilds:
        name = guild["name"]
        if lacking := missing(discord.Permissions(int(guild.get("permissions", 0)))):
            yield Finding(Health.FAULT, say.ROLE_LACKS.format(name=name, lacking=lacking))
        else:
            yield Finding(Health.FINE, say.ROLE_IS_FINE.format(name=name))


def _installation(application: Mapping[str, Any]) -> Iterator[Finding]:
    contexts = application.get("integration_types_config") or {}
    defaults = (contexts.get(_GUILD_INSTALL) or {}).get("oauth2_install_params")
    defaults = defaults or application.get("install_params")
    if contexts and _GUILD_INSTALL not in contexts:
        yield Finding(Health.FAULT, say.NO_GUILD_INSTALL)
    elif not defaults:
        yield Finding(Health.FINE, say.NO_DEFAULT_SCOPES)
    elif "bot" not in defaults["scopes"]:
        yield Finding(Health.FAULT, say.NO_BOT_SCOPE)
    else:
        yield Finding(Health.FINE, say.SCOPES_ARE_FINE)
    if _USER_INSTALL in contexts:
        yield Finding(Health.WARNING, say.USER_INSTALL)
    if application.get("bot_require_code_grant"):
        yield Finding(Health.FAULT, say.CODE_GRANT)


def _interactions(application: Mapping[str, Any]) -> Finding:
    if application.get("interactions_endpoint_url"):
        return Finding(Health.FAULT, say.ENDPOINT_IS_SET)
    return Finding(Health.FINE, say.NO_ENDPOINT)


def _commands(ours: list[Described], registered: list[Described]) -> Finding:
    if not registered:
        return Finding(Health.WARNING, say.NO_COMMANDS)
    if names := differing(ours, registered):
        return Finding(
            Health.WARNING, say.COMMANDS_DIFFER.format(names=", ".join(map(repr, names)))
        )
    return Finding(Health.FINE, say.COMMANDS_ARE_FINE.format(count=len(ours)))
