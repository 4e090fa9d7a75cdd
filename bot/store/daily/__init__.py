"""The daily game's queries."""

from bot.store.batching import StatementBatcher
from bot.store.daily.days import Days
from bot.store.daily.entries import Entries
from bot.store.daily.places import Places
from bot.store.daily.standings import DailyTables


class Daily:
    def __init__(self, batcher: StatementBatcher, for_standings: StatementBatcher) -> None:
        self.days = Days(batcher)
        self.entries = Entries(batcher)
        self.places = Places(batcher)
        self.standings = DailyTables(for_standings)
