"""What Discord tells us, in the house's words."""

import discord

from bot.model.people import THE_HOUSE, Origin, Person, Place, Platform


def person_of(user: discord.User | discord.Member, client: discord.Client) -> Person:
    if client.user and user.id == client.user.id:
        return THE_HOUSE
    return Person(Platform.DISCORD, str(user.id), user.display_name, user.bot)


def origin_of(interaction: discord.Interaction) -> Origin:
    place = Place(Platform.DISCORD, str(interaction.channel_id), str(interaction.guild_id or ""))
    person, allowed = person_of(interaction.user, interaction.client), interaction.permissions
    manages_events = allowed.manage_events or allowed.administrator
    pressed = str(interaction.message.id) if interaction.message else None
    return Origin(
        str(interaction.id),
        person,
        place,
        manages_events=manages_events,
        manages_server=allowed.manage_guild,
        pressed=pressed,
    )
