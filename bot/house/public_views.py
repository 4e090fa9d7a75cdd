"""What the site may show, to whom, and under which names."""

from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import date
from hmac import compare_digest
from math import ceil

from bot.config import Settings
from bot.games.registry import GAMES
from bot.games.table import Seat
from bot.house.daily.views import daily_standings
from bot.house.matches.publishing import is_shared
from bot.model.daily import DailyPeriod, Day
from bot.model.match import Match, Player
from bot.model.pages import page_token
from bot.model.people import THE_HOUSE, Person, Place, Platform, Publishing
from bot.model.platforms import PUBLISHER, capabilities
from bot.model.public import (
    FrontPage,
    HeadToHead,
    ListedResult,
    PublicDay,
    PublicEvent,
    PublicPlayer,
    PublicProfile,
    PublicResult,
    PublicStanding,
    PublicTable,
)
from bot.model.tournaments import Tournament
from bot.records.ids import GUEST_HANDLE, handle_or_short_did, is_guest
from bot.records.war.write import write_state
from bot.store import Tables, read_store
from bot.store.listings import Listing

RECENT, LEADERS, EVENTS, HISTORY_PAGE = 10, 10, 10, 25
_MOST_DAILY_LINES = 20_000
_RECENT_SEARCHED = 200
_MOST_REMEMBERED = 50_000
_PUBLIC_LEAGUE = Place(PUBLISHER, "").league
_THE_BOT = PublicPlayer(is_bot=True)
_WAR_SEATS: dict[str, Seat] = {"player": 1, "computer": 2}


class PublicViews:
    """Whatever may not be shown is None, exactly as if it did not exist."""

    def __init__(self, tables: Tables, settings: Settings, *, is_local: bool = False) -> None:
        """`is_local` says that only the store's owner can look, so the terminal's games show."""
        self.is_local = is_local
        self._tables = tables
        self.settings = settings
        self._can = {each: capabilities(each, settings) for each in Platform}
        self._served = [p for p, can in self._can.items() if is_local or not can.is_one_screen]
        self._version = -1
        self._listed: dict[str, bool] = {}

    async def consent_version(self) -> int:
        """Return a number that changes when someone is forgotten or changes what they share."""
        version = await self._tables.listings.consent_version()
        if version != self._version or len(self._listed) > _MOST_REMEMBERED:
            self._version, self._listed = version, {}
        return version

    async def keys(self) -> list[str]:
        return await self._tables.keys.public()

    async def bot_handle(self) -> str | None:
        own = await self._tables.accounts.find(THE_HOUSE)
        handle = own.handle if own and own.handle != GUEST_HANDLE else self.settings.bluesky.handle
        # The setting may be the address that the bot signs in with.
        return handle if handle and "@" not in handle else None

    async def result(self, match_id: str, token: str = "") -> PublicResult | None:
        match = await self._tables.matches.get(match_id)
        if match is None:
            return await self._war_result(match_id, token)
        if match.result is None or match.place.platform not in self._served:
            return None
        is_open = await self._is_listed(match) or (
            self._can[match.place.platform].is_public and bool(match.uids)
        )
        if not (is_open or _fits(token, match.result.secret)):
            return None
        if (record := await self._tables.records.get(match_id)) is None:
            return None
        for player, recorded in zip(match.players, record["players"], strict=True):
            if not player.person.is_bot:
                account = await self._tables.accounts.find(player.person)
                if player.is_forgotten or account is None or account.did != player.did:
                    recorded["handle"] = GUEST_HANDLE
        event_id = match.berth.tournament_id if match.berth else None
        if event_id and not await self.has_page(event_id):
            event_id = None
        return PublicResult(match_id, record, None if is_open else token, event_id)

    async def front_page(self) -> FrontPage:
        await self.consent_version()
        tables, results, events = self._tables, list[ListedResult](), list[Tournament]()
        for platform in self._served:
            newest = await tables.listings.newest(platform, _RECENT_SEARCHED)
            listed = [each.match_id for each in newest if await self._is_pairing_listed(each)]
            results += await self._summaries(listed[:RECENT])
            if self._is_open(platform):
                results += await self._war_summaries(platform)
                events += await tables.tournaments.live_in(Place(platform, "").league)
        results.sort(key=lambda each: (each.at, each.id), reverse=True)
        events.sort(key=lambda each: each.starts_at)
        leaders = [
            (await tables.standings.rank(_PUBLIC_LEAGUE, stats), _on_bluesky(person), stats)
            for person, stats in await tables.standings.leaders(_PUBLIC_LEAGUE, LEADERS)
        ]
        shown = [event for each in events[:EVENTS] if (event := await self._event(each))]
        faces = await tables.listings.faces(self._served)
        daily = await tables.daily.days.latest() if self.settings.has_daily_game else None
        return FrontPage(results[:RECENT], shown, leaders, faces, daily)

    async def daily(self, which: date | int | None = None) -> PublicDay | None:
        """Return a day by its date or number, or else the last that was rolled."""
        days = self._tables.daily.days
        latest, last = await days.latest(), await days.last_settled()
        if which is None:
            day = last
        else:
            day = await (days.on(which) if isinstance(which, date) else days.get(which))
        if latest is None or (which is not None and day is None):
            return None
        waiting = range(last.number + 1 if last else 1, latest.number + 1)
        coming = [each for number in waiting[-2:] if (each := await days.get(number))]
        if not self.settings.has_daily_game:
            coming = []
        if day is None or day.signature is None:
            return PublicDay(None, last, None, coming)
        later = await days.get(day.number + 1) if day != last else None
        return PublicDay(day, await days.get(day.number - 1), later, coming)

    async def daily_table(self, period: DailyPeriod, day: Day) -> PublicTable:
        """Return it whole: any one page of it would take as long to rank."""
        shown = await daily_standings(self._tables, period, day=day, limit=_MOST_DAILY_LINES)
        lines = [
            PublicStanding(
                each.rank,
                each.person.name if each.person else None,
                each.value,
                each.entry,
                each.days,
            )
            for each in shown.lines
        ]
        return PublicTable(period, lines, shown.players)

    async def event(self, tournament_id: str) -> PublicEvent | None:
        await self.consent_version()
        tournament = await self._tables.tournaments.get(tournament_id)
        if tournament is None or (event := await self._event(tournament)) is None:
            return None
        games = defaultdict(list)
        for listing, fixture in await self._tables.listings.in_tournament(tournament_id):
            if await self._is_pairing_listed(listing):
                games[fixture].append(listing.match_id)
        return replace(event, games=dict(games))

    async def profile(self, handle_or_did: str, page: int = 1) -> PublicProfile | None:
        """A page past the last is the last."""
        await self.consent_version()
        tables = self._tables
        person = await tables.listings.on_bluesky(handle_or_did)
        if person is None or handle_or_did.lower() == GUEST_HANDLE:
            return None
        pairings = [
            each
            for each in await tables.listings.pairings(person.key)
            if await self._is_pairing_listed(each[0])
        ]
        if not pairings:
            return None
        newest = await self._summaries([listing.match_id for listing, *_ in pairings])
        players = {each.id: each.players for each in newest}
        opponents: dict[str | bool, HeadToHead] = {}
        for listing, played, won, lost in pairings:
            others = (each for each in players.get(listing.match_id, ()) if each.did != person.key)
            other = replace(next(others, PublicPlayer()), glaze=None)
            tally = opponents.setdefault(other.did or other.is_bot, HeadToHead(other))
            tally.played += played
            tally.won += won
            tally.lost += lost
        pages = ceil(sum(each.played for each in opponents.values()) / HISTORY_PAGE)
        page = min(page, pages)
        ids = await tables.listings.history(
            person.key,
            [each[0].pairing for each in pairings],
            HISTORY_PAGE,
            (page - 1) * HISTORY_PAGE,
        )
        stats = await tables.standings.get(_PUBLIC_LEAGUE, person)
        stats = stats if stats and stats.is_ranked else None
        return PublicProfile(
            _on_bluesky(person),
            stats,
            await tables.standings.rank(_PUBLIC_LEAGUE, stats) if stats else None,
            sorted(opponents.values(), key=lambda each: -each.played),
            await self._summaries(ids),
            page,
            pages,
        )

    def _is_open(self, platform: Platform) -> bool:
        """Say whether all that is played there is for any visitor to see."""
        can = self._can[platform]
        return can.is_public or (can.is_one_screen and self.is_local)

    async def _is_listed(self, match: Match) -> bool:
        can = self._can[match.place.platform]
        if can.is_one_screen:
            return self.is_local
        return (can.is_public or bool(match.record_url)) and await is_shared(self._tables, match)

    async def _is_pairing_listed(self, listing: Listing) -> bool:
        # Held here, so that an answer from before a change of consent is not kept after it.
        known = self._listed
        if listing.pairing not in known:
            if (match := await self._tables.matches.get(listing.match_id)) is None:
                return False
            known[listing.pairing] = await self._is_listed(match)
        return known[listing.pairing]

    async def _summaries(self, ids: list[str]) -> list[ListedResult]:
        """Sum up matches that are listed, in the order given."""
        found = {
            match.id: ListedResult(
                match.id,
                match.result.at,
                match.game.terms,
                [_seated(each) for each in match.players],
                match.game.winner,
                tuple(getattr(match.game, "scores", ())),
                getattr(match.game, "forfeit_reason", None) is not None,
            )
            for match in await self._tables.matches.among(ids)
            if match.result
        }
        return [found[each] for each in ids if each in found]

    async def _war_result(self, game_id: str, token: str) -> PublicResult | None:
        if (found := await self._tables.war_states.finished_on(game_id)) is None:
            return None
        platform, state = found
        proof = state.last_result.proof if state.last_result else None
        if proof is None or platform not in self._served:
            return None
        is_open = self._is_open(platform)
        if not (is_open or _fits(token, proof.secret)):
            return None
        record = write_state(replace(state, game=None))
        del record["asks"]
        return PublicResult(game_id, record, None if is_open else token)

    async def _war_summaries(self, platform: Platform) -> list[ListedResult]:
        found = []
        for game_id, person in await self._tables.listings.newest_war(platform, RECENT):
            state = await self._tables.war_states.finished(game_id)
            if state and (result := state.last_result):
                players = [await self._entrant(person, GAMES["daisy"].glazes), _THE_BOT]
                cards = result.player_cards, result.computer_cards
                winner = _WAR_SEATS.get(result.winner)
                found.append(ListedResult(game_id, result.at, None, players, winner, cards))
        return found

    async def has_page(self, tournament_id: str) -> bool:
        tournament = await self._tables.tournaments.get(tournament_id)
        return tournament is not None and await self._may_show(tournament)

    async def _may_show(self, tournament: Tournament) -> bool:
        place, accounts = tournament.place, self._tables.accounts
        if not self._can[place.platform].has_servers:
            return self._is_open(place.platform)
        choice = await accounts.publishing(place.community)
        if choice is not Publishing.LINKED:
            return choice is Publishing.ALL
        for person in tournament.people:
            account = await accounts.find(person)
            if person.key and (account is None or is_guest(account.did)):
                return False
        return True

    async def _event(self, tournament: Tournament) -> PublicEvent | None:
        if not await self._may_show(tournament):
            return None
        glazes = GAMES[tournament.plan.terms.game].glazes
        if self._can[tournament.place.platform].has_servers:
            tournament = tournament.unnamed()
        return PublicEvent(
            tournament.id,
            tournament.number if self._can[tournament.place.platform].is_public else None,
            replace(tournament.plan, role=None),
            tournament.stage,
            tournament.starts_at,
            [await self._entrant(person, glazes) for person in tournament.people],
            tournament.bracket,
            {},
            None if tournament.held_since else tournament.ends_at,
        )

    async def _entrant(self, person: Person, glazes: tuple[str, ...]) -> PublicPlayer:
        if not person.key:
            return PublicPlayer()
        if self._can[person.platform].has_dids:
            return _on_bluesky(person)
        account = await self._tables.accounts.find(person)
        if account and not is_guest(account.did):
            return PublicPlayer(handle_or_short_did(account.did, account.handle), account.did)
        chosen = account.glazes if account else []
        return PublicPlayer(glaze=next((each for each in chosen if each in glazes), glazes[0]))


@asynccontextmanager
async def read_public_views(
    settings: Settings, *, is_local: bool = False
) -> AsyncIterator[PublicViews]:
    """Read on a connection of their own, which changes nothing in the store."""
    async with read_store(settings.database) as tables:
        yield PublicViews(tables, settings, is_local=is_local)


def _fits(token: str, secret: str) -> bool:
    return token.isascii() and compare_digest(token, page_token(secret))


def _on_bluesky(person: Person) -> PublicPlayer:
    return PublicPlayer(person.name, person.key)


def _seated(player: Player) -> PublicPlayer:
    """Only for a listed match, in which nobody has unlinked."""
    if player.person.is_bot:
        return _THE_BOT
    if player.is_guest or player.is_forgotten:
        return PublicPlayer(glaze=player.glaze)
    return PublicPlayer(handle_or_short_did(player.did, player.handle), player.did)
