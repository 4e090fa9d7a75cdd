"""Which results go to Bluesky, and in what order."""

from bot.house.transaction import Transaction
from bot.model.commands import ChoosePublishing
from bot.model.match import Match, Player
from bot.model.outcomes import PublishingShown
from bot.model.people import Origin, Person, Platform, Publishing
from bot.model.repo_tasks import PostBracket, PostResult, PublishRecord
from bot.model.tournaments import Tournament
from bot.records.ids import is_guest
from bot.store import Tables

RECORDS_LANE = "records"
RESULTS_LANE = "results"
BRACKETS_LANE = "brackets"


def may_publish(match: Match) -> bool:
    is_checked = match.result is not None and match.result.verdict.ok
    return is_checked and not any(player.is_forgotten for player in match.players)


async def offer(tx: Transaction, match: Match) -> None:
    if tx.settings.bluesky.is_on and await is_shared(tx.tables, match):
        # In the thread's lane, it is written before the reply that links to it.
        is_here = match.place.platform is Platform.BLUESKY
        lane = match.place.channel if is_here else RECORDS_LANE
        await tx.queue_repo_task(PublishRecord(match.id), lane)


async def offer_bracket(tx: Transaction, tournament: Tournament) -> None:
    is_elsewhere = tournament.place.platform is Platform.DISCORD
    if tx.settings.bluesky.is_on and is_elsewhere:
        await tx.queue_repo_task(PostBracket(tournament.id), BRACKETS_LANE)


async def public_players(tables: Tables, tournament: Tournament) -> list[Person | None] | None:
    """Return each seed's Bluesky self, or None for a guest. None if it may not be published."""
    choice = await tables.accounts.publishing(tournament.place.community)
    players: list[Person | None] = []
    for person in tournament.people:
        account = await tables.accounts.find(person)
        is_linked = account is not None and not is_guest(account.did)
        players.append(
            Person(Platform.BLUESKY, account.did, account.handle) if account and is_linked else None
        )
    is_allowed = choice is Publishing.ALL or (choice is Publishing.LINKED and all(players))
    return players if is_allowed else None


async def note_record(tx: Transaction, match_id: str, url: str) -> None:
    match = await tx.tables.matches.get(match_id)
    if match is None or match.record_url:
        return
    match.record_url = url
    await tx.tables.matches.save(match)
    if match.place.platform is not Platform.BLUESKY:
        await tx.queue_repo_task(PostResult(match_id), RESULTS_LANE)


async def choose(tx: Transaction, origin: Origin, command: ChoosePublishing) -> PublishingShown:
    accounts, community = tx.tables.accounts, origin.place.community
    if command.choice:
        await accounts.set_publishing(community, command.choice)
    return PublishingShown(await accounts.publishing(community), tx.settings.bluesky.is_on)


async def is_shared(tables: Tables, match: Match) -> bool:
    """Asked again before each write, since a player or a server may have changed their mind."""
    if not may_publish(match) or match.place.platform is not Platform.DISCORD:
        return may_publish(match) and match.place.platform is Platform.BLUESKY
    return await _is_allowed(tables, match.place.community, match.players)


async def _is_allowed(tables: Tables, community: str, players: list[Player]) -> bool:
    choice = await tables.accounts.publishing(community)
    for player in players:
        if player.person.is_bot:
            continue
        account = await tables.accounts.find(player.person)
        has_unlinked = not player.is_guest and (account is None or account.did != player.did)
        if has_unlinked or (player.is_guest and choice is Publishing.LINKED):
            return False
    return choice is not Publishing.NONE
