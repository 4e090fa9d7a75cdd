"""What the loopback Discord holds, and the JSON that Discord describes it with."""

import mimetypes
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from discord import (
    ChannelType,
    ComponentType,
    InteractionType,
    MessageFlags,
    PermissionOverwrite,
    Permissions,
)
from discord.utils import snowflake_time, time_snowflake

INVITE_PERMISSIONS = 309237763072
EPHEMERAL = MessageFlags.ephemeral.flag
LOADING = MessageFlags.loading.flag
SILENT = MessageFlags.suppress_notifications.flag
THREAD_CREATED = 18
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


@dataclass(frozen=True)
class Role:
    id: int
    name: str
    mentionable: bool = False

    def json(self):
        fixed = {"permissions": "0", "position": 0, "managed": False}
        return {"id": str(self.id), "name": self.name, "mentionable": self.mentionable} | fixed


@dataclass(eq=False, repr=False)
class Guild:
    id: int
    name: str
    owner: User
    bot: User
    bot_role: Role
    permissions: Permissions = field(default_factory=lambda: Permissions(INVITE_PERMISSIONS))
    """What the bot's role allows."""
    has_bot: bool = True
    departed: set[int] = field(default_factory=set)
    events: dict[int, dict] = field(default_factory=dict)
    roles: dict[int, Role] = field(default_factory=dict)
    channels: "list[Channel]" = field(default_factory=list)
    """With their threads."""

    @property
    def channel(self):
        return self.channels[0]

    def bot_role_json(self):
        own = {"permissions": str(self.permissions.value), "position": 1, "managed": True}
        return self.bot_role.json() | own

    def json(self):
        roles = [Role(self.id, "@everyone"), *self.roles.values()]
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(self.owner.id),
            "unavailable": False,
            "member_count": 2,
            "roles": [*(role.json() for role in roles), self.bot_role_json()],
            "members": [self.bot.member_json([self.bot_role.id])],
            "channels": [each.json() for each in self.channels if not each.parent],
            "threads": [each.json() for each in self.channels if each.parent and not each.archived],
        }


@dataclass(eq=False)
class Channel:
    """A text channel, a thread if it has a parent, or its owner's DMs if it has no guild."""

    id: int
    name: str
    guild: Guild | None = field(repr=False)
    parent: "Channel | None" = field(default=None, repr=False)
    owner: User | None = field(default=None, repr=False)
    archived: bool = False
    locked: bool = False
    members: set[int] = field(default_factory=set)
    """The users whom the bot added to a thread, or mentioned there in plain text."""
    overwrite: PermissionOverwrite = field(default_factory=PermissionOverwrite, repr=False)
    """The bot's own."""
    messages: "list[Message]" = field(default_factory=list, repr=False)
    """What everyone sees, oldest first."""
    locks: list[tuple[float, bool]] = field(default_factory=list, repr=False)
    """When it was locked or unlocked, and which."""
    kind: ChannelType = ChannelType.text
    """Of one that is no thread."""

    @property
    def guild_id(self):
        return self.guild.id if self.guild else None

    @property
    def permissions(self):
        """What the bot may do here."""
        if self.guild is None:
            return Permissions.text() | Permissions(view_channel=True)
        if self.guild.permissions.administrator:
            return Permissions.all()
        allow, deny = (self.parent or self).overwrite.pair()
        permissions = self.guild.permissions & ~deny | allow
        return permissions if permissions.view_channel else Permissions.none()

    def json(self):
        if self.guild is None:
            return {"id": str(self.id), "type": 1, "recipients": [self.owner.json()]}
        common = {"id": str(self.id), "guild_id": str(self.guild_id), "name": self.name}
        if self.parent is None:
            allow, deny = (str(each.value) for each in self.overwrite.pair())
            own = {"id": str(self.guild.bot.id), "type": 1, "allow": allow, "deny": deny}
            overwrites = [] if self.overwrite.is_empty() else [own]
            if self.kind is ChannelType.voice:
                common |= {"bitrate": 64000, "user_limit": 0}
            common["type"] = self.kind.value
            return common | {"position": 0, "permission_overwrites": overwrites}
        return common | {
            "type": 11,
            "parent_id": str(self.parent.id),
            "owner_id": str(self.owner.id),
            "last_message_id": str(self.messages[-1].id) if self.messages else None,
            "message_count": len(self.messages),
            "member_count": 1 + len(self.members),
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
    """From `World.now`."""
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
    """The fields that tie it to an interaction, or make it a notice of Discord's."""
    thread: Channel | None = None
    versions: list[Version] = field(default_factory=list)
    """All that it has shown, oldest first."""
    mentioned_users: list[User] = field(default_factory=list)
    mentions: set[int] = field(default_factory=set)
    mentioned_roles: set[int] = field(default_factory=set)
    deleted_at: float | None = None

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
            "mentions": [user.json() for user in self.mentioned_users],
            "mention_roles": [str(role) for role in self.mentioned_roles],
            **self.origin,
            **({"thread": self.thread.json()} if self.thread else {}),
        }


class Push(NamedTuple):
    """What a mention puts on a phone."""

    to: int
    """A user's id or a role's."""
    words: str
    message: Message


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
    choices: list[dict] | None = None
    followups: list[Message] = field(default_factory=list)

    @property
    def token(self):
        return f"interaction-token-{self.id}"


def _of_first_guild(name):
    return property(
        lambda world: getattr(world.guild, name),
        lambda world, value: setattr(world.guild, name, value),
    )


class World:
    """One application, which starts in one guild with one text channel."""

    guild_id = _of_first_guild("id")
    guild_name = _of_first_guild("name")
    is_in_guild = _of_first_guild("has_bot")
    permissions = _of_first_guild("permissions")

    def __init__(self):
        self._last_id = 0
        self.seconds_ahead = 0
        self.url = None
        self.token = "loopback.bot-token.7f3a9c"
        self.bot = User(self.new_id(), "Daisychain", is_bot=True)
        self.owner = User(self.new_id(), "owner")
        self.users = {user.id: user for user in (self.bot, self.owner)}
        self.guilds = {}
        self.channels = {}
        self.guild = self.new_guild("The Green Room")
        self.channel = self.guild.channel
        self.dms = {}
        self.closed_dms = set()
        install = {
            "scopes": ["applications.commands", "bot"],
            "permissions": str(INVITE_PERMISSIONS),
        }
        self.application = {
            "install_params": install,
            "integration_types_config": {"0": {"oauth2_install_params": install}},
            "interactions_endpoint_url": None,
        }
        self.commands = []
        self.messages = {}
        self.deleted = []
        self.pushes = []
        self.files = {}
        self.interactions = {}

    def now(self):
        return time.time() + self.seconds_ahead

    def advance(self, seconds):
        """Move the clock of buckets, nonces, ids and messages' ages."""
        self.seconds_ahead += seconds

    def new_id(self):
        now = datetime.fromtimestamp(self.now(), UTC)
        self._last_id = max(self._last_id + 1, time_snowflake(now))
        return self._last_id

    def new_guild(self, name):
        guild = Guild(self.new_id(), name, self.owner, self.bot, Role(self.new_id(), self.bot.name))
        self.guilds[guild.id] = guild
        self.keep(Channel(self.new_id(), "games", guild))
        return guild

    def keep(self, channel):
        self.channels[channel.id] = channel
        if channel.guild:
            channel.guild.channels.append(channel)
        return channel

    def upload(self, name, data):
        file_id = self.new_id()
        self.files[file_id] = File(file_id, name, f"{self.url}/files/{file_id}/{name}", data)
        return self.files[file_id]
