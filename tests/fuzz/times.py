"""When a tournament starts. An input is `WHEN|ZONE|CHANGE`, or a zone's name alone."""

from contextlib import suppress
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from bot.parsing.times import (
    Timing,
    WhenError,
    is_a_time,
    read_change,
    read_length,
    read_when,
    read_zone,
    suggest_zones,
)
from bot.text.schedules import describe
from tests.fuzz.inputs import assert_storable, of_text, rows

# Europe's clocks change that night.
NOW = datetime(2027, 3, 27, 12, tzinfo=UTC)


@of_text
def schedules(text):
    when, zone, change, *_ = *text.split("|"), "", ""
    is_a_time(when)
    read_length(when)
    with suppress(WhenError):
        schedule = read_when(when, zone or None, NOW)
        old = Timing(schedule, schedule.next_after(NOW))
        _check(old)
        _check(read_change(change, None, NOW, old))


def _check(timing):
    assert timing.start > NOW
    following = timing.schedule.next_after(timing.start)
    assert following is None or following > timing.start
    assert describe(timing.schedule).isprintable()
    assert_storable(timing.schedule)


@of_text
def zones(text):
    try:
        zone = read_zone(text)
    except WhenError as error:
        offered = list(error.choices)
    else:
        offered = []
        ZoneInfo(zone)
    # Whatever is offered in its place must be taken.
    for each in offered + suggest_zones(text, 3):
        ZoneInfo(read_zone(each))


SEEDS = {
    "schedules": [
        "in 1h30m||an hour later",
        "tomorrow 7 p.m.|Europe/London|friday",
        "every mon and thu 19:00 new york||8pm",
        "25/12 noon|UTC+2|every week",
        "2027-03-28T01:30+01:00",
        "January 8th, 2028 at 7pm",
        "every weekday midnight|sydney|just this once tuesday 9am",
        "tonight at 7",
        *("|".join(row[:2]) for row in rows("times.tsv")[::4]),
    ],
    "zones": ["(UTC+01:00) Berlin", "London, UK", "IST", "gmt-3:30", "Pacific Time", "São Paulo"],
}
