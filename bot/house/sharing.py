"""A player's request to post their result on its own."""

from bot.house import invitations
from bot.house.transaction import Transaction
from bot.house.war import games as war_games
from bot.model.commands import Share
from bot.model.match import Match
from bot.model.outcomes import Reason, RefusedError, ResultShared
from bot.model.people import POSTS_KEPT, Origin
from bot.model.repo_tasks import SHARES_LANE, PostResult, PostWar
from bot.model.war import WarStatus


async def share(tx: Transaction, origin: Origin, command: Share) -> ResultShared:
    if not tx.on(origin.place).is_public:
        raise RefusedError(Reason.NOTHING_TO_SHARE)
    matches = tx.tables.matches
    if command.game_id:
        match = await matches.get(command.game_id)
    else:
        match = await matches.last_finished(origin.place, origin.person)
    task = await (_match_post(tx, origin, match) if match else _war_post(tx, origin, command))
    mark = f"shared {match.id if match else command.game_id}"
    if not await tx.tables.events.claim(origin.place.platform, mark, tx.now + POSTS_KEPT):
        raise RefusedError(Reason.ALREADY_SHARED)
    if not await invitations.may_post(tx, "result"):
        raise RefusedError(Reason.TOO_MANY_SHARES, limit=invitations.MOST_POSTS_A_DAY)
    await tx.queue_repo_task(task, SHARES_LANE)
    return ResultShared()


async def _match_post(tx: Transaction, origin: Origin, match: Match) -> PostResult:
    if match.result is None:
        raise RefusedError(Reason.NOTHING_TO_SHARE)
    if not match.seat_of(origin.person):
        raise RefusedError(Reason.NOT_YOURS_TO_SHARE)
    if not (match.may_publish and match.record_url):
        raise RefusedError(Reason.CANNOT_SHARE)
    # A result is posted on its own when its other player is forgotten, too.
    is_waiting = match.id in await tx.tables.outbox.subjects_of("post-result")
    if is_waiting or await tx.tables.repo.posts_about(match.id):
        raise RefusedError(Reason.ALREADY_SHARED)
    return PostResult(match.id)


async def _war_post(tx: Transaction, origin: Origin, command: Share) -> PostWar:
    if command.game_id is None:
        raise RefusedError(Reason.NOTHING_TO_SHARE)
    try:
        update = await war_games.status(tx, origin, WarStatus(command.game_id))
    except RefusedError:
        raise RefusedError(Reason.NOT_YOURS_TO_SHARE) from None
    if update.result is None:
        raise RefusedError(Reason.NOTHING_TO_SHARE)
    return PostWar(update)
