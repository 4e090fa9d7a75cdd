"""A tournament's two messages: the sign-up sheet and the bracket."""

from enum import StrEnum

from discord import ButtonStyle
from discord.utils import format_dt

from bot.model.tournaments import CHECK_IN_LASTS, Entrant, Stage, Tournament
from bot.pictures.frame import Picture
from bot.pictures.palette import POLLEN
from bot.text import brackets as told
from bot.text.phrases import count
from bot.text.tournaments import heading
from cogs.views.markdown import name, small
from cogs.views.panel import Button, Panel, Press

# A sheet that pings a role is a plain message, which holds 2,000 characters.
_ROOM_FOR_NAMES = 700


class TournamentAction(StrEnum):
    """Posted buttons hold these values, so they never change."""

    JOIN = "join"
    LEAVE = "leave"
    CHECK_IN = "check-in"
    AS_TEXT = "bracket-text"


def mark(tournament: Tournament, part: str) -> str:
    return f"{part} {tournament.id}"


def check_in_button(tournament: Tournament) -> Button:
    return Button("Check in", Press(TournamentAction.CHECK_IN, tournament.id), ButtonStyle.success)


def sheet(tournament: Tournament) -> Panel:
    plan, stage, start = tournament.plan, tournament.stage, tournament.starts_at
    lines = [f"### 🏆 {heading(tournament)}"]
    small_print = small(mark(tournament, "Sign-up"))
    if not stage.is_upcoming:
        closed = "Sign-up is closed." if tournament.bracket else "This one was called off."
        return Panel("\n".join([*lines, closed]), small_print=small_print)

    role = f"<@&{plan.role}> " if plan.role else ""
    lines.append(f"{role}Starts {format_dt(start, 'F')} ({format_dt(start, 'R')}).")
    if stage is Stage.CHECK_IN:
        lines.append("**Check-in is open.** Those who don't check in are left out.")
    else:
        lines.append(f"Check-in opens at {format_dt(start - CHECK_IN_LASTS, 't')}.")
    placed, waiting = tournament.entrants[: plan.cap], tournament.entrants[plan.cap :]
    lines.append(f"**Players, {len(placed)} of {plan.cap}:** {_roll_call(placed) or 'nobody yet'}")
    if waiting:
        lines.append(f"**Waitlist:** {_roll_call(waiting)}")
    buttons = [
        Button("Join", Press(TournamentAction.JOIN, tournament.id), ButtonStyle.primary),
        *([check_in_button(tournament)] if stage is Stage.CHECK_IN else []),
        Button("Leave", Press(TournamentAction.LEAVE, tournament.id)),
    ]
    rows = [buttons] if stage.is_open else []
    return Panel("\n".join(lines), rows, small_print, POLLEN, pings_role=plan.role)


def bracket(tournament: Tournament, picture: Picture | None) -> Panel:
    drawn = tournament.bracket
    assert drawn is not None
    names = [name(each) for each in tournament.people]
    lines = [f"### 🏆 {heading(tournament)}"]
    if drawn.is_over:
        lines += told.podium(drawn, names)
    elif tournament.stage is Stage.CALLED_OFF:
        lines.append("It was ended early.")
    else:
        lines.append(f"{count(drawn.size, 'player')}. Now playing:")
        lines.append(_as_many_as_fit(told.now_playing(drawn, names), "\n"))
    as_text = Button("Text version", Press(TournamentAction.AS_TEXT, tournament.id))
    return Panel("\n".join(lines), [[as_text]], small(mark(tournament, "Bracket")), POLLEN, picture)


def _roll_call(entrants: list[Entrant]) -> str:
    return _as_many_as_fit([name(each.person) + " ✅" * each.is_here for each in entrants], ", ")


def _as_many_as_fit(items: list[str], between: str) -> str:
    used = 0
    for index, item in enumerate(items):
        used += len((item + between).encode("utf-16-le")) // 2
        if used > _ROOM_FOR_NAMES:
            return between.join([*items[:index], f"…and {len(items) - index} more"])
    return between.join(items)
