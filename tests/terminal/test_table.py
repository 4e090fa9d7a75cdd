import re
import shlex

import pytest

from bot.records.check import check_record
from bot.terminal.speakers import split_speaker
from bot.text.names import ISOLATED, RIGHT_TO_LEFT
from tests.support.cli import daisychain, exported
from tests.support.names import ARABIC, HEBREW, isolate


def test_a_piped_match_ends_with_a_command_that_prints_its_record(tmp_path, monkeypatch):
    monkeypatch.setenv("DAISYCHAIN_DATABASE", str(tmp_path / "live.db"))
    monkeypatch.setenv("COLUMNS", "40")
    typed = "daisy easy to 10\r\n" + "roll out\r\n" * 40
    shown = daisychain("play", typed=typed.encode("utf-8-sig"), seed=1, is_fresh=True)
    assert "Every roll matches my pledge." in shown
    [command] = re.findall(r"^daisychain export (.*)$", shown, re.M)
    [record] = exported(*shlex.split(command))
    assert check_record(record).ok
    assert not (tmp_path / "live.db").exists()


def test_two_people_share_the_table_across_a_restart_and_export_their_own_copies():
    shown = daisychain(
        "play", "--db", "t.db", typed="Ann: daisy challenge @zoé\nZoé: yes\nquit\n", seed=1
    )
    [match_id] = re.findall(r"^match (\w+)", shown, re.M)
    assert "not over yet" in daisychain("export", "--db", "t.db", match_id, status=2)
    assert exported("--db", "t.db") == []

    shown = daisychain("play", "--db", "t.db", typed=b"\xff\x1b[2J[bold]\nann: resign")
    assert "'s turn. Type " in shown
    assert "Zoé wins: Ann resigned" in shown
    assert "\x1b" not in shown
    assert [each["seat"] for each in exported("--db", "t.db", "--player", "ZOÉ")] == [2]
    assert "Nobody called" in daisychain("export", "--db", "t.db", "--player", "x", status=2)
    assert "no store" in daisychain("export", "--db", "missing.db", status=2)


def test_right_to_left_names_are_isolated_and_can_be_copied_back():
    typed = f"{ARABIC}: daisy challenge @{HEBREW}\n{isolate(HEBREW)}: yes\n{ARABIC}: resign\n"
    shown = daisychain("play", typed=typed, seed=1)
    assert f"{isolate(HEBREW)} wins: {isolate(ARABIC)} resigned" in shown
    assert not RIGHT_TO_LEFT.search(ISOLATED.sub("", shown))


@pytest.mark.parametrize(
    ("line", "speaker", "words"),
    [
        ("roll", "you", "roll"),
        ("Bob: roll", "bob", "roll"),
        ("daisy: easy", "you", "daisy: easy"),
        ("bob: @daisychain roll", "bob", "roll"),
        ("roll @bot!", "you", "roll"),
        ("daisy challenge @bot", "you", "daisy challenge @bot"),
    ],
)
def test_who_is_speaking(line, speaker, words):
    person, said = split_speaker(line)
    assert (person.key, said.strip()) == (speaker, words)


def test_verify_takes_the_id_of_a_finished_match():
    typed = "Ann: daisy challenge @bo\nBo: yes\nann: resign\n"
    [match_id] = set(
        re.findall(r"^match (\w+)", daisychain("play", "--db", "t.db", typed=typed), re.M)
    )
    typed = f"Verify match {match_id.upper()}.\nverify 3my5klkhg227s\n"
    shown = daisychain("play", "--db", "t.db", typed=typed)
    assert f"Daisy {match_id}: Bo beat Ann by forfeit" in shown
    assert "✓ Its referee vouches for who played" in shown
    assert "You still trust that the number came after the pledge" in shown
    assert "no finished match" in shown


def test_a_newcomer_reads_the_rules_plays_and_sees_the_analysis():
    typed = "daisy rules\ndaisy easy to 10\n" + "roll to 10\n" * 20 + "analysis\nsevenup\nfinish\n"
    shown = daisychain("play", "--db", "t.db", typed=typed, seed=1)
    assert "Daisy is a race to 50" in shown
    assert "Daisy to 10 against the easy bot\nYour rolls add up" in shown
    assert " 50% |" in shown
    assert "Longest round" in shown


def test_a_closing_starts_with_a_capital():
    assert "You called it off." in daisychain("play", typed="daisy open\ncancel\n")
