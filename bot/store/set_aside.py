from bot.store.table import Table


class SetAside(Table):
    """Rows that cannot be read. They are kept for the operator, and used no more."""

    def take_found(self) -> set[tuple[str, str]]:
        """Return the table and id of those that queries have met since the last call."""
        found, self._batcher.unreadable = self._batcher.unreadable, set()
        return found

    async def add(self, table: str, row_id: str) -> bool:
        """Say whether the row is new here."""
        added = await self._one(
            "INSERT OR IGNORE INTO set_aside VALUES (?1, ?2,"
            " (SELECT CAST(notice AS BLOB) FROM outbox WHERE ?1 = 'outbox' AND id = ?2))"
            " RETURNING 1",
            table,
            row_id,
        )
        if table == "outbox":
            await self._write("DELETE FROM outbox WHERE id = ?", row_id)
        else:
            await self._write(f"UPDATE {table} SET is_live = 0 WHERE id = ?", row_id)
        return added is not None

    async def count(self) -> int:
        [(count,)] = await self._run("SELECT count(*) FROM set_aside")
        return int(count)
