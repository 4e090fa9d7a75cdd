"""`daisychain daily`, on a real round of quicknet and on a loopback beacon."""

import asyncio
import json
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.games.daily import roll_turns
from tests.support.beacon import (
    REAL_ROUNDS,
    TEST_KEY,
    BeaconServer,
    as_drand_sends,
    signed_round,
)

OTHER, REAL = map(as_drand_sends, REAL_ROUNDS)
NOW = datetime(2026, 3, 15, 18, 0, 59, tzinfo=UTC)
# 2026-03-14 18:01:00 UTC is 1773511260, which is 26902631 periods after the first round.
ROUND = 26_902_632


@pytest.fixture(autouse=True)
def _just_before_the_days_dice(monkeypatch):
    monkeypatch.setattr("bot.cli.daily.wall_clock", lambda: NOW)


@pytest.fixture
async def beacon(monkeypatch):
    async with BeaconServer(lambda: NOW) as server:
        monkeypatch.setenv("DAISYCHAIN_BEACON__URLS", server.url)
        monkeypatch.setenv("DAISYCHAIN_BEACON__PUBLIC_KEY", TEST_KEY)
        yield server


def daily(line, given=None):
    typed = given if isinstance(given, str | bytes) else json.dumps(given)
    return CliRunner().invoke(main, ["daily", *line.split()], input=typed, catch_exceptions=False)


def turns_by_the_manual(signature):
    turns = []
    for turn in range(1, 6):
        rolls = []
        while 1 not in rolls and sum(rolls) < 100:
            text = f"daisychain|daily|{signature}|{turn}|{len(rolls) + 1}"
            rolls.append(next(b for b in sha256(text.encode()).digest() if b < 252) % 6 + 1)
        turns.append(rolls)
    return turns


def test_a_real_round_gives_the_manuals_dice_and_a_score():
    Path("round.json").write_text(json.dumps(REAL, indent=2), encoding="utf-16")
    turns = turns_by_the_manual(REAL["signature"])
    for entry, score in ("", None), ("2", sum(t[0] for t in turns if t[0] != 1)):
        printed = json.loads(daily(f"--round round.json --json {entry}").stdout)
        assert printed == {"round": 1000, "turns": turns, "score": score}


def test_the_text_tells_each_turn_and_that_a_round_is_no_days():
    assert daily("--round - 20, 10,5 30 2", REAL).stdout.splitlines() == [
        "Round 1000 of the beacon, from 2023-08-23 15:59:24 UTC. Its signature fits.",
        "Where entries close at 18:00 UTC, it rolls no day's game.",
        "Turn 1: 5 4 5 6 5 6 4, making 35, then a 1. Going for 20 scores 20.",
        "Turn 2: 2 4 3 6 2 3 3 4 2 4 3 4 4 4, making 48, then a 1. Going for 10 scores 15.",
        "Turn 3: 6 6 5 4 4, making 25, then a 1. Going for 5 scores 6.",
        "Turn 4: a 1 at once. Going for 30 scores 0.",
        "Turn 5: 4 6, making 10, then a 1. Going for 2 scores 4.",
        "Score: 45. Best possible: 118.",
    ]


@pytest.mark.parametrize(
    "given",
    [
        REAL | {"round": 1001},
        REAL | {"signature": OTHER["signature"]},
        REAL | {"signature": REAL["signature"].upper()},
        as_drand_sends(signed_round(1000)),
    ],
)
def test_a_bad_signature_gives_status_1_and_no_dice(given):
    refused = daily("--round - --json 20", given)
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert "not the signature of round" in refused.stderr


@pytest.mark.parametrize(
    ("line", "given", "cause"),
    [
        ("", None, "Start with a day"),
        ("20", None, "'20' is not a date"),
        ("01/02/2026", None, "is not a date"),
        ("2026-02-30", None, "is not a date"),
        ("today", None, "2026-03-15 don't exist yet. Entries close at 18:00 UTC"),
        ("9999-12-31", None, "don't exist yet"),
        ("2023-08-22", None, "the beacon began at 2023-08-23"),
        *((f"yesterday {each}", None, "from 2 to 100") for each in ("1", "101", "-5", "20 20")),
        ("yesterday 2.5", None, "'2.5' is not a whole number"),
        ("yesterday --jsno", None, "no option '--jsno'"),
        ("yesterday", None, f"Cannot get round {ROUND}"),
        ("yesterday --round -", REAL, "one or the other"),
        ("--round nowhere.json", None, "nowhere.json"),
        ("--round -", "", "it is empty"),
        ("--round -", "<html>Not found</html>", "it is not JSON"),
        ("--round -", json.dumps(REAL)[:50], "cut short"),
        ("--round -", [REAL, OTHER], "more than one"),
        ("--round -", REAL | {"round": "1000"}, "should look like"),
    ],
)
def test_what_gives_no_dice_has_its_cause_named(line, given, cause):
    refused = daily(line, given)
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert cause in refused.stderr


async def test_a_day_is_fetched_however_it_is_written(beacon):
    turns = [list(each) for each in roll_turns(signed_round(ROUND).signature)]
    for day in ("2026-03-14", "2026/3/14", "Yesterday", "14 Mar 2026", "March 14, 2026"):
        done = await asyncio.to_thread(daily, f"{day} 100 --json")
        assert json.loads(done.stdout) == {"round": ROUND, "turns": turns, "score": 0}
        assert "test beacon" in done.stderr


@pytest.mark.parametrize(("closes", "later"), [("00:00", -21600), ("23:59:59", 7200)])
async def test_a_day_closes_when_the_settings_say(beacon, monkeypatch, closes, later):
    monkeypatch.setenv("DAISYCHAIN_DAILY__CLOSES", closes)
    told = (await asyncio.to_thread(daily, "2026-03-14")).stdout
    assert f"Round {ROUND + later} " in told
    assert f"close at {closes} UTC, it rolls the daily game of 2026-03-14" in told


async def test_a_lying_mirror_gives_no_dice_and_one_that_is_off_is_not_asked(beacon, monkeypatch):
    beacon.lie = "another key"
    assert "signature does not fit" in (await asyncio.to_thread(daily, "yesterday")).stderr
    monkeypatch.setenv("DAISYCHAIN_BEACON__ON", "false")
    assert "beacon.on is false" in (await asyncio.to_thread(daily, "yesterday")).stderr
    assert beacon.asked == [str(ROUND)]
