"""A tournament's two messages: the sign-up sheet and the bracket."""

from enum import StrEnum
from zlib import crc32

from discord import ButtonStyle
from discord.utils import format_dt

from bot.games.brackets import Format
from bot.model.people import Person, Platform
from bot.model.tournaments import CHECK_IN_LASTS, Entrant, Stage, Tournament, TournamentNews
from bot.pictures.frame import Picture
from bot.pictures.palette import POLLEN
from bot.text import brackets as told
from bot.text import formats, standings
from bot.text.clocks import tell_clock
from bot.text.discord import boards as say
from bot.text.discord import events
from bot.text.next_steps import how_decided
from bot.text.refereeing import HELD
from bot.text.reports import TextStyle
from bot.text.tournaments import heading, how_far, places_left
from cogs.views.markdown import escape, name, small, unseen
from cogs.views.panel import Button, Panel, Press

# A sheet that pings a role is a plain message, which holds 2,000 characters.
_ROOM_FOR_NAMES = 550
_MOST_LEADERS = 8
_TIMES = TextStyle(Platform.DISCORD, name, time=lambda at: format_dt(at, "R"))


class TournamentAction(StrEnum):
    """Posted buttons hold these values, so they never change."""

    JOIN = "join"
    LEAVE = "leave"
    CHECK_IN = "check-in"
    AS_TEXT = "bracket-text"
    END = "end-schedule"
    SKIP = "skip-once"
    KEEP = "keep-schedule"
    JOIN_ALL = "join-all"
    LEAVE_ALL = "leave-all"
    MY_MATCH = "my-match"
    PAUSE = "pause-me"
    ASK_TO_WITHDRAW = "ask-to-withdraw"
    WITHDRAW = "withdraw"


def key(tournament: Tournament, part: str) -> str:
    """Name a message in the store. The first release also printed this as its mark."""
    return f"{part} {tournament.id}"


def mark(tournament: Tournament, part: str) -> str:
    """Return the small print by which a message is found again, without showing an id."""
    return f"{part} {unseen(crc32(tournament.id.encode()))}"


def end_question(news: TournamentNews, words: str) -> Panel:
    subject = news.tournament.id
    answers = [
        Button(say.KEEP_SCHEDULE, Press(TournamentAction.KEEP, subject)),
        Button(say.SKIP_ONCE, Press(TournamentAction.SKIP, subject)),
        Button(say.END_SCHEDULE, Press(TournamentAction.END, subject), ButtonStyle.danger),
    ]
    return Panel(words, [answers])


def check_in_button(tournament: Tournament) -> Button:
    return Button(
        say.CHECK_IN, Press(TournamentAction.CHECK_IN, tournament.id), ButtonStyle.success
    )


def back_button(tournament_id: str) -> Button:
    return Button(events.BACK, Press(TournamentAction.JOIN, tournament_id), ButtonStyle.success)


def _player_buttons(tournament: Tournament) -> list[Button]:
    if tournament.stage is not Stage.RUNNING or tournament.bracket is None:
        return []
    subject, form = tournament.id, tournament.plan.format
    row = [Button(events.MY_MATCH, Press(TournamentAction.MY_MATCH, subject), ButtonStyle.primary)]
    if not form.is_planned and tournament.bracket.takes_latecomers:
        row.append(Button(say.JOIN, Press(TournamentAction.JOIN, subject), ButtonStyle.success))
    if form is Format.ARENA:
        return [*row, Button(events.PAUSE, Press(TournamentAction.PAUSE, subject))]
    return [*row, Button(events.WITHDRAW, Press(TournamentAction.ASK_TO_WITHDRAW, subject))]


def sheet(tournament: Tournament, last_winner: Person | None = None) -> Panel:
    plan, stage, start = tournament.plan, tournament.stage, tournament.starts_at
    lines = [f"### 🏆 {heading(tournament, escape)}"]
    small_print = small(mark(tournament, "Sign-up"))
    if not stage.is_upcoming:
        closed = say.SIGN_UP_CLOSED if tournament.bracket else say.CALLED_OFF
        return Panel("\n".join([*lines, closed]), small_print=small_print)

    role = f"<@&{plan.role}> " if plan.role else ""
    lines.append(
        say.STARTS.format(ping=role, time=format_dt(start, "F"), relative=format_dt(start, "R"))
    )
    if stage is Stage.CHECK_IN:
        lines.append(say.CHECK_IN_IS_OPEN)
    else:
        lines.append(say.CHECK_IN_OPENS.format(time=format_dt(start - CHECK_IN_LASTS, "t")))
    lines.append(f"{formats.how_it_works(plan.format)} {formats.estimate(tournament)}")
    lines += tell_clock(plan.clock)
    lines += how_decided(plan.terms.game)
    if last_winner:
        lines.append(events.LAST_WINNER.format(name=name(last_winner)))
    placed, waiting = tournament.entrants[: plan.cap], tournament.entrants[plan.cap :]
    players = say.PLAYERS if placed else say.NO_PLAYERS
    lines.append(players.format(size=len(placed), names=_listed(placed)))
    lines += places_left(tournament)
    if waiting:
        lines.append(say.WAITLIST.format(names=_listed(waiting)))
    buttons = [
        Button(say.JOIN, Press(TournamentAction.JOIN, tournament.id), ButtonStyle.primary),
        *([check_in_button(tournament)] if stage is Stage.CHECK_IN else []),
        Button(say.LEAVE, Press(TournamentAction.LEAVE, tournament.id)),
    ]
    if plan.schedule.repeats:
        buttons.append(Button(events.JOIN_ALL, Press(TournamentAction.JOIN_ALL, tournament.id)))
    rows = [buttons] if stage.is_open else []
    return Panel("\n".join(lines), rows, small_print, POLLEN, pings_role=plan.role)


def bracket(
    tournament: Tournament,
    picture: Picture | None,
    page_url: str | None = None,
    reader: int | None = None,
) -> Panel:
    drawn = tournament.bracket
    assert drawn is not None
    names = [name(each) for each in tournament.people]
    lines = [f"### 🏆 {heading(tournament, escape)}"]
    if drawn.is_over:
        lines += told.podium(drawn, names)
    elif tournament.stage is Stage.CALLED_OFF:
        lines.append(say.ENDED_EARLY)
    elif not drawn.format.is_planned:
        lines.append(how_far(tournament, _TIMES))
        lines += standings.leaders(drawn, names, _MOST_LEADERS, reader)
    else:
        lines += [HELD] if tournament.held_since else []
        lines.append(say.NOW_PLAYING.format(count=drawn.size))
        lines.append(_as_many_as_fit(told.now_playing(drawn, names), "\n"))
    row = [Button(say.AS_TEXT, Press(TournamentAction.AS_TEXT, tournament.id))]
    if page_url:
        row.append(Button(say.EVENT_PAGE, page_url))
    return Panel(
        "\n".join(lines),
        [_player_buttons(tournament), row],
        small(mark(tournament, "Bracket")),
        POLLEN,
        picture,
    )


def _listed(entrants: list[Entrant]) -> str:
    return _as_many_as_fit([name(each.person) + " ✅" * each.is_here for each in entrants], ", ")


def _as_many_as_fit(items: list[str], between: str) -> str:
    used = 0
    for index, item in enumerate(items):
        used += len((item + between).encode("utf-16-le")) // 2
        if used > _ROOM_FOR_NAMES:
            return between.join([*items[:index], say.AND_MORE.format(count=len(items) - index)])
    return between.join(items)
