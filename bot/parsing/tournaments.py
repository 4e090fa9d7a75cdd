"""The words for tournaments and stats."""

from dataclasses import replace
from typing import Any

import regex

from bot.games.brackets import Format
from bot.model import stats
from bot.model import tournaments as model
from bot.model.commands import Command, NameStranger, Ready
from bot.parsing.challenges import GAME_WORDS, Directory, game_named
from bot.parsing.patterns import Reading, Readings, number_in

_NUMBER = r"(?: #?(?P<number>[0-9]{1,9}))?"
_EVENT = r"(?:tournament|tourney)"
_OPTION = regex.compile(
    rf"""(?<!\S)(?:
        (?P<game>{GAME_WORDS})
      | (?P<format>single|double)(?:[\ -]elim(?:ination)?)? | (?P<format>round[\ -]?robin)
      | (?:(?:first\ )?to|target)\ ?(?P<target>[0-9]{{1,9}})
      | (?:best[\ _-]of[\ -]?|bo)(?P<best_of>[0-9]{{1,9}})
      | (?:cap|max)\ ?(?P<cap>[0-9]{{1,9}})(?:\ players)? | (?P<cap>[0-9]{{1,9}})\ players
    )(?!\S)""",
    regex.IGNORECASE | regex.VERBOSE,
)
_ABOUT_SOMEONE = regex.compile(
    rf"(?:(?P<stats>stats)(?: for)? @?|{_EVENT}{_NUMBER} drop @?)"
    rf"(?P<name>[\w.-]+){_NUMBER}",
    regex.IGNORECASE,
)


def _options(text: str) -> model.Options | None:
    """Take out the options, in any order. What is left says when."""
    given: dict[str, Any] = {}
    for found in _OPTION.finditer(text):
        name = str(found.lastgroup)
        if name in given:
            return None
        if name == "format":
            given[name] = Format(regex.sub(r"\W", "", found[name].lower()))
        else:
            given[name] = game_named(found) or int(found[name])
    return replace(model.Options(" ".join(_OPTION.sub(" ", text).split()) or None), **given)


def _create(found: regex.Match[str]) -> Command | None:
    options = _options(found["text"])
    return model.CreateTournament(options) if options else None


def _edit(found: regex.Match[str]) -> Command | None:
    options = _options(found["text"])
    return model.EditTournament(options, number=number_in(found)) if options else None


def _aimed(kind: type[model.TournamentCommand]) -> Reading:
    return lambda found: kind(number=number_in(found))


TIDIED: Readings = {
    rf"(?:{_EVENT} (?:create|new)|(?:create|new)(?: a)? {_EVENT})(?P<text>(?: .*)?)": _create,
    rf"{_EVENT} edit(?: #(?P<number>[0-9]{{1,9}}))?(?P<text> .*)": _edit,
    rf"(?:{_EVENT} )?join(?: (?:the )?{_EVENT})?{_NUMBER}": _aimed(model.Join),
    rf"(?:{_EVENT} )?leave(?: (?:the )?{_EVENT})?{_NUMBER}": _aimed(model.Leave),
    rf"(?:(?:i'?m )?here|check[ -]?in){_NUMBER}": _aimed(model.CheckIn),
    rf"(?:{_EVENT} )?bracket{_NUMBER}": _aimed(model.ShowBracket),
    rf"(?:{_EVENT} start|start {_EVENT})(?: now)?{_NUMBER}": _aimed(model.StartTournament),
    rf"(?:{_EVENT} skip|skip {_EVENT}){_NUMBER}": _aimed(model.SkipTournament),
    rf"(?:{_EVENT} (?:end|cancel)|(?:end|cancel) {_EVENT}){_NUMBER}": _aimed(model.EndTournament),
    r"i'?m in|(?:sign me up|count me in)": model.Join(),
    rf"{_EVENT}(?:s| list| help)?": model.ListTournaments(),
    r"(?:i'?m )?ready": Ready(),
    r"(?:my )?stats": stats.ShowStats(),
    r"leader ?board": stats.ShowLeaderboard(),
}


def read_about_someone(words: str, directory: Directory) -> Command | None:
    if (found := _ABOUT_SOMEONE.fullmatch(words)) is None:
        return None
    if (person := directory(found["name"])) is None:
        return NameStranger()
    if found["stats"]:
        return stats.ShowStats(person)
    return model.DropPlayer(person, number=number_in(found))
