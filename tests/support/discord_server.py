"""A Discord on loopback that a real discord.py process can log in to.

async with DiscordServer() as discord:
    ...  # start `python -m tests.support.run_on_loopback {discord.url} run`
    await discord.until_online()
    alice = discord.user("alice")
    await discord.slash(alice, "daisy solo", target=10)
    board = await discord.message_with("Roll")
    discord.inject(rate_limit(), "POST", "/callback")
    await discord.click(alice, board, "Roll")

It keeps Discord's rate limits. With DISCORD_OPENAPI naming Discord's `openapi.json`, a request
that the description does not allow fails the test.
"""

import asyncio
import json
import os
import re
import time
from dataclasses import dataclass, field

from aiohttp import web
from discord import ComponentType, InteractionType, Permissions

from tests.support import discord_messages
from tests.support.discord_commands import invocation
from tests.support.discord_faults import json_response
from tests.support.discord_gateway import AUTHENTICATION_FAILED, Gateway
from tests.support.discord_limits import Limits, TooManyRequests
from tests.support.discord_openapi import description_at
from tests.support.discord_rest import ROUTES, Request, Rest
from tests.support.discord_world import (
    Channel,
    Interaction,
    Message,
    Refusal,
    Role,
    User,
    World,
    of_type,
)

API = "/api/v10"
PATIENCE = 30
_UPLOAD_LIMIT = 10 * 1024 * 1024


class DeadButton(Exception):
    """Nobody could have made this click."""


@dataclass(eq=False)
class Injection:
    fault: object
    method: str
    path: str
    times: int
    caught: list[Request] = field(default_factory=list)


class DiscordServer(World):
    def __init__(self):
        super().__init__()
        self.gateway = Gateway(self, self._wake)
        self.rest = Rest(self, self.gateway)
        self.limits = Limits(self)
        self.openapi = os.environ.get("DISCORD_OPENAPI")
        self.requests = []
        self._injections = []
        self._answers = {}
        self._changed = asyncio.Event()
        self._bugs = []

    async def __aenter__(self):
        app = web.Application(client_max_size=_UPLOAD_LIMIT)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/files/{file}/{name}", self._serve_file)
        for method, path, handler in [*ROUTES, ("*", "/{path:.*}", _unserved)]:
            app.router.add_route(method, API + path, self._serving(handler))
        self._runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self.gateway.drop()
        await self._runner.cleanup()
        if self._bugs:
            raise ExceptionGroup("the loopback Discord could not serve a request", self._bugs)

    # What people do. Each act is sent at once, and returns a future of the answered interaction.

    def user(self, name, *, is_bot=False, is_admin=False):
        user = User(self.new_id(), name, is_bot, is_admin)
        self.users[user.id] = user
        return user

    def slash(self, user, command, /, *, within=None, **options):
        """Use a synced command. An option is a plain value, a user, role, channel or `upload`."""
        kind, data = InteractionType.application_command, invocation(self, command, options)
        return self._interact(kind, user, within or self.channel, data)

    async def autocomplete(self, user, command, option, typed="", /, *, within=None, **others):
        """Return the choices offered, each with its `name` and `value`."""
        data = invocation(self, command, others | {option: typed}, focused=option)
        kind = InteractionType.autocomplete
        return (await self._interact(kind, user, within or self.channel, data)).choices

    def click(self, user, message, label):
        if message.deleted_at is not None or message.channel.locked:
            raise DeadButton(f"{message} is deleted, or in a locked thread")
        data = {"component_type": ComponentType.button.value, "custom_id": message.buttons[label]}
        return self._interact(InteractionType.component, user, message.channel, data, message)

    def say(self, user, channel, words):
        """`Intents(guilds=True)` hears nothing of it."""
        return discord_messages.say(self, user, channel, words)

    async def resign(self, user, board):
        asked = await self.click(user, board, "Resign")
        return await self.click(user, asked.message, "Yes, resign")

    def submit(self, opened, *texts):
        """Fill in the modal that answered an interaction, field by field."""
        fields = zip(opened.modal["components"], texts, strict=True)
        rows = [_filled(holder, text) for holder, text in fields]
        data = {"custom_id": opened.modal["custom_id"], "components": rows}
        kind = InteractionType.modal_submit
        return self._interact(kind, opened.user, opened.channel, data, opened.source)

    # What a server's staff and the application's owner do.

    def add_guild(self, name):
        guild = self.new_guild(name)
        self.add_bot(guild)
        return guild

    def add_channel(self, name, guild=None):
        channel = self.keep(Channel(self.new_id(), name, guild or self.guild))
        self._announce(channel.guild, "CHANNEL_CREATE", channel.json())
        return channel

    def add_role(self, name, mentionable=True, guild=None):
        guild, role = guild or self.guild, Role(self.new_id(), name, mentionable)
        guild.roles[role.id] = role
        self._announce(guild, "GUILD_ROLE_CREATE", {"guild_id": str(guild.id), "role": role.json()})
        return role

    def add_bot(self, guild=None):
        guild = guild or self.guild
        guild.has_bot = True
        # Only a guild that comes back from an outage says whether it is available.
        joined = {key: value for key, value in guild.json().items() if key != "unavailable"}
        self._announce(guild, "GUILD_CREATE", joined)

    def remove_bot(self, guild=None):
        """Its commands still arrive from there, as after an install without the `bot` scope."""
        guild = guild or self.guild
        self._announce(guild, "GUILD_DELETE", {"id": str(guild.id)})
        guild.has_bot = False

    def set_permissions(self, channel=None, guild=None, **changes):
        """Change the bot's overwrite in a channel, where None inherits, or else its role."""
        if channel:
            channel = channel.parent or channel
            channel.overwrite.update(**changes)
            self._announce(channel.guild, "CHANNEL_UPDATE", channel.json())
        else:
            guild = guild or self.guild
            guild.permissions.update(**changes)
            role = {"guild_id": str(guild.id), "role": guild.bot_role_json()}
            self._announce(guild, "GUILD_ROLE_UPDATE", role)

    def archive(self, thread, *, locked=False):
        thread.archived = True
        self._set_lock(thread, locked)

    def lock(self, thread):
        self._set_lock(thread, True)

    def unlock(self, thread):
        self._set_lock(thread, False)

    def delete(self, thing):
        """Delete a message, thread or channel. `Intents(guilds=True)` hears of no message."""
        if isinstance(thing, Message):
            discord_messages.delete(self, thing)
            self._wake()
            return
        for channel in [each for each in thing.guild.channels if thing in (each, each.parent)]:
            for message in list(channel.messages):
                discord_messages.delete(self, message)
            if starter := self.messages.get(channel.id):
                starter.thread = None
            thing.guild.channels.remove(self.channels.pop(channel.id))
        if thing.parent:
            data = {key: thing.json()[key] for key in ("id", "guild_id", "parent_id", "type")}
            self._announce(thing.guild, "THREAD_DELETE", data)
        else:
            self._announce(thing.guild, "CHANNEL_DELETE", thing.json())

    def reset_token(self):
        """Return a future of the gateway's closing."""
        self.token = f"loopback.bot-token.{self.new_id():x}"
        return asyncio.ensure_future(self.gateway.drop(code=AUTHENTICATION_FAILED))

    # What they see.

    @property
    def threads(self):
        return [channel for channel in self.channels.values() if channel.parent]

    def requests_to(self, method, path):
        """Return the requests so far whose path holds the regular expression."""
        return [request for request in self.requests if _matches(request, method, path)]

    async def until(self, condition, patience=PATIENCE):
        """Return the condition's first true value. It is tried whenever the bot does anything."""
        try:
            async with asyncio.timeout(patience):
                while not (value := condition()):
                    await self._changed.wait()
        except TimeoutError:
            raise TimeoutError(f"waited in vain; {self._recent()}") from None
        return value

    async def until_online(self):
        await self.until(lambda: self.gateway.is_connected)

    async def message_with(self, label):
        """Wait for a message that has this button, and return the newest."""

        def newest():
            return next((m for m in reversed(self.messages.values()) if label in m.buttons), None)

        return await self.until(newest)

    # What goes wrong. `gateway.drop()` is the other kind.

    def inject(self, fault, method, path, *, times=1):
        """Give the next matching requests one of `discord_faults`."""
        self._injections.append(Injection(fault, method, path, times))
        return self._injections[-1]

    def _set_lock(self, thread, is_locked):
        thread.locked = is_locked
        thread.locks.append((self.now(), is_locked))
        self._announce(thread.guild, "THREAD_UPDATE", thread.json())

    def _announce(self, guild, event, data):
        if guild.has_bot:
            self.gateway.dispatch(event, data)
        self._wake()

    def _interact(self, kind, user, channel, data, source=None):
        interaction = Interaction(self.new_id(), kind, user, channel, source, time.monotonic())
        self.interactions[interaction.token] = interaction
        permissions = Permissions.all() if user.is_admin else Permissions.text()
        event = {
            "id": str(interaction.id),
            "application_id": str(self.bot.id),
            "type": kind.value,
            "token": interaction.token,
            "version": 1,
            "data": data,
            "guild_id": str(channel.guild_id),
            "guild": {"id": str(channel.guild_id), "locale": "en-US", "features": []},
            "authorizing_integration_owners": {"0": str(channel.guild_id)},
            "channel_id": str(channel.id),
            "channel": channel.json(),
            "member": user.member_json() | {"permissions": str(permissions.value)},
            "app_permissions": str(channel.permissions.value),
            "attachment_size_limit": _UPLOAD_LIMIT,
            "locale": "en-US",
            "context": 0,
        }
        self.gateway.dispatch(
            "INTERACTION_CREATE", event | ({"message": source.json()} if source else {})
        )
        self._answers[interaction.token] = answer = asyncio.Event()
        return asyncio.ensure_future(self._answered(interaction, answer))

    async def _answered(self, interaction, answer):
        try:
            await asyncio.wait_for(answer.wait(), PATIENCE)
        except TimeoutError:
            raise TimeoutError(f"the interaction got no answer; {self._recent()}") from None
        finally:
            del self._answers[interaction.token]
        return interaction

    def _recent(self):
        requests = [f"{each.method} {each.path} {each.status}" for each in self.requests[-5:]]
        return f"last requests {requests}, last messages {list(self.messages.values())[-3:]}"

    def _wake(self):
        self._changed.set()
        self._changed = asyncio.Event()

    def _serving(self, handler):
        async def serve(http):
            request = await _read(http)
            self.requests.append(request)
            self._validate(request)
            fault = self._fault_for(request)
            self._wake()

            def apply():
                return self._apply(handler, request, http)

            response = await fault(apply) if fault else apply()
            if response is None:
                http.transport.abort()
                return web.Response()
            request.status = response.status
            self._wake()
            return response

        return serve

    def _validate(self, request):
        if self.openapi:
            try:
                description_at(self.openapi).check(request)
            except Exception as bug:
                self._bugs.append(bug)

    def _fault_for(self, request):
        for injection in self._injections:
            if _matches(request, injection.method, injection.path):
                injection.caught.append(request)
                if len(injection.caught) == injection.times:
                    self._injections.remove(injection)
                return injection.fault
        return None

    def _apply(self, handler, request, http):
        token, headers = http.match_info.get("token"), None
        try:
            if token is None and http.headers.get("Authorization") != f"Bot {self.token}":
                raise Refusal(401, 0, "401: Unauthorized")
            headers = self.limits.charge(handler.__name__, http.match_info)
            data = handler(self.rest, request, **http.match_info)
        except TooManyRequests as limited:
            return limited.response
        except Refusal as refusal:
            body = {"code": refusal.code, "message": str(refusal)}
            return json_response(body, refusal.status, headers)
        except Exception as bug:
            self._bugs.append(bug)
            raise
        if token in self._answers:
            self._answers[token].set()
        self._wake()
        if data is None:
            return web.Response(status=204, headers=headers)
        return json_response(data, 200, headers)

    async def _serve_file(self, http):
        return web.Response(body=self.files[int(http.match_info["file"])].data)


def _unserved(rest, request, path):
    raise NotImplementedError(f"{request.method} {request.path}")


async def _read(http):
    body, uploads = None, []
    if http.content_type == "multipart/form-data":
        async for part in await http.multipart():
            if part.name == "payload_json":
                body = json.loads(await part.read())
            else:
                uploads.append((part.filename, bytes(await part.read())))
    elif http.can_read_body:
        body = await http.json()
    return Request(http.method, http.path.removeprefix(API), dict(http.query), body, uploads)


def _matches(request, method, path):
    return request.method == method and re.search(path, request.path)


def _filled(holder, text):
    """A field comes back in what it was sent in: a label, or the older action row."""
    [asked] = of_type(ComponentType.text_input, [holder])
    answer = {"type": asked["type"], "custom_id": asked["custom_id"], "value": text}
    is_label = holder["type"] == ComponentType.label.value
    return {"type": holder["type"]} | (
        {"component": answer} if is_label else {"components": [answer]}
    )
