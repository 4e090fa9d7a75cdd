"""The real cogs, house and store under simcord."""

import random
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime, timedelta

import discord
import simcord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.config import Settings
from bot.house import House
from bot.store import open_store
from bot.web.single_file import single_file
from cogs.client import DiscordAdapter
from tests.support.club import Clock, FirstPictureWorkers
from tests.support.discord_messages import has_mark

CLOCKS = Settings().discord


def parts(message):
    return list(discord.ui.LayoutView.from_message(_plain(message)).walk_children())


def _plain(message):
    return getattr(message, "message", message)


def text(message):
    shown = [part.content for part in parts(message) if isinstance(part, discord.ui.TextDisplay)]
    return "\n".join(filter(None, [message.content, *shown])).replace("\u00a0", " ")


def buttons(message):
    return {part.label: part for part in parts(message) if isinstance(part, discord.ui.Button)}


class DiscordsClock:
    """The house's clock, tied to the one that dates messages. It may be wrong."""

    def __init__(self):
        self.backend, self.wrong_by = None, 0

    def true(self):
        return self.backend.clock.now() if self.backend else datetime(2026, 1, 1, tzinfo=UTC)

    def __call__(self):
        return self.true() + timedelta(seconds=self.wrong_by)

    def advance(self, seconds):
        if self.backend:
            self.backend.advance_clock(seconds)


class QuickEnv(simcord.Env):
    async def _settle_internal(self, *, idle=None, **options):
        """Simcord would sleep for 50 ms before each look at whether the bot is done."""
        await super()._settle_internal(idle=0.0001, **options)


async def _answer_through_simcord(interaction, answer):
    """Simcord has no socket: it stands in for discord.py's own requests."""
    path = f"/interactions/{interaction.id}/{interaction.token}/callback"
    await async_context.get().request(Route("POST", path), None, payload=answer)


class Server:
    """One Discord server with a channel, two players and a spectator."""

    def __init__(self, path, seed, settings, clock):
        self.path, self.settings = path, settings
        self.clock = clock or Clock()
        self.entropy = random.Random(seed).randbytes
        self.workers = FirstPictureWorkers()
        self.life = AsyncExitStack()

    async def build_bot(self):
        self.store = await self.life.enter_async_context(open_store(self.path))
        self.house = House(self.store, self.settings, self.clock, self.entropy)
        self.life.push_async_callback(self.house.close)
        self.bot = DiscordAdapter(
            self.house, self.workers, single_file, shard_count=1, guild_ready_timeout=0.01
        )
        self.bot._clicks._send = _answer_through_simcord
        return self.bot

    async def furnish(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.alice, self.bob, self.carol = map(self.member, ("alice", "bob", "carol"))
        await env.settle()
        await self.wait(0)

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    async def restart(self, down_for=0):
        await self.life.aclose()
        self.clock.advance(down_for)
        await self.env.restart_bot(await self.build_bot())
        await self.wait(0)

    async def wait(self, seconds):
        self.clock.advance(seconds)
        await self.house.tick()
        await self.house.idle()
        await self.env.settle()

    async def slash(self, member, name, /, channel=None, **options):
        self.clock.advance(1)
        answer = await member.slash(channel or self.channel, name, **options)
        assert answer.acknowledged
        return answer

    async def click(self, member, message, label):
        self.clock.advance(1)
        answer = await member.click(message, label=label)
        assert answer.acknowledged
        return answer

    @property
    def room(self):
        return self.channel.threads[-1] if self.channel.threads else self.channel

    def marked(self, mark, room=None):
        history = (room or self.room).history()
        return [message for message in history if has_mark(text(message), mark)]

    def board(self, room=None):
        return self.marked("Board", room)[-1]

    def up(self, room=None):
        """Return the member whom the board asks to move."""
        asked = text(self.board(room)).partition("▶ ")[2]
        players = (self.alice, self.bob, self.carol)
        return next((each for each in players if asked.startswith(each.mention)), None)

    async def start(self, game="daisy", **options):
        made = await self.slash(self.alice, f"{game} challenge", user=self.bob, **options)
        await self.click(self.bob, made.response, "Accept")

    async def resign(self, member, room=None):
        asked = await self.click(member, self.board(room), "Resign")
        return await self.click(member, asked.response, "Yes, resign")

    async def fairness(self, result):
        return text((await self.click(self.carol, result, "Was this fair?")).response)

    async def play_out(self, room=None, between=None):
        while member := self.up(room):
            board = self.board(room)
            bank = next((each for each in buttons(board) if each.startswith("Bank ")), None)
            banks = bank and text(board).split("## ")[-1].count("\u20e3") > 2
            await self.click(member, board, bank if banks else next(iter(buttons(board))))
            if between:
                await between()
        return self.marked("Result", room)[-1]


@asynccontextmanager
async def open_server(path, seed=1, clock=None, **settings):
    server = Server(path, seed, Settings(**settings), clock)
    # Not `simcord.run`, which must be left in the context it was entered in; fixtures are not.
    env = QuickEnv(await server.build_bot(), settle_timeout=30)
    try:
        await env.start()
        await server.furnish(env)
        yield server
    finally:
        await server.life.aclose()
        await env.shutdown()
    env.raise_errors()
