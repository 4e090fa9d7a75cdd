"""Where a server lets the bot post. It is stored, so its fields are never renamed."""

import discord
from pydantic import BaseModel

from bot.house import House
from bot.model.people import Platform
from bot.text.discord import settings as say
from cogs.permissions import missing_to_play


class ServerChoices(BaseModel):
    channels: list[int] = []
    """Empty allows them all."""
    has_threads: bool = True

    def allows(self, channel: object) -> bool:
        """A thread or a forum post counts as its parent."""
        channel_id = getattr(channel, "parent_id", None) or getattr(channel, "id", None)
        return not self.channels or channel_id in self.channels

    def remaining(self, guild: discord.Guild | None) -> list[int]:
        return [each for each in self.channels if guild and guild.get_channel(each)]

    def pointer(self, guild: discord.Guild | None) -> str:
        remaining = self.remaining(guild)
        return (
            say.POINTER.format(channels=say.channels(remaining)) if remaining else say.HELD_TO_NONE
        )


def key(guild_id: int | str | None) -> str:
    return f"Server {guild_id}"


async def choices_of(house: House, guild_id: int | str | None) -> ServerChoices:
    return await house.memory(Platform.DISCORD).get(key(guild_id), ServerChoices) or ServerChoices()


async def why_barred(
    house: House, interaction: discord.Interaction, no_permission: str = say.CANNOT_POST
) -> str | None:
    """Say why nothing may be posted here. Discord would show an interaction's answer anyway."""
    choices = await choices_of(house, interaction.guild_id)
    if not choices.allows(interaction.channel):
        return choices.pointer(interaction.guild)
    missing = missing_to_play(interaction)
    return no_permission.format(missing=missing) if missing else None
