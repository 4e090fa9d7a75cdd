"""Discord's part of `daisychain doctor`. It uses HTTP alone, so it spends no gateway login."""

from collections.abc import AsyncIterator, Iterator, Mapping
from typing import Any

import discord

from bot.model.findings import Finding, Health
from cogs.command_sync import Described, differing, registered_commands
from cogs.login import explained, log_in
from cogs.permissions import invite_link, missing

_GUILDS_CHECKED = 200
_GUILD_INSTALL, _USER_INSTALL = "0", "1"
_INSTALLATION = "On the Installation page of the Developer Portal"


async def check_discord(token: str, commands: list[Described]) -> AsyncIterator[Finding]:
    async with discord.Client(intents=discord.Intents.none(), max_ratelimit_timeout=30) as client:
        await log_in(client, token)
        assert client.application_id is not None
        yield Finding(Health.FINE, f"Discord: logged in as {client.user}")
        yield Finding(Health.FINE, f"Invite link: {invite_link(client.application_id)}")
        with explained():
            application = await client.http.application_info()
            registered = await registered_commands(client)
            guilds = await client.http.get_guilds(_GUILDS_CHECKED)
    for finding in _installation(application):
        yield finding
    yield _interactions(application)
    yield _commands(commands, registered)
    if not guilds:
        yield Finding(Health.WARNING, "The bot is in no server yet. Open the invite link.")
    for guild in guilds:
        server = f"Server {guild['name']!r}"
        if lacking := missing(discord.Permissions(int(guild.get("permissions", 0)))):
            yield Finding(Health.FAULT, f"{server}: give the bot's role {lacking}.")
        else:
            yield Finding(Health.FINE, f"{server}: the bot's role has every permission it needs")


def _installation(application: Mapping[str, Any]) -> Iterator[Finding]:
    contexts = application.get("integration_types_config") or {}
    defaults = (contexts.get(_GUILD_INSTALL) or {}).get("oauth2_install_params")
    defaults = defaults or application.get("install_params")
    if contexts and _GUILD_INSTALL not in contexts:
        yield Finding(
            Health.FAULT, f"No server can add the bot. {_INSTALLATION}, tick Guild Install."
        )
    elif not defaults:
        yield Finding(Health.FINE, "Install scopes: no defaults are set, so use the invite link")
    elif "bot" not in defaults["scopes"]:
        yield Finding(
            Health.FAULT,
            "The Add App button gives a server the commands without the bot. "
            f"{_INSTALLATION}, add the scope `bot` under Guild Install.",
        )
    else:
        yield Finding(Health.FINE, "Install scopes: the Add App button adds the bot")
    if _USER_INSTALL in contexts:
        yield Finding(
            Health.WARNING,
            f"The commands work only in a server that has the bot. {_INSTALLATION}, "
            "untick User Install.",
        )
    if application.get("bot_require_code_grant"):
        yield Finding(
            Health.FAULT,
            "The invite link cannot add the bot. On the Bot page of the Developer Portal, "
            "turn off Requires OAuth2 Code Grant.",
        )


def _interactions(application: Mapping[str, Any]) -> Finding:
    if application.get("interactions_endpoint_url"):
        return Finding(
            Health.FAULT,
            "Discord sends every command and click to a web address, so the bot hears none. On the "
            "General Information page of the Developer Portal, clear Interactions Endpoint URL.",
        )
    return Finding(Health.FINE, "Interactions: no endpoint URL takes them from the bot")


def _commands(ours: list[Described], registered: list[Described]) -> Finding:
    if not registered:
        return Finding(Health.WARNING, "Commands: none is registered yet. `run` registers them.")
    if names := differing(ours, registered):
        return Finding(
            Health.WARNING,
            f"Commands: Discord's differ from this version's in {', '.join(map(repr, names))}. "
            "`run` puts them right when it starts.",
        )
    return Finding(Health.FINE, f"Commands: all {len(ours)} are registered")
