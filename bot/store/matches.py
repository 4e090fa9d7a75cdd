import json
from collections.abc import Collection, Iterable
from contextlib import suppress

import msgspec

from bot.games.registry import GAMES
from bot.model.match import Match, Phase
from bot.model.people import Person, Place, Platform
from bot.store.table import Table, encoded, hashed

# Every move reads its match, and msgspec is quickest, but cannot tell two dataclasses apart.
_DECODERS: list[msgspec.json.Decoder[Match]] = [
    msgspec.json.Decoder(Match[game])  # type: ignore[valid-type]
    for game in GAMES.values()
]
# As bytes, since text that is not UTF-8 would fail the whole query.
_SELECT = "SELECT matches.id, CAST(state AS BLOB)"


def _read(stored: bytes) -> Match:
    for decoder in _DECODERS:
        with suppress(msgspec.DecodeError):
            return decoder.decode(stored)
    raise ValueError("not a match")


class Matches(Table):
    async def add(self, match: Match, secret: str) -> None:
        await self._write(
            "INSERT INTO matches (id, platform, channel, is_live, secret, state)"
            " VALUES (?, ?, ?, 1, ?, ?)",
            match.id,
            match.place.platform,
            match.place.channel,
            secret,
            encoded(match),
        )
        # A bracket seats people who are not acting, under the names that they joined with.
        for player in match.players if match.berth and match.place.community else ():
            await self._write(
                "INSERT OR REPLACE INTO nicknames SELECT id, ?, ? FROM accounts WHERE id = ?",
                match.place.league,
                player.name,
                player.account_id,
            )

    async def remove(self, match_id: str) -> None:
        await self._write("DELETE FROM matches WHERE id = ?", match_id)

    async def save(self, match: Match) -> None:
        row = match.phase.is_live, encoded(match), match.id, match.place.channel
        # Setting an indexed column writes its index's page, even when the value is the same.
        if not await self._changes(
            "UPDATE matches SET state = ?2 WHERE id = ?3 AND ?1 AND is_live AND channel = ?4",
            *row,
        ):
            await self._write(
                "UPDATE matches SET is_live = ?1, secret = iif(?1, secret, NULL), state = ?2,"
                " channel = ?4 WHERE id = ?3",
                *row,
            )

    async def get(self, match_id: str) -> Match | None:
        return next(iter(await self._matches("FROM matches WHERE id = ?", match_id)), None)

    async def is_empty(self) -> bool:
        return not await self._any("SELECT 1 FROM matches LIMIT 1")

    async def among(self, ids: Collection[str]) -> list[Match]:
        """Return those that are readable matches, oldest first."""
        return await self._matches(
            "FROM matches WHERE id IN (SELECT value FROM json_each(?)) ORDER BY rowid",
            json.dumps(list(ids)),
        )

    async def secret(self, match_id: str) -> str:
        return str(await self._value("SELECT secret FROM matches WHERE id = ?", match_id))

    async def replace_secret(self, match_id: str, secret: str) -> None:
        await self._write("UPDATE matches SET secret = ? WHERE id = ?", secret, match_id)

    async def has_seen(self, commitment: str) -> bool:
        return await self._any("SELECT 1 FROM commitments WHERE hash = ?", hashed(commitment))

    async def note_commitment(self, commitment: str) -> None:
        await self._write("INSERT INTO commitments VALUES (?)", hashed(commitment))

    async def live_at(self, place: Place) -> list[Match]:
        """Return the place's live matches, newest first."""
        return await self._matches(
            "FROM matches WHERE is_live AND platform = ? AND channel = ? ORDER BY rowid DESC",
            place.platform,
            place.channel,
        )

    async def open_seats(self, platform: Platform, most: int) -> list[Match]:
        """Return the challenges that anyone may accept, longest waiting first."""
        return await self._matches(
            "FROM matches WHERE is_live AND platform = ? AND iif(json_valid(state),"
            " json_extract(state, '$.phase') = ? AND json_extract(state, '$.invited') IS NULL, 0)"
            " ORDER BY rowid LIMIT ?",
            platform,
            Phase.CHALLENGE,
            most,
        )

    async def live_in(self, platform: Platform, channels: Collection[str]) -> list[Match]:
        return await self._matches(
            "FROM matches WHERE is_live AND platform = ?"
            " AND channel IN (SELECT value FROM json_each(?))",
            platform,
            json.dumps(list(channels)),
        )

    async def live_naming(self, person: Person) -> list[Match]:
        """Return someone's live matches on their own platform, newest first."""
        return await self._matches(
            "FROM parties CROSS JOIN matches ON id = subject"
            " WHERE ref = ? AND is_live AND platform = ? ORDER BY matches.rowid DESC",
            person.uid,
            person.platform,
        )

    async def naming_since(self, person: Person, from_id: str) -> list[Match]:
        """Return someone's latest matches, newest first. Ids sort by time."""
        return await self._matches(
            "FROM parties CROSS JOIN matches ON id = subject"
            " WHERE ref = ? AND subject >= ? ORDER BY subject DESC LIMIT 200",
            person.uid,
            from_id,
        )

    async def live_on(self, platform: Platform) -> list[tuple[str, int, Phase]]:
        """Return the id, move and phase of every live match."""
        rows = await self._run(
            "SELECT id, json_extract(state, '$.move'), json_extract(state, '$.phase')"
            " FROM matches WHERE is_live AND platform = ? AND json_valid(state)",
            platform,
        )
        known = set(Phase)
        return [(match_id, move, Phase(phase)) for match_id, move, phase in rows if phase in known]

    async def last_finished(self, place: Place | None, person: Person) -> Match | None:
        found = await self._matches(
            "FROM accounts"
            " JOIN seats ON seats.account_id = accounts.id"
            " JOIN records USING (serial) JOIN matches ON matches.id = records.match_id"
            " WHERE accounts.platform = ? AND accounts.key = ?"
            " AND matches.channel = coalesce(?, matches.channel)"
            " ORDER BY seats.serial DESC LIMIT 1",
            person,
            place.channel if place else None,
        )
        return next(iter(found), None)

    async def _matches(self, source: str, *parameters: object) -> list[Match]:
        rows = await self._run(f"{_SELECT} {source}", *parameters)
        return [match for row in rows if (match := self._decode(_read, "matches", *row))]


class Participants(Table):
    """Whom each match or tournament names."""

    async def note(self, subject: str, uids: Iterable[str]) -> None:
        await self._write(
            "INSERT OR IGNORE INTO parties SELECT value, ? FROM json_each(?)",
            subject,
            json.dumps(sorted(uids)),
        )

    async def take_naming(self, uid: str) -> list[str]:
        """Return the ids of all that name someone, and stop noting that they do."""
        return await self._column("DELETE FROM parties WHERE ref = ? RETURNING subject", uid)
