"""When a match's messages are redrawn: for a move, a check, a nudge or `/match`."""

import asyncio
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from weakref import WeakValueDictionary

from discord.utils import snowflake_time

from bot.house import BoardState, House
from bot.logs import get_logger
from bot.model.match import Match, Phase
from bot.model.outbox import UndeliverableError, UnreachablePlaceError
from bot.model.outcomes import BoardCheck, Nudge
from bot.model.people import Platform
from bot.model.ports import Workers
from bot.pictures.cards import draw_card
from bot.pictures.frame import CardPlayer, Picture
from cogs.delivery.api import DiscordApi, best_effort, classified_errors
from cogs.delivery.archiving import Archiver
from cogs.delivery.board_links import BoardLinks
from cogs.delivery.posted_messages import PARTS, Part, PostedMessage, PostedMessages
from cogs.delivery.redraw import Redraw
from cogs.delivery.table_threads import TableThreads
from cogs.views import match_panels
from cogs.views.panel import Panel

_log = get_logger(__name__)

_SECONDS_FOR_A_CARD = 3
_NOTICEABLE = timedelta(seconds=10)


class MatchMessages:
    """Runs one `Redraw` at a time for each match."""

    def __init__(
        self,
        house: House,
        api: DiscordApi,
        workers: Workers,
        tables: TableThreads,
        archiver: Archiver,
    ) -> None:
        self._tables = tables
        self._archiver = archiver
        self._house = house
        self._api = api
        self._memory = house.memory(Platform.DISCORD)
        self._workers = workers
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._late_cards: set[asyncio.Task[None]] = set()
        self.links = BoardLinks()

    def close(self) -> None:
        self.links.close()
        for task in self._late_cards:
            task.cancel()

    async def posted(self, match: Match) -> PostedMessages:
        return await self._memory.get(match.id, PostedMessages) or PostedMessages()

    async def answered(
        self, entry_id: int, match: Match, part: Part | None, message_id: int | None
    ) -> None:
        """Note what an interaction's own answer showed, and leave the rest to the outbox."""

        is_overtaken = False

        def note(posted: PostedMessages) -> bool:
            nonlocal is_overtaken
            is_overtaken = posted.part(part or "board").has_overtaken(match)
            shown = posted.part(part) if part else PostedMessage()
            # A board that was left behind in another room still works, but is not the one to keep.
            is_kept = shown.id in (None, message_id) and not shown.is_contested
            if part and message_id and is_kept and shown.move <= match.move:
                posted.note(part, message_id, match)
            return not any(posted.is_behind(each, match) for each in PARTS)

        if part == "match" and message_id and match.is_pledge_unanswered:
            stands = await self._house.reports.pledge_shown(match, snowflake_time(message_id))
            message_id = message_id if stands else None
        now = self._house.clock()
        is_routine = part == "board" and match.phase is Phase.PLAYING
        if not await self._memory.acknowledge(
            entry_id, now, match.id, PostedMessages, note, is_routine=is_routine
        ):
            self._house.wake()
        if is_overtaken:
            await self._check_again(match, part)

    async def answered_without_news(self, match: Match, part: Part | None) -> None:
        """Follow up the answer to a press that changed nothing, or only who is ready."""
        if (await self.posted(match)).part(part or "board").has_overtaken(match):
            await self._check_again(match, part)

    async def _check_again(self, match: Match, part: Part | None) -> None:
        if part == "match":
            # A check looks only at the message that has the buttons.
            await self._memory.update(match.id, PostedMessages(), lambda each: each.outdate(part))
        await self._house.reports.answer_overtaken(match.id, match.move)

    async def show(self, match: Match) -> None:
        async with self._lock(match):
            redraw = await self._redraw(match)
            await redraw.run()
        if redraw.posted.part("board").id:
            self.links.send_owed(match, redraw.posted)
        if not match.phase.is_live:
            newest = max((each.id or 0 for each in redraw.posted.parts.values()), default=0)
            await self._archiver.watch(redraw.posted.room or int(match.place.channel), newest)

    async def check(self, entry_id: int, check: BoardCheck) -> None:
        """Put back a board that cannot be played on, and tell the house what was found."""
        match = await self._house.views.matches.get(check.match_id)
        if match is None or match.move != check.move:
            return
        async with self._lock(match):
            redraw = await self._redraw(match)
            if (found := await redraw.inspect()) is not BoardState.USABLE:
                # First, or a crash would leave a new board with the old clock.
                await self._house.reports.board_fault(entry_id, check, found)
            elif await redraw.runs_out():
                # The clock has been stopped, so the board counts down to the wrong moment.
                redraw.posted.outdate("board")
            await redraw.run()
        await self._house.reports.board_shown(entry_id)

    async def bring_back(self, match: Match) -> str | None:
        """Put back a board for a player who asks, and return its address. No clock changes."""
        self._api.require_server(match.place)
        async with self._lock(match):
            redraw = await self._redraw(match)
            await redraw.inspect()
            await redraw.run()
        return (await self.posted(match)).board_url(match)

    async def nudge(self, nudged: Nudge, queued_at: datetime) -> None:
        """One that was held up says what is left now or, if nothing is, is not sent."""
        match = nudged.match
        late_by = max((self._house.clock() - queued_at) // _NOTICEABLE, 0) * _NOTICEABLE
        nudged = replace(nudged, seconds_left=nudged.seconds_left - late_by.total_seconds())
        if nudged.seconds_left <= 0:
            return
        async with self._lock(match):
            redraw = await self._redraw(match)
            posted, url = redraw.posted, redraw.posted.board_url(match)
            if url and posted.room and posted.part("nudge").move < match.move:
                try:
                    with classified_errors():
                        await redraw.put("nudge", posted.room, match_panels.nudge(nudged, url))
                except UnreachablePlaceError as error:
                    # Kept, it would come late, and hold up the check before the forfeit.
                    raise UndeliverableError(str(error)) from error

    def _lock(self, match: Match) -> asyncio.Lock:
        return self._locks.setdefault(match.id, asyncio.Lock())

    async def _redraw(self, match: Match) -> Redraw:
        return Redraw(
            self._house,
            self._api,
            self._tables,
            match,
            await self.posted(match),
            self._drawn_result,
        )

    async def _drawn_result(self, match: Match, room: int) -> Panel:
        """A card that is slow to draw follows as an edit."""
        drawing = asyncio.create_task(self._card(match, room))
        await asyncio.wait([drawing], timeout=_SECONDS_FOR_A_CARD)
        card = drawing.result() if drawing.done() else None
        if not drawing.done():
            task = asyncio.create_task(self._add_card(match, drawing))
            self._late_cards.add(task)
            task.add_done_callback(self._late_cards.discard)
        return self._result(match, card)

    async def _add_card(self, match: Match, drawing: asyncio.Task[Picture | None]) -> None:
        card = await drawing
        async with self._lock(match):
            match = await self._house.views.matches.get(match.id) or match
            posted = await self.posted(match)
            if card and posted.room and (message_id := posted.part("result").id):
                with best_effort():
                    await self._api.edit(posted.room, message_id, self._result(match, card))

    def _result(self, match: Match, card: Picture | None) -> Panel:
        web = self._house.settings.web
        return match_panels.result(match, card, web.can_sign_in, web.public_url)

    async def _card(self, match: Match, room: int) -> Picture | None:
        may_attach = partial(self._api.may_attach, room, int(match.place.channel))
        if not may_attach():
            return None
        first, second = (CardPlayer(player.person, player.glaze) for player in match.players)
        try:
            card = await self._workers.run(draw_card, match.game, (first, second), match.id)
        except Exception:
            _log.exception("A card could not be drawn", match=match.id)
            return None
        # Drawing takes a while, and a refusal would send the match out of its thread.
        return card if may_attach() else None
