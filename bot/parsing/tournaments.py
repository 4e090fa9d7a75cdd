"""The words for tournaments and stats."""

import regex

from bot.model import stats
from bot.model import tournaments as model
from bot.model.commands import Command, NameStranger, Ready
from bot.parsing.challenges import Directory
from bot.parsing.patterns import Reading, Readings, number_in
from bot.parsing.tournament_options import read_options
from bot.parsing.tournament_talk import guesses

__all__ = ["TIDIED", "guesses", "read_about_someone"]

_NUMBER = r"(?: #?(?P<number>[0-9]{1,9}))?"
_EVENT = r"(?:tournament|tourney)"
_JOIN = r"(?:join|(?:sign me up|count me in)(?: for)?)"
_ALL = (
    r"(?:all(?: of them)?|them all|every (?:one|time|week|date|[a-z]*day)|always|(?:the )?series)"
)
_ABOUT_SOMEONE = regex.compile(
    rf"(?:(?P<stats>stats)(?: for)? @?|{_EVENT}{_NUMBER} drop @?)"
    rf"(?P<name>[\w.-]+){_NUMBER}(?(stats)|(?: because .+)?)",
    regex.IGNORECASE,
)


def _create(found: regex.Match[str]) -> Command | None:
    options = read_options(found["text"])
    return model.CreateTournament(options) if options else None


def _edit(found: regex.Match[str]) -> Command | None:
    options = read_options(found["text"], is_edit=True)
    return model.EditTournament(options, number=number_in(found)) if options else None


def _aimed(kind: type[model.TournamentCommand]) -> Reading:
    return lambda found: kind(number=number_in(found))


TIDIED: Readings = {
    rf"(?:{_EVENT} (?:create|new)|(?:create|new)(?: a)? {_EVENT})(?P<text>(?: .*)?)": _create,
    r"(?:create|new)(?: an?)? (?P<text>(?:swiss|arena)(?: (?!tourn).*)?)": _create,
    rf"{_EVENT} edit(?: #(?P<number>[0-9]{{1,9}}))?(?P<text> .*)": _edit,
    rf"(?:{_EVENT} )?join(?: (?:the )?(?:{_EVENT}|arena|swiss))?{_NUMBER}": _aimed(model.Join),
    rf"(?:{_EVENT} )?leave(?: (?:the )?(?:{_EVENT}|arena|swiss))?{_NUMBER}": _aimed(model.Leave),
    rf"(?:{_EVENT} )?{_JOIN}{_NUMBER} {_ALL}{_NUMBER}": _aimed(model.JoinSeries),
    rf"(?:{_EVENT} )?(?:leave|stop joining){_NUMBER} {_ALL}{_NUMBER}": _aimed(model.LeaveSeries),
    rf"(?:{_EVENT} |past )?winners{_NUMBER}": _aimed(model.ShowWinners),
    rf"(?:my (?:next )?match|what'?s next){_NUMBER}": _aimed(model.ShowNext),
    rf"(?:(?:i'?m )?here|check[ -]?in){_NUMBER}": _aimed(model.CheckIn),
    rf"(?:pause(?: me)?|sit(?:ting)? out|(?:take|taking) a break|brb|afk){_NUMBER}": lambda m: (
        model.Leave(number=number_in(m), is_pause=True)
    ),
    rf"(?:(?:i'?m |i am )?back(?: in)?|(?:resume|unpause)(?: me)?){_NUMBER}": lambda m: model.Join(
        number=number_in(m), is_return=True
    ),
    rf"(?:{_EVENT} )?(?:bracket|standings){_NUMBER}": _aimed(model.ShowBracket),
    rf"(?:{_EVENT} start|start {_EVENT})(?: now)?{_NUMBER}": _aimed(model.StartTournament),
    rf"(?:{_EVENT} skip|skip {_EVENT}){_NUMBER}": _aimed(model.SkipTournament),
    rf"(?:{_EVENT} (?:end|cancel)|(?:end|cancel) {_EVENT}){_NUMBER}": _aimed(model.EndTournament),
    r"i'?m in|(?:sign me up|count me in)": model.Join(),
    rf"{_EVENT}(?:s| list)?": model.ListTournaments(),
    rf"{_EVENT}s? help|help(?: with| on)? {_EVENT}s?": model.ListTournaments(wants_help=True),
    r"(?:i'?m )?ready": Ready(),
    r"(?:my )?stats": stats.ShowStats(),
}


def read_about_someone(words: str, directory: Directory) -> Command | None:
    if (found := _ABOUT_SOMEONE.fullmatch(words)) is None:
        return None
    if (person := directory(found["name"])) is None:
        return NameStranger()
    if found["stats"]:
        return stats.ShowStats(person)
    return model.DropPlayer(person, number=number_in(found))
