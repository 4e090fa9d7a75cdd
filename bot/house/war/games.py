"""A player's WAR game: pledge, deal, flip, finish."""

from dataclasses import replace
from datetime import datetime

from bot.games.pledge import Salt
from bot.games.war.cards import deal
from bot.games.war.play import Story
from bot.games.war.rules import Changes
from bot.house import salts
from bot.house.accounts import saving
from bot.house.accounts.players import enrol
from bot.house.matches import lifecycle
from bot.house.transaction import Transaction, first_war_board
from bot.house.war import rulebooks
from bot.logs import get_logger
from bot.model.beacon_waits import BeaconWait, HeldFlip
from bot.model.outcomes import CheckWanted, Reason, RefusedError
from bot.model.people import Account, Origin, Person
from bot.model.war import CheckWar, FlipCards, NewWar, ShowWar, WarStatus, WarUpdate
from bot.records.check import check_play
from bot.records.signature import signature_for
from bot.records.verdict import Verdict
from bot.records.war.state import DealProof, WarGame, WarResult, WarState
from bot.records.war.write import write_state
from bot.store import Tables

_log = get_logger(__name__)


async def state_of(tx: Transaction, origin: Origin) -> tuple[Account, WarState]:
    account = await enrol(tx, origin.person)
    return account, await tx.tables.war_states.get(account.id) or WarState(tx.now)


async def save(
    tx: Transaction, account: Account, state: WarState, secret: str | None = None
) -> None:
    state.updated_at = tx.now
    await tx.tables.war_states.save(account.id, state, secret)
    await saving.offer_war(tx, account)


async def show(tx: Transaction, origin: Origin, command: ShowWar) -> WarUpdate:
    account, state = await state_of(tx, origin)
    if state.game is None or state.game.is_over:
        return await _pledge(tx, origin, account, state, {})
    if state.game.promise and state.game.promise.awaits_showing:
        if not await tx.tables.outbox.holds(first_war_board(state.game.id)):
            # Its place refused the first board for good, so nothing else would fix a round.
            secret = await tx.tables.war_states.secret(account.id)
            await save(tx, account, state, salts.pledge_anew(tx, state.game, secret))
            return replace(_as_it_stands(tx, origin, state), is_new_promise=True)
        state.game.promise = replace(state.game.promise, has_other_boards=True)
        await tx.tables.war_states.save(account.id, state)
    salts.ask_for_round(tx, state.game)
    return _as_it_stands(tx, origin, state)


async def status(tx: Transaction, origin: Origin, command: WarStatus) -> WarUpdate:
    return _as_it_stands(tx, origin, await _own_game(tx, origin, command.game_id))


async def latest(tx: Transaction, origin: Origin) -> WarUpdate | None:
    try:
        return await status(tx, origin, WarStatus())
    except RefusedError:
        return None


async def check(tx: Transaction, origin: Origin, command: CheckWar) -> CheckWanted:
    state = await _own_game(tx, origin, command.game_id)
    assert state.game is not None
    if not state.game.is_over:
        raise RefusedError(Reason.WAR_NOT_OVER)
    return CheckWanted(state.game.id, is_war=True)


async def _own_game(tx: Transaction, origin: Origin, game_id: str | None) -> WarState:
    account = await tx.tables.accounts.find(origin.person)
    state = await tx.tables.war_states.with_game(account.id, game_id) if account else None
    if state is None:
        raise RefusedError(Reason.NOT_YOUR_WAR if game_id else Reason.NO_WAR)
    return state


async def new(tx: Transaction, origin: Origin, command: NewWar) -> WarUpdate:
    if command.changes is None:
        raise RefusedError(Reason.UNKNOWN_RULES)
    account, state = await state_of(tx, origin)
    if state.game and state.game.awaits_beacon:
        return _as_it_stands(tx, origin, state)
    cut_short = None
    if state.game and state.game.is_under_way:
        # Both decks are there to be read, so a player could otherwise walk away from each loss.
        await _flip(tx, account, state, state.game, None)
        cut_short = state.last_result
    return replace(await _pledge(tx, origin, account, state, command.changes), cut_short=cut_short)


async def flip(tx: Transaction, origin: Origin, command: FlipCards) -> WarUpdate:
    account, state = await state_of(tx, origin)
    game = state.game
    if command.game_id:
        if game is None or game.id != command.game_id:
            raise RefusedError(Reason.NOT_YOUR_WAR)
        if game.is_over or command.seen_round != game.round:
            return _as_it_stands(tx, origin, state)
    if game is None or game.is_over:
        return await show(tx, origin, ShowWar())

    if game.awaits_beacon:
        return _as_it_stands(tx, origin, state)
    if game.decks is None:
        if (salt := salts.take(tx, origin, game, command.phrase)) is None:
            return _as_it_stands(tx, origin, state)
        if isinstance(salt, int):
            game.awaits_beacon = True
            wait = BeaconWait(game.id, salt, account.id)
            held = HeldFlip(origin, command.rounds)
            await tx.tables.beacon_waits.add(wait, origin.place.platform, held)
            await tx.tables.war_states.save(account.id, state)
            return _as_it_stands(tx, origin, state)
        await _deal(tx, account, state, game, salt)
    return await _flip_for(tx, origin, account, state, game, command.rounds)


async def pledge_to_send(tx: Transaction, player: Person, game_id: str, key: str) -> WarGame | None:
    """Return the game with a pledge that no earlier message can have fixed a round for."""
    if not (found := await _current_game(tx.tables, player, game_id)):
        return None
    account, state, game = found
    promise = game.promise
    if promise and promise.awaits_showing and not salts.is_harmless_repeat(tx, promise, key):
        secret = salts.pledge_anew(tx, game, await tx.tables.war_states.secret(account.id))
        salts.note_sending(tx, game, key)
        await save(tx, account, state, secret)
    return game


async def note_pledge_shown(tx: Transaction, player: Person, shown: WarGame, at: datetime) -> None:
    """Fix the promised round by the time of the pledge's message."""
    if not (found := await _current_game(tx.tables, player, shown.id)):
        return
    account, state, game = found
    if game.pledge == shown.pledge:
        salts.fix_round(tx, game, at)
        await tx.tables.war_states.save(account.id, state)


async def with_current_pledge(tables: Tables, update: WarUpdate) -> WarUpdate:
    """An earlier try to show it may have withdrawn the pledge that was queued."""
    found = await _current_game(tables, update.person, update.game.id)
    return replace(update, game=found[2]) if found else update


async def _current_game(
    tables: Tables, player: Person, game_id: str
) -> tuple[Account, WarState, WarGame] | None:
    account = await tables.accounts.find(player)
    state = await tables.war_states.get(account.id) if account else None
    if account and state and state.game and state.game.id == game_id:
        return account, state, state.game
    return None


async def end_wait(tx: Transaction, wait: BeaconWait, salt: Salt | None) -> None:
    """Deal and make the flip that was held or, with no salt, call the game off."""
    if (held := await tx.tables.beacon_waits.take_flip(wait.subject)) is None:
        return
    origin = held.origin
    account, state = await state_of(tx, origin)
    if (game := state.game) is None or game.id != wait.subject:
        return
    game.awaits_beacon = False
    if salt:
        await _deal(tx, account, state, game, salt)
        update = await _flip_for(tx, origin, account, state, game, held.rounds)
    else:
        secret = await tx.tables.war_states.secret(account.id)
        update = replace(_as_it_stands(tx, origin, state), unplayed_secret=secret)
        state.game = None
        await tx.tables.war_states.save(account.id, state)
        _log.warning("The beacon's round did not come", match=game.id, round=wait.round)
    await tx.announce_war(origin.place, replace(update, board=origin.pressed))


async def _deal(
    tx: Transaction, account: Account, state: WarState, game: WarGame, salt: Salt
) -> None:
    secret = await tx.tables.war_states.secret(account.id)
    game.salt, game.decks = salt, deal(game.rules, secret, salt.value)
    game.started_at, state.last_result = tx.now, None


async def _flip_for(
    tx: Transaction,
    origin: Origin,
    account: Account,
    state: WarState,
    game: WarGame,
    rounds: int | None,
) -> WarUpdate:
    before = game.round
    story = await _flip(tx, account, state, game, rounds and before + rounds)
    await save(tx, account, state)
    return replace(_as_it_stands(tx, origin, state, story), flipped=game.round - before)


async def _pledge(
    tx: Transaction, origin: Origin, account: Account, state: WarState, changes: Changes
) -> WarUpdate:
    _, rules = await (await rulebooks.in_use(tx, origin)).in_force()
    rules = rules.changed(changes)
    game_id, secret = await lifecycle.new_match_id(tx), tx.entropy(32).hex()
    state.game = WarGame(game_id, rules, tx.now, did=account.did)
    state.game.pledge = salts.pledge_for(state.game, secret)
    salts.promise_beacon(tx, origin.place, state.game)
    await save(tx, account, state, secret)
    return replace(_as_it_stands(tx, origin, state), is_new_promise=state.game.promise is not None)


async def _flip(
    tx: Transaction, account: Account, state: WarState, game: WarGame, until: int | None
) -> Story:
    story = game.story(until)
    game.round = story.round
    if ending := story.ending:
        proof = None
        if game.pledge and game.salt:
            secret = await tx.tables.war_states.secret(account.id)
            proof = DealProof(game.id, game.did, game.pledge, secret, game.salt)
        held = len(story.decks.player), len(story.decks.computer)
        game.is_over = True
        result = WarResult(
            ending.winner, ending.reason, *held, story.round, game.rules, tx.now, proof
        )
        state.score(result)
        if proof:
            signature = signature_for(write_state(state), await tx.tables.keys.signing())
            state.last_result = replace(result, proof=replace(proof, signature=signature))
            await tx.tables.war_states.keep_finished(account.id, game.id, state)
    return story


def _as_it_stands(
    tx: Transaction, origin: Origin, state: WarState, story: Story | None = None
) -> WarUpdate:
    game = state.game
    assert game is not None
    if story is None and game.decks:
        story = game.story(game.round)
    update = WarUpdate(origin.person, game, (state.wins, state.losses, state.draws), story)
    if game.is_over:
        return replace(update, result=state.last_result, verdict=_checked(tx, state, game))
    return update


def _checked(tx: Transaction, state: WarState, game: WarGame) -> Verdict:
    verdict = check_play(write_state(state), tx.settings.beacon.public_key)
    if not verdict.ok:
        _log.error("A game's record failed its check", match=game.id, problem=verdict.problem)
    return verdict
