from dataclasses import replace

from pydantic import TypeAdapter

from bot.games.war.rules import Rules
from bot.model.war import Build, Proposal
from bot.records.war.state import WarState
from bot.store.table import Table

_STATE = TypeAdapter(WarState)
_BUILD = TypeAdapter(Build)
_PROPOSAL = TypeAdapter(Proposal)
_IN_LEAGUE = (
    "WHERE ?1 IS NULL OR ?1 = json_extract(proposal, '$.place.platform')"
    " || ' ' || json_extract(proposal, '$.place.community')"
)


class WarStates(Table):
    async def get(self, account_id: int) -> WarState | None:
        row = await self._one("SELECT state FROM war_states WHERE account_id = ?", account_id)
        return _STATE.validate_json(row[0]) if row else None

    async def save(self, account_id: int, state: WarState, secret: str | None = None) -> None:
        """Keep the secret that is there, unless a new one is given or its game has gone."""
        await self._write(
            "INSERT INTO war_states VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE"
            " SET secret = iif(?4, coalesce(?2, secret), NULL), state = ?3",
            account_id,
            secret,
            _STATE.dump_json(state).decode(),
            bool(state.game and state.game.pledge and not state.game.is_over),
        )

    async def secret(self, account_id: int) -> str:
        secret = await self._value("SELECT secret FROM war_states WHERE account_id = ?", account_id)
        return str(secret)


class HouseRules(Table):
    """Builds, which are only ever added to, and the proposals that still wait."""

    async def builds(self, limit: int, up_to: int = 2**62) -> list[Build]:
        rows = await self._run(
            "SELECT build FROM builds WHERE number <= ? ORDER BY number DESC LIMIT ?", up_to, limit
        )
        return [_BUILD.validate_json(build) for (build,) in rows]

    async def in_force(self) -> tuple[int, Rules]:
        newest = await self.builds(1)
        return (newest[0].number, newest[0].rules) if newest else (0, Rules())

    async def save_build(self, build: Build, author_uid: str | None) -> None:
        await self._write(
            "INSERT OR REPLACE INTO builds VALUES (?, ?, ?)",
            build.number,
            author_uid,
            _BUILD.dump_json(build).decode(),
        )

    async def builds_by(self, author_uid: str) -> list[Build]:
        rows = await self._run("SELECT build FROM builds WHERE author_ref = ?", author_uid)
        return [_BUILD.validate_json(build) for (build,) in rows]

    async def add_proposal(self, proposal: Proposal, account_id: int, most_each: int) -> Proposal:
        """Number a proposal. It pushes out its author's oldest, if they have too many."""
        number = await self._value(
            "INSERT INTO proposals (account_id, is_wish, proposal) VALUES (?, ?, ?)"
            " RETURNING number",
            account_id,
            proposal.changes is None,
            _PROPOSAL.dump_json(proposal).decode(),
        )
        await self._write(
            "DELETE FROM proposals WHERE number IN (SELECT number FROM proposals"
            " WHERE account_id = ? ORDER BY is_wish, number DESC LIMIT -1 OFFSET ?)",
            account_id,
            most_each,
        )
        return replace(proposal, number=number)

    async def proposal(self, number: int) -> Proposal | None:
        return next(iter(await self._proposals("WHERE number = ?", number)), None)

    async def waiting(self, limit: int, league: str | None = None) -> list[Proposal]:
        """With no league, those of every one."""
        return await self._proposals(
            f"{_IN_LEAGUE} ORDER BY is_wish, number LIMIT ?2", league, limit
        )

    async def count_waiting(self, league: str | None = None) -> int:
        return int(await self._value(f"SELECT count(*) FROM proposals {_IN_LEAGUE}", league))

    async def close_proposal(self, number: int) -> None:
        await self._write("DELETE FROM proposals WHERE number = ?", number)

    async def _proposals(self, which: str, *parameters: object) -> list[Proposal]:
        rows = await self._run(f"SELECT number, proposal FROM proposals {which}", *parameters)
        return [replace(_PROPOSAL.validate_json(text), number=number) for number, text in rows]
