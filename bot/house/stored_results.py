"""The house's own copy of a result, and where it may be shown under which names."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.house.house import House
from bot.house.matches.publishing import is_shared
from bot.house.public_views import PublicViews
from bot.model.evidence import StoredResult
from bot.model.match import Match
from bot.model.people import THE_HOUSE, Person, Place
from bot.model.platforms import capabilities
from bot.records.check import check_record
from bot.records.ids import is_guest
from bot.records.verdict import Checked, Status
from bot.records.war.write import write_state
from bot.text.audit import is_confirmed
from bot.text.bluesky.names import public_name
from bot.text.names import in_text


class StoredResults:
    """The house's `Evidence`, as one person in one place may see it."""

    def __init__(self, house: House, place: Place, asker: Person | None) -> None:
        self._tables = house.views
        self._settings = house.settings
        self._place = place
        self._asker = asker

    async def keys(self) -> Sequence[str]:
        return await self._tables.keys.public()

    async def account(self) -> str | None:
        own = await self._tables.accounts.find(THE_HOUSE)
        return own.did if own and not is_guest(own.did) else self._settings.bluesky.handle

    async def result(self, match_id: str, did: str | None = None) -> StoredResult | None:
        if (record := await self._tables.records.get(match_id)) is None:
            return await self._war_result(match_id, did)
        match = await self._tables.matches.get(match_id)
        return StoredResult(record, await self._names(match) if match else None)

    async def behind_page(self, match_id: str, token: str | None) -> dict[str, Any] | None:
        shown = await PublicViews(self._tables, self._settings).result(match_id, token or "")
        return shown.record if shown else None

    async def confirmed_match(self, checked: Sequence[Checked]) -> Match | None:
        """Return our own match, with its fresh verdict, if that alone was checked and it held."""
        if len(checked) != 1 or not (checked[0].stored_id and is_confirmed(checked[0])):
            return None
        match = await self._tables.matches.get(checked[0].stored_id)
        if match is None or match.result is None:
            return None
        return replace(match, result=replace(match.result, verdict=checked[0].verdict))

    async def _names(self, match: Match) -> list[str] | None:
        if match.place.league == self._place.league:
            return [in_text(player.person) for player in match.players]
        is_public = capabilities(match.place.platform, self._settings).is_public
        if is_public or (match.record_url and await is_shared(self._tables, match)):
            return [public_name(player, seat) for seat, player in enumerate(match.players, 1)]
        return None

    async def _war_result(self, match_id: str, did: str | None) -> StoredResult | None:
        """Only a player's latest games are kept, and they are shown to them alone."""
        accounts = self._tables.accounts
        own = await accounts.find(self._asker) if self._asker else None
        named = [account for account, _ in await accounts.named(did)] if did else []
        for account in filter(None, (own, *named)):
            states = self._tables.war_states
            state = await states.finished(match_id, account.id) or await states.get(account.id)
            result = state.last_result if state else None
            if not (state and result and result.proof and result.proof.match_id == match_id):
                continue
            record, game = write_state(state), state.game
            # A result that was imported is its player's word, not ours.
            was_dealt_here = game is not None and game.id == match_id and game.pledge is not None
            signed = check_record(record, await self.keys()).checks.get("referee")
            if was_dealt_here or signed is Status.PASSED:
                is_theirs = account is own and (was_dealt_here or result.proof.did == account.did)
                names = [in_text(self._asker)] if self._asker and is_theirs else None
                return StoredResult(record, names)
        return None
