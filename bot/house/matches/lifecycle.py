"""The steps that every dice match goes through: pledge, salt, play, finish."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from bot.games.dice import Dice, OwnChain
from bot.games.pledge import BeaconPromise, Salt
from bot.games.registry import GAMES, Game
from bot.games.table import BOT_SEAT, SEATS, DiceGame, IllegalMoveError, Terms
from bot.house import invitations, salts
from bot.house.accounts import ratings, saving
from bot.house.matches import clocks, publishing
from bot.house.transaction import Transaction
from bot.logs import get_logger
from bot.model.beacon_waits import STAYS_AT_THE_BOARD, BeaconWait
from bot.model.deadlines import Deadline, DeadlineKind
from bot.model.match import BracketSlot, Match, Phase, Player, Result
from bot.model.outcomes import MatchUpdate, Nudge, RefusedError
from bot.model.people import Person, Place
from bot.records.build import build_record
from bot.records.check import check_play
from bot.records.ids import make_tid
from bot.records.parts import RecordedPlayer
from bot.records.signature import sign

_log = get_logger(__name__)


async def new_match_id(tx: Transaction) -> str:
    at = tx.now
    while True:
        match_id = make_tid(at, int.from_bytes(tx.entropy(2)) % 1024)
        if await tx.tables.matches.get(match_id) is None:
            return match_id
        at += timedelta(microseconds=1)


def offer_game(terms: Terms, *, against_bot: bool = False) -> Game:
    try:
        return GAMES[terms.game].offer(terms, against_bot=against_bot)
    except IllegalMoveError as error:
        raise RefusedError(error.foul) from None


async def pledge_match(
    tx: Transaction,
    place: Place,
    game: Game,
    phase: Phase,
    players: list[Player],
    invited: Person | None = None,
    berth: BracketSlot | None = None,
) -> MatchUpdate:
    """Fix everything of the house's that feeds the dice, before any player has salted them."""
    match_id = await new_match_id(tx)
    secret = tx.entropy(32).hex()
    match = Match(match_id, place, game, "", phase, players, tx.now, invited, berth=berth)
    match.pledge = salts.pledge_for(match, secret)
    match.began_in_thread = berth is None and tx.origin is not None and tx.origin.is_in_thread
    salts.promise_beacon(tx, place, match)
    await tx.tables.matches.add(match, secret)
    await tx.tables.participants.note(match.id, match.uids)
    return await _announce(tx, MatchUpdate(match), is_answer=berth is None)


async def pledge_to_send(tx: Transaction, match_id: str, key: str) -> Match | None:
    """Return the match with a pledge that no earlier message can have fixed a round for."""
    match = await tx.tables.matches.get(match_id)
    if not (match and match.promise and match.promise.awaits_showing and match.phase.is_pending):
        return match
    if not salts.is_harmless_repeat(tx, match.promise, key):
        # Outside events, the answer to the command was the first try.
        if match.promise.sent or not match.berth:
            secret = salts.pledge_anew(tx, match, await tx.tables.matches.secret(match.id))
            await tx.tables.matches.replace_secret(match.id, secret)
        salts.note_sending(tx, match, key)
        await tx.tables.matches.save(match)
    return match


async def note_pledge_shown(tx: Transaction, shown: Match, at: datetime) -> BeaconPromise | None:
    """Fix the promised round by the time of the pledge's message. This is no move.

    None means that the message's pledge has been withdrawn.
    """
    match = await tx.tables.matches.get(shown.id)
    if match is None or match.pledge != shown.pledge:
        return None
    if match.is_pledge_unanswered:
        salts.fix_round(tx, match, at)
        await tx.tables.matches.save(match)
    return match.promise


async def start_or_wait(tx: Transaction, match: Match, salt: Salt | int) -> MatchUpdate:
    """Start a match that its players have agreed to, or hold it for the round of that number."""
    if isinstance(salt, Salt):
        start(match, await tx.tables.matches.secret(match.id), salt)
        return await commit(tx, MatchUpdate(match, is_start=True))
    match.phase, match.waited_from = Phase.BEACON, tx.now
    await tx.tables.beacon_waits.add(BeaconWait(match.id, salt), match.place.platform)
    return await commit(tx, MatchUpdate(match))


async def end_wait(tx: Transaction, wait: BeaconWait, salt: Salt | None) -> None:
    """Start a held match or, with no salt, call it off. An event's match waits on."""
    match = await tx.tables.matches.get(wait.subject)
    if match and match.phase is Phase.BEACON:
        if salt and match.berth and tx.now - (match.waited_from or tx.now) > STAYS_AT_THE_BOARD:
            await _call_again(tx, match)
        elif salt:
            secret = await tx.tables.matches.secret(match.id)
            start(match, secret, salt)
            if match.held_move and not match.game.is_over:
                match.game.play(1, match.held_move)
                play_on(match, secret)
            await commit(tx, MatchUpdate(match, is_start=True))
        elif match.berth:
            return
        else:
            match.phase, match.missed_beacon = Phase.CALLED_OFF, True
            _log.warning("The beacon's round did not come", match=match.id, round=wait.round)
            await commit(tx, MatchUpdate(match))
    await tx.tables.beacon_waits.remove(wait.subject)


async def _call_again(tx: Transaction, match: Match) -> None:
    """Ask for Ready once more, since a call alone could come too late for a fast clock."""
    match.phase, match.ready = Phase.READY, []
    await commit(tx, MatchUpdate(match))
    # The board is only edited, which notifies nobody. A paused match has no clock.
    if seconds := clocks.allowances(match, tx.adapter(match.place)).get(DeadlineKind.EXPIRY):
        await set_clocks(tx, match, await tx.announce(Nudge(match, seconds)))


def start(match: Match, secret: str, salt: Salt) -> None:
    own = {seat: top for seat in SEATS if (top := match.player(seat).commitment)}
    match.phase = Phase.COIN
    match.dice = Dice(match.game.name, match.id, salt, own=[OwnChain(seat, None) for seat in own])
    for seat, commitment in own.items():
        match.dice.commit(seat, commitment, secret)
    play_on(match, secret)


def play_on(match: Match, secret: str) -> None:
    """Resolve called rolls and play the bot's turns, until a person must act or the game ends."""
    game: DiceGame = match.game
    assert match.dice is not None
    while match.owing is None:
        if match.phase is Phase.COIN:
            match.phase = Phase.PLAYING
            game.begin(match.dice.toss_coin(secret))
        elif game.is_roll_called:
            game.resolve(match.dice.throw(secret))
        elif match.is_solo and game.awaited == BOT_SEAT:
            game.play(BOT_SEAT, game.bot_move())
        else:
            return


async def commit(tx: Transaction, update: MatchUpdate, *, is_answer: bool = True) -> MatchUpdate:
    """Save a changed match, with its record if it has ended, and queue the news."""
    match = update.match
    await clocks.charge(tx, match, is_timeout=update.is_timeout)
    if match.move == 0 and not (match.berth or match.is_solo):
        await invitations.note_seat(tx, match)
    match.move += 1
    was_live = match.result is None
    if match.game.is_over and match.result is None:
        await _finish(tx, match)
    if match.promise and match.promise.round and match.phase in (Phase.CALLED_OFF, Phase.SCRAPPED):
        # The house could know these dice, so nobody need wonder whether it disliked them.
        match.unplayed_secret = match.unplayed_secret or await tx.tables.matches.secret(match.id)
    if match.berth and was_live and not match.phase.is_live:
        tx.closed.append(match)
    await tx.tables.matches.save(match)
    await tx.tables.outbox.drop_outdated(match.id)
    await tx.tables.deadlines.clear(match.id)
    return await _announce(tx, update, is_answer=is_answer)


async def announce_again(tx: Transaction, match: Match) -> None:
    """Show a match as it stands, with a fresh clock."""
    await tx.tables.outbox.drop_outdated(match.id)
    await _announce(tx, MatchUpdate(match, match.game.turns_played), is_answer=False)


async def set_clocks(tx: Transaction, match: Match, prompt_id: int) -> None:
    """Give the move its whole allowance, from when that entry has been delivered."""
    for alarm, seconds in clocks.allowances(match, tx.adapter(match.place)).items():
        await tx.tables.deadlines.set(
            Deadline(match.id, alarm, match.move),
            match.place.platform,
            timedelta(seconds=seconds),
            prompt_id,
        )


async def _announce(tx: Transaction, update: MatchUpdate, *, is_answer: bool) -> MatchUpdate:
    await set_clocks(tx, update.match, await tx.announce(update, is_answer=is_answer))
    return update


def record_of(match: Match, secret: str, now: datetime) -> dict[str, Any]:
    assert match.dice is not None
    players = [
        RecordedPlayer(player.did, player.handle, player.glaze, player.person.is_bot)
        for player in match.players
    ]
    return build_record(
        match.game, match.dice, players, pledge=match.pledge, secret=secret, created_at=now
    )


async def _finish(tx: Transaction, match: Match) -> None:
    secret = await tx.tables.matches.secret(match.id)
    record = record_of(match, secret, tx.now)
    verdict = check_play(record, tx.settings.beacon.public_key)
    if not verdict.ok:
        _log.error("A match's record failed its check", match=match.id, problem=verdict.problem)
    match.phase = Phase.FINISHED
    match.result = Result(secret, verdict, tx.now)
    await tx.tables.records.add(match, sign(record, await tx.tables.keys.signing()))
    await tx.tables.history.add(match)
    await ratings.note_result(tx, match, match.game.winner)
    await publishing.offer(tx, match)
    await saving.offer(tx, match)


async def note_result_post(
    tx: Transaction, entry_ids: list[int], match_ids: list[str], url: str
) -> None:
    """Settle the entries that one post spoke for, and give each match's table the link to it."""
    for entry_id in entry_ids:
        await tx.tables.outbox.settle(entry_id, tx.now)
    for match_id in match_ids:
        match = await tx.tables.matches.get(match_id)
        if match is None or match.post_url:
            continue
        match.post_url = url
        if match.place.platform in tx.adapters:
            await commit(tx, MatchUpdate(match, match.game.turns_played))
        else:
            await tx.tables.matches.save(match)


async def relocate(tx: Transaction, match_id: str, channel: str) -> None:
    if match := await tx.tables.matches.get(match_id):
        match.place = replace(match.place, channel=channel)
        await tx.tables.matches.save(match)
