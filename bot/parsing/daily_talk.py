"""The daily game's commands, and what a reply to one of its posts may mean."""

from collections.abc import Sequence

import regex

from bot.model.commands import Again, AskHelp, Check, Command, Forget, Mute, Rematch
from bot.model.daily import DailyPeriod, EnterDaily, ShowDaily, ShowDailyStandings
from bot.model.stats import ShowLeaderboard
from bot.model.talk import Guess, Introduce, Subject
from bot.model.tournaments import Join
from bot.parsing.daily import read_numbers
from bot.parsing.patterns import CommandPatterns, number_in, tidy

_UNDER_ITS_POSTS = frozenset({Subject.DAILY})
_DAILY = (
    r"(?:(?:the|my|today's) )?(?:daisy daily|daily(?: daisy)?)(?: game| challenge)?(?: #[0-9]+)?"
)
_LEAD = (
    r"(?:(?:hey|hi|hello|ok) )?(?:(?:i want to|i'd like to|can i|let's|how (?:do i|to)) )?"
    r"(?:(?:play|enter|join|show(?: me)?|what(?:'s| is)) )?"
)
_TABLE = r"(?:standings|leader ?board|rankings|table|top(?: [0-9]+| ten)?|winners?|who won)"
_PERIOD = r"(?:(?:for )?(?:this |the )?(?P<week>week(?:ly)?)|(?P<streaks>streaks))"
_PAGE = r"(?: (?:page |p)?(?P<number>[0-9]{1,9}))?"
_TAKE_BACK = r"(?:cancel|withdraw|delete|remove|change) my entry"
_OWN = rf"(?:(?:my )?(?:status|score|result|rank|entry|streak|rules|help)|{_TAKE_BACK})"
# "A tournament, daily at 7" is about something else.
_NAMES_THE_GAME = regex.compile(
    rf"^{_LEAD}{_DAILY}(?![a-z])|\b(?:for|in|on) {_DAILY}$", regex.IGNORECASE
)


def _standings(found: regex.Match[str]) -> Command:
    period = (
        DailyPeriod.WEEK
        if found["week"]
        else DailyPeriod.STREAKS
        if found["streaks"]
        else DailyPeriod.DAY
    )
    return ShowDailyStandings(period, number_in(found) or 1)


def _patterns(lead: str) -> CommandPatterns:
    return CommandPatterns(
        {
            rf"{lead}(?:{_TABLE}(?: {_PERIOD})?|{_PERIOD}(?: {_TABLE})?){_PAGE}": _standings,
            rf"{lead}results{_PAGE}": lambda m: ShowDailyStandings(page=number_in(m) or 1),
            rf"{lead}{_TAKE_BACK}": ShowDaily(is_taking_back=True),
            rf"{lead}{_OWN}": ShowDaily(),
        }
    )


_NAMED, _UNNAMED = _patterns(rf"{_LEAD}{_DAILY} "), _patterns(_LEAD)
_ALONE = CommandPatterns(
    {
        rf"{_LEAD}(?:{_OWN} )?{_DAILY}|{_LEAD}my streak|how does {_DAILY} work"
        rf"|(?:did i (?:enter|play)|have i (?:entered|played)|am i in) {_DAILY}(?: today| yet)?": (
            ShowDaily()
        )
    }
)
_ONE_WORD_MORE = regex.compile(rf"{_DAILY} (?!tourn|event|cup)\S+", regex.IGNORECASE)


def read_command(text: str) -> Command | None:
    """Read a text that names the daily game, and so means the same anywhere."""
    words = tidy(text)
    if command := _ALONE.read(words) or _NAMED.read(words):
        return command
    if not _NAMES_THE_GAME.search(words):
        return None
    if (numbers := read_numbers(text)) is not None:
        return EnterDaily(numbers)
    return EnterDaily(()) if _ONE_WORD_MORE.fullmatch(words) else None


def guesses(text: str, elsewhere: Sequence[Command]) -> list[Guess]:
    """`elsewhere` is what the text would mean under any other post."""
    if any(isinstance(each, Mute | Forget) for each in elsewhere):
        return []
    command: Command | None
    if (numbers := read_numbers(text)) is not None:
        command = EnterDaily(numbers)
    elif Check(None) in elsewhere or ShowLeaderboard() in elsewhere:
        command = ShowDailyStandings()
    elif any(each in (AskHelp(), Introduce(), Join(), Again(), Rematch()) for each in elsewhere):
        command = ShowDaily()
    else:
        command = _UNNAMED.read(tidy(text))
    return [Guess(command, under=_UNDER_ITS_POSTS)] if command else []
