import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from tests.support.records import ALICE, BOB, played_record, web_record

GOOD = json.dumps(played_record(0, target=25))
WEB = json.dumps(web_record(0, target=25))
RIGGED = json.dumps(web_record(0, target=25) | {"winner": 2})
MISFIT = json.dumps(web_record(0, target=25) | {"winner": 3})
MATCH = f"Daisy {json.loads(GOOD)['matchId']}"
ONE, TWO = f"seat 1 ({ALICE.did})", f"seat 2 ({BOB.did})"
CAVEAT = "The dice add up; the players, the banks and any forfeit are the holder's word."
HANDLES = "Handles are unchecked. The record gives seat 1 as alice.test, seat 2 as bob.test."


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def verify(*arguments, stdin=None):
    return CliRunner().invoke(main, ["verify", *arguments], input=stdin, catch_exceptions=False)


def verdicts(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_file_saved_on_windows():
    text = json.dumps(json.loads(GOOD), indent=2)
    Path("MATCH.JSON").write_text(text, encoding="utf-8-sig", newline="\r\n")
    result = verify("MATCH.JSON")
    assert result.exit_code == 0
    assert result.output.splitlines() == [
        f"ok      {MATCH}: {ONE} beat {TWO} 26–18. {CAVEAT}",
        "        shape passed · rules passed · dice passed · pledge passed · referee not provable",
        f"        {HANDLES}",
        "        Unsigned: only its holder vouches for it.",
    ]


def test_a_failure_says_where_and_why_and_a_batch_is_summed_up():
    result = verify("-", stdin=f"{WEB}\n{RIGGED}\n")
    assert result.exit_code == 1
    assert result.output.splitlines()[4:] == [
        f"FAILED  {MATCH}: {ONE} against {TWO}",
        "        shape passed · rules failed · dice passed · pledge not provable"
        " · referee not provable",
        f"        {HANDLES}",
        "        standard input, line 2: seat 1 won in turn 4, not seat 2.",
        "",
        "1 ok, 1 failed.",
    ]


def test_json_is_one_line_per_record():
    checks = {"shape": "passed", "rules": "passed", "dice": "passed", "pledge": "not provable"}
    assert verdicts(verify("--json", "-", stdin=WEB)) == [
        {
            "ok": True,
            "checks": checks | {"referee": "not provable"},
            "problem": None,
            "caveat": CAVEAT,
        }
    ]


def test_a_record_that_does_not_fit_its_lexicon_is_a_failed_record():
    result = verify("--json", "-", stdin=MISFIT)
    assert (result.exit_code, verdicts(result)[0]["checks"]["shape"]) == (1, "failed")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no records"),
        ("[]", "no records"),
        (GOOD[:-9], "broken JSON"),
        ("hello", "not JSON"),
        ('{"$type": "app.bsky.feed.post"}', "a record of app.bsky.feed.post"),
        (json.dumps({"pad": "x" * 2_000_000}), "over 1 MB"),
        ("[" * 9999, "over 64 deep"),
        (json.dumps(json.loads(WEB) | {"turns": [{"rolls": [2] * 100_001}]}), "100,000 rolls"),
    ],
    ids=lambda text: text[:20],
)
def test_unusable_input_gets_one_line_and_exit_2(text, cause):
    Path("in.json").write_text(text)
    result = verify("in.json")
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (2, "")
    assert "in.json" in line
    assert cause in line


@pytest.mark.parametrize(("source", "cause"), [("gone.json", "No such file"), (".", "directory")])
def test_an_unreadable_source_hides_no_other(source, cause):
    result = verify("--json", source, "-", stdin=GOOD)
    assert (result.exit_code, [each["ok"] for each in verdicts(result)]) == (2, [True])
    assert cause in result.stderr


def test_a_file_name_cannot_drive_the_terminal():
    assert "\\x1b[2J" in verify("\x1b[2J\n").stderr


def test_a_settings_file_is_read_if_one_is_named():
    Path("fine.toml").write_text("")
    assert verify("--config", "fine.toml", "-", stdin=GOOD).exit_code == 0
    assert verify("--config", "gone.toml", "-", stdin=GOOD).exit_code == 2


def test_a_long_batch_keeps_its_order_and_its_line_numbers():
    kinds = [WEB if n % 7 else RIGGED if n % 2 else "{oops" for n in range(1500)]
    result = verify("--json", "-", stdin="\n".join(kinds))
    found = verdicts(result)
    assert result.exit_code == 2
    assert [each["ok"] for each in found] == [kind == WEB for kind in kinds]
    assert found[1498]["problem"].startswith("standard input, line 1499: broken JSON")


@pytest.mark.parametrize("arguments", [["--help"], ["verify", "-"], ["odds", "--target", "10"]])
def test_it_starts_without_the_platforms_or_the_settings(arguments):
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "bot", *arguments],
        cwd=Path(__file__).parents[2],
        input=GOOD,
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = {line.rpartition("|")[2].strip().split(".")[0] for line in run.stderr.splitlines()}
    assert "click" in loaded
    assert not {name for name in loaded if name.startswith(("discord", "atproto"))}
    assert not {"pydantic_settings", "cryptography"} & loaded
