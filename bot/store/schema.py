"""Numbered migrations, applied in order and each in one transaction."""

from importlib.resources import files
from pathlib import Path

from aiosqlite import Connection

from bot.errors import UnusableError

APPLICATION_ID = int.from_bytes(b"DSYC")


def migrations() -> list[str]:
    scripts = sorted(files("bot.store").joinpath("migrations").iterdir(), key=lambda f: f.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


async def stored_version(connection: Connection, path: Path) -> int:
    """Return the store's version without writing, and refuse a file that we must not touch."""
    [(application, version, tables)] = await connection.execute_fetchall(
        "SELECT *, (SELECT count(*) FROM sqlite_schema)"
        " FROM pragma_application_id, pragma_user_version"
    )
    if tables and application != APPLICATION_ID:
        raise UnusableError(f"{path} is another program's database. Choose another file.")
    if version > len(migrations()):
        raise UnusableError(
            f"The store {path} was written by a newer Daisychain (schema {version}; this one "
            f"knows {len(migrations())}). Upgrade Daisychain."
        )
    return int(version)


async def migrate(connection: Connection, version: int) -> None:
    for number, script in enumerate(migrations()[version:], start=version + 1):
        await connection.executescript(
            f"BEGIN IMMEDIATE; {script}\nPRAGMA application_id = {APPLICATION_ID};"
            f" PRAGMA user_version = {number}; COMMIT;"
        )
