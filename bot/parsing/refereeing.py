"""The words for an organiser's corrections. A reason is kept as it was typed."""

import regex

from bot.model import refereeing as model
from bot.model.commands import Command, NameStranger
from bot.model.people import NOBODY
from bot.model.talk import Guess
from bot.parsing.challenges import Directory
from bot.parsing.patterns import number_in, tidy

_EVENT = r"(?:tournament|tourney)"
_NUMBER = r"(?: #?(?P<number>[0-9]{1,9}))?"
_THE_EVENT = rf"(?:(?:the|this|my|our) )?(?:{_EVENT}|bracket|event|arena|swiss){_NUMBER}"
_IN_IT = rf"(?: (?:in|into|to|from|of) {_THE_EVENT})?"
_NAME = r"(?P<name>[\w.-]++)"
_PLAYER, _MENTIONED = rf"(?:@|(?!(?:me|the|an?|to|for|it|my)\b(?![.-]))){_NAME}", f"@{_NAME}"
_MATCH = r"(?:match|game|fixture|round|final|win)"
_WHICH = r"(?P<which>current|last|previous)"
_DETAIL = (
    rf"(?:'s)?(?: (?:(?:his|her|their|the) )?(?:{_WHICH}(?: {_MATCH})?|{_MATCH})"
    r"| (?:against|over|vs?|versus) @?(?P<opponent>[\w.-]++)){0,2}"
)
_VERBS: dict[type[model.RefereeCommand], str] = {
    model.Award: "award",
    model.ReplayFixture: "replay|redo",
    model.AddPlayer: "add|reinstate",
    model.Disqualify: "disqualify|dq",
    model.Pause: "pause",
    model.Resume: "resume|unpause",
}
_LOOSE: dict[type[model.RefereeCommand], str] = {
    model.Award: (
        rf"(?:award|give) (?:it|(?:the|this|that) (?:{_WHICH} )?{_MATCH}) to {_PLAYER}"
        rf"|award {_MENTIONED}{_DETAIL}|give {_PLAYER} the (?:win|match)"
    ),
    model.ReplayFixture: (
        rf"(?:replay|redo|restart) {_MENTIONED}{_DETAIL}"
        rf"|(?:replay|redo|restart) {_PLAYER}'s (?:{_WHICH} )?{_MATCH}"
    ),
    model.AddPlayer: (
        rf"(?:add|enter|put) {_PLAYER} (?:to|in|into) {_THE_EVENT}|(?:add|reinstate) {_MENTIONED}"
        rf"|(?:let|put) {_MENTIONED} (?:back )?in|bring {_MENTIONED} back|bring back {_MENTIONED}"
    ),
    model.Disqualify: rf"(?:disqualify|dq) {_PLAYER}",
    model.Pause: rf"(?:pause|freeze|suspend) {_THE_EVENT}|put {_THE_EVENT} on hold",
    model.Resume: rf"(?:resume|unpause|unfreeze|continue) {_THE_EVENT}",
}
_ASKING = r"(?:(?:hey|hi|ok(?:ay)?|so|just|let'?s|(?:can|could|would|will) (?:you|u|we)) )*"
_REASON = regex.compile(
    r"\s(?:because(?:\s+of)?|since|due\s+to|reason)\b[\s:]*|(?<=\S):\s+|\s[\p{Pd}]+\s",
    regex.IGNORECASE,
)
_ANOTHER_PLAYER = regex.compile(r"(?:and |& )?@", regex.IGNORECASE)


def _plain(kind: type[model.RefereeCommand], verbs: str) -> str:
    whom = rf"(?: (?:to )?{_PLAYER})?" if issubclass(kind, model.PlayerRuling) else ""
    detail = _DETAIL if issubclass(kind, model.FixtureRuling) else ""
    words = rf"{_EVENT}{_NUMBER} (?:{verbs})(?: #(?P<number>[0-9]{{1,9}}))?{whom}{detail}"
    return rf"/?{words}(?:{_NUMBER}|(?: #(?P<number>[0-9]{{1,9}}))? (?P<rest>.+))"


_PLAIN_PATTERNS = {
    kind: regex.compile(_plain(kind, verbs), regex.IGNORECASE) for kind, verbs in _VERBS.items()
}
_LOOSE_PATTERNS = {
    kind: regex.compile(rf"{_ASKING}(?:{words}){_IN_IT}(?: now)?", regex.IGNORECASE)
    for kind, words in _LOOSE.items()
}


def read(text: str, directory: Directory) -> Command | None:
    found = _find(text, directory, _PLAIN_PATTERNS)
    return found.command if found and found.is_sure else None


def guesses(text: str, directory: Directory) -> list[Guess]:
    """What is worded loosely, or has more words after it, is asked about first."""
    if found := _find(text, directory, _PLAIN_PATTERNS):
        return [] if found.is_sure else [found]
    found = _find(text, directory, _LOOSE_PATTERNS)
    return [Guess(found.command, is_sure=False)] if found else []


def _find(
    text: str,
    directory: Directory,
    patterns: dict[type[model.RefereeCommand], regex.Pattern[str]],
) -> Guess | None:
    head, *reasons = _REASON.split(text, maxsplit=1)
    words = tidy(head)
    for kind, pattern in patterns.items():
        if found := pattern.fullmatch(words):
            rest = found.groupdict().get("rest") or ""
            if issubclass(kind, model.PlayerRuling) and rest and not found["name"]:
                return None
            reason = " ".join(filter(None, [rest, *reasons])).strip() or None
            is_several = bool(_ANOTHER_PLAYER.match(rest))
            return Guess(
                _command(kind, found, reason, directory, is_several), is_several or not rest
            )
    return None


def _command(
    kind: type[model.RefereeCommand],
    found: regex.Match[str],
    reason: str | None,
    directory: Directory,
    is_several: bool,
) -> Command:
    said, number = found.groupdict(), number_in(found)
    if not issubclass(kind, model.PlayerRuling):
        return kind(number=number, reason=reason)
    player = directory(said["name"]) if said["name"] and not is_several else NOBODY
    opponent = directory(said["opponent"]) if said.get("opponent") else None
    if player is None or (said.get("opponent") and opponent is None):
        return NameStranger()
    if not issubclass(kind, model.FixtureRuling):
        return kind(player, number=number, reason=reason)
    word = (said.get("which") or "").lower().replace("previous", "last")
    which = model.Which(word) if word else None
    return kind(player, number=number, reason=reason, which=which, opponent=opponent)
