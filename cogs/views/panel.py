"""A message of ours: text, a picture and buttons, in one box."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import discord
from discord import ComponentType, ui

from bot.model.match import Match
from bot.model.people import Person, Platform
from bot.pictures.frame import Picture
from bot.text.discord.replies import NEXT_PAGE, PREVIOUS_PAGE

_PICTURE_NAME = "picture.png"
_PREFIX = "dc1"


@dataclass(frozen=True, slots=True)
class Press:
    """What a button means. Posted buttons outlive any process, so this is all in their id."""

    action: str
    subject: str
    move: int = 0

    @property
    def custom_id(self) -> str:
        return f"{_PREFIX}:{self.action}:{self.subject}:{self.move}"

    @classmethod
    def read(cls, custom_id: str) -> Self | None:
        match custom_id.split(":"):
            case [prefix, action, subject, move] if prefix == _PREFIX and move.isdecimal():
                return cls(action, subject, int(move))
        return None


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    press: Press | str
    """A string is a URL."""
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    is_disabled: bool = False

    def item(self) -> ui.Button[Any]:
        if isinstance(self.press, str):
            return ui.Button(label=self.label, url=self.press)
        return ui.Button(
            label=self.label,
            custom_id=self.press.custom_id,
            style=self.style,
            disabled=self.is_disabled,
        )

    def component(self) -> dict[str, Any]:
        shown = {"type": ComponentType.button.value, "label": self.label}
        if isinstance(self.press, str):
            return shown | {"style": discord.ButtonStyle.link.value, "url": self.press}
        press = {"custom_id": self.press.custom_id, "disabled": self.is_disabled}
        return shown | {"style": self.style.value} | press


class _Box(ui.LayoutView):
    """Carries components that are already in Discord's form."""

    def __init__(self, components: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._components = components
        # discord.py keeps a live view in memory for ever. Presses are routed by their ids instead.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


def _text(words: str) -> dict[str, Any]:
    return {"type": ComponentType.text_display.value, "content": words}


def plain_view(rows: Sequence[Sequence[Button]]) -> ui.View:
    """Buttons for a message that is plain text."""
    view = ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        for button in row:
            item = button.item()
            item.row = number
            view.add_item(item)
    view.stop()
    return view


def page_buttons(action: str, subject: str, page: int, pages: int) -> list[Button]:
    near = {PREVIOUS_PAGE: page - 1, NEXT_PAGE: page + 1}
    return [
        Button(label, Press(action, subject, to)) for label, to in near.items() if 1 <= to <= pages
    ]


def move_button(
    match: Match,
    label: str,
    action: str,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    is_disabled: bool = False,
) -> Button:
    return Button(label, Press(action, match.id, match.move), style, is_disabled)


@dataclass(frozen=True, slots=True)
class Panel:
    text: str
    rows: Sequence[Sequence[Button]] = ()
    small_print: str = ""
    """Whatever goes under the buttons."""
    colour: str | None = None
    picture: Picture | None = None
    pings: Sequence[Person] = ()
    pings_role: str | None = None
    lead: str = ""
    """Words to begin a push notification, where the text itself would make a poor start."""
    under_picture: str = ""

    def components(self) -> list[dict[str, Any]]:
        """As Discord takes them, since building discord.py's objects first slows every click."""
        parts = [_text(self.text)]
        if self.picture:
            shown = {"media": {"url": f"attachment://{_PICTURE_NAME}"}}
            items = [shown | {"description": self.picture.alt}]
            parts.append({"type": ComponentType.media_gallery.value, "items": items})
        if self.under_picture:
            parts.append(_text(self.under_picture))
        for row in filter(None, self.rows):
            buttons = [button.component() for button in row]
            parts.append({"type": ComponentType.action_row.value, "components": buttons})
        if self.small_print:
            parts.append(_text(self.small_print))
        colour = int(self.colour.removeprefix("#"), 16) if self.colour else None
        box = {"type": ComponentType.container.value, "accent_color": colour, "components": parts}
        return [box]

    def view(self) -> ui.LayoutView:
        return _Box(self.components())

    def files(self) -> list[discord.File]:
        if self.picture is None:
            return []
        png = io.BytesIO(self.picture.png)
        return [discord.File(png, _PICTURE_NAME, description=self.picture.alt)]

    def to_send(self) -> dict[str, Any]:
        """A mention in Components V2 makes an empty push, so a call is sent as a plain message."""
        files = {"files": self.files()} if self.picture else {}
        if not (self.pings or self.pings_role):
            return {"view": self.view(), "allowed_mentions": self.mentions(), **files}
        view = plain_view(self.rows)
        texts = [self.lead, self.text, self.under_picture, self.small_print]
        content = "\n".join(filter(None, texts))
        return {"content": content, "view": view, "allowed_mentions": self.mentions(), **files}

    def to_edit(self) -> dict[str, Any]:
        """An edit notifies nobody, but takes back any mention that it does not allow again."""
        files = {"attachments": self.files()} if self.picture else {}
        return {"content": None, "view": self.view(), "allowed_mentions": self.mentions(), **files}

    def mentions(self) -> discord.AllowedMentions:
        pinged = [
            discord.Object(person.key)
            for person in self.pings
            if person.platform is Platform.DISCORD and person.key
        ]
        roles = [discord.Object(self.pings_role)] if self.pings_role else False
        return discord.AllowedMentions(
            everyone=False, roles=roles, users=pinged or False, replied_user=False
        )
