"""Keeps a match's Discord messages in step with the match."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from weakref import WeakValueDictionary

import discord

from bot.house import House
from bot.house.matches import board_checks
from bot.house.matches.board_checks import Finding
from bot.logs import get_logger
from bot.model.match import Match
from bot.model.outbox import RetryLaterError, UndeliverableError, UnreachablePlaceError
from bot.model.outcomes import BoardCheck, Nudge
from bot.model.people import Platform
from bot.model.ports import Workers
from bot.pictures.cards import draw_card
from bot.pictures.frame import Picture, Sitter
from cogs.delivery.api import Wire, has_mark, sorted_errors
from cogs.delivery.posted_messages import PARTS, Part, Scene, Shown, playable_part
from cogs.views import match_panels
from cogs.views.panel import Panel

_log = get_logger(__name__)

_SECONDS_FOR_A_CARD = 3
_NOTICEABLE = timedelta(seconds=10)


class Stage:
    """Each step compares what is shown with the match, so any of them can be run again."""

    def __init__(self, house: House, wire: Wire, workers: Workers) -> None:
        self._house = house
        self._wire = wire
        self._workers = workers
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._late_cards: set[asyncio.Task[None]] = set()

    def close(self) -> None:
        for task in self._late_cards:
            task.cancel()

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
            shown = scene.parts.get(part, Shown()) if part else Shown()
            # A board that was left behind in another room still works, but is not the one to keep.
            if part and message_id and shown.id in (None, message_id) and not shown.is_contested:
                scene.note(part, message_id, match)
                await tables.memos.put(Platform.DISCORD, match.id, scene)
            if not any(scene.is_behind(each, match) for each in PARTS):
                await tables.outbox.settle(parcel_id, self._house.clock())
                return
            await tables.outbox.release(parcel_id)
        self._house.wake()

    async def show(self, match: Match) -> None:
        async with self._lock(match):
            await self._show(match, await self.scene(match))

    async def check(self, parcel_id: int, check: BoardCheck) -> None:
        """Put back a board that cannot be played on, and tell the house what was found."""
        match = await self._house.store.read.matches.get(check.match_id)
        if match is None or match.move != check.move:
            return
        async with self._lock(match):
            scene = await self.scene(match)
            if (found := await self._inspect(match, scene)) is not Finding.USABLE:
                # First, or a crash would leave a new board with the old clock.
                async with self._house.sitting() as sitting:
                    await board_checks.note_fault(sitting, parcel_id, check, found)
            await self._show(match, scene)
        async with self._house.sitting() as sitting:
            await board_checks.note_shown(sitting, parcel_id)

    async def bring_back(self, match: Match) -> str | None:
        """Put back a board for a player who asks, and return its address. No clock changes."""
        self._wire.require_server(match.place)
        async with self._lock(match):
            scene = await self.scene(match)
            await self._inspect(match, scene)
            await self._show(match, scene)
        return (await self.scene(match)).board_url(match)

    async def nudge(self, nudged: Nudge, queued_at: datetime) -> None:
        """One that was held up says what is left now or, if nothing is, is not sent."""
        match = nudged.match
        late_by = max((self._house.clock() - queued_at) // _NOTICEABLE, 0) * _NOTICEABLE
        nudged = replace(nudged, seconds_left=nudged.seconds_left - late_by.total_seconds())
        if nudged.seconds_left <= 0:
            return
        async with self._lock(match):
            scene = await self.scene(match)
            url = scene.board_url(match)
            if url and scene.room and scene.parts.get("nudge", Shown()).move < match.move:
                try:
                    with sorted_errors():
                        await self._put(
                            match, scene, "nudge", scene.room, match_panels.nudge(nudged, url)
                        )
                except UnreachablePlaceError as error:
                    # Kept, it would come late, and hold up the check before the forfeit.
                    raise UndeliverableError(str(error)) from error

    def _lock(self, match: Match) -> asyncio.Lock:
        return self._locks.setdefault(match.id, asyncio.Lock())

    async def _inspect(self, match: Match, scene: Scene) -> Finding:
        """Look at the board, and mark in the scene what must be drawn again."""
        part = playable_part(match)
        try:
            with sorted_errors():
                found = await self._look_at(match, scene, part)
        except UndeliverableError:
            found = Finding.MISSING
        if found is not Finding.USABLE:
            scene.outdate(part)
            scene.outdate("nudge")
        if found is Finding.STALE:
            scene.outdate("match")
        return found

    async def _look_at(self, match: Match, scene: Scene, part: Part) -> Finding:
        room = scene.room if part == "board" else int(match.place.channel)
        if room is None or (message_id := scene.parts.get(part, Shown()).id) is None:
            return Finding.MISSING
        await self._wire.reopen(room)
        if not self._wire.may_read_history(room):
            # Then only an edit can tell.
            is_there = await self._edit(
                match, scene, part, room, message_id, self.panel(part, match)
            )
            return Finding.USABLE if is_there else Finding.MISSING
        if (buttons := await self._wire.buttons_on(room, message_id)) is None:
            return Finding.MISSING
        is_current = any((each.subject, each.move) == (match.id, match.move) for each in buttons)
        return Finding.USABLE if is_current else Finding.STALE

    async def _show(self, match: Match, scene: Scene) -> None:
        """Draw the match in its room or, if that refuses us, in the channel around it."""
        # A press of Ready changes the board without a move or a notice.
        latest = await self._house.store.read.matches.get(match.id)
        match = latest if latest and latest.move == match.move else match
        channel = int(match.place.channel)
        scene.parent = scene.parent or self._wire.parent_of(channel)
        if match.berth and match.berth.earlier and not scene.parts:
            memos = self._house.store.read.memos
            before = await memos.get(Platform.DISCORD, match.berth.earlier[-1], Scene)
            with suppress(UndeliverableError), sorted_errors():
                if before and before.room:
                    await self._wire.reopen(before.room)
                    scene.room, scene.shares_room = before.room, True
        try:
            with sorted_errors():
                return await self._draw(match, scene)
        except UnreachablePlaceError:
            for room in (channel, scene.parent):
                if room and room != scene.room and await self._move(match, scene, room):
                    return None
            raise

    async def _move(self, match: Match, scene: Scene, room: int) -> bool:
        """Try another room, and say whether it took the board. If not, nothing has moved."""
        # Only a header that was to go in the room can move with the board.
        if scene.room is None or (scene.is_behind("match", match) and not scene.shares_room):
            return False
        moved = scene.model_copy(update={"room": room, "shares_room": False, "parts": {}})
        moved.parts = {"match": scene.parts.get("match", Shown()), "board": Shown()}
        try:
            with sorted_errors():
                self._wire.require_sending(room)
                await self._save(match, moved, *PARTS)
                await self._draw(match, moved)
        except UndeliverableError:
            if moved.parts["board"].id is None:
                await self._save(match, scene, *PARTS)
            return False
        return True

    async def _draw(self, match: Match, scene: Scene) -> None:
        channel = scene.room if scene.room and scene.shares_room else int(match.place.channel)
        if scene.is_behind("match", match):
            await self._show_header(match, scene, channel)
        if scene.is_behind("board", match):
            if scene.room is None:
                scene.room = await self._open_room(match, channel, scene.parts["match"].id)
            await self._put(match, scene, "board", scene.room, self.panel("board", match))
        room = scene.room or channel
        if scene.is_behind("nudge", match):
            if nudge_id := await self._find(match, "nudge", scene.parts.pop("nudge"), room):
                await self._wire.delete(room, nudge_id)
            await self._save(match, scene, "nudge")
        if match.result and scene.is_behind("result", match):
            await self._show_result(match, scene, room)

    async def _open_room(self, match: Match, channel: int, header: int | None) -> int:
        if header is None:
            return channel
        room = await self._wire.open_thread(channel, header, match_panels.thread_name(match))
        people = [each.person for each in match.players if each.person.platform is Platform.DISCORD]
        if room != channel:
            await asyncio.gather(
                *(self._wire.add_to_thread(room, int(each.key)) for each in people)
            )
        return room

    async def _show_result(self, match: Match, scene: Scene, room: int) -> None:
        """A card that is slow to draw follows as an edit."""
        drawing = asyncio.create_task(self._card(match, room))
        await asyncio.wait([drawing], timeout=_SECONDS_FOR_A_CARD)
        card = drawing.result() if drawing.done() else None
        if not drawing.done():
            task = asyncio.create_task(self._add_card(match, drawing))
            self._late_cards.add(task)
            task.add_done_callback(self._late_cards.discard)
        await self._put(match, scene, "result", room, self._result(match, card))

    async def _add_card(self, match: Match, drawing: asyncio.Task[Picture | None]) -> None:
        card = await drawing
        async with self._lock(match):
            match = await self._house.store.read.matches.get(match.id) or match
            scene = await self.scene(match)
            if card and scene.room and (message_id := scene.parts.get("result", Shown()).id):
                with suppress(UndeliverableError, RetryLaterError), sorted_errors():
                    await self._wire.edit(scene.room, message_id, self._result(match, card))

    def _result(self, match: Match, card: Picture | None) -> Panel:
        assert match.result is not None
        can_save = self._house.settings.web.public_url is not None
        return match_panels.result(match, match.result, card, can_save)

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
        message_id = await self._find(match, part, shown, room)
        if message_id and await self._edit(match, scene, part, room, message_id, panel):
            return
        self._wire.require_sending(room)
        tried_at = shown.tried_at or self._house.clock()
        scene.parts[part] = Shown(tried_at=tried_at)
        await self._save(match, scene, part)
        # With the deleted message's id, or Discord would take its successor for a repeat of it.
        key = f"{match.id} {part} {match.move} {room} {tried_at} {message_id}"
        scene.note(part, await self._wire.send(room, panel, key), match)
        await self._save(match, scene, part)

    async def _edit(
        self, match: Match, scene: Scene, part: Part, room: int, message_id: int, panel: Panel
    ) -> bool:
        """Say whether the message is still there, or the match has left that to a later notice."""
        # A click cannot wait for this edit. If one comes, its own notice draws the part again.
        scene.parts[part] = Shown(id=message_id, is_contested=True)
        await self._save(match, scene, part)
        if await self._has_moved_on(match):
            return True
        try:
            with sorted_errors():
                is_there = await self._wire.edit(room, message_id, panel)
        except UndeliverableError:
            # Otherwise every later click would earn another refusal.
            scene.parts[part] = Shown(id=message_id)
            await self._save(match, scene, part)
            raise
        if await self._has_moved_on(match):
            return True
        if is_there:
            scene.note(part, message_id, match)
            await self._save(match, scene, part)
        return is_there

    async def _find(self, match: Match, part: Part, shown: Shown, room: int) -> int | None:
        if shown.id is None and shown.tried_at:
            return await self._wire.find(room, match_panels.mark(match, part), shown.tried_at)
        return shown.id

    async def _has_moved_on(self, match: Match) -> bool:
        latest = await self._house.store.read.matches.get(match.id)
        return latest is not None and latest.move > match.move

    async def _save(self, match: Match, scene: Scene, *parts: Part) -> None:
        """Store these parts alone: a click may have changed another since the scene was read."""
        async with self._house.store.transaction() as tables:
            stored = await tables.memos.get(Platform.DISCORD, match.id, Scene) or Scene()
            stored.room, stored.shares_room = scene.room, scene.shares_room
            stored.parent = scene.parent
            for part in parts:
                stored.parts.pop(part, None)
                if part in scene.parts:
                    stored.parts[part] = scene.parts[part]
            if "match" in parts:
                stored.header_stage = scene.header_stage
            await tables.memos.put(Platform.DISCORD, match.id, stored)

    async def _card(self, match: Match, room: int) -> Picture | None:
        if not self._wire.may_attach(room, int(match.place.channel)):
            return None
        first, second = (Sitter(player.name, player.glaze) for player in match.players)
        try:
            return await self._workers.run(draw_card, match.game, (first, second), match.id)
        except Exception:
            _log.exception("A card could not be drawn", match=match.id)
            return None
