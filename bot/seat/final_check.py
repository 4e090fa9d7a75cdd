"""Holds the house's record of a finished match against the seat's own replay."""

from datetime import UTC, datetime
from typing import Any

from bot.atproto.posts import author_of
from bot.games.pledge import PostRef, Salt
from bot.games.table import SEATS, ForfeitReason, Seat, other
from bot.records.build import build_record, copy_for
from bot.records.check import check_record
from bot.records.claims import differences, is_house_copy
from bot.records.daisy.shape import COLLECTION
from bot.records.parts import RecordedPlayer
from bot.seat.follower import Follower
from bot.seat.replay import Replay, StrayedError
from bot.text import seat as words
from bot.text.protocol import PromptKind, ResultPost


def own_copy(follower: Follower, record: dict[str, Any]) -> dict[str, Any]:
    """Return the player's copy of the house's, or raise `StrayedError`."""
    replay, pledge, result = follower.replay, follower.pledge, follower.end
    assert replay and pledge and isinstance(result, ResultPost)
    if problem := check_record(record).problem:
        raise StrayedError(words.RECORD_FAILS.format(problem=problem))
    if record["$type"] != COLLECTION or not is_house_copy(record):
        raise StrayedError(words.NO_HOUSE_COPY)
    game, proof = replay.game, record["daisychain"]
    if proof["pledge"] != pledge.pledge:
        raise StrayedError(words.RECORD_PLEDGE)
    if proof.get("selfHeld") != replay.self_held:
        raise StrayedError(words.RECORD_SELF_HELD.format(seats=replay.self_held))
    if not game.is_over:
        _forfeit(replay, record, has_resigned=follower.is_leaving)
    assert game.winner is not None
    if result.scores != (game.scores[game.winner - 1], game.scores[other(game.winner) - 1]):
        raise StrayedError(words.RESULT_SCORE.format(result=result.words))

    rival = follower.rival or record["players"][other(replay.seat) - 1]["did"]
    dids = [follower.player if seat == replay.seat else rival for seat in SEATS]
    salt_post = proof["salt"].get("post")
    if follower.salt_post is None and salt_post and author_of(salt_post["uri"]) in dids:
        replay.dice.salt = Salt.of_post(PostRef(salt_post["uri"], salt_post["cid"]))
    players = [RecordedPlayer(did, "", "", did == follower.house) for did in dids]
    mine = build_record(
        game,
        replay.dice,
        players,
        pledge=pledge.pledge,
        secret=proof["secret"],
        created_at=datetime.now(UTC),
    )
    if proof["salt"] != mine["daisychain"]["salt"]:
        raise StrayedError(words.RECORD_SALT)
    mine["daisychain"]["selfHeld"] = replay.self_held
    if fields := sorted({*differences(mine, record), *differences(record, mine)}):
        raise StrayedError(words.RECORD_DIFFERS.format(fields=", ".join(fields)))
    return copy_for(record, replay.seat)


def _forfeit(replay: Replay, record: dict[str, Any], *, has_resigned: bool) -> None:
    if "forfeitReason" not in record:
        raise StrayedError(words.ENDS_EARLY)
    loser: Seat = other(record["winner"])
    reason, ask = ForfeitReason(record["forfeitReason"]), replay.ask
    if reason is ForfeitReason.AWAY:
        if loser == replay.seat and not has_resigned:
            raise StrayedError(words.FALSE_RESIGNATION)
    else:
        is_timeout = reason is ForfeitReason.TURN_TIMEOUT
        if ask is None or ask.seat != loser or is_timeout != (ask.task is PromptKind.PLAY):
            raise StrayedError(words.WRONG_FORFEIT.format(seat=loser, reason=reason, ask=ask))
    replay.game.forfeit(loser, reason)
