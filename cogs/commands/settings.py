"""`/settings` for a server, and `/mute` for a person."""

from dataclasses import replace
from typing import TypeAlias

import discord
from discord import ChannelType, Interaction, app_commands
from discord.app_commands import AppCommandChannel

from bot.model.commands import ChoosePublishing, Mute
from bot.model.daily import ChooseDailyChannel
from bot.model.outcomes import PublishingShown, Reason, Refusal
from bot.model.people import Place, Platform, Publishing
from bot.text.daily import CAUSES
from bot.text.discord import daily as daily_words
from bot.text.discord import replies
from bot.text.discord import settings as say
from bot.text.remarks import remark
from cogs.commands.base import BaseCog, choices
from cogs.permissions import missing
from cogs.responder import origin_of, reply_privately
from cogs.server_choices import ServerChoices, choices_of, key
from cogs.views.markdown import fits


class _ChannelPicker(app_commands.Transformer[discord.Client]):
    """discord.py's own would add media channels, which Discord's description of its API lacks."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return [ChannelType.text, ChannelType.news, ChannelType.forum, ChannelType.voice]

    async def transform(
        self, interaction: Interaction, value: AppCommandChannel
    ) -> AppCommandChannel:
        return value


class _TextChannelPicker(_ChannelPicker):
    @property
    def channel_types(self) -> list[ChannelType]:
        return [ChannelType.text, ChannelType.news]


_Channel: TypeAlias = app_commands.Transform[AppCommandChannel, _ChannelPicker]
_TextChannel: TypeAlias = app_commands.Transform[AppCommandChannel, _TextChannelPicker]


class SettingsCog(BaseCog):
    @app_commands.command()
    async def mute(self, interaction: Interaction) -> None:
        await self.house.handle(origin_of(interaction), Mute(is_on=True))
        await reply_privately(interaction, say.MUTED)

    @app_commands.command()
    async def unmute(self, interaction: Interaction) -> None:
        await self.house.handle(origin_of(interaction), Mute(is_on=False))
        await reply_privately(interaction, say.UNMUTED)

    @app_commands.command()
    @app_commands.choices(publish=choices(Publishing, replies.publishing))
    async def settings(
        self,
        interaction: Interaction,
        publish: str | None = None,
        add_channel: _Channel | None = None,
        remove_channel: _Channel | None = None,
        all_channels: bool = False,
        threads: bool | None = None,
        daily_channel: _TextChannel | None = None,
        no_daily_post: bool = False,
    ) -> None:
        origin, guild = origin_of(interaction), interaction.guild

        def change(chosen: ServerChoices) -> str | None:
            kept = [] if all_channels else chosen.remaining(guild)
            if all_channels and add_channel:
                return say.ALL_OR_SOME
            if remove_channel and remove_channel.id not in chosen.channels:
                return say.NOT_CHOSEN.format(channel=remove_channel.mention)
            kept = [each for each in kept if not remove_channel or each != remove_channel.id]
            if add_channel and add_channel.id not in kept:
                kept.append(add_channel.id)
            if len(kept) > say.MOST_CHANNELS:
                return say.TOO_MANY_CHANNELS
            if add_channel or remove_channel or all_channels:
                chosen.channels = kept
            chosen.has_threads = chosen.has_threads if threads is None else threads
            return None

        is_change = add_channel or remove_channel or all_channels or threads is not None
        if (is_change or daily_channel or no_daily_post) and not origin.manages_server:
            await self.responder.tell(interaction, Refusal(Reason.NOT_A_SERVER_MANAGER))
            return
        if daily_channel and (why := self._why_no_post(guild, daily_channel, no_daily_post)):
            await reply_privately(interaction, why)
            return
        if is_change:
            memory = self.house.memory(Platform.DISCORD)
            if refusal := await memory.update(key(interaction.guild_id), ServerChoices(), change):
                await reply_privately(interaction, refusal)
                return
        if daily_channel or no_daily_post:
            # An event is handled only once, and this one makes two commands.
            second = replace(origin, event_id=f"{origin.event_id} daily")
            channel = str(daily_channel.id) if daily_channel else None
            await self.house.handle(second, ChooseDailyChannel(channel))
        command = ChoosePublishing(Publishing(publish) if publish else None)
        shown = (await self.house.handle(origin, command)).outcome
        if not isinstance(shown, PublishingShown) or guild is None:
            await self.responder.tell(interaction, shown)
            return
        chosen = await choices_of(self.house, guild.id)
        lines = [
            _where(chosen, guild),
            say.THREADS_ON if chosen.has_threads else say.THREADS_OFF,
            remark(shown),
            *await self._daily_post(guild, origin.place),
            *await self._warnings(chosen, guild, origin.place.league),
        ]
        while not fits("\n".join(lines)):
            lines.pop()
        await reply_privately(interaction, "\n".join(lines))

    def _why_no_post(
        self, guild: discord.Guild | None, channel: AppCommandChannel, is_off: bool
    ) -> str | None:
        if is_off:
            return daily_words.ON_OR_OFF
        if not self.house.settings.has_daily_game:
            return CAUSES[Reason.DAILY_IS_OFF]
        return _lacks_for_post(guild, channel.id) if guild else None

    async def _daily_post(self, guild: discord.Guild, place: Place) -> list[str]:
        if not self.house.settings.has_daily_game:
            return []
        chosen = await self.house.views.daily.places.channel(place)
        if chosen is None or (channel := guild.get_channel(int(chosen))) is None:
            return [daily_words.NO_POST]
        posts = daily_words.POSTS_IN.format(channel=channel.mention)
        return [posts, *filter(None, [_lacks_for_post(guild, channel.id)])]

    async def _warnings(
        self, chosen: ServerChoices, guild: discord.Guild, league: str
    ) -> list[str]:
        lines = []
        for channel in filter(None, map(guild.get_channel, chosen.channels)):
            is_forum = isinstance(channel, discord.ForumChannel)
            to_send = "send_messages_in_threads" if is_forum else "send_messages"
            if lacking := missing(channel.permissions_for(guild.me), "view_channel", to_send):
                lines.append(say.CANNOT_POST_IN.format(channel=channel.mention, lacking=lacking))
        for event in await self.house.views.tournaments.live_in(league):
            place = guild.get_channel_or_thread(int(event.place.channel))
            if place and not chosen.allows(place):
                lines.append(say.EVENT_ELSEWHERE.format(number=event.number, channel=place.mention))
        return lines


def _lacks_for_post(guild: discord.Guild, channel_id: int) -> str | None:
    channel = guild.get_channel(channel_id)
    allowed = channel.permissions_for(guild.me) if channel else discord.Permissions.none()
    lacking = missing(allowed, "view_channel", "send_messages")
    words = daily_words.CANNOT_POST.format(channel=say.channels([channel_id]), lacking=lacking)
    return words if lacking else None


def _where(chosen: ServerChoices, guild: discord.Guild) -> str:
    if not chosen.channels:
        return say.EVERY_CHANNEL
    remaining = chosen.remaining(guild)
    return say.HELD.format(channels=say.channels(remaining)) if remaining else say.HELD_TO_NONE
