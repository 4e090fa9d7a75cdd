import json
import subprocess
import sys
from io import BytesIO

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.records.check import examine
from bot.records.parallel import _BATCHES_ALONE
from bot.records.reading import read_batches
from tests.support.cli import daisychain
from tests.support.records import edited, play_sevenup, played_record, web_record

OURS, WEB = played_record(3, target=100), web_record(3, target=100)


def verify(records, *flags, status=0, charset="utf-8"):
    typed = "\n".join(map(json.dumps, records))
    result = CliRunner(charset).invoke(main, ["verify", *flags, "-"], typed, catch_exceptions=False)
    assert result.exit_code == status
    return [line.strip() for line in result.stdout.splitlines()]


@pytest.mark.parametrize(("record", "flag"), [(OURS, "--analyse"), (WEB, "--analyze")])
def test_a_chart_and_the_lines_follow_the_checks(record, flag):
    lines = verify([record], flag)
    assert lines[:4] == verify([record])
    assert lines[4] == "Chance to win, roll by roll. Above: Seat 1. Below: Seat 2."
    assert lines[5].endswith(" █")
    assert lines[13:15] == ["100% |", "Seat 1 won, from a chance as low as 24%."]


def test_the_chart_needs_no_unicode():
    assert verify([OURS], "--analyse", charset="cp1252")[5].endswith(" #")


def test_json_gains_an_analysis():
    line = json.loads(*verify([OURS], "--analyse", "--json"))
    analysis = line.pop("analysis")
    assert line == json.loads(*verify([OURS], "--json"))
    first, second = analysis["seats"]
    total = 0.5 + analysis["luck"] - first["givenAway"] + second["givenAway"]
    assert total == pytest.approx(analysis["chances"][-1], abs=1e-5)
    assert first["costliest"].items() >= {"turn": 23, "inHand": 18, "did": "bank"}.items()


@pytest.mark.parametrize(
    ("record", "why"),
    [
        (play_sevenup().record(), "No analysis: only Daisy matches are analysed."),
        (web_record(target=101), "No analysis: Daisy is solved for targets up to 100."),
    ],
)
def test_why_there_is_none(record, why):
    assert verify([record], "--analyse")[4:] == [why]
    line = json.loads(*verify([record], "--analyse", "--json"))
    assert (line["analysis"], line["notes"]) == (None, [why])


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_what_is_not_ok_gets_none(flags):
    records = [edited(WEB, "winner", 2), 7, {"matchId": 1}]
    assert verify(records, "--analyse", *flags, status=2) == verify(records, *flags, status=2)


def test_a_forfeit_with_no_turns_has_no_chart():
    (line,) = verify([played_record(2, resign_after=0)], "--analyse")[4:]
    assert line.endswith("before any die was rolled, so there is nothing to analyse.")


def test_handles_that_the_online_checks_replaced_are_not_repeated(monkeypatch):
    checked = examine(WEB)
    checked.name_players("carol.test", "bob.test")
    monkeypatch.setattr("bot.cli.verify_online.check_online", lambda *_: [(checked, WEB, None)])
    lines = verify([], "--analyse", "--online")
    assert "carol.test won, from a chance as low as 24%." in lines
    assert "alice" not in "".join(lines)


def test_a_long_file(tmp_path):
    path = tmp_path / "matches.jsonl"
    path.write_text(f"{json.dumps(played_record(target=10))}\n" * 1000)
    assert len(list(read_batches(BytesIO(path.read_bytes())))) > 2 * _BATCHES_ALONE
    assert daisychain("verify", "--analyse", path).count("Chance to win") == 1000


def test_plain_verify_loads_none_of_it():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "bot", "verify", "-"],
        input=json.dumps(OURS).encode(),
        capture_output=True,
        check=True,
    )
    assert b"bot.records.parallel" in done.stderr
    assert b"analysis" not in done.stderr
