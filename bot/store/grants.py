from datetime import datetime

from pydantic import TypeAdapter

from bot.model.people import Person
from bot.model.saving import Grant, Ticket
from bot.store.table import Table, hashed

_GRANT = TypeAdapter(Grant)
_TICKET = TypeAdapter(Ticket)


class Grants(Table):
    """Permissions to write to players' repos, and the copies written under them."""

    async def get(self, did: str) -> Grant | None:
        row = await self._one("SELECT state FROM grants WHERE did = ?", did)
        return _GRANT.validate_json(row[0]) if row else None

    async def save(self, grant: Grant) -> None:
        await self._write(
            "INSERT INTO grants VALUES (?1, ?2) ON CONFLICT DO UPDATE SET state = ?2",
            grant.did,
            _GRANT.dump_json(grant).decode(),
        )

    async def asked_by(self, person: Person) -> list[str]:
        return await self._column(
            "SELECT did FROM grants WHERE json_extract(state, '$.contact.platform') = ?"
            " AND json_extract(state, '$.contact.key') = ?",
            person,
        )

    async def remove(self, did: str) -> None:
        await self._write("DELETE FROM grants WHERE did = ?", did)

    async def note_copy(self, did: str, match_id: str) -> None:
        await self._write(
            "INSERT OR IGNORE INTO copies SELECT did, ? FROM grants WHERE did = ?", match_id, did
        )

    async def next_uncopied(self, did: str) -> str | None:
        row = await self._one(
            "SELECT subject FROM parties JOIN records ON match_id = subject WHERE ref = ?1"
            " AND NOT EXISTS (SELECT 1 FROM copies WHERE did = ?1 AND copies.match_id = subject)"
            " ORDER BY subject DESC LIMIT 1",
            did,
        )
        return row[0] if row else None


class Tickets(Table):
    """Invitations to sign in, and the sign-ins begun with them."""

    async def add(self, code: str, account_id: int, ticket: Ticket, expires_at: datetime) -> None:
        await self._write(
            "INSERT INTO tickets VALUES (?, ?, ?, ?)",
            hashed(code),
            account_id,
            expires_at,
            _TICKET.dump_json(ticket).decode(),
        )

    async def get(self, code: str, now: datetime) -> Ticket | None:
        row = await self._one(
            "SELECT ticket FROM tickets WHERE code_hash = ? AND expires_at > ?",
            hashed(code),
            now,
        )
        return _TICKET.validate_json(row[0]) if row else None

    async def begin(self, state: str, code: str, sealed: str, expires_at: datetime) -> None:
        await self._write(
            "INSERT INTO sign_ins SELECT ?, code_hash, ?, ? FROM tickets WHERE code_hash = ?",
            hashed(state),
            expires_at,
            sealed,
            hashed(code),
        )

    async def take(self, state: str, now: datetime) -> tuple[Ticket, str] | None:
        """Use a sign-in's state up, and return its ticket and what was sealed with it."""
        row = await self._one(
            "DELETE FROM sign_ins WHERE state_hash = ? AND expires_at > ? RETURNING sealed,"
            " (SELECT ticket FROM tickets WHERE tickets.code_hash = sign_ins.code_hash)",
            hashed(state),
            now,
        )
        return (_TICKET.validate_json(row[1]), row[0]) if row else None

    async def void(self, account_id: int) -> None:
        await self._write("DELETE FROM tickets WHERE account_id = ?", account_id)

    async def forget_old(self, expired_by: datetime) -> None:
        await self._write("DELETE FROM tickets WHERE expires_at <= ?", expired_by)
