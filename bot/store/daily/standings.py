import json
from collections.abc import Mapping
from dataclasses import dataclass

from bot.model.daily import DailyPeriod, DailyStandings, Day, Standing
from bot.model.people import Person, Platform
from bot.records.ids import is_guest
from bot.store.daily.entries import numbers_of
from bot.store.table import Table
from bot.text.plain.names import NOT_KNOWN_HERE

# Each query is given a day's number (?1) and week (?2), and the day that streaks must reach (?3).
_ROWS = {
    DailyPeriod.DAY: (
        "SELECT account_id, id AS entry_id, score AS value, 0 AS days"
        " FROM daily_entries WHERE day = ?1"
    ),
    DailyPeriod.WEEK: (
        "SELECT account_id, entry_id, week_score AS value, week_days AS days"
        " FROM daily_records WHERE last_day > ?1 - 7 AND week = ?2"
    ),
    DailyPeriod.STREAKS: (
        "SELECT account_id, entry_id, streak AS value, 0 AS days FROM daily_records"
        " WHERE last_day >= (SELECT min(value) FROM json_each(?3))"
        " AND last_day >= json_extract(?3, '$.' || platform)"
    ),
}


@dataclass(frozen=True, slots=True)
class Wanted:
    period: DailyPeriod
    day: Day
    required: Mapping[Platform, int]
    """The day that a streak must reach to be going still, by the platform of its last entry."""
    limit: int
    page: int
    reader: Person | None


class DailyTables(Table):
    async def in_server(self, wanted: Wanted, league: str, member_since: int) -> DailyStandings:
        """Rank a server's members among themselves, under the names that they have there."""
        rows = (
            "SELECT own.id AS account_id, max(entry_id) AS entry_id, value, days, 1 AS is_shown"
            " FROM daily_members AS member CROSS JOIN accounts AS own ON own.id = member.account_id"
            f" CROSS JOIN ({_ROWS[wanted.period]}) AS found"
            " ON found.account_id IN (own.id, own.linked_to)"
            " WHERE league = ?8 AND member.day >= ?9 GROUP BY member.account_id"
        )
        person = (
            "own.platform, own.key, coalesce((SELECT nickname FROM nicknames"
            f" WHERE league = ?8 AND account_id = own.id), '{NOT_KNOWN_HERE}'), own.username"
        )
        return await self._page(wanted, rows, person, league, member_since)

    async def in_public(self, wanted: Wanted) -> DailyStandings:
        """Rank everyone, and list those whose server publishes their results.

        Someone is named only if they entered under the Bluesky identity that they have now.
        """
        is_named = (
            "entry.did = (SELECT coalesce(linked.did, own.did) FROM accounts AS own"
            " LEFT JOIN accounts AS linked ON linked.id = own.linked_to"
            " WHERE own.id = entry.account_id)"
        )
        rows = (
            "SELECT found.*, CASE coalesce(publishing, 'all') WHEN 'all' THEN 1 WHEN 'none' THEN 0"
            f" ELSE {is_named} AND EXISTS (SELECT 1 FROM accounts"
            " WHERE platform = 'bluesky' AND key = entry.did) END AS is_shown"
            f" FROM ({_ROWS[wanted.period]}) AS found"
            " CROSS JOIN daily_entries AS entry ON entry.id = entry_id"
            " LEFT JOIN communities ON communities.id = community"
        )
        person = (
            f"'bluesky', iif({is_named}, entry.did, NULL),"
            " (SELECT handle FROM accounts WHERE platform = 'bluesky' AND key = entry.did), ''"
        )
        return await self._page(wanted, rows, person)

    async def _page(
        self, wanted: Wanted, rows: str, person: str, *server: object
    ) -> DailyStandings:
        """A page past the last is the last."""
        found = await self._run(
            "WITH ranked AS (SELECT *, rank() OVER (ORDER BY value DESC) AS rank"
            f" FROM ({rows})),"
            " listed AS MATERIALIZED (SELECT *, iif(is_shown, (row_number() OVER"
            " (ORDER BY is_shown DESC, rank, entry_id) - 1) / ?4 + 1, 0) AS page FROM ranked),"
            " whole AS (SELECT count(*) AS players, max(1, coalesce(max(page), 0)) AS pages,"
            " coalesce(max(value), 0) AS top, coalesce(sum(rank = 1), 0) AS winners FROM listed),"
            " reader AS (SELECT other.id FROM accounts AS own JOIN accounts AS other"
            " ON other.id IN (own.id, own.linked_to) OR other.linked_to = own.id"
            " WHERE own.platform = ?6 AND own.key = ?7)"
            " SELECT players, pages, top, winners, page, listed.account_id IN reader,"
            f" rank, value, days, numbers, {person} FROM whole"
            " LEFT JOIN listed ON page = min(?5, pages) OR listed.account_id IN reader"
            " LEFT JOIN daily_entries AS entry ON entry.id = entry_id"
            " LEFT JOIN accounts AS own ON own.id = listed.account_id ORDER BY rank, entry_id",
            wanted.day.number,
            wanted.day.week,
            json.dumps(wanted.required),
            wanted.limit,
            wanted.page,
            *((wanted.reader,) if wanted.reader else ("", "")),
            *server,
        )
        players, pages, top, winners = found[0][:4]
        shown, lines, own = min(wanted.page, pages), [], None
        for row in found:
            page, is_own, rank, value, days, numbers, platform, key, *names = row[4:]
            if rank is None:
                continue
            who = None
            if key and names[0] is not None and not is_guest(key):
                who = Person(Platform(platform), key, names[0], username=names[1])
            entry = numbers_of(numbers) if wanted.period is DailyPeriod.DAY else ()
            standing = Standing(rank, who, value, entry, days)
            if page == shown:
                lines.append(standing)
            if is_own:
                own = standing
        period, day, is_of_server = wanted.period, wanted.day, bool(server)
        return DailyStandings(
            period, day, tuple(lines), players, shown, pages, own, is_of_server, top, winners
        )
