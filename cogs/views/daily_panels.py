"""The daily game's messages."""

from enum import StrEnum
from typing import Any

from discord import ButtonStyle, ui

from bot.model.daily import DailyPeriod, DailyPost, DailyResult, DailyStandings, DailyStatus
from bot.model.people import Person
from bot.pictures.frame import Picture
from bot.text import daily
from bot.text.discord import daily as say
from cogs.views.markdown import TEXT_STYLE, name, small
from cogs.views.panel import Button, Panel, Press, page_buttons


class DailyAction(StrEnum):
    ENTER = "daily-enter"
    SHOW = "daily-show"
    SHARE = "daily-share"
    STANDINGS = "daily-standings"
    PAGE = "daily-page"


# No button names a day to enter, so one on an old post enters today's game.
_ENTER, _SHOW = Press(DailyAction.ENTER, ""), Press(DailyAction.SHOW, "")
_STANDINGS = Button(say.STANDINGS, Press(DailyAction.STANDINGS, DailyPeriod.DAY))


def status(shown: DailyStatus, site: str | None, is_change: bool = False) -> Panel:
    row = [
        Button(say.CHANGE, _ENTER)
        if shown.entry
        else Button(say.ENTER, _ENTER, ButtonStyle.primary)
    ]
    if shown.last:
        row.append(Button(say.SHARE, Press(DailyAction.SHARE, "", shown.last.day.number)))
    return Panel(
        "\n".join(say.status(shown, TEXT_STYLE, is_change)),
        [[*row, _STANDINGS]],
        small(say.source(shown.last.day, site)) if shown.last else "",
    )


def standings(shown: DailyStandings) -> Panel:
    periods = [
        Button(label, Press(DailyAction.STANDINGS, period), is_disabled=period is shown.period)
        for period, label in say.PERIODS.items()
    ]
    return Panel(
        "\n".join(next(daily.standings(shown, TEXT_STYLE).versions())),
        [
            page_buttons(DailyAction.PAGE, shown.period, shown.page, shown.pages),
            [*periods, Button(say.MY_RESULT, _SHOW)],
        ],
    )


def shared(person: Person, result: DailyResult) -> Panel:
    return Panel(say.shared(name(person), result), [[Button(say.PLAY_TODAY, _SHOW)]])


def post(
    news: DailyPost, table: DailyStandings, picture: Picture | None, mark: str, site: str | None
) -> Panel:
    """The results and their picture come first, so that the way in is beside the buttons."""
    enter = Button(say.ENTER, _ENTER, ButtonStyle.primary)
    opened = "\n".join(say.opened(news.today, TEXT_STYLE))
    if news.last is None:
        return Panel(opened, [[enter]], small(mark))
    return Panel(
        "\n".join(say.rolled(news.last, table, TEXT_STYLE, picture is not None)),
        [[enter, Button(say.MY_RESULT, _SHOW), _STANDINGS]],
        small(mark + say.source(news.last, site)),
        picture=picture,
        under_picture=opened,
    )


def entry_form() -> ui.Modal:
    box: ui.TextInput[Any] = ui.TextInput(
        custom_id="numbers", placeholder=say.FORM_EXAMPLE, max_length=100
    )
    form = ui.Modal(title=say.FORM_TITLE, custom_id=_ENTER.custom_id)
    form.add_item(ui.Label(text=say.FORM_LABEL, description=say.FORM_HINT, component=box))
    form.stop()
    return form
