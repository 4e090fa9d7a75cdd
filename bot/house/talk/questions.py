"""Asking before acting, and welcoming a newcomer."""

from dataclasses import replace
from datetime import timedelta
from hashlib import sha256

from bot.games.table import Verb
from bot.house.matches import challenges, lifecycle, lookup
from bot.house.tournaments import entries, organising
from bot.house.transaction import Transaction
from bot.model.commands import FIRST_GAME, Challenge, Command, MatchCommand, Play
from bot.model.match import Match
from bot.model.outcomes import Introduction, LeftAlone, Outcome, Question, Reason, RefusedError
from bot.model.people import THE_HOUSE, Origin
from bot.model.talk import AskFirst, Introduce, OpenQuestion, Reply
from bot.model.tournaments import EditTournament, Leave, SkipTournament
from bot.text.questions import GIVES_UP_MATCH, question
from bot.text.tournaments import DATES_MOVED, which_date

_OPEN_FOR = timedelta(days=1)


async def ask(tx: Transaction, origin: Origin, asking: AskFirst) -> Question:
    match = await lookup.own_match(tx, origin, MatchCommand())
    command, warning = await _pinned(tx, origin, asking.command, match)
    asked = OpenQuestion(sha256(origin.event_id.encode()).hexdigest()[:16], command)
    await tx.tables.conversations.ask(origin, asked, tx.now + _OPEN_FOR)
    return Question(asked.id, question(command, match, warning))


async def _pinned(
    tx: Transaction, origin: Origin, command: Command, match: Match | None
) -> tuple[Command, str | None]:
    """Fix what a command applies to, so that a late yes acts on no other board or date.

    Return it with what the person should know before they answer.
    """
    if isinstance(command, Play) and match:
        seen_move = None if command.move.verb is Verb.RESIGN else match.move
        return replace(command, match_id=match.id, seen_move=seen_move), None
    if isinstance(command, Challenge):
        terms = replace(command.terms, target=command.terms.target or tx.settings.daisy.target)
        lifecycle.offer_game(terms, against_bot=False)  # Refuse a bad target before asking.
        return replace(command, terms=terms), None
    if isinstance(command, EditTournament):
        moved = await organising.dates_moved(tx, origin, command)
        return command, DATES_MOVED[moved] if moved else None
    if isinstance(command, SkipTournament):
        skipped = await organising.next_one(tx, origin, command)
        return replace(command, tournament_id=skipped.id), which_date(skipped)
    if isinstance(command, Leave) and not command.is_pause:
        playing = (
            match and match.berth and await tx.tables.tournaments.get(match.berth.tournament_id)
        )
        if playing and command.number in (None, playing.number):
            return replace(command, tournament_id=playing.id), GIVES_UP_MATCH
        left = await entries.to_leave(tx, origin, command)
        is_a_date = left.stage.is_upcoming and left.plan.schedule.repeats
        return replace(command, tournament_id=left.id), which_date(left) if is_a_date else None
    return command, None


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
