"""What the bot must be allowed to do."""

import discord

from bot.text.discord.operator import PERMISSIONS


def invite_url(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)


def missing(allowed: discord.Permissions, *flags: str) -> str:
    """Name those of the flags, or of all that we need, that are not allowed."""
    if allowed.administrator:
        return ""
    return ", ".join(
        PERMISSIONS[flag] for flag in flags or PERMISSIONS if not getattr(allowed, flag)
    )


def missing_to_play(interaction: discord.Interaction) -> str:
    """Name what a match cannot do without. Threads and pictures it can."""
    is_thread = isinstance(interaction.channel, discord.Thread)
    to_send = "send_messages_in_threads" if is_thread else "send_messages"
    return missing(interaction.app_permissions, "view_channel", to_send)


def is_outsider(interaction: discord.Interaction) -> bool:
    """Say whether a server has the commands without the bot, as an install can leave it."""
    guild_id = interaction.guild_id
    return guild_id is not None and interaction.client.get_guild(guild_id) is None
