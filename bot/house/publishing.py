"""Which results go to Bluesky, and in what order."""

from bot.house.sitting import Sitting
from bot.model.commands import ChoosePublishing
from bot.model.errands import PostResult, PublishRecord
from bot.model.match import Match
from bot.model.outcomes import PublishingShown
from bot.model.people import Origin, Platform, Publishing

RECORDS_LANE = "records"
RESULTS_LANE = "results"


def may_publish(match: Match) -> bool:
    is_checked = match.result is not None and match.result.verdict.ok
    return is_checked and not any(player.is_forgotten for player in match.players)


async def offer(sitting: Sitting, match: Match) -> None:
    if not sitting.settings.bluesky.is_on or not may_publish(match):
        return
    if match.place.platform is Platform.BLUESKY:
        # In the thread's lane, so it is written before the reply that links to it.
        await sitting.send_errand(PublishRecord(match.id), match.place.channel)
    elif match.place.platform is Platform.DISCORD and await _is_shared(sitting, match):
        await sitting.send_errand(PublishRecord(match.id), RECORDS_LANE)


async def note_record(sitting: Sitting, match_id: str, url: str) -> None:
    match = await sitting.tables.matches.get(match_id)
    if match is None or match.record_url:
        return
    match.record_url = url
    await sitting.tables.matches.save(match)
    if match.place.platform is not Platform.BLUESKY:
        await sitting.send_errand(PostResult(match_id), RESULTS_LANE)


async def choose(sitting: Sitting, origin: Origin, command: ChoosePublishing) -> PublishingShown:
    accounts, community = sitting.tables.accounts, origin.place.community
    if command.choice:
        await accounts.set_publishing(community, command.choice)
    return PublishingShown(await accounts.publishing(community), sitting.settings.bluesky.is_on)


async def _is_shared(sitting: Sitting, match: Match) -> bool:
    choice = await sitting.tables.accounts.publishing(match.place.community)
    if choice is Publishing.LINKED:
        return not any(each.is_guest for each in match.players if not each.person.is_bot)
    return choice is Publishing.ALL
