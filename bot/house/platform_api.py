"""What a platform may ask of the house besides a command. It never holds a transaction."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import AbstractAsyncContextManager
from datetime import datetime
from typing import Concatenate, ParamSpec, TypeVar

from pydantic import BaseModel

from bot.house import invitations
from bot.house.accounts import players, saving
from bot.house.daily import shares
from bot.house.matches import board_checks, idle_rooms, lifecycle, publishing
from bot.house.talk import topics
from bot.house.tournaments import lookup, series
from bot.house.transaction import Transaction
from bot.house.war import games as war_games
from bot.model.outbox import OutboxEntry
from bot.model.people import POSTS_KEPT, Platform
from bot.model.repo_tasks import RETRACTIONS_LANE, Retract
from bot.store import Store, Tables

_Args = ParamSpec("_Args")
_Result = TypeVar("_Result")
_State = TypeVar("_State", bound=BaseModel)
_Opener = Callable[[], AbstractAsyncContextManager[Transaction]]


class Reports:
    """What a platform has seen or done. Each is one transaction."""

    def __init__(self, at_once: _Opener, unhurried: _Opener) -> None:
        def report(
            handler: Callable[Concatenate[Transaction, _Args], Awaitable[_Result]],
            transaction: _Opener = at_once,
        ) -> Callable[_Args, Awaitable[_Result]]:
            async def apply(*args: _Args.args, **options: _Args.kwargs) -> _Result:
                async with transaction() as tx:
                    return await handler(tx, *args, **options)

            return apply

        self.logged_in = report(players.name_the_house)
        self.heard = report(_claim_events)
        self.pledge_shown = report(lifecycle.note_pledge_shown)
        self.pledge_to_send = report(lifecycle.pledge_to_send)
        self.war_pledge_to_send = report(war_games.pledge_to_send)
        self.war_pledge_shown = report(war_games.note_pledge_shown)
        self.board_in_doubt = report(board_checks.request)
        self.answer_overtaken = report(board_checks.note_overtaken)
        self.board_fault = report(board_checks.note_fault)
        self.board_shown = report(board_checks.note_shown)
        self.player_shut_out = report(board_checks.prompt_again)
        self.room_used = report(idle_rooms.note_use, unhurried)
        self.match_moved = report(lifecycle.relocate)
        self.tournament_moved = report(lookup.relocate)
        self.left_server = report(series.note_departure)
        self.daily_shared = report(shares.note_share)
        self.drafted = report(_keep_draft)
        self.withdrawn = report(lambda tx, uri: tx.queue_repo_task(Retract(uri), RETRACTIONS_LANE))
        self.superseded = report(invitations.withdraw)
        self.record_published = report(publishing.note_record)
        self.results_posted = report(lifecycle.note_result_post)
        self.sign_in_tried = report(saving.count_try)
        self.sign_in_begun = report(lambda tx, *sign_in: tx.tables.tickets.begin(*sign_in))
        self.sign_in_returned = report(lambda tx, state: tx.tables.tickets.take(state, tx.now))
        self.signed_in = report(saving.admit)


class PlatformMemory:
    """What one platform keeps for itself, such as which message is a match's board."""

    def __init__(self, store: Store, platform: Platform) -> None:
        self._store = store
        self._platform = platform

    async def get(self, key: str, shape: type[_State]) -> _State | None:
        return await self._store.read.platform_state.get(self._platform, key, shape)

    async def save(self, values: Mapping[str, BaseModel | None], *, can_wait: bool = False) -> None:
        """Keep them all or none. None removes its key."""
        async with self._store.transaction(can_wait=can_wait) as tables:
            for key, value in values.items():
                if value is None:
                    await tables.platform_state.remove(self._platform, key)
                else:
                    await tables.platform_state.put(self._platform, key, value)

    async def update(
        self,
        key: str,
        default: _State,
        change: Callable[[_State], _Result],
        *,
        can_wait: bool = False,
    ) -> _Result:
        """Change a value in place, with no other write in between."""
        async with self._store.transaction(can_wait=can_wait) as tables:
            value = await tables.platform_state.get(self._platform, key, type(default)) or default
            result = change(value)
            await tables.platform_state.put(self._platform, key, value)
        return result

    async def acknowledge(
        self,
        entry_id: int,
        now: datetime,
        key: str,
        shape: type[_State],
        note: Callable[[_State], bool],
        *,
        is_routine: bool,
    ) -> bool:
        """Note what an answer showed and, in the same write, settle its entry if that was all.

        Routine ones, for which nothing is likely to be waiting, are written in batches.
        """

        async def write(tables: Tables) -> bool:
            value = await tables.platform_state.get(self._platform, key, shape) or shape()
            is_all = note(value)
            await tables.platform_state.put(self._platform, key, value)
            await (
                tables.outbox.settle(entry_id, now) if is_all else tables.outbox.release(entry_id)
            )
            return is_all

        if is_routine:
            return await self._store.write_behind(write)
        async with self._store.transaction(can_wait=True) as tables:
            return await write(tables)


async def _claim_events(tx: Transaction, platform: Platform, event_ids: Collection[str]) -> None:
    for event_id in event_ids:
        await tx.tables.events.claim(platform, event_id, tx.now + POSTS_KEPT)


async def _keep_draft(
    tx: Transaction,
    entry: OutboxEntry,
    draft: str | None,
    uri: str = "",
    uids: Collection[str] = (),
) -> bool:
    """Store what will be sent and whom it names, and say whether it is still wanted."""
    if is_wanted := await tx.tables.outbox.keep_draft(entry.id, draft):
        await tx.tables.repo.note(uri, uids)
        if uri:
            await topics.note(tx, uri, entry.notice)
    return is_wanted
