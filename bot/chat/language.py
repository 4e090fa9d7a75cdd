"""Text to commands. Only a text that is a command as a whole is one: "nice roll" is talk."""

from collections.abc import Callable
from typing import TypeAlias

import regex

from bot.chat.challenges import Directory, read_challenge
from bot.chat.tidy import tidy
from bot.games.table import Move, Verb
from bot.model import commands
from bot.model.commands import Command

MAX_LENGTH = 3000

_Reading: TypeAlias = Command | Callable[[regex.Match[str]], Command]


def _table(readings: dict[str, _Reading]) -> list[tuple[regex.Pattern[str], _Reading]]:
    return [(regex.compile(words, regex.IGNORECASE), read) for words, read in readings.items()]


_GREETING = regex.compile(r"^(?:hey|hi|hello|yo) ", regex.IGNORECASE)
_LUCKY = r"[\s,:]+lucky[^\S\n]*[:\s]\s*(?P<phrase>\S[^\n]*)(?s:.*)"

_LEAD = r"\W*(?:please\W+)?"
_TAIL = r"\W*(?:please\W*)?"
_LINK = r"(?:at://|https?://|bsky\.app/)[^\s>”\"]+"

# Matched before tidying, because part of each is kept as typed.
_AS_TYPED = _table(
    {
        rf"{_LEAD}(?:accept|yes){_LUCKY}": lambda m: commands.Accept(m["phrase"].strip()),
        rf"{_LEAD}roll{_LUCKY}": lambda m: commands.Play(Move(Verb.ROLL), m["phrase"].strip()),
        rf"{_LEAD}verify[\s,:]+(?:this\W+)?[<“\"]?(?P<link>{_LINK}){_TAIL}": lambda m: (
            commands.Check(m["link"].rstrip(".,!?"))
        ),
        r"\W*no\W+thank(?:s|\s+you)\W*": commands.Decline(),
    }
)

_TIDIED = _table(
    {
        r"(?:@\S+ )?(?:(?:i )?accept|(?:challenge )?accepted|yes)": commands.Accept(),
        r"(?:@\S+ )?(?:i )?decline": commands.Decline(),
        r"cancel": commands.Decline(is_withdrawal=True),
        r"roll(?: again)?": commands.Play(Move(Verb.ROLL)),
        r"(?:roll (?:to|until)|(?:hold|bank) at) ?(?P<points>[0-9]{1,9})": lambda m: commands.Play(
            Move(Verb.ROLL_TO, int(m["points"]))
        ),
        r"roll[ -]?out": commands.Play(Move(Verb.ROLL_OUT)),
        r"bank(?: it)?|hold|stay": commands.Play(Move(Verb.BANK)),
        r"(?:i )?resign": commands.Play(Move(Verb.RESIGN)),
        r"again": commands.Again(),
        r"stop": commands.Stop(),
        r"re-?match|play again": commands.Rematch(),
        r"status|score": commands.ShowStatus(),
        r"glazes?(?: (?P<glaze>\w+))?": lambda m: commands.ChooseGlaze(
            m["glaze"].lower() if m["glaze"] else None
        ),
        r"verify(?: this)?": commands.Check(None),
        r"link (?P<code>[a-z0-9-]{6,20})": lambda m: commands.Link(m["code"]),
        r"unlink": commands.Unlink(),
        r"mute(?: me)?": commands.Mute(is_on=True),
        r"unmute(?: me)?": commands.Mute(is_on=False),
        r"forget me": commands.Forget(),
        r"help|rules": commands.AskHelp(),
    }
)


def parse(text: str, directory: Directory) -> Command:
    """Read one post or line, with any mention of the bot already taken out."""
    if len(text) > MAX_LENGTH:
        return commands.Unclear()
    words = _GREETING.sub("", tidy(text))
    for table, subject in ((_AS_TYPED, text.strip()), (_TIDIED, words)):
        for pattern, reading in table:
            if found := pattern.fullmatch(subject):
                return reading if isinstance(reading, Command) else reading(found)
    return read_challenge(words, directory) or commands.Unclear()
