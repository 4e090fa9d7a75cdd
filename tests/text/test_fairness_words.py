"""What is said of the dice claims no more than was checked."""

from dataclasses import replace

import pytest

from bot.games.pledge import Salt, SaltKind
from bot.records.verdict import Status, Verdict
from bot.text import fairness

PASSED, FAILED, UNPROVEN = Status


def name(person):
    return person.name


@pytest.fixture
async def match(club):
    return await club.finish(await club.start())


@pytest.mark.parametrize(
    ("kind", "line", "trusted"),
    [
        (SaltKind.CLICK, "You have my word", "that the number came after the pledge"),
        (SaltKind.PHRASE, "lucky phrase", "that the phrase couldn't be guessed"),
        (SaltKind.POST, "posted before play", "pass over one starting post"),
    ],
)
async def test_each_salt_says_what_is_still_trusted(match, kind, line, trusted):
    match.dice.salt = Salt(kind, match.dice.salt.value)
    story = fairness.story(match, name, code=lambda it: f"`{it}`")
    assert line in fairness.dice_line(match)
    assert trusted in story[-1]
    assert "look ahead" in story[-1]
    for value in (match.pledge, match.dice.salt.value, match.result.secret):
        assert f"`{value}`" in "\n".join(story)


async def test_a_failed_check_is_never_called_fair(match):
    match.result.verdict.note("dice", "roll 3 is wrong")
    assert "failed my own check" in fairness.dice_line(match)
    *_, checks, last = fairness.story(match, name)
    assert "✗ Failed on the rolls." in checks
    assert last == fairness.dice_line(match)


async def test_a_check_that_did_not_run_is_not_claimed(match):
    match.result = replace(match.result, verdict=Verdict.unproven())
    assert fairness.dice_line(match) == "I couldn't check this game."


async def test_a_match_without_a_roll_says_so(club):
    await club.start()
    assert fairness.dice_line((await club.say("bob", "resign")).match) == "No die was rolled."


def test_a_verdict_puts_failures_first_and_names_what_is_unconfirmed():
    checks = {"shape": PASSED, "rules": PASSED, "dice": FAILED, "pledge": PASSED}
    verdict = Verdict(checks | {"order": UNPROVEN, "referee": UNPROVEN})
    assert fairness.verdict_in_words(verdict, is_brief=True) == [
        "✗ Failed on the rolls.",
        "✓ Checked the scoring and the pledge.",
        "– I can't confirm that the pledge came first or who refereed.",
    ]
    assert "✓ The scoring follows the rules." in fairness.verdict_in_words(verdict)


def test_war_has_a_deal_and_no_dice():
    verdict = Verdict(dict.fromkeys(("shape", "rules", "pledge"), PASSED))
    assert "dice" not in " ".join(fairness.verdict_in_words(verdict))
    assert fairness.deal_line(verdict, Salt(SaltKind.POST, "")).startswith("The deal matches")
    assert "can't vouch" in fairness.deal_line(verdict, None)


async def test_a_thread_that_could_not_be_read_is_not_said_to_prove_anything(match):
    match.dice.salt = Salt(SaltKind.POST, match.dice.salt.value)
    match.result.verdict.checks |= {"order": UNPROVEN, "referee": PASSED}
    assert "trust that the pledge came first" in fairness.story(match, name)[-1]
    assert fairness.brief_story(match) == []
    match.result.verdict.checks["order"] = PASSED
    assert f"pledged earlier as {match.pledge[:8]}…" in fairness.brief_story(match)[0]
