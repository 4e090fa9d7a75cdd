"""Discord's part of `daisychain doctor`. It uses HTTP alone, so it spends no gateway login."""

from collections.abc import AsyncIterator

import discord

from bot.model.findings import Finding, Health
from cogs.login import logging_in
from cogs.permissions import invite_link, missing

_GUILDS_CHECKED = 200


async def check_discord(token: str) -> AsyncIterator[Finding]:
    async with discord.Client(intents=discord.Intents.none()) as client:
        with logging_in():
            await client.login(token)
            guilds = await client.http.get_guilds(_GUILDS_CHECKED)
        assert client.application_id is not None
        yield Finding(Health.FINE, f"Discord: logged in as {client.user}")
        yield Finding(Health.FINE, f"Invite link: {invite_link(client.application_id)}")
    if not guilds:
        yield Finding(Health.WARNING, "The bot is in no server yet. Open the invite link.")
    for guild in guilds:
        server = f"Server {guild['name']!r}"
        if lacking := missing(discord.Permissions(int(guild.get("permissions", 0)))):
            yield Finding(Health.FAULT, f"{server}: give the bot's role {lacking}.")
        else:
            yield Finding(Health.FINE, f"{server}: the bot's role has every permission it needs")
