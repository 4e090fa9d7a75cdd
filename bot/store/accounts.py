from datetime import datetime
from sqlite3 import Row

from bot.model.people import Account, Contact, Person, Platform, Publishing
from bot.store.table import Table, hashed

_AS_SEATED = (
    "SELECT own.id, coalesce(linked.did, own.did), coalesce(linked.handle, own.handle),"
    " coalesce(own.glazes, linked.glazes, ''), own.platform, own.key, own.name"
    " FROM accounts AS own LEFT JOIN accounts AS linked ON linked.id = own.linked_to"
)


def _account(row: Row) -> Account:
    return Account(row[0], row[1], row[2], row[3].split())


class Accounts(Table):
    async def find(self, person: Person) -> Account | None:
        # Without the plus, SQLite plans anew at each call, in case `accounts_by_handle` applies.
        row = await self._one(f"{_AS_SEATED} WHERE own.platform = +? AND own.key = ?", person)
        return _account(row) if row else None

    async def add(self, person: Person, did: str, handle: str) -> Account:
        """Make the person's account, or give theirs this identity."""
        [row] = await self._run(
            "INSERT INTO accounts (platform, key, name, username, did, handle)"
            " VALUES (?, ?, ?, ?, ?, ?)"
            " ON CONFLICT (platform, key) DO UPDATE SET name = excluded.name, did = excluded.did,"
            " handle = excluded.handle RETURNING id, did, handle, coalesce(glazes, '')",
            person,
            person.name,
            person.username,
            did,
            handle,
        )
        return _account(row)

    async def rename(self, person: Person) -> None:
        await self._write(
            "UPDATE accounts SET name = ?3, handle = iif(key = did, ?3, handle),"
            " username = iif(?4 = '', username, ?4)"
            " WHERE platform = ?1 AND key = ?2 AND (name != ?3 OR ?4 NOT IN ('', username))",
            person,
            person.name,
            person.username,
        )

    async def nickname(self, league: str, person: Person) -> str | None:
        """Return the name under which someone last played in a server."""
        row = await self._one(
            "SELECT nickname FROM accounts JOIN nicknames ON account_id = id"
            " WHERE platform = ? AND key = ? AND league = ?",
            person,
            league,
        )
        return row[0] if row else None

    async def note_nickname(self, league: str, person: Person) -> None:
        await self._write(
            "INSERT OR REPLACE INTO nicknames SELECT id, ?, ? FROM accounts"
            " WHERE platform = ? AND key = ?",
            league,
            person.name,
            person,
        )

    async def linked_with(self, person: Person) -> list[Person]:
        """Return the other end of someone's link, if they have one."""
        rows = await self._run(
            "SELECT other.platform, other.key, other.name FROM accounts AS own"
            " JOIN accounts AS other ON other.id = own.linked_to OR other.linked_to = own.id"
            " WHERE own.platform = ? AND own.key = ?",
            person,
        )
        return [Person(Platform(platform), key, name) for platform, key, name in rows]

    async def remove(self, person: Person) -> None:
        await self._write("DELETE FROM accounts WHERE platform = ? AND key = ?", person)

    async def set_glazes(self, account_id: int, glazes: list[str]) -> None:
        await self._write(
            "UPDATE accounts SET glazes = ? WHERE id = ?", " ".join(glazes), account_id
        )

    async def named(self, name: str) -> list[tuple[Account, Person]]:
        """Return everyone whom an operator could mean by a name, an id or a DID."""
        rows = await self._run(
            f"{_AS_SEATED} WHERE own.platform != 'house' AND (own.key IN (?1, ?2)"
            " OR own.platform || ':' || own.key = ?1 OR own.name = ?1 COLLATE NOCASE)",
            name,
            name.casefold(),
        )
        return [(_account(row), Person(Platform(row[4]), *row[5:])) for row in rows]

    async def offer_link(self, account_id: int, code: str, expires_at: datetime) -> None:
        await self._write(
            "INSERT OR REPLACE INTO link_codes VALUES (?, ?, ?)",
            account_id,
            hashed(code),
            expires_at,
        )

    async def redeem_link(self, code: str, now: datetime) -> int | None:
        """Use a code up, and return the account that it was given to."""
        row = await self._one(
            "DELETE FROM link_codes WHERE code_hash = ? AND expires_at > ? RETURNING account_id",
            hashed(code),
            now,
        )
        return row[0] if row else None

    async def link(self, account_id: int, bluesky_account_id: int) -> None:
        await self.unlink(bluesky_account_id)
        await self._write(
            "UPDATE accounts SET linked_to = ? WHERE id = ?", bluesky_account_id, account_id
        )

    async def unlink(self, account_id: int) -> bool:
        """Undo a link from either end, and say whether there was one."""
        return await self._changes(
            "UPDATE accounts SET linked_to = NULL"
            " WHERE linked_to = ?1 OR (id = ?1 AND linked_to IS NOT NULL)",
            account_id,
        )

    async def contact(self, uid: str) -> Contact:
        row = await self._one(
            "SELECT has_spoken, invited_to, is_muted FROM contacts WHERE ref_hash = ?", hashed(uid)
        )
        return Contact(bool(row[0]), row[1], bool(row[2])) if row else Contact()

    async def set_contact(self, uid: str, contact: Contact) -> None:
        await self._write(
            "INSERT OR REPLACE INTO contacts VALUES (?, ?, ?, ?)",
            hashed(uid),
            contact.has_spoken,
            contact.invited_to,
            contact.is_muted,
        )

    async def publishing(self, community: str) -> Publishing:
        row = await self._one("SELECT publishing FROM communities WHERE id = ?", community)
        return Publishing(row[0]) if row else Publishing.ALL

    async def set_publishing(self, community: str, choice: Publishing) -> None:
        await self._write("INSERT OR REPLACE INTO communities VALUES (?, ?)", community, choice)
