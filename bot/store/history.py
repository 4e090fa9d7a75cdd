from bot.games.table import SEATS, other
from bot.model.match import Match
from bot.model.people import Person
from bot.model.stats import Tally
from bot.store.table import Table

_ACCOUNT = "(SELECT id FROM accounts WHERE platform = ? AND key = ?)"


class History(Table):
    """Who has finished which matches in each league, and against whom."""

    async def add(self, match: Match) -> None:
        """Call it once the match has a record."""
        winner = match.game.winner
        for seat in SEATS:
            await self._write(
                "INSERT INTO history SELECT id, ?, serial,"
                " (SELECT id FROM accounts WHERE id = ?), ?"
                " FROM accounts, records WHERE id = ? AND platform != 'house' AND match_id = ?",
                match.place.league,
                match.player(other(seat)).account_id,
                winner and winner == seat,
                match.player(seat).account_id,
                match.id,
            )

    async def tally(self, league: str, person: Person, against: Person | None) -> Tally:
        source, parameters = _rows_of(league, person, against)
        [(played, won, lost)] = await self._run(
            f"SELECT count(*), total(has_won), total(NOT has_won) {source}", *parameters
        )
        return Tally(played, int(won), int(lost))

    async def newest(
        self, league: str, person: Person, against: Person | None, limit: int, skip: int = 0
    ) -> list[str]:
        source, parameters = _rows_of(league, person, against)
        return await self._column(
            "SELECT match_id FROM records WHERE serial IN"
            f" (SELECT serial {source} ORDER BY serial DESC LIMIT ? OFFSET ?) ORDER BY serial DESC",
            *parameters,
            limit,
            skip,
        )


def _rows_of(league: str, person: Person, against: Person | None) -> tuple[str, list[object]]:
    own = f"WHERE league = ? AND account_id = {_ACCOUNT}"
    if against is None:
        return f"FROM history {own}", [league, person]
    pair = f"FROM history INDEXED BY history_by_pair {own} AND opponent_id = {_ACCOUNT}"
    return pair, [league, person, against]
