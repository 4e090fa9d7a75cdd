"""Records judged by the web game's own logic, from the folder that VECTOR_DIR names."""

import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.records.war.check import take_state

pytestmark = pytest.mark.skipif(
    not os.environ.get("VECTOR_DIR"), reason="VECTOR_DIR does not name a folder of vectors"
)


@pytest.mark.parametrize("game", ["daisy", "sevenup"])
@pytest.mark.parametrize(("kind", "ok"), [("valid", True), ("invalid", False)])
def test_every_line_gets_its_verdict(game, kind, ok):
    file = Path(os.environ["VECTOR_DIR"], f"{game}-{kind}.jsonl")
    cases = [json.loads(line)["case"] for line in file.read_text(encoding="utf-8").splitlines()]
    result = CliRunner().invoke(main, ["verify", "--json", str(file)], catch_exceptions=False)
    verdicts = map(json.loads, result.stdout.splitlines())
    wrong = [(case, got) for case, got in zip(cases, verdicts, strict=True) if got["ok"] is not ok]
    assert wrong == []
    assert result.exit_code == (0 if ok else 1)


def test_every_war_game_ends_as_the_web_games_engine_says():
    file = Path(os.environ["VECTOR_DIR"], "war-games.jsonl")
    for case in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
        story = take_state(case["value"], "").game.story(None)
        assert story.ending.is_endless == case["loops"], case["case"]
        assert case["expect"] == {
            "winner": story.ending.winner,
            "reason": story.ending.reason,
            "playerCards": len(story.decks.player),
            "computerCards": len(story.decks.computer),
            "rounds": story.round,
        }, case["case"]
