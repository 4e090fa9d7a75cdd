"""What the house asks before it acts on a guess, and how it greets a newcomer."""

from bot.games.daisy import Daisy
from bot.games.table import Move, Verb
from bot.model import commands, tournaments, war
from bot.model.commands import FIRST_GAME, Command
from bot.model.match import Match, Phase
from bot.model.people import THE_HOUSE
from bot.model.refereeing import RefereeCommand
from bot.model.saving import KeepWar
from bot.text import house_rules, refereeing
from bot.text import tournaments as tournament_words
from bot.text.narrator import narrate_terms

INTRODUCTION = (
    "Daisy is a race with one die. Your rolls add up until you bank them, which keeps the points, "
    "but a 1 🌼 loses all that you haven't banked.\n"
    f"I've dealt you an easy game to {FIRST_GAME.target}. Answer my next message to start it."
)
LEFT_ALONE = "OK, I've changed nothing."
GIVES_UP_MATCH = "You would give up your match here."

_QUESTIONS: dict[type[Command], str] = {
    commands.Accept: "Accept the challenge?",
    commands.TakeSeat: "Take the open seat?",
    commands.Share: "Post this result on my profile?",
    commands.Ready: "Are you ready to play your match?",
    commands.Forget: (
        "Erase your names, stats and solo games, and give up any match that you are in? "
        "That can't be undone."
    ),
    commands.UnlinkAccount: "Unlink your accounts, and stop saving results to yours?",
    tournaments.Join: "Sign you up for the tournament?",
    tournaments.CheckIn: "Check you in for the tournament?",
}


def question(command: Command, match: Match | None, warning: str | None = None) -> str:
    return " ".join(filter(None, [_asking(command, match), warning, "Reply yes."]))


def _asking(command: Command, match: Match | None) -> str:
    match command:
        case commands.Play(move):
            return _move(move, match)
        case commands.Challenge(terms, opponent):
            title = narrate_terms(terms).title()
            if command.takes_any_seat:
                return f"Find you an opponent for {title}?"
            if opponent is None:
                return f"Open a game of {title} for anyone to join?"
            if THE_HOUSE.is_same(opponent):
                return f"Play your own game of {title}, against me?"
            return f"Challenge them to {title}?"
        case commands.Accept() if match and match.phase is Phase.CHALLENGE:
            return f"Accept the challenge, and start {narrate_terms(match.game.terms).title()} now?"
        case commands.Rematch(target=None, level=None):
            return "Play a rematch, on the same terms?"
        case commands.Rematch(target=target, level=level):
            to, at = f" to {target}" * (target is not None), f", with me on {level}" * bool(level)
            return f"Play a rematch{to}{at}?"
        case commands.Decline(is_withdrawal):
            return "Call this game off?" if is_withdrawal else "Turn the challenge down?"
        case commands.Mute(is_on):
            return "Stop mentioning you?" if is_on else "Let me mention you again?"
        case KeepWar(keeps_web):
            kept, lost = ("the web game's", "mine") if keeps_web else ("my", "the web game's")
            return f"Keep {kept} WAR state, in place of {lost}?"
        case RefereeCommand():
            return refereeing.question(command)
        case _ if type(command) in _QUESTIONS:
            return _QUESTIONS[type(command)]
        case _ if type(command).__module__ == war.__name__:
            return house_rules.question(command)
        case _ if type(command).__module__ == tournaments.__name__:
            return tournament_words.question(command)
    return "Did you mean that as a command to me?"


def _move(move: Move, match: Match | None) -> str:
    if move.verb is Verb.RESIGN:
        return "Resign, and lose this match?"
    if match is None or not isinstance(match.game, Daisy):
        return "Roll the dice?"
    match move.verb:
        case Verb.BANK:
            return f"Bank your {match.game.in_hand} points?"
        case Verb.ROLL_TO:
            return f"Roll until you have {move.points} this turn, then bank?"
        case Verb.ROLL_OUT:
            return "Keep rolling until you win or roll a 1?"
    return "Roll the die once?"
