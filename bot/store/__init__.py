"""All the SQL. Other parts reach it through `Store`."""

from sqlite3 import sqlite_version as SQLITE_VERSION

from bot.store.backup import copies_before_migrations
from bot.store.database import Store, Tables, claim_store, open_store, read_store
from bot.store.integrity import DamagedStoreError

__all__ = [
    "SQLITE_VERSION",
    "DamagedStoreError",
    "Store",
    "Tables",
    "claim_store",
    "copies_before_migrations",
    "open_store",
    "read_store",
]
