"""The loopback Discord's REST routes. Each takes a recorded request and returns its JSON."""

import math
import time
from dataclasses import dataclass, field

from discord import InteractionResponseType as Answer
from discord import InteractionType

from tests.support import discord_commands as commands
from tests.support import discord_messages as messages
from tests.support.discord_world import LOADING, Channel, Refusal, invalid

ROUTES = []


def route(method, path):
    def register(handler):
        ROUTES.append((method, path, handler))
        return handler

    return register


@dataclass(eq=False)
class Request:
    method: str
    path: str
    query: dict
    body: dict | list | None
    uploads: list[tuple[str, bytes]] = field(repr=False)
    status: int | None = None
    """None until it is answered, and for good if its answer was dropped."""


def _known(things, key, code, noun):
    if (thing := things.get(int(key))) is None:
        raise Refusal(404, code, f"Unknown {noun}")
    return thing


def _require(channel, permission):
    if not getattr(channel.permissions, permission):
        raise Refusal(403, 50013, "Missing Permissions")


def _require_open(channel):
    if channel.archived:
        raise Refusal(400, 50083, "Thread is archived")
    if channel.locked:
        raise Refusal(403, 160005, "Thread is locked")


def _choices(choices):
    if len(choices) > 25 or any(not 1 <= len(each["name"]) <= 100 for each in choices):
        raise invalid("up to 25 choices, each named in 1 to 100 characters")
    return choices


class Rest:
    def __init__(self, world, gateway):
        self._world = world
        self._gateway = gateway
        self._nonces = {}
        self.nonce_seconds = 120
        self.announces_every_thread = False
        """As Discord does for one that starts from a message which is no longer recent."""
        self.answer_seconds = math.inf
        """How long an interaction may wait. Discord allows 3 s, which a busy host could miss."""

    def forget_nonces(self):
        """As after a long outage: a repeated send would show twice."""
        self._nonces.clear()

    @route("GET", "/users/@me")
    def user(self, request):
        return self._world.bot.json()

    @route("GET", "/applications/@me")
    @route("GET", "/oauth2/applications/@me")
    def application(self, request):
        return {
            "id": str(self._world.bot.id),
            "name": self._world.bot.name,
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": self._world.owner.json(),
            "verify_key": "0" * 64,
        } | self._world.application

    @route("GET", "/gateway/bot")
    def gateway(self, request):
        remaining = 1000 - len(self._gateway.identifies)
        limit = {"total": 1000, "remaining": remaining, "reset_after": 0, "max_concurrency": 1}
        return {"url": self._gateway.url, "shards": 1, "session_start_limit": limit}

    @route("GET", "/users/@me/guilds")
    def guilds(self, request):
        after, limit = int(request.query.get("after", 0)), int(request.query.get("limit", 200))
        return [
            {"id": str(guild.id), "name": guild.name, "permissions": str(guild.permissions.value)}
            for guild in self._world.guilds.values()
            if guild.has_bot and guild.id > after
        ][:limit]

    @route("GET", "/guilds/{guild}/members/{user}")
    def member(self, request, guild, user):
        if int(user) in _known(self._world.guilds, guild, 10004, "Guild").departed:
            raise Refusal(404, 10007, "Unknown Member")
        roles = [self._guild(guild).bot_role.id] if int(user) == self._world.bot.id else []
        return _known(self._world.users, user, 10013, "User").member_json(roles)

    @route("GET", "/guilds/{guild}")
    def get_guild(self, request, guild):
        return {key: self._guild(guild).json()[key] for key in ("id", "name", "owner_id", "roles")}

    @route("GET", "/guilds/{guild}/channels")
    def list_channels(self, request, guild):
        return self._guild(guild).json()["channels"]

    def _guild(self, guild):
        return _known(self._world.guilds, guild, 10004, "Guild")

    @route("GET", "/guilds/{guild}/scheduled-events")
    def list_events(self, request, guild):
        events = _known(self._world.guilds, guild, 10004, "Guild").events
        return [each for each in events.values() if each["status"] in (1, 2)]

    @route("POST", "/guilds/{guild}/scheduled-events")
    def create_event(self, request, guild):
        events, number = self._own_events(guild), self._world.new_id()
        made = {"id": str(number), "creator_id": str(self._world.bot.id), "status": 1}
        events[number] = request.body | made
        return events[number]

    @route("PATCH", "/guilds/{guild}/scheduled-events/{event}")
    def edit_event(self, request, guild, event):
        event = _known(self._own_events(guild), event, 10070, "Guild Scheduled Event")
        step = event["status"], request.body.get("status")
        if step not in ((1, None), (2, None), (1, 2), (2, 3), (1, 4)):
            raise invalid("an event's status cannot change like that")
        event.update(request.body)
        return event

    @route("DELETE", "/guilds/{guild}/scheduled-events/{event}")
    def delete_event(self, request, guild, event):
        _known(self._own_events(guild), event, 10070, "Guild Scheduled Event")
        del self._own_events(guild)[int(event)]

    def _own_events(self, guild):
        guild = _known(self._world.guilds, guild, 10004, "Guild")
        _require(guild, "create_events")
        return guild.events

    @route("POST", "/users/@me/channels")
    def open_dm(self, request):
        world = self._world
        user = _known(world.users, request.body["recipient_id"], 10013, "User")
        if user.id not in world.dms:
            world.dms[user.id] = world.keep(Channel(world.new_id(), user.name, None, owner=user))
        return world.dms[user.id].json()

    @route("GET", "/applications/{application}/commands")
    def list_commands(self, request, application):
        return commands.listed(self._world)

    @route("PUT", "/applications/{application}/commands")
    def sync_commands(self, request, application):
        return commands.overwrite(self._world, request.body)

    @route("GET", "/channels/{channel}")
    def get_channel(self, request, channel):
        return self._channel(channel).json()

    @route("PATCH", "/channels/{channel}")
    def edit_channel(self, request, channel):
        channel = self._channel(channel)
        if channel.parent is None:
            _require(channel, "manage_channels")
        elif (
            channel.locked
            or request.body.get("locked")
            or (channel.owner != self._world.bot and request.body != {"archived": False})
        ):
            _require(channel, "manage_threads")
        if channel.archived and request.body.get("archived", True):
            raise Refusal(400, 50083, "Thread is archived")
        for key in request.body.keys() & {"name", "archived", "locked"}:
            setattr(channel, key, request.body[key])
        event = "THREAD_UPDATE" if channel.parent else "CHANNEL_UPDATE"
        self._gateway.dispatch(event, channel.json())
        return channel.json()

    @route("DELETE", "/channels/{channel}")
    def delete_channel(self, request, channel):
        channel = self._channel(channel)
        _require(channel, "manage_threads" if channel.parent else "manage_channels")
        self._world.delete(channel)
        return channel.json()

    @route("GET", "/channels/{channel}/messages")
    def history(self, request, channel):
        channel = self._channel(channel)
        found = channel.messages
        if not channel.permissions.read_message_history:
            return []
        limit = int(request.query.get("limit", 50))
        if "after" in request.query:
            found = [each for each in found if each.id > int(request.query["after"])][:limit]
        elif "before" in request.query:
            found = [each for each in found if each.id < int(request.query["before"])]
        return [message.json() for message in reversed(found[-limit:])]

    @route("POST", "/channels/{channel}/messages")
    def send(self, request, channel):
        channel, nonce = self._channel(channel), request.body.get("nonce")
        _require(channel, "send_messages_in_threads" if channel.parent else "send_messages")
        if request.uploads:
            _require(channel, "attach_files")
        if channel.locked:
            raise Refusal(403, 160005, "Thread is locked")
        if channel.guild is None and channel.owner.id in self._world.closed_dms:
            raise Refusal(403, 50007, "Cannot send messages to this user")
        if len(str(nonce)) > 25:
            raise invalid("the nonce is over 25 characters")
        message, sent_at = self._nonces.get(nonce, (None, -math.inf))
        if (
            not request.body.get("enforce_nonce")
            or self._world.now() > sent_at + self.nonce_seconds
        ):
            message = messages.post(self._world, channel, request.body, request.uploads)
            if nonce is not None:
                self._nonces[nonce] = message, self._world.now()
        if channel.archived:
            channel.archived = False
            self._gateway.dispatch("THREAD_UPDATE", channel.json())
        # The nonce is echoed here only: history does not carry it.
        return message.json() | ({} if nonce is None else {"nonce": nonce})

    @route("GET", "/channels/{channel}/messages/{message}")
    def get_message(self, request, channel, message):
        _require(self._channel(channel), "read_message_history")
        return self._message(channel, message).json()

    @route("PATCH", "/channels/{channel}/messages/{message}")
    def edit_message(self, request, channel, message):
        message = self._message(channel, message)
        if request.uploads:
            _require(message.channel, "attach_files")
        _require_open(message.channel)
        return messages.edit(self._world, message, request.body, request.uploads).json()

    @route("DELETE", "/channels/{channel}/messages/{message}")
    def delete_message(self, request, channel, message):
        messages.delete(self._world, self._message(channel, message))

    @route("POST", "/channels/{channel}/messages/{message}/threads")
    def start_thread(self, request, channel, message):
        world, message, name = self._world, self._message(channel, message), request.body["name"]
        _require(message.channel, "create_public_threads")
        if message.channel.parent:
            raise Refusal(400, 50024, "Cannot execute action on this channel type")
        if message.thread:
            raise Refusal(400, 160004, "A thread has already been created for this message")
        if not 1 <= len(name) <= 100:
            raise invalid("a thread's name is 1 to 100 characters")
        thread = Channel(message.id, name, message.channel.guild, message.channel, world.bot)
        message.thread = world.keep(thread)
        if self.announces_every_thread:
            messages.announce_thread(world, thread)
        self._gateway.dispatch("THREAD_CREATE", thread.json() | {"newly_created": True})
        return thread.json()

    @route("POST", "/channels/{channel}/threads")
    def start_bare_thread(self, request, channel):
        world, channel, name = self._world, self._channel(channel), request.body["name"]
        # Discord's default is private, which the invite does not allow and this does not serve.
        is_public = request.body.get("type") == 11
        _require(channel, "create_public_threads" if is_public else "create_private_threads")
        assert is_public
        if channel.parent:
            raise Refusal(400, 50024, "Cannot execute action on this channel type")
        if not 1 <= len(name) <= 100:
            raise invalid("a thread's name is 1 to 100 characters")
        thread = world.keep(Channel(world.new_id(), name, channel.guild, channel, world.bot))
        messages.announce_thread(world, thread)
        self._gateway.dispatch("THREAD_CREATE", thread.json() | {"newly_created": True})
        return thread.json()

    @route("GET", "/guilds/{guild}/threads/active")
    def active_threads(self, request, guild):
        return {"threads": self._world.guilds[int(guild)].json()["threads"], "members": []}

    @route("DELETE", "/channels/{channel}/thread-members/{user}")
    def remove_thread_member(self, request, channel, user):
        thread = self._channel(channel)
        _require(thread, "manage_threads")
        _require_open(thread)
        thread.members.discard(int(user))

    @route("PUT", "/channels/{channel}/thread-members/{user}")
    def add_thread_member(self, request, channel, user):
        thread = self._channel(channel)
        if thread.parent is None:
            raise Refusal(400, 50024, "Cannot execute action on this channel type")
        _require(thread, "send_messages_in_threads")
        _require_open(thread)
        thread.members.add(_known(self._world.users, user, 10013, "User").id)

    @route("POST", "/interactions/{interaction}/{token}/callback")
    def answer(self, request, interaction, token):
        interaction = self._world.interactions.get(token)
        if interaction and interaction.answered_at is not None:
            raise Refusal(400, 40060, "Interaction has already been acknowledged.")
        if not interaction or time.monotonic() > interaction.sent_at + self.answer_seconds:
            raise Refusal(404, 10062, "Unknown interaction")
        kind, body = Answer(request.body["type"]), request.body.get("data") or {}
        match kind:
            case Answer.autocomplete_result if interaction.kind is InteractionType.autocomplete:
                message, interaction.choices = None, _choices(body["choices"])
            case Answer.channel_message:
                message = self._reply(interaction, body, request.uploads)
            case Answer.deferred_channel_message:
                message = self._reply(interaction, {"flags": body.get("flags", 0) | LOADING}, [])
            case Answer.message_update if interaction.source:
                message = messages.edit(self._world, interaction.source, body, request.uploads)
            case Answer.deferred_message_update if interaction.source:
                message = interaction.source
            case Answer.modal:
                message, interaction.modal = None, body
            case _:
                raise invalid(f"{kind.name} does not answer this interaction")
        interaction.message, interaction.answered_at = message, time.monotonic()
        if request.query.get("with_response") not in ("1", "true"):
            return None
        receipt, resource = {"id": str(interaction.id)}, {"type": kind.value}
        if message:
            receipt["response_message_id"] = str(message.id)
            receipt["response_message_loading"] = bool(message.flags & LOADING)
            receipt["response_message_ephemeral"] = message.is_private
        if kind in (Answer.channel_message, Answer.message_update):
            resource["message"] = message.json()
        return {"interaction": receipt, "resource": resource}

    @route("POST", "/webhooks/{application}/{token}")
    def follow_up(self, request, application, token):
        interaction = self._answered(token)
        if interaction.message and interaction.message.flags & LOADING:
            message = messages.edit(self._world, interaction.message, request.body, request.uploads)
        else:
            message = self._reply(interaction, request.body, request.uploads)
        interaction.followups.append(message)
        return message.json()

    @route("GET", "/webhooks/{application}/{token}/messages/{message}")
    def get_reply(self, request, application, token, message):
        return self._own_reply(token, message).json()

    @route("PATCH", "/webhooks/{application}/{token}/messages/{message}")
    def edit_reply(self, request, application, token, message):
        message = self._own_reply(token, message)
        return messages.edit(self._world, message, request.body, request.uploads).json()

    @route("DELETE", "/webhooks/{application}/{token}/messages/{message}")
    def delete_reply(self, request, application, token, message):
        messages.delete(self._world, self._own_reply(token, message))

    def _channel(self, channel_id):
        channel = _known(self._world.channels, channel_id, 10003, "Channel")
        if (channel.guild and not channel.guild.has_bot) or not channel.permissions.view_channel:
            raise Refusal(403, 50001, "Missing Access")
        return channel

    def _message(self, channel_id, message_id):
        channel = self._channel(channel_id)
        message = _known(self._world.messages, message_id, 10008, "Message")
        if message.channel is not channel or message.is_private:
            raise Refusal(404, 10008, "Unknown Message")
        return message

    def _answered(self, token):
        interaction = self._world.interactions.get(token)
        if interaction is None or interaction.answered_at is None:
            raise Refusal(404, 10015, "Unknown Webhook")
        return interaction

    def _own_reply(self, token, message_id):
        original = self._answered(token).message
        if message_id == "@original":
            message_id = original.id if original else 0
        return _known(self._world.messages, message_id, 10008, "Message")

    def _reply(self, interaction, body, uploads):
        application = str(self._world.bot.id)
        origin = {
            "webhook_id": application,
            "application_id": application,
            "interaction_metadata": {
                "id": str(interaction.id),
                "type": interaction.kind.value,
                "user": interaction.user.json(),
            },
        }
        return messages.post(self._world, interaction.channel, body, uploads, origin)
