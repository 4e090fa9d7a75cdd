"""A message of ours: text, a picture and buttons, in one box."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import discord
from discord import ui

from bot.model.match import Match
from bot.model.people import Person, Platform
from bot.pictures.frame import Picture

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
    """A string is a link."""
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
    colour: str | None = None
    picture: Picture | None = None
    pings: Sequence[Person] = ()
    pings_role: str | None = None

    def view(self) -> ui.LayoutView:
        box: ui.Container[Any] = ui.Container(
            ui.TextDisplay(self.text),
            accent_colour=discord.Colour.from_str(self.colour) if self.colour else None,
        )
        if self.picture:
            shown = discord.MediaGalleryItem(
                f"attachment://{_PICTURE_NAME}", description=self.picture.alt
            )
            box.add_item(ui.MediaGallery(shown))
        for row in filter(None, self.rows):
            box.add_item(ui.ActionRow(*(button.item() for button in row)))
        if self.small_print:
            box.add_item(ui.TextDisplay(self.small_print))
        view = ui.LayoutView(timeout=None).add_item(box)
        # discord.py keeps a live view in memory for ever. Presses are routed by their ids instead.
        view.stop()
        return view

    def files(self) -> list[discord.File]:
        if self.picture is None:
            return []
        png = io.BytesIO(self.picture.png)
        return [discord.File(png, _PICTURE_NAME, description=self.picture.alt)]

    def to_send(self) -> dict[str, Any]:
        pinged = [
            discord.Object(person.key)
            for person in self.pings
            if person.platform is Platform.DISCORD and person.key
        ]
        roles = [discord.Object(self.pings_role)] if self.pings_role else False
        allowed = discord.AllowedMentions(
            everyone=False, roles=roles, users=pinged or False, replied_user=False
        )
        files = {"files": self.files()} if self.picture else {}
        return {"view": self.view(), "allowed_mentions": allowed, **files}

    def to_edit(self) -> dict[str, Any]:
        files = {"attachments": self.files()} if self.picture else {}
        return {"view": self.view(), "allowed_mentions": discord.AllowedMentions.none(), **files}
