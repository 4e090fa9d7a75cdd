"""The loopback Discord's REST routes. Each takes a recorded request and returns its JSON."""

import math
import time
from dataclasses import dataclass, field

from discord import InteractionResponseType as Answer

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


class Rest:
    def __init__(self, world, gateway):
        self._world = world
        self._gateway = gateway
        self._nonces = {}
        self.nonce_seconds = 120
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
        }

    @route("GET", "/gateway/bot")
    def gateway(self, request):
        remaining = 1000 - len(self._gateway.identifies)
        limit = {"total": 1000, "remaining": remaining, "reset_after": 0, "max_concurrency": 1}
        return {"url": self._gateway.url, "shards": 1, "session_start_limit": limit}

    @route("GET", "/users/@me/guilds")
    def guilds(self, request):
        world = self._world
        if not world.is_in_guild or int(request.query.get("after", 0)) >= world.guild_id:
            return []
        permissions = str(world.permissions.value)
        return [{"id": str(world.guild_id), "name": world.guild_name, "permissions": permissions}]

    @route("GET", "/applications/{application}/commands")
    def commands(self, request, application):
        return self._world.commands

    @route("PUT", "/applications/{application}/commands")
    def sync_commands(self, request, application):
        self._world.commands = [
            command | {"id": str(self._world.new_id()), "application_id": application}
            for command in request.body
        ]
        return self._world.commands

    @route("GET", "/channels/{channel}")
    def get_channel(self, request, channel):
        return self._channel(channel).json()

    @route("PATCH", "/channels/{channel}")
    def edit_channel(self, request, channel):
        channel = self._channel(channel)
        if channel.parent is None:
            self._require("manage_channels")
        elif channel.locked or request.body.get("locked"):
            self._require("manage_threads")
        if channel.archived and request.body.get("archived", True):
            raise Refusal(400, 50083, "Thread is archived")
        for key in request.body.keys() & {"name", "archived", "locked"}:
            setattr(channel, key, request.body[key])
        event = "THREAD_UPDATE" if channel.parent else "CHANNEL_UPDATE"
        self._gateway.dispatch(event, channel.json())
        return channel.json()

    @route("GET", "/channels/{channel}/messages")
    def history(self, request, channel):
        found = self._channel(channel).messages
        if not self._world.permissions.read_message_history:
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
        self._require("send_messages_in_threads" if channel.parent else "send_messages")
        if request.uploads:
            self._require("attach_files")
        if channel.locked:
            raise Refusal(403, 160005, "Thread is locked")
        if len(str(nonce)) > 25:
            raise invalid("the nonce is over 25 characters")
        message, sent_at = self._nonces.get(nonce, (None, -math.inf))
        if not request.body.get("enforce_nonce") or time.monotonic() > sent_at + self.nonce_seconds:
            message = messages.post(self._world, channel, request.body, request.uploads)
            if nonce is not None:
                self._nonces[nonce] = message, time.monotonic()
        if channel.archived:
            channel.archived = False
            self._gateway.dispatch("THREAD_UPDATE", channel.json())
        # The nonce is echoed here only: history does not carry it.
        return message.json() | ({} if nonce is None else {"nonce": nonce})

    @route("GET", "/channels/{channel}/messages/{message}")
    def get_message(self, request, channel, message):
        self._require("read_message_history")
        return self._message(channel, message).json()

    @route("PATCH", "/channels/{channel}/messages/{message}")
    def edit_message(self, request, channel, message):
        message = self._message(channel, message)
        if request.uploads:
            self._require("attach_files")
        if message.channel.archived:
            raise Refusal(400, 50083, "Thread is archived")
        return messages.edit(self._world, message, request.body, request.uploads).json()

    @route("DELETE", "/channels/{channel}/messages/{message}")
    def delete_message(self, request, channel, message):
        messages.delete(self._world, self._message(channel, message))

    @route("POST", "/channels/{channel}/messages/{message}/threads")
    def start_thread(self, request, channel, message):
        world, message, name = self._world, self._message(channel, message), request.body["name"]
        self._require("create_public_threads")
        if message.channel.parent:
            raise Refusal(400, 50024, "Cannot execute action on this channel type")
        if message.thread:
            raise Refusal(400, 160004, "A thread has already been created for this message")
        if not 1 <= len(name) <= 100:
            raise invalid("a thread's name is 1 to 100 characters")
        thread = Channel(message.id, name, world.guild_id, message.channel, world.bot)
        message.thread = world.channels[thread.id] = thread
        self._gateway.dispatch("THREAD_CREATE", thread.json() | {"newly_created": True})
        return thread.json()

    @route("POST", "/interactions/{interaction}/{token}/callback")
    def answer(self, request, interaction, token):
        interaction = self._world.interactions.get(token)
        if interaction and interaction.answered_at is not None:
            raise Refusal(400, 40060, "Interaction has already been acknowledged.")
        if not interaction or time.monotonic() > interaction.sent_at + self.answer_seconds:
            raise Refusal(404, 10062, "Unknown interaction")
        kind, body = Answer(request.body["type"]), request.body.get("data") or {}
        match kind:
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

    def _require(self, permission):
        permissions = self._world.permissions
        if not (permissions.administrator or getattr(permissions, permission)):
            raise Refusal(403, 50013, "Missing Permissions")

    def _channel(self, channel_id):
        permissions = self._world.permissions
        if not (permissions.administrator or permissions.view_channel):
            raise Refusal(403, 50001, "Missing Access")
        return _known(self._world.channels, channel_id, 10003, "Channel")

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
