"""All the SQL. Other parts reach it through `Store`."""

from bot.store.database import Store, StoreFailedError, Tables, claim_store, open_store

__all__ = ["Store", "StoreFailedError", "Tables", "claim_store", "open_store"]
