"""Real SQLite, less what costs a test more than its statements: the thread and the migrations."""

import asyncio
import sqlite3
from contextlib import closing
from functools import cache

from bot.store import schema
from bot.store.connection_thread import ConnectionThread
from bot.store.schema import migrate


def migrate_by_copying(connection, version):
    """A new store is a copy of one that has been migrated."""
    if version:
        return migrate(connection, version)
    with closing(sqlite3.connect(":memory:")) as source:
        source.deserialize(_migrated(*schema.migrations()))
        source.backup(connection)
    return migrate(connection, len(schema.migrations()))


@cache
def _migrated(*_scripts):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        migrate(connection, 0)
        return connection.serialize()


class InlineThread(ConnectionThread):
    """Runs a job at once. As with a thread, other tasks get a turn before the caller goes on."""

    def __init__(self):
        self._unfinished = 0

    def run(self, job):
        loop = asyncio.get_running_loop()
        done = loop.create_future()
        self._unfinished += 1
        try:
            loop.call_soon(self._finish, done, job(), None)
        except Exception as error:
            loop.call_soon(self._finish, done, None, error)
        return done

    def stop(self):
        pass
