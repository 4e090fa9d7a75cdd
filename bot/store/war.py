import json
from dataclasses import asdict, replace

from pydantic import TypeAdapter

from bot.games.war.rules import Rules
from bot.model.people import Platform
from bot.model.war import Build, Proposal
from bot.records.war.state import WarState
from bot.store.batching import StatementBatcher
from bot.store.table import Table

_STATE = TypeAdapter(WarState)
_BUILD = TypeAdapter(Build)
_PROPOSAL = TypeAdapter(Proposal)
GAMES_KEPT = 50
# Each asker has a row, so that each can be told and forgotten. Rows are equal if they would lead
# to the same rules, ?1 being those in force, or if they are wishes in the same words. ?2 is whose.
_ASKS = (
    "WITH asks AS (SELECT *, iif(is_wish,"
    " 'wish ' || lower(trim(json_extract(proposal, '$.text'), ' .!?')),"
    " json_patch(?1, json_extract(proposal, '$.changes'))) AS effect"
    " FROM proposals WHERE community = ?2)"
)
_LISTED = (
    "WHERE is_wish >= ?3 AND (?4 IS NULL OR ?4 = json_extract(proposal, '$.place.platform')"
    " || ' ' || json_extract(proposal, '$.place.community'))"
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

    async def keep_finished(self, account_id: int, game_id: str, state: WarState) -> None:
        """Keep the state as a game left it, for its board's buttons. The oldest make way."""
        await self._write(
            "INSERT INTO war_results (game_id, account_id, state) VALUES (?, ?, ?)"
            " ON CONFLICT DO NOTHING",
            game_id,
            account_id,
            _STATE.dump_json(replace(state, asks=[])).decode(),
        )
        await self._write(
            "DELETE FROM war_results WHERE serial IN (SELECT serial FROM war_results"
            " WHERE account_id = ? ORDER BY serial DESC LIMIT -1 OFFSET ?)",
            account_id,
            GAMES_KEPT,
        )

    async def finished(self, game_id: str, account_id: int | None = None) -> WarState | None:
        """With no account, whoever played it."""
        row = await self._one(
            "SELECT state FROM war_results WHERE game_id = ?1 AND (?2 IS NULL OR account_id = ?2)",
            game_id,
            account_id,
        )
        return _STATE.validate_json(row[0]) if row else None

    async def finished_on(self, game_id: str) -> tuple[Platform, WarState] | None:
        row = await self._one(
            "SELECT platform, state FROM war_results JOIN accounts ON id = account_id"
            " WHERE game_id = ?",
            game_id,
        )
        return (Platform(row[0]), _STATE.validate_json(row[1])) if row else None

    async def with_game(self, account_id: int, game_id: str | None) -> WarState | None:
        """A player's state with that game in it, or with their latest."""
        state = await self.get(account_id)
        if state and state.game and game_id in (None, state.game.id):
            return state
        return await self.finished(game_id, account_id) if game_id else None


class Rulebook(Table):
    """The house's or one server's builds, which are only ever added to, and waiting proposals."""

    def __init__(self, batcher: StatementBatcher, community: str = "") -> None:
        super().__init__(batcher)
        self.community = community

    def of(self, community: str) -> "Rulebook":
        return Rulebook(self._batcher, community)

    async def holding(self, number: int) -> "Rulebook | None":
        """Return the rulebook that a proposal waits in. Numbers are unique across them all."""
        row = await self._one("SELECT community FROM proposals WHERE number = ?", number)
        return self.of(row[0]) if row else None

    async def is_kept(self) -> bool:
        return await self._any("SELECT 1 FROM own_rules WHERE community = ?", self.community)

    async def keep(self) -> None:
        await self._write("INSERT OR IGNORE INTO own_rules VALUES (?)", self.community)

    async def give_up(self) -> None:
        await self._write("DELETE FROM own_rules WHERE community = ?", self.community)
        await self._write("DELETE FROM proposals WHERE community = ?", self.community)

    async def builds(self, limit: int, up_to: int = 2**62) -> list[Build]:
        rows = await self._run(
            "SELECT build FROM builds WHERE community = ? AND number <= ?"
            " ORDER BY number DESC LIMIT ?",
            self.community,
            up_to,
            limit,
        )
        return [_BUILD.validate_json(build) for (build,) in rows]

    async def in_force(self) -> tuple[int, Rules]:
        newest = await self.builds(1)
        return (newest[0].number, newest[0].rules) if newest else (0, Rules())

    async def save_build(self, build: Build, author_uid: str | None) -> None:
        await self._write(
            "INSERT OR REPLACE INTO builds VALUES (?, ?, ?, ?)",
            build.number,
            author_uid,
            _BUILD.dump_json(build).decode(),
            build.community,
        )

    async def builds_by(self, author_uid: str) -> list[Build]:
        """In every rulebook."""
        rows = await self._run("SELECT build FROM builds WHERE author_ref = ?", author_uid)
        return [_BUILD.validate_json(build) for (build,) in rows]

    async def add_proposal(self, proposal: Proposal, account_id: int, most_each: int) -> Proposal:
        """Number a proposal, unless its author has made it before.

        It pushes out their oldest, if they have too many.
        """
        number = await self._value(
            "INSERT INTO proposals (account_id, is_wish, proposal, community) VALUES (?, ?, ?, ?)"
            " RETURNING number",
            account_id,
            proposal.changes is None,
            _PROPOSAL.dump_json(proposal).decode(),
            self.community,
        )
        oldest, *repeats = await self._asks(
            "account_id = ?4 AND effect = (SELECT effect FROM asks WHERE number = ?3)",
            number,
            account_id,
        )
        if repeats:
            await self.close_proposal(number)
            return replace(proposal, number=oldest.number)
        await self._write(
            "DELETE FROM proposals WHERE number IN (SELECT number FROM proposals"
            " WHERE community = ? AND account_id = ?"
            " ORDER BY number != ?, is_wish, number DESC LIMIT -1 OFFSET ?)",
            self.community,
            account_id,
            number,
            most_each,
        )
        return replace(proposal, number=number)

    async def equal_to(self, number: int) -> list[Proposal]:
        """A proposal and those that ask for the same, oldest first."""
        return await self._asks("effect = (SELECT effect FROM asks WHERE number = ?3)", number)

    async def needless(self) -> list[Proposal]:
        """Those that ask for the rules in force."""
        return await self._asks("effect = json(?1)")

    async def waiting(
        self, limit: int, league: str | None = None, skip: int = 0, is_wishes_only: bool = False
    ) -> list[Proposal]:
        """One of each that is asked for, the most wanted first. With no league, in any."""
        rows = await self._run(
            f"{_ASKS}, merged AS (SELECT effect, min(number) AS oldest,"
            " count(DISTINCT account_id) AS people FROM asks GROUP BY effect)"
            f" SELECT oldest, people, proposal, min(number) FROM asks JOIN merged USING (effect)"
            f" {_LISTED} GROUP BY effect ORDER BY is_wish, people DESC, oldest LIMIT ?5 OFFSET ?6",
            await self._rules_json(),
            self.community,
            is_wishes_only,
            league,
            limit,
            skip,
        )
        return [
            replace(_PROPOSAL.validate_json(text), number=number, wanted_by=people)
            for number, people, text, _ in rows
        ]

    async def count_waiting(self, league: str | None = None, is_wishes_only: bool = False) -> int:
        query = f"{_ASKS} SELECT count(DISTINCT effect) FROM asks {_LISTED}"
        rules = await self._rules_json()
        return int(await self._value(query, rules, self.community, is_wishes_only, league))

    async def close_proposal(self, number: int) -> None:
        await self._write("DELETE FROM proposals WHERE number = ?", number)

    async def _rules_json(self) -> str:
        return json.dumps(asdict((await self.in_force())[1]))

    async def _asks(self, which: str, *parameters: object) -> list[Proposal]:
        rows = await self._run(
            f"{_ASKS} SELECT number, account_id, proposal FROM asks WHERE {which} ORDER BY number",
            await self._rules_json(),
            self.community,
            *parameters,
        )
        people = len({account_id for _, account_id, _ in rows})
        return [
            replace(_PROPOSAL.validate_json(text), number=number, wanted_by=people)
            for number, _, text in rows
        ]
