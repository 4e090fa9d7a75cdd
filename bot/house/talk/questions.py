"""Asking before acting, and welcoming a newcomer."""

from dataclasses import replace
from datetime import timedelta
from hashlib import sha256

from bot.games.table import Verb
from bot.house.matches import challenges, lifecycle, lookup
from bot.house.tournaments import organising
from bot.house.transaction import Transaction
from bot.model.commands import FIRST_GAME, Challenge, MatchCommand, Play
from bot.model.outcomes import Introduction, LeftAlone, Outcome, Question, Reason, RefusedError
from bot.model.people import THE_HOUSE, Origin
from bot.model.talk import AskFirst, Introduce, OpenQuestion, Reply
from bot.model.tournaments import EditTournament, SkipTournament
from bot.text.questions import question

_OPEN_FOR = timedelta(days=1)


async def ask(tx: Transaction, origin: Origin, asking: AskFirst) -> Question:
    command, match = asking.command, await lookup.own_match(tx, origin, MatchCommand())
    moved = skipped = None
    if isinstance(command, Play) and match:
        # A late yes must not play a move that was meant for another board.
        seen_move = None if command.move.verb is Verb.RESIGN else match.move
        command = replace(command, match_id=match.id, seen_move=seen_move)
    elif isinstance(command, Challenge):
        terms = replace(command.terms, target=command.terms.target or tx.settings.daisy.target)
        lifecycle.offer_game(terms, against_bot=False)  # Refuse a bad target before asking.
        command = replace(command, terms=terms)
    elif isinstance(command, EditTournament):
        moved = await organising.dates_moved(tx, origin, command)
    elif isinstance(command, SkipTournament):
        # Nor must it skip a later date than the one that was named.
        skipped = await organising.next_one(tx, origin, command)
        command = replace(command, tournament_id=skipped.id)
    asked = OpenQuestion(sha256(origin.event_id.encode()).hexdigest()[:16], command)
    await tx.tables.conversations.ask(origin, asked, tx.now + _OPEN_FOR)
    return Question(asked.id, question(command, match, moved, skipped))


async def reply(tx: Transaction, origin: Origin, command: Reply) -> LeftAlone:
    """Take a no, or a yes that has come with no question open."""
    if command.is_yes:
        raise RefusedError(Reason.NO_QUESTION)
    return LeftAlone()


async def introduce(tx: Transaction, origin: Origin, command: Introduce) -> Outcome:
    """The pledge must keep the form that `seat` reads, so the introduction goes by itself."""
    game = Challenge(FIRST_GAME, THE_HOUSE)
    if origin.post:
        await tx.answer(origin, Introduction())
        return await challenges.challenge(tx, origin, game)
    tx.is_answered = True
    await challenges.challenge(tx, origin, game)
    return Introduction()
