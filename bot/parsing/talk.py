"""Everything that a post may mean. The house picks among them."""

from dataclasses import replace

import regex

from bot.model import commands, tournaments, war
from bot.model.commands import Command
from bot.model.refereeing import RefereeCommand
from bot.model.saving import KeepWar
from bot.model.talk import Audience, Guess, Introduce, Talk
from bot.parsing import daily_talk, invitations, moves, refereeing, replies
from bot.parsing import tournaments as tournament_words
from bot.parsing import war as war_words
from bot.parsing.challenges import Directory
from bot.parsing.clauses import clauses, without_quotations
from bot.parsing.commands import MAX_LENGTH, parse
from bot.parsing.daily import is_shared_result
from bot.parsing.patterns import normalised, tidy

_NEVER_A_QUESTION = (
    commands.Play,
    commands.Stop,
    commands.Accept,
    commands.Decline,
    commands.Forget,
    commands.Share,
    commands.UnlinkAccount,
    KeepWar,
    war.NewWar,
    war.Revert,
    war.Undo,
    war.Decide,
    tournaments.Leave,
    tournaments.StartTournament,
    tournaments.SkipTournament,
    tournaments.EndTournament,
    tournaments.DropPlayer,
    tournaments.EditTournament,
    RefereeCommand,
)
_NEVER_A_QUOTATION = (
    *_NEVER_A_QUESTION,
    commands.Again,
    commands.Challenge,
    commands.Rematch,
    commands.Ready,
    commands.Mute,
    war.FlipCards,
    war.Propose,
    tournaments.CreateTournament,
    tournaments.Join,
)
_ABOUT_US = regex.compile(
    r"\b(?:love|like|try|tried|found|out|with|about|of|to|from|by|on|at|is|called|follow|use|using"
    r"|and|that|thanks?)\s*$",
    regex.IGNORECASE,
)


def read(text: str, directory: Directory, audience: Audience = Audience.THE_BOT) -> Talk:
    """Read one post or line, with any mention of the bot already taken out."""
    # One character can stand for eighteen.
    if len(text) > MAX_LENGTH or len(normalised(text)) > MAX_LENGTH:
        return Talk(audience=audience)
    if is_shared_result(text):
        return Talk(audience=Audience.OTHERS)
    if for_daily := daily_talk.read_command(text):
        return Talk(for_daily, audience=audience)
    talk = _read(text, directory, audience)
    meanings = [each.command for each in (*talk.readings, *talk.guesses)]
    return replace(talk, guesses=(*daily_talk.guesses(text, meanings), *talk.guesses))


def _read(text: str, directory: Directory, audience: Audience) -> Talk:
    plain, said = parse(text, directory), clauses(text)
    for_war = war_words.guesses(text)
    guesses = [
        *refereeing.guesses(text, directory),
        *replies.guesses(text, said),
        *moves.guesses(text, is_overheard=audience is Audience.OTHERS),
        *tournament_words.guesses(text),
        # "Let's play with jokers" asks for a rule, and not for a game.
        *(each for each in for_war if war_words.changes_rules(each.command)),
        *invitations.guesses(said, directory),
        *(each for each in for_war if not war_words.changes_rules(each.command)),
    ]
    if isinstance(plain, commands.Unclear):
        if audience is Audience.THE_BOT and invitations.is_first_question(said):
            guesses.append(Guess(Introduce()))
        if audience is Audience.THE_BOT and invitations.is_greeting(said):
            guesses.append(Guess(commands.AskHelp()))
        return Talk(None, tuple(guesses), audience)
    if _is_in_doubt(text, plain):
        doubted = [Guess(each.command, False, each.under) for each in guesses if each.under]
        return Talk(None, (*doubted, Guess(plain, is_sure=False)), audience)
    return Talk(plain, tuple(each for each in guesses if _may_rival(each, plain)), audience)


def _may_rival(guess: Guess, plain: Command) -> bool:
    """Read loosely, "join all" is a join with some chatter, and "keep web" is a wish for WAR."""
    if all(isinstance(each, tournaments.TournamentCommand) for each in (guess.command, plain)):
        return False
    if isinstance(guess.command, war.Propose) and not (guess.is_sure or guess.command.changes):
        return False
    return bool(guess.under) or type(guess.command) is not type(plain)


def is_about_us(before_mention: str) -> bool:
    """Tell a post that speaks of the bot, or to someone else, from one that speaks to it."""
    return before_mention.lstrip().startswith("@") or bool(_ABOUT_US.search(before_mention))


def _is_in_doubt(text: str, command: Command) -> bool:
    if getattr(command, "phrase", None) or getattr(command, "commitment", None):
        return False
    if not tidy(without_quotations(text)):
        return isinstance(command, _NEVER_A_QUOTATION)
    is_asked = regex.search(r"[?？¿]", text) is not None
    return is_asked and isinstance(command, (*_NEVER_A_QUESTION, commands.Again))
