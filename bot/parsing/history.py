"""The words for past matches, head-to-head records and the leaderboard's pages."""

import regex

from bot.model.commands import Command, NameStranger
from bot.model.stats import ShowHeadToHead, ShowHistory, ShowLeaderboard
from bot.parsing.challenges import Directory
from bot.parsing.patterns import number_in

_ASKING = (
    r"(?:(?:(?:can|could) (?:i|you) )?(?:show|see|list|give|tell)(?: me)? "
    r"|what(?:'?s| is| are| were) )?(?:the )?"
)
_PAGE = r"(?: (?:page |p|#)?(?P<number>[0-9]{1,9}))?"
_PLAYER, _AGAINST = r"(?P<player>[\w.-]+)", r"@?(?P<against>[\w.-]+)"
_VERSUS = r"(?:vs?|versus|against|with)"
_GAMES = r"(?:games?|match(?:es)?|results?)"
_HISTORY = (
    rf"(?:(?:match |game |daisy )?history|(?:last|latest|recent|past|previous)(?: few| [0-9]+)?"
    rf" {_GAMES})"
)
_HEAD_TO_HEAD = r"(?:head[ -](?:to|2)[ -]head|h2h)(?: record| stats)?"
_WHOSE = rf"(?:my |our |@?{_PLAYER}'s )?"
_FOR = rf"(?: (?:for @?|of @|@){_PLAYER})?"

_READINGS = [
    (regex.compile(_ASKING + words, regex.IGNORECASE), kind)
    for words, kind in {
        rf"(?:leader ?board|rankings){_PAGE}": ShowLeaderboard,
        rf"(?:{_WHOSE}{_HISTORY}|my (?:games|matches|results)){_FOR}"
        rf"(?: {_VERSUS} {_AGAINST})?{_PAGE}": ShowHistory,
        rf"{_WHOSE}(?:stats|record|{_HEAD_TO_HEAD}){_FOR} {_VERSUS} {_AGAINST}": ShowHeadToHead,
        rf"{_WHOSE}{_HEAD_TO_HEAD}(?: @{_PLAYER}(?: and)?)? {_AGAINST}": ShowHeadToHead,
        rf"how (?:am i doing|have i done|do i do) {_VERSUS} {_AGAINST}": ShowHeadToHead,
    }.items()
]


def read_history(words: str, directory: Directory) -> Command | None:
    for pattern, kind in _READINGS:
        if (found := pattern.fullmatch(words)) is None:
            continue
        names = found.groupdict()
        people = {role: directory(names[role]) for role in ("player", "against") if names.get(role)}
        if None in people.values():
            return NameStranger()
        player, against = people.get("player"), people.get("against")
        if against and kind is ShowHeadToHead:
            return ShowHeadToHead(against, player)
        page = number_in(found) or 1
        return ShowHistory(player, against, page) if kind is ShowHistory else ShowLeaderboard(page)
    return None
