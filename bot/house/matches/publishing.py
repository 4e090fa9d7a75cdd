"""Which results go to Bluesky, and in what order."""

from bot.config import Settings
from bot.house.accounts.players import referees_under
from bot.house.transaction import Transaction
from bot.model.commands import ChoosePublishing
from bot.model.match import Match
from bot.model.outcomes import PublishingShown, Reason, RefusedError
from bot.model.people import Origin, Person, Publishing
from bot.model.platforms import PUBLISHER
from bot.model.repo_tasks import (
    BRACKETS_LANE,
    RECORDS_LANE,
    RESULTS_LANE,
    PostBracket,
    PostResult,
    PublishRecord,
)
from bot.model.tournaments import Tournament
from bot.records.ids import is_guest
from bot.store import Tables


async def offer(tx: Transaction, match: Match) -> None:
    if tx.settings.bluesky.is_on and await is_shared(tx.tables, match):
        # In the thread's lane, it is written before the reply that links to it.
        lane = match.place.channel if tx.on(match.place).is_public else RECORDS_LANE
        await tx.queue_repo_task(PublishRecord(match.id), lane)


async def offer_bracket(tx: Transaction, tournament: Tournament) -> None:
    if tx.settings.bluesky.is_on and tx.on(tournament.place).has_servers:
        # A corrected podium may never have gone out, and a post is worded when its turn comes.
        if tournament.id in await tx.tables.outbox.subjects_of("post-bracket"):
            return
        await tx.queue_repo_task(PostBracket(tournament.id), BRACKETS_LANE)


async def public_players(tables: Tables, tournament: Tournament) -> list[Person | None] | None:
    """Return each seed's Bluesky self, or None for a guest. None if it may not be published."""
    if not (tournament.bracket and tournament.bracket.podium()):
        return None
    choice = await tables.accounts.publishing(tournament.place.community)
    players: list[Person | None] = []
    for person in tournament.people:
        account = await tables.accounts.find(person)
        is_linked = account is not None and not is_guest(account.did)
        players.append(
            Person(PUBLISHER, account.did, account.handle) if account and is_linked else None
        )
    are_linked = all(
        own or not person.key for own, person in zip(players, tournament.people, strict=True)
    )
    is_allowed = choice is Publishing.ALL or (choice is Publishing.LINKED and are_linked)
    return players if is_allowed else None


def for_the_profile(tournament: Tournament, settings: Settings) -> Tournament:
    """Anyone can name an event, and a top-level post would make their words the bot's own."""
    is_vouched_for = tournament.place.platform is PUBLISHER and referees_under(
        settings, tournament.creator
    )
    return tournament if is_vouched_for else tournament.unnamed()


async def note_record(tx: Transaction, match_id: str, url: str) -> None:
    match = await tx.tables.matches.get(match_id)
    if match is None or match.record_url:
        return
    match.record_url = url
    await tx.tables.matches.save(match)
    if not tx.on(match.place).is_public:
        await tx.queue_repo_task(PostResult(match_id), RESULTS_LANE)


async def choose(tx: Transaction, origin: Origin, command: ChoosePublishing) -> PublishingShown:
    accounts, community = tx.tables.accounts, origin.place.community
    if command.choice:
        if not origin.manages_server:
            raise RefusedError(Reason.NOT_A_SERVER_MANAGER)
        await accounts.set_publishing(community, command.choice)
    return PublishingShown(await accounts.publishing(community), tx.settings.bluesky.is_on)


async def is_shared(tables: Tables, match: Match) -> bool:
    """Asked again before each write, since a player or a server may have changed their mind."""
    if not match.may_publish or not match.place.community:
        return match.may_publish and match.place.platform is PUBLISHER
    choice = await tables.accounts.publishing(match.place.community)
    for player in match.players:
        if player.person.is_bot:
            continue
        account = await tables.accounts.find(player.person)
        is_linked = player.is_forgotten or (account is not None and account.did == player.did)
        has_unlinked = not player.is_guest and not is_linked
        if has_unlinked or (player.is_guest and choice is Publishing.LINKED):
            return False
    return choice is not Publishing.NONE
