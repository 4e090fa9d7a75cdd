"""Keeps a match's Discord messages in step with the match."""

from contextlib import suppress
from datetime import datetime
from typing import Literal

import discord
from pydantic import BaseModel

from bot.house import House
from bot.model.match import Match, Phase
from bot.model.notices import UndeliverableError
from bot.model.outcomes import Nudge
from bot.model.people import Platform
from bot.model.ports import Workers
from bot.pictures.cards import draw_card
from bot.pictures.frame import Picture, Sitter
from cogs import match_panels
from cogs.panel import Panel
from cogs.wire import Wire, has_mark, sorted_errors

Part = Literal["match", "board", "nudge", "result"]
_AT_THE_BOARD = (Phase.SOLO, Phase.READY)
"""The phases before the coin in which a match has its board already."""


class Shown(BaseModel):
    """One message, and the move that it shows."""

    id: int | None = None
    """None from just before a send until its answer is stored."""
    move: int = -1
    tried_at: datetime | None = None
    is_contested: bool = False
    """Whether an edit from the outbox may land on top of a click's answer."""


class Scene(BaseModel):
    """What Discord shows of one match."""

    room: int | None = None
    """The thread, or the channel where there can be none."""
    shares_room: bool = False
    """Whether the header is in the room too, as for the later games of a best-of."""
    parts: dict[Part, Shown] = {}
    header_stage: str = ""

    def is_behind(self, part: Part, match: Match) -> bool:
        if part == "match":
            return self.header_stage != _header_stage(match)
        if part == "nudge":
            return part in self.parts and self.parts[part].move < match.move
        is_wanted = {
            "board": part in self.parts or match.dice is not None or match.phase in _AT_THE_BOARD,
            "result": match.result is not None,
        }[part]
        return is_wanted and self.parts.get(part, Shown()).move < match.move

    def note(self, part: Part, message_id: int | None, match: Match) -> None:
        self.parts[part] = Shown(id=message_id, move=match.move)
        if part == "match":
            self.header_stage = _header_stage(match)


def _header_stage(match: Match) -> str:
    return Phase.PLAYING if match.phase in _AT_THE_BOARD else match.phase


_PARTS: tuple[Part, ...] = ("match", "board", "nudge", "result")


class Stage:
    """Each step compares what is shown with the match, so any of them can be run again."""

    def __init__(self, house: House, wire: Wire, workers: Workers) -> None:
        self._house = house
        self._wire = wire
        self._workers = workers

    async def scene(self, match: Match) -> Scene:
        return await self._house.store.read.memos.get(Platform.DISCORD, match.id, Scene) or Scene()

    def part_of(self, message: discord.Message, match: Match) -> Part:
        return "match" if has_mark(message, match_panels.mark(match, "match")) else "board"

    def panel(self, part: Part, match: Match) -> Panel:
        if part == "match":
            return match_panels.header(match, self._house.settings.discord)
        return match_panels.board(match)

    async def answered(
        self, parcel_id: int, match: Match, part: Part | None, message_id: int | None
    ) -> None:
        """Note what an interaction's own answer showed, and leave the rest to the outbox."""
        async with self._house.store.transaction() as tables:
            scene = await tables.memos.get(Platform.DISCORD, match.id, Scene) or Scene()
            if part and message_id and not scene.parts.get(part, Shown()).is_contested:
                scene.note(part, message_id, match)
                await tables.memos.put(Platform.DISCORD, match.id, scene)
            if not any(scene.is_behind(each, match) for each in _PARTS):
                await tables.outbox.settle(parcel_id, self._house.clock())
                return
            await tables.outbox.release(parcel_id)
        self._house.wake()

    async def show(self, match: Match) -> None:
        scene = await self.scene(match)
        if match.berth and match.berth.earlier and not scene.parts:
            memos = self._house.store.read.memos
            before = await memos.get(Platform.DISCORD, match.berth.earlier[-1], Scene)
            if before and before.room and await self._wire.exists(before.room):
                scene.room, scene.shares_room = before.room, True
        channel = scene.room if scene.room and scene.shares_room else int(match.place.channel)
        if scene.is_behind("match", match):
            await self._show_header(match, scene, channel)
        if scene.is_behind("board", match):
            if scene.room is None:
                header = scene.parts["match"].id
                name = match_panels.thread_name(match)
                scene.room = (
                    await self._wire.open_thread(channel, header, name) if header else channel
                )
            await self._put(match, scene, "board", scene.room, self.panel("board", match))
        room = scene.room or channel
        if scene.is_behind("nudge", match):
            if nudge_id := await self._find(match, "nudge", scene.parts.pop("nudge"), room):
                await self._wire.delete(room, nudge_id)
            await self._save(match, scene, "nudge")
        if match.result and scene.is_behind("result", match):
            can_save = self._house.settings.web.public_url is not None
            panel = match_panels.result(
                match, match.result, await self._card(match, room), can_save
            )
            await self._put(match, scene, "result", room, panel)

    async def nudge(self, nudged: Nudge) -> None:
        match = nudged.match
        scene = await self.scene(match)
        if scene.parts.get("nudge", Shown()).move < match.move:
            room = scene.room or int(match.place.channel)
            await self._put(match, scene, "nudge", room, match_panels.nudge(nudged))

    async def _show_header(self, match: Match, scene: Scene, channel: int) -> None:
        panel = self.panel("match", match)
        if not scene.header_stage:
            # The interaction's answer may have landed just before a crash.
            scene.parts.setdefault("match", Shown(tried_at=match.opened_at))
            await self._put(match, scene, "match", channel, panel)
            return
        # A header that was deleted, or is out of reach, does not stop the match.
        header = scene.parts["match"].id
        with suppress(UndeliverableError), sorted_errors():
            if header and not await self._wire.edit(channel, header, panel):
                header = None
        scene.note("match", header, match)
        await self._save(match, scene, "match")

    async def _put(self, match: Match, scene: Scene, part: Part, room: int, panel: Panel) -> None:
        """Edit a part's message or, if there is none, send it exactly once."""
        shown = scene.parts.get(part, Shown())
        if message_id := await self._find(match, part, shown, room):
            # A click cannot wait for this edit. If one comes, its own notice draws the part again.
            scene.parts[part] = Shown(id=message_id, is_contested=True)
            await self._save(match, scene, part)
            if await self._has_moved_on(match):
                return
            try:
                with sorted_errors():
                    if not await self._wire.edit(room, message_id, panel):
                        message_id = None
            except UndeliverableError:
                # Otherwise every later click would earn another refusal.
                scene.parts[part] = Shown(id=message_id)
                await self._save(match, scene, part)
                raise
            if await self._has_moved_on(match):
                return
        if message_id is None:
            scene.parts[part] = Shown(tried_at=shown.tried_at or self._house.clock())
            await self._save(match, scene, part)
            message_id = await self._wire.send(room, panel, f"{match.id} {part} {match.move}")
        scene.note(part, message_id, match)
        await self._save(match, scene, part)

    async def _find(self, match: Match, part: Part, shown: Shown, room: int) -> int | None:
        if shown.id is None and shown.tried_at:
            return await self._wire.find(room, match_panels.mark(match, part), shown.tried_at)
        return shown.id

    async def _has_moved_on(self, match: Match) -> bool:
        latest = await self._house.store.read.matches.get(match.id)
        return latest is not None and latest.move > match.move

    async def _save(self, match: Match, scene: Scene, part: Part) -> None:
        """Store one part alone: a click may have changed another since the scene was read."""
        async with self._house.store.transaction() as tables:
            stored = await tables.memos.get(Platform.DISCORD, match.id, Scene) or Scene()
            stored.room, stored.shares_room = scene.room, scene.shares_room
            stored.parts.pop(part, None)
            if part in scene.parts:
                stored.parts[part] = scene.parts[part]
            if part == "match":
                stored.header_stage = scene.header_stage
            await tables.memos.put(Platform.DISCORD, match.id, stored)

    async def _card(self, match: Match, room: int) -> Picture | None:
        if not self._wire.may_attach(room, int(match.place.channel)):
            return None
        first, second = (Sitter(player.name, player.glaze) for player in match.players)
        return await self._workers.run(draw_card, match.game, (first, second), match.id)
