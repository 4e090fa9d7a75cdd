"""`verify --trust did:key:…` and `--phrase`, with each forgery built as a forger would."""

import json
import socket
from copy import deepcopy
from io import BytesIO
from itertools import count
from random import Random

import pytest
from click.testing import CliRunner
from PIL import Image

from bot.audit.chat import read_and_check
from bot.cli import main
from bot.games.pledge import Salt
from bot.games.strategy import Level
from bot.games.war.cards import deal
from bot.games.war.play import play
from bot.games.war.rules import Rules
from bot.house import StoredResults
from bot.model.people import Place, Platform
from bot.records.ids import guest_did
from bot.records.signature import find_signature, sign, unsigned
from bot.records.war.check import take_state
from bot.records.war.write import write_state
from bot.terminal.speakers import person_named
from tests.support.privacy import begin_on_bluesky, settle
from tests.support.publishing_bench import open_bench
from tests.support.records import (
    ALICE,
    KEY,
    OTHER_KEY,
    edited,
    play_sevenup,
    played_record,
    web_record,
)

SIGNED = sign(played_record(0, target=25), KEY)


@pytest.fixture(autouse=True)
def _offline(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("it went online"))


def verify(records, *arguments):
    text = records if isinstance(records, bytes) else "\n".join(map(json.dumps, records))
    return CliRunner().invoke(main, ["verify", *arguments, "-"], input=text, catch_exceptions=False)


def verdicts(records, *arguments):
    lines = verify(records, "--json", *arguments).stdout.splitlines()
    return [json.loads(line) for line in lines]


def assert_caught(forgery, signature, key=KEY.did):
    """It adds up, and is still not ok: with the real signature, with none, or with the forger's."""
    kept = sign(forgery, OTHER_KEY)
    find_signature(kept).update(signature)
    tries = [kept, unsigned(forgery), sign(forgery, OTHER_KEY)]
    assert [(it["ok"], it["checks"]["referee"]) for it in verdicts(tries, "--trust", key)] == [
        (False, "failed"),
        (False, "not provable"),
        (False, "not provable"),
    ]
    assert [(it["ok"], "caveat" in it) for it in verdicts(tries)] == [
        (False, False),
        (True, True),
        (True, True),
    ]
    shown = verify(tries, "--trust", key)
    assert shown.exit_code == 1
    assert " beat " not in shown.output
    assert "won by" not in shown.output


async def test_the_loser_on_time_changes_the_winner(club):
    match = await club.start()
    for _ in range(3):
        await club.wait(600)
    real = await club.store.read.records.get(match.id)
    [key] = await club.house.views.keys.public()
    assert real["forfeitReason"] == "turn-timeout"
    assert verify([real], "--trust", key).exit_code == 0
    assert_caught(real | {"winner": 3 - real["winner"]}, find_signature(real), key)


def test_the_loser_keeps_the_pledge_and_the_secret_and_tries_salts():
    tries = (played_record(0, target=25, salt=Salt.of_click(f"try {n}")) for n in count())
    won = next(each for each in tries if each["winner"] != SIGNED["winner"])
    assert won["daisychain"]["pledge"] == SIGNED["daisychain"]["pledge"]
    assert_caught(won, find_signature(SIGNED))


@pytest.mark.parametrize("trust", [(), ("--trust", KEY.did)])
def test_the_loser_cuts_the_match_short_so_that_the_bot_resigns(trust):
    forgery = played_record(0, level=Level.EASY, resign_after=6)
    assert verify([forgery]).exit_code == 0
    forgery["winner"] = 1
    for verdict in verdicts([forgery, sign(forgery, OTHER_KEY)], *trust):
        assert (verdict["ok"], verdict["checks"]["bot"]) == (False, "failed")
        assert "never does" in verdict["problem"]


async def test_a_war_player_salts_the_real_pledge_until_the_deal_wins(club):
    for words in ("war", "flip all"):
        await club.say("alice", words)
    real = write_state(await club.store.read.war_states.get(1))
    [key] = await club.house.views.keys.public()
    forgery = deepcopy(real) | {"wins": 9000, "losses": 0, "draws": 0, "gamesPlayed": 9000}
    result = forgery["lastResult"]
    for number in count():
        salt = Salt.of_click(f"try {number}").value
        story = play(Rules(), deal(Rules(), result["daisychain"]["secret"], salt))
        if story.ending.winner == "player":
            break
    result["daisychain"]["salt"]["value"] = salt
    result |= {"winner": "player", "reason": story.ending.reason, "rounds": story.round}
    result |= {"playerCards": len(story.decks.player), "computerCards": len(story.decks.computer)}
    assert_caught(forgery, find_signature(real), key)

    boast = real | {"wins": real["wins"] + 8999, "gamesPlayed": 9000}
    first = verify([boast], "--trust", key).output.splitlines()[0]
    assert "drawn, by the player's word; its last game" in first
    assert (
        "lifetime totals are the player's word" in verdicts([boast], "--trust", key)[0]["notes"][0]
    )


async def test_an_imported_win_is_not_named_as_the_importers(club):
    for words in ("war", "flip all"):
        await club.say("alice", words)
    mallory = person_named("mallory")
    await club.say("mallory", "war")
    state = await club.store.read.war_states.get(1)
    async with club.store.transaction() as tables:
        account = await tables.accounts.find(mallory)
        await tables.war_states.save(account.id, take_state(write_state(state), "imported"))
    place, match_id = Place(Platform.TERMINAL, "table"), state.last_result.proof.match_id
    for asker, names in ((mallory, None), (person_named("alice"), ["alice"])):
        assert (await StoredResults(club.house, place, asker).result(match_id)).names == names


@pytest.mark.parametrize("house", ["", " ", "@"])
def test_trusting_nobody_by_mistake_is_refused(house):
    result = verify([SIGNED], "--trust", house)
    assert (result.exit_code, "--trust is empty" in result.output) == (2, True)


def test_a_match_id_in_place_of_a_file_is_told_how_to_get_one():
    result = CliRunner().invoke(main, ["verify", SIGNED["matchId"]])
    assert f"daisychain export {SIGNED['matchId']} | daisychain verify -" in result.output


async def test_the_winners_copy_outlives_the_losers_forget_me(tmp_path):
    async with open_bench(tmp_path) as bench:
        await bench.post("quill", "resign", await begin_on_bluesky(bench, "quill", "rita"))
        [before] = [record async for record, _ in bench.store.read.records.each()]
        [key] = await bench.store.read.keys.public()
        bench.say("quill", "@house.test forget me")
        await settle(bench)
        after = await bench.store.read.records.get(before["matchId"])
    assert [it["players"][0]["handle"] for it in (before, after)] == [
        "quill.test",
        "handle.invalid",
    ]
    found = verdicts([before, after], "--trust", key)
    assert [it["checks"]["referee"] for it in found] == ["passed"] * 2


def test_swapped_handles_do_not_move_the_win():
    swapped = edited(edited(SIGNED, "players.0.handle", "bob.test"), "players.1.handle", "a.test")
    first, _, handles, voucher = verify([swapped], "--trust", KEY.did).output.splitlines()
    assert f"seat 1 ({ALICE.did}) beat seat 2" in first
    assert first.endswith("26–18")
    assert "unchecked" in handles
    assert voucher.strip() == f"Signed by {KEY.did}, which you trust."


def test_a_key_that_is_not_trusted_is_named_and_proves_nothing():
    first, checks, *_, voucher = verify([SIGNED]).output.splitlines()
    assert first.endswith("the holder's word.")
    assert checks.endswith("referee not provable")
    assert KEY.did in voucher
    assert verdicts([SIGNED])[0]["signedBy"] == KEY.did


def test_several_keys_may_be_trusted_in_a_batch_long_enough_for_the_pool():
    kinds = [SIGNED, sign(SIGNED, OTHER_KEY), web_record(0, target=25), unsigned(SIGNED)]
    found = verdicts(kinds * 160, "--trust", f" {KEY.did}\n", "--trust", OTHER_KEY.did)
    assert [each["ok"] for each in found] == [True, True, False, False] * 160


@pytest.mark.parametrize("key", [KEY.did[:-1], KEY.did.upper(), guest_did(bytes(32)), "did:key:"])
def test_a_mistyped_key_is_refused_before_any_record_is_judged(key):
    result = verify([SIGNED], "--trust", key)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "not a house's key" in result.stderr


@pytest.mark.parametrize(
    ("typed", "status"), [("café 7", "passed"), (" cafe\u0301 7 ", "passed"), ("Café 7", "failed")]
)
def test_a_phrase_is_confirmed_as_the_house_read_it(typed, status):
    [verdict] = verdicts([played_record(salt=Salt.of_phrase("café 7"))], "--phrase", typed)
    assert (verdict["checks"]["phrase"], verdict["ok"]) == (status, status == "passed")


def test_a_phrase_confirms_nothing_that_it_did_not_salt():
    others = [played_record(0), web_record(), play_sevenup(0).record(), SIGNED | {"winner": 3}]
    found = [each["checks"]["phrase"] for each in verdicts(others, "--phrase", "0")]
    assert found == ["failed"] * 3 + ["not provable"]
    assert verify([SIGNED], "--phrase", " ").exit_code == 2


def picture(kind):
    file = BytesIO()
    Image.frombytes("RGB", (300, 300), Random(0).randbytes(270_000)).save(file, kind)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "prose"])
def test_what_is_no_record_is_told_once_what_to_use_instead(kind):
    data = b"Alice won!\nShe beat Bob.\n" if kind == "prose" else picture(kind)
    result = verify(data, "--trust", KEY.did)
    [line] = result.output.splitlines()
    assert result.exit_code == 2
    assert "not a record. Use the match's .json file" in line
    assert [each.is_usable for each, _ in read_and_check(data, 9, ())] == [False]
    assert [each["unchecked"] for each in verdicts(data)] == [True]
