"""Numbered migrations, applied in order and each in one transaction."""

from importlib.resources import files
from pathlib import Path
from sqlite3 import Connection

from bot.errors import UnusableError
from bot.text.plain import store_errors as words

APPLICATION_ID = int.from_bytes(b"DSYC")


def migrations() -> list[str]:
    scripts = sorted(files("bot.store").joinpath("migrations").iterdir(), key=lambda f: f.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


def stored_version(connection: Connection, path: Path) -> int:
    """Return the store's version without writing, and refuse a file that we must not touch."""
    [(application, version, tables)] = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_schema)"
        " FROM pragma_application_id, pragma_user_version"
    )
    if tables and application != APPLICATION_ID:
        raise UnusableError(words.FOREIGN.format(path=path))
    return int(version)


def migrate(connection: Connection, version: int) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    for number, script in enumerate(migrations()[version:], start=version + 1):
        connection.executescript(
            f"BEGIN IMMEDIATE; {script}\nPRAGMA application_id = {APPLICATION_ID};"
            f" PRAGMA user_version = {number}; COMMIT;"
        )
