import json

import pytest
from click.testing import CliRunner

from bot.cli import main


def odds(line):
    return CliRunner().invoke(main, ["odds", *line.split()], catch_exceptions=False)


def test_the_opening_position_as_json():
    answer = json.loads(odds("--target 25 --json").stdout)
    assert answer == {"move": "roll", "win": pytest.approx(0.588109, abs=5e-7)}


@pytest.mark.parametrize(("in_hand", "move"), [(20, "roll"), (21, "bank")])
def test_the_best_move(in_hand, move):
    assert json.loads(odds(f"--target 100 0 0 {in_hand} --json").stdout)["move"] == move


def test_my_score_comes_before_theirs():
    # Needing 1 each, the mover wins 5/6 of the time, or else takes the other's place.
    assert json.loads(odds("--target 50 49 49 0 --json").stdout)["win"] == pytest.approx(6 / 7)
    assert json.loads(odds("--target 50 49 0 0 --json").stdout)["win"] > 0.9
    assert json.loads(odds("--target 50 0 49 0 --json").stdout)["win"] < 0.2


def test_the_words_give_both_choices():
    assert odds("--target 100 0 0 21").stdout.splitlines() == [
        "Target 100, score 0–0, 21 in hand.",
        "Best move: bank, with a 62.69% chance to win. Rolling gives 62.62%.",
    ]


def test_the_target_defaults_to_the_setting(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text("[daisy]\ntarget = 10")
    assert "70.94%" in odds("--config mine.toml").stdout
    assert "58.81%" in odds("--config mine.toml --target 25").stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--target 101", "1 to 100"),
        ("--target 0", "1 to 100"),
        ("--target 50 10 10", "three numbers"),
        ("--target 50 -1 0 0", "negative"),
        ("--target 50 40 0 10", "already won"),
        ("--target 50 0 50 0", "already won"),
    ],
)
def test_an_impossible_position_gets_one_line_and_exit_2(line, cause):
    result = odds(line)
    (message,) = result.stderr.splitlines()
    assert result.exit_code == 2
    assert cause in message
