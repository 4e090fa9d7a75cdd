from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.model.schedule import WhenFault
from bot.parsing.times import WhenError, read_when, read_zone, suggest_zones
from bot.text.schedules import describe

NOW = datetime(2026, 10, 7, 14, tzinfo=UTC)
"""A Wednesday, at 15:00 in London."""
LONDON = "Europe/London"

WAITS = {
    30: ["in 30s", "in 30 seconds"],
    1800: ["in half an hour", "In 30 mins.", "in 30m"],
    3600: ["in an hour", "in one hour", "1 hour from now", "in an hour's time"],
    5400: [
        *("in 90 minutes", "in 1h30m", "in 1h30", "in 1h 30m", "in 1.5 hours", "in 1,5h"),
        *("in an hour and a half", "in 1 hour and 30 minutes", "in one and a half hours"),
    ],
    7200: ["in 2h", " IN\u00a02  Hours! ", "in 2h UTC"],
    259_200: ["in 3 days", "in 3d"],
}
IN_LONDON = {
    "2026-10-07 19:00": [
        *("today 7pm", "tonight 7pm", "tonight at 7", "19:00", "19.00", "19h", "7 p.m.", "at 19"),
        *("7 P.M. today!", "this evening at 7", "wednesday 7pm", "7 o'clock tonight", "１９：００"),
        *("at 1900", "7th 7pm", "7 oct 7pm"),
    ],
    "2026-10-07 22:30": ["tonight 10:30", "22h30", "10.30pm", "1030pm"],
    "2026-10-08 00:00": ["midnight", "tonight at midnight", "today 24:00", "12am", "tonight at 12"],
    "2026-10-08 01:00": ["tonight at 1am"],
    "2026-10-08 07:00": ["07:00", "tomorrow morning at 7", "tomorrow 7h", "7 in the morning"],
    "2026-10-08 12:00": ["noon", "12 noon", "12pm", "12:00", "tomorrow at midday"],
    "2026-10-08 15:00": ["15:00"],
    "2026-10-08 19:00": ["tomorrow 7pm", "7pm tomorrow", "Tomorrow, at 7 p.m.", "tmrw @7pm"],
    "2026-10-09 19:00": [
        *("friday 19:00", "on Fri. at 7pm", "next friday 7pm", "Friday night at 7", "fri - 7pm"),
        *("friday 9 oct 7pm", "in 2 days at 7pm", "the day after tomorrow at 7pm"),
        "Friday the 9th at 7pm",
    ],
    "2026-10-10 00:00": ["friday at midnight"],
    "2026-10-14 19:00": ["next wednesday 7pm"],
    "2026-10-14 09:00": ["wednesday 9am"],
    "2026-12-25 19:00": [
        *("25/12 19:00", "12/25 7pm", "25.12. 19.00", "25.12.2026 19:00", "25/12/26 7pm"),
        *("25.12 19h", "25-Dec-2026 19:00"),
    ],
    "2027-01-08 19:00": [
        *("2027-01-08 19:00", "2027-01-08T19:00", "2027-01-08T19:00:00Z", "8 Jan 7pm"),
        *("2027-01-08T21:00+02:00", "2027-01-08T15:30:00.000-0330", "2027-01-08 20:00 +01:00"),
        *("January 8th, 2027 at 7pm", "7pm on the 8th of January", "jan 8 at 19", "at 19 jan 8"),
        *("Fri, 8 Jan 2027 19:00:00 GMT", "2027-01-08 2pm New York time", "Jan.8 7pm"),
    ],
    "2027-04-04 19:00": ["04/04 19:00", "04.04 19.00"],
    "2027-03-28 02:00": ["28 march 01:30"],
}
REPEATS = {
    "every day at 18:00, London time": [
        *("every day 18:00", "daily 18:00", "6pm every day", "every evening at 6", "nightly at 6"),
    ],
    "every day at 00:00, London time": ["every day at midnight"],
    "every Friday at 19:00, London time": [
        *("every friday 19:00", "Fridays at 19:00", "weekly on friday 7pm", "each Fri, 7 p.m."),
        *("every week on friday at 7pm", "every friday night at 7"),
    ],
    "every Monday and Thursday at 19:00, London time": [
        *("every mon and thu 7pm", "every thurs, mon 7pm", "mondays & thursdays 7pm"),
        "every mon/thu 7pm",
    ],
    "every weekday at 12:30, London time": [
        *("every weekday 12:30", "weekdays 12:30", "mon-fri 12:30", "every monday to friday 12:30"),
    ],
    "every Saturday and Sunday at 12:00, London time": ["weekends at noon"],
    "every Friday at 19:00, New York time": [
        *("every friday 19:00 america/new_york", "fridays 7pm new york", "fridays 7pm in New York"),
        "fridays 7pm (New York time).",
    ],
    "every Friday at 19:00, UTC": ["every friday 19:00 UTC", "fridays 7pm gmt"],
    "every Friday at 19:00, UTC+2": ["fridays 7pm UTC+2", "fridays 7pm GMT +02:00"],
}
REFUSED = {
    WhenFault.PAST: [
        *("today 9am", "yesterday 7pm", "2020-01-01 19:00", "in 0s", "2 hours ago", "7 oct 9am"),
        *("0001-01-01 00:00", "2026-10-07T14:00Z"),
    ],
    WhenFault.UNKNOWN_ZONE: [
        *("19:00 Europe/Londn", "7pm narnia time", "7pm UTC+15"),
    ],
    WhenFault.TWO_WAY_ZONE: ["in 2h IST", "7pm US time", "friday 7pm australia"],
    WhenFault.TWO_WAY_REPEAT: ["every third friday 7pm"],
    WhenFault.WRONG_WEEKDAY: ["monday 8 jan 2027 7pm"],
    WhenFault.NO_DAY: ["weekly 7pm", "mon and thu 7pm", "7pm next week", "monthly on friday 7pm"],
    WhenFault.TWO_WAY_DATE: ["03/04/2027", "03/04/2027 19:00", "3.4. 7pm"],
    WhenFault.TWO_WAY_TIME: ["tomorrow at 7", "friday 7:30", "every day at 12", "7", "2h"],
    WhenFault.NO_TIME: ["tomorrow", "every friday", "2027-01-08", "04/04", "tonight", "8 jan"],
    WhenFault.TOO_FAR: [
        *("in 2 years", "in 400 days", "2028-01-01 19:00", "29 feb 7pm", "9999-12-31 midnight"),
        f"in {'9' * 150} days",
    ],
    WhenFault.HAS_AN_END: [
        *("fridays 7pm until march", "every friday 7pm London for 6 weeks"),
        *("daily at 18:00 till 9 Jan", "every monday 8pm for a month"),
    ],
    WhenFault.UNREADABLE: [
        "tomorrow 7pm min players",
        *("", "soon", "31 feb 7pm", "2027-02-29 19:00", "13/13 7pm", "25:00", "19:60", "19am"),
        *("7pm 8pm", "7pm ET 5pm PT", "7pm London Tokyo", "in -2h"),
        *("every 8 jan 7pm", "in 2h at 7pm", "tonight 9am"),
        *("2027-01-08T25:00Z", "today tomorrow 7pm", "friday or saturday 7pm", "19:00-05:00"),
        "in 2h" + " " * 200,
    ],
}


def cases(table):
    return [(text, expected) for expected, texts in table.items() for text in texts]


@pytest.mark.parametrize(("text", "seconds"), cases(WAITS))
def test_waits(text, seconds):
    assert read_when(text, LONDON, NOW).next_after(NOW) == NOW + timedelta(seconds=seconds)


@pytest.mark.parametrize(("text", "wall"), cases(IN_LONDON))
def test_one_offs(text, wall):
    schedule = read_when(text, LONDON, NOW)
    assert not schedule.repeats
    assert f"{schedule.next_after(NOW).astimezone(ZoneInfo(LONDON)):%Y-%m-%d %H:%M}" == wall


@pytest.mark.parametrize(("text", "description"), cases(REPEATS))
def test_repeats(text, description):
    assert describe(read_when(text, "london", NOW)) == description


@pytest.mark.parametrize(("text", "fault"), cases(REFUSED))
def test_refusals(text, fault):
    with pytest.raises(WhenError) as refused:
        read_when(text, LONDON, NOW)
    assert refused.value.fault is fault


def test_the_zone_is_the_texts_then_the_given_one_then_utc():
    assert read_when("7pm sydney", "nonsense", NOW).zone == "Australia/Sydney"
    assert read_when("7pm", None, NOW).zone == read_when("7pm", " ", NOW).zone == "UTC"
    assert read_when("7pm UTC+2", None, NOW).once_at == NOW.replace(hour=17)


def test_tomorrow_is_the_zones_own():
    start = read_when("tomorrow 7pm", "sydney", NOW).once_at
    assert start == datetime(2026, 10, 9, 8, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("EUROPE/london", LONDON),
        ("London time", LONDON),
        ("São Paulo", "America/Sao_Paulo"),
        ("port-au-prince", "America/Port-au-Prince"),
        ("St. John's", "America/St_Johns"),
        ("singapore", "Asia/Singapore"),
        ("us/eastern", "US/Eastern"),
        ("EST", "America/New_York"),
        ("Pacific Standard Time", "America/Los_Angeles"),
        ("Eastern Time (US & Canada)", "America/New_York"),
        ("(UTC+01:00) Berlin", "Europe/Berlin"),
        ("London, UK", LONDON),
        ("Kenya", "Africa/Nairobi"),
        ("-5", "Etc/GMT+5"),
        ("+05:30", "Asia/Kolkata"),
        ("gmt", "UTC"),
        ("UTC+0", "UTC"),
        ("UTC+2", "Etc/GMT-2"),
        ("utc − 5", "Etc/GMT+5"),
        ("Etc/GMT+2", "Etc/GMT+2"),
        ("UTC+5:30", "Asia/Kolkata"),
    ],
)
def test_zones(text, zone):
    assert read_zone(text) == zone


@pytest.mark.parametrize(
    "text",
    ["narnia", "London Tokyo", "san juan", "localtime", "", "Asia"],
)
def test_unknown_zones(text):
    with pytest.raises(WhenError, match="unknown-zone"):
        read_zone(text)


def test_suggestions():
    assert suggest_zones("", 2) == ["UTC", LONDON]
    assert suggest_zones("lon", 1) == suggest_zones("Europe/Lo", 1) == [LONDON]
    assert suggest_zones("new y", 5) == suggest_zones("EST", 1) == ["America/New_York"]
    assert suggest_zones("utc+2", 5) == ["UTC+2"]
    assert suggest_zones("narnia", 5) == []
    for typed in ("", *"aeiou"):
        assert all(map(read_zone, suggest_zones(typed, 1000)))


WORDS = sorted(
    {
        word
        for table in (WAITS, IN_LONDON, REPEATS, REFUSED)
        for text, _ in cases(table)
        for word in text.split()
    }
)


@settings(max_examples=1500)
@given(
    st.text()
    | st.text("0123456789:./-+ htzapm")
    | st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join)
)
def test_any_text_is_read_or_refused(text):
    with suppress(WhenError):
        schedule = read_when(text, LONDON, NOW)
        assert schedule.next_after(NOW) > NOW
        assert describe(schedule)
    with suppress(WhenError):
        ZoneInfo(read_zone(text))
    assert len(suggest_zones(text, 25)) <= 25
