"""Keeps a match's Discord messages in step with the match."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from weakref import WeakValueDictionary

import discord

from bot.house import BoardState, House
from bot.logs import get_logger
from bot.model.match import Match
from bot.model.outbox import RetryLaterError, UndeliverableError, UnreachablePlaceError
from bot.model.outcomes import BoardCheck, Nudge
from bot.model.people import Platform
from bot.model.ports import Workers
from bot.pictures.cards import draw_card
from bot.pictures.frame import CardPlayer, Picture
from cogs.delivery.api import DiscordApi, classified_errors, has_mark
from cogs.delivery.posted_messages import PARTS, Part, PostedMessage, PostedMessages, playable_part
from cogs.views import match_panels
from cogs.views.panel import Panel

_log = get_logger(__name__)

_SECONDS_FOR_A_CARD = 3
_NOTICEABLE = timedelta(seconds=10)


class MatchMessages:
    """Each step compares what is shown with the match, so any of them can be run again."""

    def __init__(self, house: House, api: DiscordApi, workers: Workers) -> None:
        self._house = house
        self._api = api
        self._memory = house.memory(Platform.DISCORD)
        self._workers = workers
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._late_cards: set[asyncio.Task[None]] = set()

    def close(self) -> None:
        for task in self._late_cards:
            task.cancel()

    async def posted(self, match: Match) -> PostedMessages:
        return await self._memory.get(match.id, PostedMessages) or PostedMessages()

    def part_of(self, message: discord.Message, match: Match) -> Part:
        return "match" if has_mark(message, match_panels.mark(match, "match")) else "board"

    def panel(self, part: Part, match: Match) -> Panel:
        if part == "match":
            return match_panels.header(match, self._house.settings.discord)
        return match_panels.board(match)

    async def answered(
        self, entry_id: int, match: Match, part: Part | None, message_id: int | None
    ) -> None:
        """Note what an interaction's own answer showed, and leave the rest to the outbox."""

        def note(posted: PostedMessages) -> bool:
            shown = posted.parts.get(part, PostedMessage()) if part else PostedMessage()
            # A board that was left behind in another room still works, but is not the one to keep.
            if part and message_id and shown.id in (None, message_id) and not shown.is_contested:
                posted.note(part, message_id, match)
            return not any(posted.is_behind(each, match) for each in PARTS)

        now = self._house.clock()
        if not await self._memory.acknowledge(entry_id, now, match.id, PostedMessages(), note):
            self._house.wake()

    async def show(self, match: Match) -> None:
        async with self._lock(match):
            await self._show(match, await self.posted(match))

    async def check(self, entry_id: int, check: BoardCheck) -> None:
        """Put back a board that cannot be played on, and tell the house what was found."""
        match = await self._house.views.matches.get(check.match_id)
        if match is None or match.move != check.move:
            return
        async with self._lock(match):
            posted = await self.posted(match)
            if (found := await self._inspect(match, posted)) is not BoardState.USABLE:
                # First, or a crash would leave a new board with the old clock.
                await self._house.reports.board_fault(entry_id, check, found)
            await self._show(match, posted)
        await self._house.reports.board_shown(entry_id)

    async def bring_back(self, match: Match) -> str | None:
        """Put back a board for a player who asks, and return its address. No clock changes."""
        self._api.require_server(match.place)
        async with self._lock(match):
            posted = await self.posted(match)
            await self._inspect(match, posted)
            await self._show(match, posted)
        return (await self.posted(match)).board_url(match)

    async def nudge(self, nudged: Nudge, queued_at: datetime) -> None:
        """One that was held up says what is left now or, if nothing is, is not sent."""
        match = nudged.match
        late_by = max((self._house.clock() - queued_at) // _NOTICEABLE, 0) * _NOTICEABLE
        nudged = replace(nudged, seconds_left=nudged.seconds_left - late_by.total_seconds())
        if nudged.seconds_left <= 0:
            return
        async with self._lock(match):
            posted = await self.posted(match)
            url = posted.board_url(match)
            if url and posted.room and posted.parts.get("nudge", PostedMessage()).move < match.move:
                try:
                    with classified_errors():
                        await self._put(
                            match, posted, "nudge", posted.room, match_panels.nudge(nudged, url)
                        )
                except UnreachablePlaceError as error:
                    # Kept, it would come late, and hold up the check before the forfeit.
                    raise UndeliverableError(str(error)) from error

    def _lock(self, match: Match) -> asyncio.Lock:
        return self._locks.setdefault(match.id, asyncio.Lock())

    async def _inspect(self, match: Match, posted: PostedMessages) -> BoardState:
        """Look at the board, and mark in the scene what must be drawn again."""
        part = playable_part(match)
        try:
            with classified_errors():
                found = await self._look_at(match, posted, part)
        except UndeliverableError:
            found = BoardState.MISSING
        if found is not BoardState.USABLE:
            posted.outdate(part)
            posted.outdate("nudge")
        if found is BoardState.STALE:
            posted.outdate("match")
        return found

    async def _look_at(self, match: Match, posted: PostedMessages, part: Part) -> BoardState:
        room = posted.room if part == "board" else int(match.place.channel)
        if room is None or (message_id := posted.parts.get(part, PostedMessage()).id) is None:
            return BoardState.MISSING
        await self._api.reopen(room)
        if not self._api.may_read_history(room):
            # Then only an edit can tell.
            is_there = await self._edit(
                match, posted, part, room, message_id, self.panel(part, match)
            )
            return BoardState.USABLE if is_there else BoardState.MISSING
        if (buttons := await self._api.buttons_on(room, message_id)) is None:
            return BoardState.MISSING
        is_current = any((each.subject, each.move) == (match.id, match.move) for each in buttons)
        return BoardState.USABLE if is_current else BoardState.STALE

    async def _show(self, match: Match, posted: PostedMessages) -> None:
        """Draw the match in its room or, if that refuses us, in the channel around it."""
        # A press of Ready changes the board without a move or a notice.
        latest = await self._house.views.matches.get(match.id)
        match = latest if latest and latest.move == match.move else match
        channel = int(match.place.channel)
        posted.parent = posted.parent or self._api.parent_of(channel)
        if match.berth and match.berth.earlier and not posted.parts:
            before = await self._memory.get(match.berth.earlier[-1], PostedMessages)
            with suppress(UndeliverableError), classified_errors():
                if before and before.room:
                    await self._api.reopen(before.room)
                    posted.room, posted.shares_room = before.room, True
        try:
            with classified_errors():
                return await self._draw(match, posted)
        except UnreachablePlaceError:
            for room in (channel, posted.parent):
                if room and room != posted.room and await self._move(match, posted, room):
                    return None
            raise

    async def _move(self, match: Match, posted: PostedMessages, room: int) -> bool:
        """Try another room, and say whether it took the board. If not, nothing has moved."""
        # Only a header that was to go in the room can move with the board.
        if posted.room is None or (posted.is_behind("match", match) and not posted.shares_room):
            return False
        moved = posted.model_copy(update={"room": room, "shares_room": False, "parts": {}})
        moved.parts = {
            "match": posted.parts.get("match", PostedMessage()),
            "board": PostedMessage(),
        }
        try:
            with classified_errors():
                self._api.require_sending(room)
                await self._save(match, moved, *PARTS)
                await self._draw(match, moved)
        except UndeliverableError:
            if moved.parts["board"].id is None:
                await self._save(match, posted, *PARTS)
            return False
        return True

    async def _draw(self, match: Match, posted: PostedMessages) -> None:
        channel = posted.room if posted.room and posted.shares_room else int(match.place.channel)
        if posted.is_behind("match", match):
            await self._show_header(match, posted, channel)
        if posted.is_behind("board", match):
            if posted.room is None:
                posted.room = await self._open_room(match, channel, posted.parts["match"].id)
            await self._put(match, posted, "board", posted.room, self.panel("board", match))
        room = posted.room or channel
        if posted.is_behind("nudge", match):
            if nudge_id := await self._find(match, "nudge", posted.parts.pop("nudge"), room):
                await self._api.delete(room, nudge_id)
            await self._save(match, posted, "nudge")
        if match.result and posted.is_behind("result", match):
            await self._show_result(match, posted, room)

    async def _open_room(self, match: Match, channel: int, header: int | None) -> int:
        if header is None:
            return channel
        room = await self._api.open_thread(channel, header, match_panels.thread_name(match))
        people = [each.person for each in match.players if each.person.platform is Platform.DISCORD]
        if room != channel:
            await asyncio.gather(*(self._api.add_to_thread(room, int(each.key)) for each in people))
        return room

    async def _show_result(self, match: Match, posted: PostedMessages, room: int) -> None:
        """A card that is slow to draw follows as an edit."""
        drawing = asyncio.create_task(self._card(match, room))
        await asyncio.wait([drawing], timeout=_SECONDS_FOR_A_CARD)
        card = drawing.result() if drawing.done() else None
        if not drawing.done():
            task = asyncio.create_task(self._add_card(match, drawing))
            self._late_cards.add(task)
            task.add_done_callback(self._late_cards.discard)
        await self._put(match, posted, "result", room, self._result(match, card))

    async def _add_card(self, match: Match, drawing: asyncio.Task[Picture | None]) -> None:
        card = await drawing
        async with self._lock(match):
            match = await self._house.views.matches.get(match.id) or match
            posted = await self.posted(match)
            if (
                card
                and posted.room
                and (message_id := posted.parts.get("result", PostedMessage()).id)
            ):
                with suppress(UndeliverableError, RetryLaterError), classified_errors():
                    await self._api.edit(posted.room, message_id, self._result(match, card))

    def _result(self, match: Match, card: Picture | None) -> Panel:
        assert match.result is not None
        can_save = self._house.settings.web.public_url is not None
        return match_panels.result(match, match.result, card, can_save)

    async def _show_header(self, match: Match, posted: PostedMessages, channel: int) -> None:
        panel = self.panel("match", match)
        if not posted.header_stage:
            # The interaction's answer may have landed just before a crash.
            posted.parts.setdefault("match", PostedMessage(tried_at=match.opened_at))
            await self._put(match, posted, "match", channel, panel)
            return
        # A header that was deleted, or is out of reach, does not stop the match.
        header = posted.parts["match"].id
        with suppress(UndeliverableError), classified_errors():
            if header and not await self._api.edit(channel, header, panel):
                header = None
        posted.note("match", header, match)
        await self._save(match, posted, "match")

    async def _put(
        self, match: Match, posted: PostedMessages, part: Part, room: int, panel: Panel
    ) -> None:
        """Edit a part's message or, if there is none, send it exactly once."""
        shown = posted.parts.get(part, PostedMessage())
        message_id = await self._find(match, part, shown, room)
        if message_id and await self._edit(match, posted, part, room, message_id, panel):
            return
        self._api.require_sending(room)
        tried_at = shown.tried_at or self._house.clock()
        posted.parts[part] = PostedMessage(tried_at=tried_at)
        await self._save(match, posted, part)
        # With the deleted message's id, or Discord would take its successor for a repeat of it.
        key = f"{match.id} {part} {match.move} {room} {tried_at} {message_id}"
        posted.note(part, await self._api.send(room, panel, key), match)
        await self._save(match, posted, part)

    async def _edit(
        self,
        match: Match,
        posted: PostedMessages,
        part: Part,
        room: int,
        message_id: int,
        panel: Panel,
    ) -> bool:
        """Say whether the message is still there, or the match has left that to a later notice."""
        # A click cannot wait for this edit. If one comes, its own notice draws the part again.
        posted.parts[part] = PostedMessage(id=message_id, is_contested=True)
        await self._save(match, posted, part)
        if await self._has_moved_on(match):
            return True
        try:
            with classified_errors():
                is_there = await self._api.edit(room, message_id, panel)
        except UndeliverableError:
            # Otherwise every later click would earn another refusal.
            posted.parts[part] = PostedMessage(id=message_id)
            await self._save(match, posted, part)
            raise
        if await self._has_moved_on(match):
            return True
        if is_there:
            posted.note(part, message_id, match)
            await self._save(match, posted, part)
        return is_there

    async def _find(self, match: Match, part: Part, shown: PostedMessage, room: int) -> int | None:
        if shown.id is None and shown.tried_at:
            return await self._api.find(room, match_panels.mark(match, part), shown.tried_at)
        return shown.id

    async def _has_moved_on(self, match: Match) -> bool:
        latest = await self._house.views.matches.get(match.id)
        return latest is not None and latest.move > match.move

    async def _save(self, match: Match, posted: PostedMessages, *parts: Part) -> None:
        """Store these parts alone: a click may have changed another since the scene was read."""

        def change(stored: PostedMessages) -> None:
            stored.room, stored.shares_room = posted.room, posted.shares_room
            stored.parent = posted.parent
            for part in parts:
                stored.parts.pop(part, None)
                if part in posted.parts:
                    stored.parts[part] = posted.parts[part]
            if "match" in parts:
                stored.header_stage = posted.header_stage

        await self._memory.update(match.id, PostedMessages(), change)

    async def _card(self, match: Match, room: int) -> Picture | None:
        if not self._api.may_attach(room, int(match.place.channel)):
            return None
        first, second = (CardPlayer(player.name, player.glaze) for player in match.players)
        try:
            return await self._workers.run(draw_card, match.game, (first, second), match.id)
        except Exception:
            _log.exception("A card could not be drawn", match=match.id)
            return None
