"""What the loopback Discord holds, and the JSON that Discord describes it with."""

import mimetypes
from dataclasses import dataclass, field
from datetime import UTC, datetime

from discord import ComponentType, InteractionType, MessageFlags, Permissions
from discord.utils import snowflake_time, time_snowflake

INVITE_PERMISSIONS = 309237763072
EPHEMERAL = MessageFlags.ephemeral.flag
LOADING = MessageFlags.loading.flag
COMPONENTS_V2 = MessageFlags.components_v2.flag


class Refusal(Exception):
    """An error answer, with Discord's own code."""

    def __init__(self, status, code, message):
        super().__init__(message)
        self.status, self.code = status, code


def invalid(why):
    return Refusal(400, 50035, f"Invalid Form Body: {why}")


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk(component[key] for key in ("accessory", "component") if key in component)


def of_type(kind, components):
    return [component for component in walk(components) if component["type"] == kind.value]


def _made_at(snowflake):
    return snowflake_time(snowflake).isoformat()


@dataclass(frozen=True)
class User:
    id: int
    name: str
    is_bot: bool = False
    is_admin: bool = False

    def json(self):
        return {
            "id": str(self.id),
            "username": self.name,
            "global_name": None,
            "discriminator": "0",
            "avatar": None,
            "bot": self.is_bot,
        }

    def member_json(self, roles=()):
        return {
            "user": self.json(),
            "roles": [str(role) for role in roles],
            "joined_at": _made_at(self.id),
            "flags": 0,
            "deaf": False,
            "mute": False,
        }


@dataclass(frozen=True)
class File:
    id: int
    name: str
    url: str
    data: bytes = field(repr=False)

    def json(self):
        return {
            "id": str(self.id),
            "filename": self.name,
            "size": len(self.data),
            "url": self.url,
            "proxy_url": self.url,
            "content_type": mimetypes.guess_type(self.name)[0],
        }


@dataclass(eq=False)
class Channel:
    """The text channel, or a thread if it has a parent."""

    id: int
    name: str
    guild_id: int
    parent: "Channel | None" = field(default=None, repr=False)
    owner: User | None = field(default=None, repr=False)
    archived: bool = False
    locked: bool = False
    messages: "list[Message]" = field(default_factory=list, repr=False)
    """What everyone sees, oldest first."""

    def json(self):
        common = {"id": str(self.id), "guild_id": str(self.guild_id), "name": self.name}
        if self.parent is None:
            return common | {"type": 0, "position": 0, "permission_overwrites": []}
        return common | {
            "type": 11,
            "parent_id": str(self.parent.id),
            "owner_id": str(self.owner.id),
            "message_count": len(self.messages),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": _made_at(self.id),
            },
        }


@dataclass(frozen=True)
class Version:
    at: float
    """From `time.time`."""
    text: str
    components: list


@dataclass(eq=False, repr=False)
class Message:
    """A message as it stands now: edits change it in place."""

    id: int
    channel: Channel
    author: User
    content: str = ""
    embeds: list = field(default_factory=list)
    components: list = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    flags: int = 0
    origin: dict = field(default_factory=dict)
    """The fields that tie it to an interaction."""
    thread: Channel | None = None
    versions: list[Version] = field(default_factory=list)
    """All that it has shown, oldest first."""

    def __repr__(self):
        return f"<Message {self.text!r} {list(self.buttons)}>"

    @property
    def is_private(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def text(self):
        parts = [self.content]
        for embed in self.embeds:
            parts += [embed.get("title"), embed.get("description")]
            parts += [f"{row['name']}\n{row['value']}" for row in embed.get("fields", [])]
            parts.append(embed.get("footer", {}).get("text"))
        parts += [each["content"] for each in of_type(ComponentType.text_display, self.components)]
        return "\n".join(filter(None, parts))

    @property
    def buttons(self):
        """The custom id of each button that can be clicked, by label."""
        return {
            button.get("label"): button["custom_id"]
            for button in of_type(ComponentType.button, self.components)
            if "custom_id" in button and not button.get("disabled")
        }

    def json(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": self.author.json(),
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [file.json() for file in self.files],
            "flags": self.flags,
            "timestamp": _made_at(self.id),
            "edited_timestamp": None,
            "tts": False,
            "pinned": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
            **self.origin,
            **({"thread": self.thread.json()} if self.thread else {}),
        }


@dataclass(eq=False)
class Interaction:
    id: int
    kind: InteractionType
    user: User
    channel: Channel
    source: Message | None
    """The message whose button was clicked."""
    sent_at: float
    answered_at: float | None = None
    """Both times are from `time.monotonic`."""
    message: Message | None = None
    """The message that the answer made or edited."""
    modal: dict | None = None
    followups: list[Message] = field(default_factory=list)

    @property
    def token(self):
        return f"interaction-token-{self.id}"


class World:
    """One application in one guild with one text channel."""

    def __init__(self):
        self._last_id = 0
        self.url = None
        self.token = "loopback.bot-token.7f3a9c"
        self.permissions = Permissions(INVITE_PERMISSIONS)
        self.is_in_guild = True
        self.bot = User(self.new_id(), "Daisychain", is_bot=True)
        self.owner = User(self.new_id(), "owner")
        self.guild_id, self.role_id = self.new_id(), self.new_id()
        self.guild_name = "The Green Room"
        self.channel = Channel(self.new_id(), "games", self.guild_id)
        self.channels = {self.channel.id: self.channel}
        self.commands = []
        self.messages = {}
        self.deleted = []
        self.files = {}
        self.interactions = {}

    def new_id(self):
        self._last_id = max(self._last_id + 1, time_snowflake(datetime.now(UTC)))
        return self._last_id

    def upload(self, name, data):
        file_id = self.new_id()
        self.files[file_id] = File(file_id, name, f"{self.url}/files/{file_id}/{name}", data)
        return self.files[file_id]

    def role_json(self):
        return {
            "id": str(self.role_id),
            "name": self.bot.name,
            "permissions": str(self.permissions.value),
            "position": 1,
            "managed": True,
        }

    def guild_json(self):
        everyone = {"id": str(self.guild_id), "name": "@everyone", "permissions": "0"}
        threads = [each for each in self.channels.values() if each.parent and not each.archived]
        return {
            "id": str(self.guild_id),
            "name": self.guild_name,
            "owner_id": str(self.owner.id),
            "unavailable": False,
            "member_count": 2,
            "roles": [everyone, self.role_json()],
            "members": [self.bot.member_json([self.role_id])],
            "channels": [self.channel.json()],
            "threads": [thread.json() for thread in threads],
        }
