from bot.model.people import Account, Person, Platform
from bot.store.table import Table


class Accounts(Table):
    async def find(self, person: Person) -> Account | None:
        row = await self._one(
            "SELECT id, did, handle, glaze FROM accounts WHERE platform = ? AND key = ?",
            person.platform,
            person.key,
        )
        return Account(*row) if row else None

    async def enrol(self, person: Person, did: str, handle: str) -> Account:
        """Return the person's account, made with this DID and handle if they are new."""
        [row] = await self._run(
            "INSERT INTO accounts (platform, key, name, did, handle) VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT DO UPDATE SET name = excluded.name RETURNING id, did, handle, glaze",
            person.platform,
            person.key,
            person.name,
            did,
            handle,
        )
        return Account(*row)

    async def set_glaze(self, account_id: int, glaze: str) -> None:
        await self._run("UPDATE accounts SET glaze = ? WHERE id = ?", glaze, account_id)

    async def named(self, name: str) -> list[tuple[Account, Person]]:
        """Return everyone whom an operator could mean by a name, an id or a DID."""
        rows = await self._run(
            "SELECT id, did, handle, glaze, platform, key, name FROM accounts"
            " WHERE platform != 'house'"
            " AND (key IN (?1, ?2) OR did = ?1 OR name = ?1 COLLATE NOCASE)",
            name,
            name.casefold(),
        )
        return [(Account(*row[:4]), Person(Platform(row[4]), *row[5:])) for row in rows]
