from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from pydantic import TypeAdapter

from bot.model.schedule import EVERY_DAY, WORKING_DAYS, Schedule, moment_of
from bot.text.schedules import describe

ZONES = "America/New_York Europe/London Australia/Sydney America/Santiago America/Havana"
MOMENT = datetime(2027, 1, 8, 19, tzinfo=UTC)


def a_year_of(schedule):
    zone = ZoneInfo(schedule.zone)
    moment = datetime(2027, 1, 1, tzinfo=zone).astimezone(UTC) - timedelta.resolution
    while (moment := schedule.next_after(moment)).astimezone(zone).year == 2027:
        assert moment.tzinfo is UTC
        yield moment.astimezone(zone)


@pytest.mark.parametrize("zone", ZONES.split())
@pytest.mark.parametrize("at", ["00:00", "00:30", "01:30", "02:00", "02:30", "19:00", "23:30"])
def test_a_daily_start_comes_once_a_day_at_its_time(zone, at):
    at = time.fromisoformat(at)
    starts = list(a_year_of(Schedule(zone, weekdays=EVERY_DAY, time_of_day=at)))
    assert [start.date() for start in starts] == [
        date(2027, 1, 1) + timedelta(days) for days in range(365)
    ]
    moved = [start.time() for start in starts if start.time() != at]
    assert moved in ([], [time(at.hour + 1)] if at.hour < 23 else [])


@pytest.mark.parametrize("zone", ZONES.split())
def test_a_weekly_start_on_the_day_that_clocks_change(zone):
    starts = list(a_year_of(Schedule(zone, weekdays=(6,), time_of_day=time(0, 30))))
    assert [start.weekday() for start in starts] == [6] * 52


@pytest.mark.parametrize(
    ("zone", "wall", "utc"),
    [
        ("America/New_York", "2025-03-09 02:30", "2025-03-09 07:00Z"),
        ("America/New_York", "2025-11-02 01:30", "2025-11-02 05:30Z"),
        ("America/Havana", "2025-03-09 00:00", "2025-03-09 05:00Z"),
        ("Australia/Lord_Howe", "2025-10-05 02:15", "2025-10-04 15:30Z"),
        ("America/Nuuk", "2025-03-29 23:30", "2025-03-30 01:00Z"),
    ],
)
def test_skipped_and_repeated_times(zone, wall, utc):
    """The dates are past, since a country can change its future ones."""
    wall = datetime.fromisoformat(wall)
    assert moment_of(wall.date(), wall.time(), zone) == datetime.fromisoformat(utc)


def test_the_second_pass_of_a_repeated_hour_starts_nothing():
    daily = Schedule("America/New_York", weekdays=EVERY_DAY, time_of_day=time(1, 30))
    during = datetime(2027, 11, 7, 1, 10, fold=1, tzinfo=ZoneInfo(daily.zone))
    assert daily.next_after(during) == datetime(2027, 11, 8, 6, 30, tzinfo=UTC)


def test_a_one_off_comes_once():
    once = Schedule("UTC", MOMENT)
    assert (once.repeats, describe(once)) == (False, "once")
    assert once.next_after(MOMENT - timedelta.resolution) == MOMENT
    assert once.next_after(MOMENT) is None


@pytest.mark.parametrize(
    ("zone", "weekdays", "words"),
    [
        ("Europe/London", (4,), "every Friday at 19:00, London time"),
        ("UTC", (0, 2, 3), "every Monday, Wednesday and Thursday at 19:00, UTC"),
        ("Etc/GMT-2", EVERY_DAY, "every day at 19:00, UTC+2"),
        ("Etc/GMT+5", WORKING_DAYS, "every weekday at 19:00, UTC-5"),
    ],
)
def test_descriptions(zone, weekdays, words):
    assert describe(Schedule(zone, weekdays=weekdays, time_of_day=time(19))) == words


def test_a_schedule_survives_json():
    adapter = TypeAdapter(Schedule)
    for schedule in (Schedule("UTC", MOMENT), Schedule("Asia/Tokyo", None, (0, 3), time(7, 30))):
        assert adapter.validate_json(adapter.dump_json(schedule)) == schedule
