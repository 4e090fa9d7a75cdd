"""The Discord connection, as an adapter of the house."""

import asyncio
from datetime import datetime, timedelta
from typing import Any, assert_never

import discord
from discord import app_commands
from discord.ext import commands

from bot.games.table import Verb
from bot.house import House
from bot.logs import get_logger
from bot.model.daily import DailyPost
from bot.model.deadlines import Uptime
from bot.model.outbox import OutboxEntry, Priority, RoomIdle
from bot.model.outcomes import (
    AnalysisWanted,
    BoardCheck,
    CheckWanted,
    Help,
    MatchStatus,
    MatchUpdate,
    Nudge,
    Refusal,
    Remark,
    Reported,
    SeatNews,
    Silence,
)
from bot.model.people import Obstacle, Place, Platform
from bot.model.ports import SingleFile, Workers
from bot.model.repo_tasks import AnyRepoTask
from bot.model.tournaments import Event, TournamentChanged, TournamentNews
from bot.model.war import WarUpdate
from bot.text.discord import replies as say
from cogs.command_sync import sync_commands
from cogs.commands.base import PressHandler
from cogs.commands.daily import DailyCog
from cogs.commands.dice_games import DiceGamesCog
from cogs.commands.entrants import EntrantsCog
from cogs.commands.general import GeneralCog
from cogs.commands.matches import MatchesCog
from cogs.commands.records import RecordsCog
from cogs.commands.settings import SettingsCog
from cogs.commands.stats import StatsCog
from cogs.commands.tournaments import TournamentsCog
from cogs.commands.war import WarCog
from cogs.delivery import rate_limits
from cogs.delivery.access import AccessWatcher
from cogs.delivery.api import DiscordApi, classified_errors
from cogs.delivery.archiving import Archiver
from cogs.delivery.click_answers import ClickAnswers
from cogs.delivery.daily_post import send_daily_post
from cogs.delivery.departures import Departures
from cogs.delivery.match_messages import MatchMessages
from cogs.delivery.notifications import send_notification
from cogs.delivery.scheduled_events import ScheduledEvents
from cogs.delivery.table_threads import TableThreads
from cogs.delivery.tournament_messages import TournamentMessages
from cogs.delivery.war_boards import send_war_board
from cogs.permissions import is_outsider
from cogs.responder import Responder, reply_privately, report_failure, say_not_invited
from cogs.views.daisy_board import ROLL_TO_20
from cogs.views.panel import Press
from cogs.views.war_board import FLIPS

_log = get_logger(__name__)

_GRACE_SECONDS = 3
# A request that is never answered would hold its lane for aiohttp's five minutes.
_SECONDS_TO_DELIVER = 60
# Anything else may draw a picture, read a file or send messages.
_LIGHT = {*Verb, ROLL_TO_20, *FLIPS}
_HEAVY_COST = 4
# These are of use even in a server that has removed the bot.
_FOR_OUTSIDERS = {"forget", "mute", "unmute", "tournament list", "tournament end"}

_COGS = (
    DiceGamesCog,
    WarCog,
    DailyCog,
    MatchesCog,
    TournamentsCog,
    EntrantsCog,
    StatsCog,
    RecordsCog,
    SettingsCog,
    GeneralCog,
)
# A repo task is another adapter's, and the rest are only ever an interaction's own answer.
_NotQueued = (
    AnyRepoTask | MatchStatus | Refusal | Remark | CheckWanted | AnalysisWanted | Help | Silence
)

# The bot has no use for voice, and discord.py would warn of its missing libraries at each start.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class DiscordAdapter(commands.AutoShardedBot):
    platform = Platform.DISCORD
    edits_boards = True
    checks_boards = True
    # A delivery is up to five requests, and Discord allows 50 a second.
    deliveries_per_second = 10

    def __init__(
        self, house: House, workers: Workers, single_file: SingleFile | None = None, **options: Any
    ) -> None:
        self._limits = rate_limits.RateLimits(house.monotonic, self._server_of)
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            http_trace=self._limits.trace,
            **options,
        )
        self._limits.take_over(self)
        self.clocks = house.settings.discord
        self._house = house
        self._api = DiscordApi(self, house)
        self._archiver = Archiver(house, self)
        tables = TableThreads(house, self, self._api)
        self._messages = MatchMessages(house, self._api, workers, tables, self._archiver)
        self._tournament_messages = TournamentMessages(
            house, self._api, workers, ScheduledEvents(house, self)
        )
        self._departures = Departures(house, self)
        self._clicks = ClickAnswers(self, self._limits)
        self._responder = Responder(
            house, self._api, self._clicks, self._messages, workers, single_file
        )
        self._presses: dict[str, PressHandler] = {}
        self._answering: set[asyncio.Task[Any]] = set()
        self._shards_down: set[int] = set()
        self._up_since: datetime | None = None
        self.tree.error(self._on_command_error)
        self.tree.interaction_check = self._admit  # type: ignore[method-assign]
        house.register(self)

    def uptime(self) -> Uptime | None:
        if self._up_since is None or self._shards_down or self.is_closed():
            return None
        now = self._house.clock()
        if ban_left := self._limits.ban_left:
            # No press can be answered, so that time is given back like any outage.
            self._up_since = now + timedelta(seconds=ban_left)
            return None
        return Uptime(self._up_since, now)

    def obstacle(self, place: Place) -> Obstacle | None:
        return self._api.obstacle(place)

    async def deliver(self, entry: OutboxEntry) -> None:
        rate_limits.is_awaited.set(entry.priority is Priority.ASKED)
        if not isinstance(entry.notice.outcome, RoomIdle):
            self._api.require_server(entry.notice.place)
        with classified_errors():
            async with asyncio.timeout(_SECONDS_TO_DELIVER):
                await self._send(entry)

    async def _send(self, entry: OutboxEntry) -> None:
        match entry.notice.outcome:
            case MatchUpdate(match):
                await self._messages.show(match)
                self._departures.check_seats(match)
            case BoardCheck() as check:
                await self._messages.check(entry.id, check)
            case TournamentChanged(tournament_id):
                await self._tournament_messages.show(tournament_id)
            case RoomIdle():
                await self._archiver.archive_if_idle(entry.notice.place)
            case Nudge() as nudge:
                await self._messages.nudge(nudge, entry.queued_at)
            case WarUpdate() as update:
                await send_war_board(self._house, self._api, self._responder.workers, entry, update)
            case DailyPost() as news:
                await send_daily_post(self._house, self._api, entry, news, self._responder.workers)
            case outcome if isinstance(outcome, Reported):
                await send_notification(self._api, entry, outcome, self._responder.workers)
                if isinstance(outcome, TournamentNews) and outcome.event is Event.CHECK_IN:
                    self._departures.check(entry.notice.place, entry.notice.calls)
            case outcome:
                if not isinstance(outcome, _NotQueued | SeatNews):
                    assert_never(outcome)

    async def close(self) -> None:
        """Stop listening, and finish what was heard before the HTTP session goes."""
        if not self.is_closed():
            for shard in self.shards.values():
                await shard.disconnect()
            if self._answering:
                await asyncio.wait(self._answering, timeout=_GRACE_SECONDS)
            for late in self._answering:
                late.cancel()
            await self._house.unregister(self)
            self._messages.close()
            self._departures.close()
            await self._clicks.close()
        await super().close()

    async def setup_hook(self) -> None:
        await self.add_cogs()
        await sync_commands(self)

    async def add_cogs(self) -> None:
        for cog in [each(self._responder) for each in _COGS]:
            await self.add_cog(cog)
            self._presses |= cog.presses()
        await self.add_cog(self._archiver)
        await self.add_cog(AccessWatcher(self._house, self._api, self._messages))

    async def on_ready(self) -> None:
        _log.info("Discord is ready", user=str(self.user), servers=len(self.guilds))
        self._up_since = self._up_since or self._house.clock()
        self._house.wake()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        if shard_id in self._shards_down:
            self._shards_down.remove(shard_id)
            self._up_since = self._house.clock()

    on_shard_resumed = on_shard_ready

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data or {}
        custom_id = data.get("custom_id")
        if not isinstance(custom_id, str):
            return
        press = Press.read(custom_id)
        if not await self._admit(interaction, press):
            return
        if press is None or press.action not in self._presses:
            await reply_privately(interaction, say.UNKNOWN_BUTTON)
            return
        try:
            await self._presses[press.action](interaction, press)
        except Exception as error:
            await report_failure(interaction, error)

    async def _admit(self, interaction: discord.Interaction, press: Press | None = None) -> bool:
        """Count an interaction against its user's limit, and as one to finish before closing."""
        if task := asyncio.current_task():
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)
        if self._limits.ban_left:
            # Nothing is played that could not be shown.
            return False
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        command = interaction.command
        if command and command.qualified_name not in _FOR_OUTSIDERS and is_outsider(interaction):
            await say_not_invited(interaction)
            return False
        cost = 1 if press and press.action in _LIGHT else _HEAVY_COST
        if self._house.rate_limiters[self.platform].admits(str(interaction.user.id), cost):
            return True
        await reply_privately(interaction, say.TOO_FAST)
        return False

    def _server_of(self, channel_id: int) -> int:
        channel = self.get_channel(channel_id)
        return channel.guild.id if isinstance(channel, discord.abc.GuildChannel) else channel_id

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        await report_failure(interaction, error.__cause__ or error)
