"""How a board is redrawn: compare what is posted with the match, and send what is behind."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from discord.utils import snowflake_time

from bot.house import BoardState, House, runs_out_at
from bot.model.match import Match, Phase
from bot.model.outbox import UndeliverableError, UnreachablePlaceError
from bot.model.people import Obstacle, Platform
from cogs.delivery.api import DiscordApi, Marks, classified_errors
from cogs.delivery.posted_messages import PARTS, Part, PostedMessage, PostedMessages, playable_part
from cogs.delivery.table_threads import TableThreads
from cogs.server_choices import choices_of
from cogs.views import match_panels
from cogs.views.panel import Panel


@dataclass(slots=True)
class Redraw:
    """One pass over a match's messages, under its lock. Any step can be run again."""

    house: House
    api: DiscordApi
    tables: TableThreads
    match: Match
    posted: PostedMessages
    result_panel: Callable[[Match, int], Awaitable[Panel]]

    async def run(self) -> None:
        """Draw the match in its room or, if that refuses us, in the channel around it."""
        # A press of Ready changes the board without a move or a notice.
        latest = await self.house.views.matches.get(self.match.id)
        match = self.match = latest if latest and latest.move == self.match.move else self.match
        posted, channel = self.posted, int(match.place.channel)
        posted.parent = posted.parent or self.api.parent_of(channel)
        table = match.berth if match.berth and match.berth.table else None
        if match.phase is Phase.SCRAPPED and not posted.parts:
            return None
        if table and not posted.parts:
            posted.room, posted.shares_room = await self.tables.room_for(match, table), True
        elif match.berth and match.berth.earlier and not posted.parts:
            memory = self.house.memory(Platform.DISCORD)
            before = await memory.get(match.berth.earlier[-1], PostedMessages)
            with suppress(UndeliverableError), classified_errors():
                if before and before.room:
                    await self.api.reopen(before.room)
                    posted.room, posted.shares_room = before.room, True
        try:
            with classified_errors():
                return await self._draw()
        except UnreachablePlaceError as error:
            is_at_table = table is not None and posted.room != channel
            has_result_up = posted.part("result").id is not None
            if is_at_table and (has_result_up or not (match.phase.is_live or match.result)):
                # Nothing is owed that is worth holding up the table's next match.
                return None
            if self._is_all_hidden(error):
                raise
            if has_result_up:
                return None
            if table and is_at_table:
                room: int | None = await self.tables.room_for(match, table)
                if room and room not in (posted.room, channel) and await self._move(room):
                    return None
            for room in (channel, posted.parent):
                if room and room != posted.room and await self._move(room):
                    return None
            raise

    def _is_all_hidden(self, error: UnreachablePlaceError) -> bool:
        """A thread is hidden whenever its channel is, so moving there could only double a board."""
        room, channel = self.posted.room, int(self.match.place.channel)
        is_inside = room is not None and channel in (room, self.api.parent_of(room))
        return is_inside and error.obstacle is Obstacle.CANNOT_VIEW

    async def _move(self, room: int) -> bool:
        """Try another room, and say whether it took the board. If not, nothing has moved."""
        match, posted = self.match, self.posted
        # Only a header that was to go in the room can move with the board.
        if posted.room is None or (posted.is_behind("match", match) and not posted.shares_room):
            return False
        board = PostedMessage(tried_at=posted.tried_elsewhere_at)
        parts = {"match": self.posted.part("match"), "board": board}
        # A table's header never goes to the channel while its board has a thread.
        shares_room = posted.shares_room and room != int(match.place.channel)
        update = {"room": room, "shares_room": shares_room, "parts": parts}
        moved = self.posted.model_copy(update=update | {"tried_elsewhere_at": None})
        elsewhere = replace(self, posted=moved)
        try:
            with classified_errors():
                self.api.require_sending(room)
                await elsewhere._save(*PARTS)
                await elsewhere._draw()
        except UndeliverableError:
            if moved.parts["board"].id is None:
                posted.tried_elsewhere_at = moved.parts["board"].tried_at
                await self._save(*PARTS)
            return False
        return True

    async def _draw(self) -> None:
        match, posted = self.match, self.posted
        channel = posted.room if posted.room and posted.shares_room else int(match.place.channel)
        await self._fix_round()
        if posted.is_behind("match", match):
            await self._show_header(channel)
            await self._fix_round()
        if posted.is_behind("board", match):
            if posted.room is None:
                posted.room = await self._open_room(channel, posted.parts["match"].id)
            await self.put("board", posted.room, await self._panel("board"))
        room = posted.room or channel
        if posted.is_behind("nudge", match):
            self.api.require_view(room)
            nudge_id = await self._find("nudge", posted.part("nudge"), room)
            if nudge_id is None or await self.api.delete(room, nudge_id):
                del posted.parts["nudge"]
                await self._save("nudge")
        if match.result and posted.is_behind("result", match):
            await self.put("result", room, await self.result_panel(match, room))

    async def _fix_round(self) -> None:
        """The header shows the pledge first, so its time fixes the round before any board is up."""
        match, header = self.match, self.posted.part("match").id
        if header and match.promise and match.promise.awaits_showing:
            match.promise = await self.house.reports.pledge_shown(match, snowflake_time(header))

    async def _open_room(self, channel: int, header: int | None) -> int:
        choices = await choices_of(self.house, self.match.place.community)
        if header is None or not choices.has_threads:
            return channel
        room = await self.api.open_thread(channel, header, match_panels.thread_name(self.match))
        people = [each.person for each in self.match.players]
        members = [each for each in people if each.platform is Platform.DISCORD]
        if room != channel:
            await asyncio.gather(*(self.api.add_to_thread(room, each) for each in members))
        return room

    async def _show_header(self, channel: int) -> None:
        panel = await self._panel("match")
        if not self.posted.header_stage:
            # The interaction's answer may have landed just before a crash.
            self.posted.parts.setdefault("match", PostedMessage(tried_at=self.match.opened_at))
            await self.put("match", channel, panel)
            return
        self.api.require_view(channel)
        # A header that was deleted, or cannot be edited, does not stop the match.
        header = self.posted.parts["match"].id
        with suppress(UndeliverableError), classified_errors():
            if header and not await self.api.edit(channel, header, panel):
                header = None
        await self._note_shown("match", header)

    async def put(self, part: Part, room: int, panel: Panel) -> None:
        """Edit a part's message or, if there is none, send it exactly once."""
        shown = self.posted.part(part)
        message_id = await self._find(part, shown, room)
        if message_id and self._must_stay(part):
            await self._note_shown(part, message_id)
            return
        if message_id and await self._edit(part, room, message_id, panel):
            return
        self.api.require_sending(room)
        tried_at = shown.tried_at or self.house.clock()
        self.posted.parts[part] = PostedMessage(tried_at=tried_at)
        await self._save(part)
        # With the deleted message's id, or Discord would take its successor for a repeat of it.
        key = f"{self.match.id} {part} {self.match.move} {room} {tried_at} {message_id}"
        if self._must_stay(part):
            self.match = await self.house.reports.pledge_to_send(self.match.id, key) or self.match
            panel, key = await self._panel(part), f"{key} {self.match.pledge}"
        # Whoever has played at a table follows its thread, so only a call may notify.
        is_silent = self.posted.shares_room and not panel.pings
        await self._note_shown(part, await self.api.send(room, panel, key, is_silent))

    def _must_stay(self, part: Part) -> bool:
        return part == "match" and self.match.is_pledge_unanswered

    async def _edit(self, part: Part, room: int, message_id: int, panel: Panel) -> bool:
        """Say whether the message is still there, or the match has left that to a later notice."""
        # A click cannot wait for this edit. If one comes, its own notice draws the part again.
        self.posted.parts[part] = PostedMessage(id=message_id, is_contested=True)
        await self._save(part)
        if await self._has_moved_on():
            return True
        try:
            with classified_errors():
                is_there = await self.api.edit_board(room, message_id, panel)
        except UndeliverableError:
            # Otherwise every later click would earn another refusal.
            self.posted.parts[part] = PostedMessage(id=message_id)
            await self._save(part)
            raise
        if await self._has_moved_on():
            return True
        if is_there:
            await self._note_shown(part, message_id)
        return is_there

    async def _find(self, part: Part, shown: PostedMessage, room: int) -> int | None:
        if shown.id is None and shown.tried_at:
            marks: Marks = match_panels.marks(self.match, part)
            if self._must_stay(part):
                marks = match_panels.pledge_line(self.match, part)
            return await self.api.find(room, marks, shown.tried_at)
        return shown.id

    async def _has_moved_on(self) -> bool:
        latest = await self.house.views.matches.get(self.match.id)
        return latest is not None and latest.move > self.match.move

    async def _note_shown(self, part: Part, message_id: int | None) -> None:
        self.posted.note(part, message_id, self.match, is_from_outbox=True)
        await self._save(part, can_wait=True)

    async def _save(self, *parts: Part, can_wait: bool = False) -> None:
        """Store these parts alone: a click may have changed another since they were read."""

        def change(stored: PostedMessages) -> None:
            stored.room, stored.shares_room = self.posted.room, self.posted.shares_room
            stored.parent = self.posted.parent
            stored.tried_elsewhere_at = self.posted.tried_elsewhere_at
            for part in parts:
                stored.parts.pop(part, None)
                if part in self.posted.parts:
                    stored.parts[part] = self.posted.parts[part]
            if "match" in parts:
                stored.header_stage = self.posted.header_stage

        memory = self.house.memory(Platform.DISCORD)
        await memory.update(self.match.id, PostedMessages(), change, can_wait=can_wait)

    async def inspect(self) -> BoardState:
        """Look at the board, and mark what must be drawn again."""
        part = playable_part(self.match)
        try:
            with classified_errors():
                found = await self._look_at(part)
        except UndeliverableError:
            if self._must_stay(part):
                return BoardState.MISSING
            found = BoardState.MISSING
        if found is not BoardState.USABLE:
            self.posted.outdate(part)
            self.posted.outdate("nudge")
        if found is BoardState.STALE:
            self.posted.outdate("match")
        return found

    async def _look_at(self, part: Part) -> BoardState:
        room = self.posted.room if part == "board" else int(self.match.place.channel)
        if room is None or (message_id := self.posted.part(part).id) is None:
            return BoardState.MISSING
        await self.api.reopen(room)
        if not self.api.may_read_history(room):
            # Then only an edit can tell.
            if self._must_stay(part):
                return BoardState.USABLE
            is_there = await self._edit(part, room, message_id, await self._panel(part))
            return BoardState.USABLE if is_there else BoardState.MISSING
        if (buttons := await self.api.buttons_on(room, message_id)) is None:
            return BoardState.MISSING
        is_current = (self.match.id, self.match.move) in {(b.subject, b.move) for b in buttons}
        return BoardState.USABLE if is_current else BoardState.STALE

    async def runs_out(self) -> datetime | None:
        return await runs_out_at(self.house.views, self.match, self.house.clock())

    async def _panel(self, part: Part) -> Panel:
        clocks = self.house.settings.discord
        if part == "match":
            return match_panels.header(self.match, clocks)
        return match_panels.board(self.match, clocks, await self.runs_out())
