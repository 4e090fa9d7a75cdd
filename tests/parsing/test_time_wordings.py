"""Times as people word them, by kind. The wordings and their readings are model-labelled."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from bot.model.schedule import WhenFault
from bot.parsing.times import WhenError, read_when, read_zone
from bot.parsing.tournament_options import read_options
from bot.text.schedules import describe

NOW = datetime(2027, 1, 4, 12, tzinfo=UTC)
"""A Monday. London is on UTC."""
LONDON = "Europe/London"

# Each start is in UTC, and each line holds wordings between bars.
ZONES = {
    "01-06 00:00": """tomorrow 7pm ET | tomorrow 7pm EST | tomorrow 7pm EDT | 7pm eastern tomorrow
        ET 7pm tomorrow | tomorrow 7pmET | tomorrow 7pm E.T. | tomorrow 7pm US Eastern
        tomorrow 7pm Eastern Standard Time | tomorrow 7pm (east coast time) | tomorrow 7pm -5
        tomorrow 7pm UTC-5 | tomorrow 19:00 -05:00 | GMT-5 tomorrow 7pm | tomorrow 7pm EST/EDT
        tomorrow 7pm ET / 4pm PT | tomorrow 7pm EST (UTC-5) | tomorrow 6pm central | tmrw 6p CST
        tomorrow 5pm mountain time | tomorrow 4pm Pacific Time | tomorrow 4pm in California
        tomorrow 4pm LA time | tomorrow 7pm Toronto | wednesday 9am JST | wed 9am in Japan
        wednesday 11am AEDT | wednesday 11am AEST | wed 1pm NZ time | wednesday 8am SGT
        wednesday 5:30am India Standard Time | tomorrow 9pm BRT | tomorrow 7pm Colombia""",
    "01-05 18:00": """tomorrow 7pm CET | tomorrow 19h CEST | tomorrow 7pm Germany | tomorrow 19:00+1
        tomorrow 7pm German time | tomorrow 19 Uhr Berlin | tomorrow 7pm Central European Time
        Paris time, tomorrow at 7pm | tomorrow 7pm in the Netherlands | tomorrow 7pm Spain
        tomorrow 8pm South Africa | tomorrow 8pm EET | tomorrow 9pm MSK | tomorrow 18:00UTC
        tomorrow 1800Z | 6pm UK time tomorrow | tomorrow 6pm BST | tomorrow 6pm Irish time
        tomorrow 6pm my time | tomorrow 23:30 UTC+5:30 | tomorrow 7pm Warsaw, Poland""",
}
CLOCKS = {
    "01-05 19:30": """tomorrow 1930 | tomorrow 1930 hrs | tomorrow 1930 hours | tomorrow 7 30 pm
        tomorrow half past seven in the evening | tomorrow evening at half 7 | tomorrow 7.30pm
        tomorrow seven thirty pm | tomorrow night at seven-thirty | tomorrow 730pm | tmrw 7:30p
        tomorrow 19h30 | tomorrow around 7:30pm-ish | tomorrow 7:30-9pm | 5 jan 1930
        tomorrow from 19:30 to 22:00 | tomorrow 7:30pm till late | tomorrow 7:30pm for 2 hours""",
    "01-05 19:45": """tomorrow quarter to 8 pm | tomorrow evening at a quarter to eight
        tomorrow 15 minutes to 8pm | tomorrow seven forty-five pm""",
    "01-05 20:00": """tomorrow 8 to 11 pm | tomorrow 8-11pm | tomorrow between 8 and 10pm
        tomorrow eight pm | tomorrow 8 o'clock in the evening | tomorrow at 8 at night
        tomorrow 8pm-1am | 2moro @ 8pm | tommorrow 8 PM sharp | tomorow eve 8ish | tomorrow 2000
        how about tomorrow at 8pm? | for tomorrow at 8pm please | tomorrow 20:00-22:00""",
    "01-05 11:00": "tomorrow 11-1pm | tomorrow 11:00 | tomorrow 1100 | tomorrow morning at eleven",
    "01-05 12:00": "tomorrow high noon | tomorrow 12 noon | mid-day tomorrow | tomorrow twelve pm",
    "01-04 19:00": "today at 7 | later today at 7pm | 2nite at 7 | tonite 7 | seven tonight",
    "01-04 23:45": "quarter to midnight",
}
DAYS = {
    "01-08 19:00": """this friday 7pm | this coming Friday at 7pm | friday this week 7pm
        firday 7pm | fri 8th 7pm | friday the eighth at 7pm | fri 1/8 7pm | fri 8/1 7pm
        friday 8 7pm | January eighth 7pm | <t:1799434800:F> | <t:1799434800> | 1799434800
        in 4 days at 7pm | four days from now at 7pm | the 8th of this month 7pm | friday7pm
        second friday in january 7pm | Friday, January 8, 2027 7:00 PM""",
    "01-09 19:00": "this weekend on saturday 7pm | sat 7pm | Sat. evening, 7",
    "01-15 19:00": """next week friday 7pm | friday next week 7pm | next week on Friday at 7pm
        a week on friday 7pm | friday week 7pm | a week from friday at 7pm | friday after next 7pm
        the 15th at 7pm | on the 15 at 7pm | 15/1 7pm | in a week on friday 7pm""",
    "01-12 19:00": "a week from tomorrow at 7pm | a week tomorrow 7pm | tomorrow week 7pm",
    "01-18 19:00": "in a fortnight at 7pm | two weeks from today 7pm | in 2 weeks at 7pm",
    "01-22 19:00": "two weeks from friday 7pm | friday in two weeks 7pm | the twenty-second 7pm",
    "01-29 19:00": "last friday of this month 7pm | the last friday in january at 7pm",
    "02-04 19:00": "in 1 month at 7pm | a month from today 7pm | next month on the 4th at 7pm",
    "02-05 19:00": "first friday of next month 7pm | first friday in feb 7pm",
    "02-14 19:00": "valentine's day 7pm | Febuary 14 7pm",
}
WAITS = {
    "01-04 12:05": "now | right now | ASAP | starting now | immediately | in 5 | in five mins",
    "01-04 12:15": """in fifteen minutes | 15 min | 15m | in a quarter of an hour | +15m | in 15
        15 minutes from now | after 15 minutes | in ~15 mins""",
    "01-04 12:30": "30 minutes | half an hour | in a half hour | in thirty minutes | in ½ hour",
    "01-04 12:45": "in forty-five minutes | in three quarters of an hour",
    "01-04 13:00": "an hour | 1 hour | at the top of the hour | in about an hour or so",
    "01-04 13:30": "1h30m | 90 mins | an hour and a half | in 1 hr 30",
    "01-04 14:00": "2 hours | 2hrs | in a couple hours | in two hours' time | now + 2h",
    "02-04 12:00": "in a month",
}
# A pattern, and the dates of its first three starts.
REPEATS = {
    "every other Friday: 01-08 01-22 02-05": """every other friday 7pm | fridays 7pm fortnightly
        fortnightly on Fridays at 7pm | biweekly friday 7pm | every 2 weeks on friday 7pm
        every second friday 7pm | alternate fridays 7pm | once a fortnight on friday at 7pm
        every other week, friday 7pm | bi-weekly from 8 jan 7pm | every two weeks, fri 7pm""",
    "every other Friday: 01-15 01-29 02-12": """every other friday 7pm starting 15 jan
        fortnightly from the 15th at 7pm | every other friday starting next week at 7pm""",
    "every Friday: 01-08 01-15 01-22": """once a week on friday 7pm | friday 7pm, repeat weekly
        friday nights at 7 every week | every friday 7pm starting this friday | fri 7pm recurring
        every friday from 7pm | weekly starting 8 january 7pm""",
    "every 3 weeks on Friday: 01-08 01-29 02-19": "every three weeks on friday 7pm",
    "every other day: 01-04 01-06 01-08": "every other day 7pm | every 2 days at 7pm",
    "every day: 01-05 01-06 01-07": "daily at 7pm starting tomorrow",
    "every weekday: 01-04 01-05 01-06": "weeknights at 7 | every day except weekends 7pm",
    "every Tuesday and Thursday: 01-05 01-07 01-12": "twice a week, tue and thu 7pm",
    "on the first Friday of every month: 02-05 03-05 04-02": """first friday of the month 7pm
        1st Friday of every month at 7pm | monthly on the first friday 7pm | first fridays 7pm
        every first friday 7pm | 7pm on the first Friday of each month""",
    "on the second Friday of every month: 01-08 02-12 03-12": """second friday of the month 7pm
        every 2nd friday of the month 7pm""",
    "on the last Sunday of every month: 01-31 02-28 03-28": """last sunday of the month 7pm
        every last sunday 7pm | monthly, final Sunday, 7pm""",
    "on the first and third Friday of every month: 01-15 02-05 02-19": """
        every first and third friday 7pm | 1st & 3rd fridays of the month 7pm""",
    "on the 15th of every month: 01-15 02-15 03-15": """monthly on the 15th at 7pm
        15th of every month 7pm | every month on the 15th, 19:00 | once a month on the 15th 7pm
        monthly starting 15 january 7pm | every 15th 7pm | monthly on the 15 at 7pm""",
    "on the 1st of every month: 02-01 03-01 04-01": "first of the month 7pm",
    "on the 31st of every month: 01-31 02-28 03-31": "monthly on the 31st 7pm",
    "on the last day of every month: 01-31 02-28 03-31": "last day of every month 7pm",
    "on the 15th of every other month: 01-15 03-15 05-15": "every other month on the 15th 7pm",
}


def cases(*tables):
    return [
        (text.strip(), expected)
        for table in tables
        for expected, texts in table.items()
        for text in texts.strip().replace("\n", "|").split("|")
    ]


def starts(schedule, count):
    moment = NOW
    return [moment := schedule.next_after(moment) for _ in range(count)]


@pytest.mark.parametrize(("text", "start"), cases(ZONES, CLOCKS, DAYS, WAITS))
def test_a_single_start(text, start):
    assert read_options(text).when == text
    assert f"{read_when(text, LONDON, NOW).once_at:%Y-%m-%d %H:%M}" == f"2027-{start}"


@pytest.mark.parametrize(("text", "expected"), cases(REPEATS))
def test_a_series(text, expected):
    schedule, (pattern, dates) = read_when(text, LONDON, NOW), expected.split(": ")
    assert describe(schedule) == f"{pattern} at 19:00, London time"
    assert " ".join(f"{each:%m-%d}" for each in starts(schedule, 3)) == dates


@pytest.mark.parametrize(
    ("zone", "start"), [("ET", "01-06 00:00"), ("-5", "01-06 00:00"), ("Germany", "01-05 18:00")]
)
def test_a_zone_given_apart_from_the_time(zone, start):
    assert f"{read_when('tomorrow 7pm', zone, NOW).once_at:%m-%d %H:%M}" == start


def test_a_seasonal_name_is_its_regions_clock_all_year():
    year = starts(read_when("every friday 7pm EST", None, NOW), 52)
    assert {f"{each:%a %H:%M}" for each in year} == {"Sat 00:00", "Fri 23:00"}


def test_ones_own_zone_settles_a_name_that_reads_two_ways():
    assert read_when("7pm IST", "Europe/Dublin", NOW).zone == "Europe/Dublin"
    assert read_when("7pm CST", "Asia/Shanghai", NOW).zone == "Asia/Shanghai"


def test_just_after_midnight_tonight_is_the_night_that_has_begun():
    late = datetime(2027, 1, 5, 0, 20, tzinfo=UTC)
    assert read_when("tonight at 1am", LONDON, late).once_at == late + timedelta(minutes=40)
    assert read_when("tonight at 8", LONDON, late).once_at == late.replace(hour=20, minute=0)


@pytest.mark.parametrize(
    ("text", "zone", "hours_later", "choices"),
    [
        ("tomorrow 12pm IST", None, 0, ("India", "Ireland", "Israel")),
        ("at 10:30", "America/New_York", 13, ("10:30am", "10:30pm")),
        ("at 10:30", LONDON, 0, ("10:30am", "10:30pm")),
        ("friday 11:00", "ET", 0, ("11am", "11pm")),
        ("tomorrow half past ten", LONDON, 0, ("10:30am", "10:30pm")),
        ("friday at 12", LONDON, 0, ("noon", "midnight")),
        ("3/4 7pm", LONDON, 0, ("4 March", "3 April")),
        ("2h", LONDON, 0, ("in 2h", "02:00")),
    ],
)
def test_what_reads_two_ways_is_asked_about(text, zone, hours_later, choices):
    with pytest.raises(WhenError) as asked:
        read_when(text, zone, NOW + timedelta(hours=hours_later))
    assert asked.value.choices == choices


def test_a_zone_is_needed_only_for_a_time_of_day():
    assert read_when("in 2h", None, NOW, needs_zone=True).once_at == NOW + timedelta(hours=2)
    with pytest.raises(WhenError, match=WhenFault.NO_ZONE):
        read_when("friday 7pm", None, NOW, needs_zone=True)


ROWS = [
    line.split("\t")
    for line in Path(__file__).with_name("times.tsv").read_text(encoding="utf-8").splitlines()
    if not line.startswith("#")
]
DAYS_TO_THE_SIXTH = {
    "daily": [5],
    "weekdays": [7],
    "twice weekly": [16],
    "weekly": [35],
    "fortnightly": [70],
    "monthly": range(145, 157),
}


@pytest.mark.parametrize(("text", "zone", "start", "repeats"), [r for r in ROWS if r[1] != "ask"])
def test_another_writers_wordings(text, zone, start, repeats):
    schedule = read_when(read_options(text).when, None, NOW)
    first, clocks = schedule.next_after(NOW), ZoneInfo(schedule.zone)
    assert f"{first:%Y-%m-%d %H:%M}" == start
    assert clocks.utcoffset(first) == ZoneInfo(read_zone(zone)).utcoffset(first)
    assert schedule.repeats == (repeats != "no")
    if schedule.repeats:
        gap = schedule.day_of(starts(schedule, 6)[-1]) - schedule.day_of(first)
        assert gap.days in DAYS_TO_THE_SIXTH[repeats]


@pytest.mark.parametrize("text", [row[0] for row in ROWS if row[1] == "ask"])
def test_another_writers_traps(text):
    with pytest.raises(WhenError):
        read_when(read_options(text).when, None, NOW)
