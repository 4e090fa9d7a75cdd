"""The online checks, on honest matches and on rigged ones that pass every offline check."""

import json

import pytest

from bot.atproto.repos import cid_of
from bot.audit.urls import check_url
from bot.games.pledge import PostRef, Salt
from bot.games.strategy import Level
from bot.records.build import copy_for
from bot.records.parts import RecordedPlayer
from tests.support.bluesky import DAISY
from tests.support.network_table import network_settings
from tests.support.records import ABSENT, edited, play_match, web_record


class Rig:
    """A house that writes whatever it likes, with Alice in seat 1 and Bob in seat 2."""

    def __init__(self, bot, alice, bob):
        self.bot, self.alice, self.bob = bot, alice, bob
        self.challenge = alice.post("daisy challenge")
        self.pledged = self.record(self.challenge)["daisychain"]["pledge"]
        self.pledge = bot.reply(self.challenge, f"pledge {self.pledged}")

    def record(self, salt_post, second=None, **terms):
        people = (self.alice, "jade"), (second or self.bob, "brick")
        players = [RecordedPlayer(each.did, each.handle, glaze) for each, glaze in people]
        salt = Salt.of_post(PostRef(**salt_post.ref))
        return play_match(7, salt=salt, **terms).record(players)

    async def check(self, record, holder=None):
        written = (holder or self.alice).write(DAISY, record, record["matchId"])
        settings = network_settings(self.bot, {"handle": None, "app_password": None})
        (checked,) = await check_url(written.uri, settings)
        offline = [checked.verdict.checks[name] for name in ("shape", "rules", "dice", "pledge")]
        assert offline == ["passed"] * 4
        return checked

    async def order(self, record):
        checked = await self.check(record)
        return checked.verdict.checks["order"], checked.verdict.problem or " ".join(checked.notes)


@pytest.fixture
def rig(bot, alice, bob):
    return Rig(bot, alice, bob)


async def test_a_played_match_passes_every_check(table, bot, alice, bob, verify, assert_valid):
    result = await table.play_out(await table.begin(alice, bob, "daisy to 15"), alice, bob)
    (record,) = bot.records(DAISY)
    own = bob.write(DAISY, copy_for(record.value, 2), record.key)
    stray = alice.write(DAISY, own.value, record.key)
    by_handle = result.url.replace(bot.did, bot.handle)
    verdicts = verify(by_handle, own.uri, f"at://{alice.handle}")
    for verdict, whose in zip(
        verdicts, ("A house copy", "own copy", "Someone else's"), strict=True
    ):
        assert set(verdict["checks"].values()) == {"passed"}
        assert list(verdict["checks"])[-2:] == ["order", "referee"]
        assert whose in verdict["notes"][0]
        assert bot.handle in verdict["notes"][1]
    assert verify("--online", "-", typed=json.dumps(stray.value))[0]["checks"]["order"] == "passed"
    assert_valid(record.value, own.value)
    assert "pledged earlier as" in (await table.mention(alice, f"verify {result.url}")).text
    assert cid_of(result.value) == result.cid


def test_a_whole_collection_is_read_page_by_page(alice, verify):
    for seed in range(103):
        record = web_record(seed, target=10)
        spoiled = record | {"winner": 3 - record["winner"]} if seed == 50 else record
        alice.write(DAISY, spoiled, record["matchId"], settle=False)
    verdicts = verify(f"at://{alice.did}/{DAISY}", status=1)
    assert (len(verdicts), sum(each["ok"] for each in verdicts)) == (103, 102)


def test_links_that_lead_nowhere_name_the_cause(alice, verify, monkeypatch):
    causes = {
        f"at://{alice.did}/{DAISY}/3my5klkhg227s": "no such record",
        "at://nobody.test": "nobody has the handle",
        alice.post("hello").url: "links to no record",
        "http://localhost/page": "neither an at:// address",
    }
    for verdict, cause in zip(verify(*causes, status=2), causes.values(), strict=True):
        assert cause in verdict["problem"]
    monkeypatch.delenv("DAISYCHAIN_ALLOW_PRIVATE_HOSTS")
    assert "allow_private_hosts" in verify(f"at://{alice.did}", status=2)[0]["problem"]


async def test_an_honest_salt_passes_and_a_deleted_one_is_not_provable(rig):
    accept = rig.bob.reply(rig.pledge, "accept")
    assert (await rig.order(rig.record(accept)))[0] == "passed"
    rig.bob.delete(accept)
    status, why = await rig.order(rig.record(accept))
    assert (status, "deleted" in why) == ("not provable", True)


async def test_a_salt_that_the_house_could_try_until_it_won_fails(rig):
    both = rig.bot.reply(rig.pledge, f"pledge {rig.pledged} pledge {'0' * 64}")
    salts = {
        "not by one of the players": rig.bot.reply(rig.pledge, "accept"),
        "no post above": rig.bob.reply(rig.challenge, "accept"),
        "not this one alone": rig.bob.reply(both, "accept"),
    }
    for problem, salt in salts.items():
        status, why = await rig.order(rig.record(salt))
        assert (status, problem in why) == ("failed", True)


async def test_a_pledge_swapped_in_after_the_salt_is_not_provable(rig):
    blank = rig.bot.reply(rig.challenge, "pledge to come")
    accept = rig.bob.reply(blank, "accept")
    rig.bot.write(blank.collection, rig.pledge.value, blank.key)
    assert (await rig.order(rig.record(accept)))[0] == "not provable"


async def test_an_accept_that_was_edited_afterwards_is_not_provable(rig):
    accept = rig.bob.reply(rig.pledge, "accept")
    rig.bob.write(accept.collection, accept.value | {"text": "accept!"}, accept.key)
    status, why = await rig.order(rig.record(accept))
    assert (status, "edited" in why) == ("not provable", True)


async def test_only_a_move_that_is_still_there_shows_that_a_player_took_part(rig):
    record = rig.record(rig.alice.reply(rig.pledge, "ready"))
    rig.bob.reply(rig.pledge, "nice roll")
    ready = rig.bob.reply(rig.pledge, f"{rig.bot} ready")
    assert (await rig.order(record))[0] == "passed"
    rig.bob.delete(ready)
    status, why = await rig.order(record)
    assert (status, "no move by player 2" in why) == ("not provable", True)
    status, why = await rig.order(rig.record(rig.bob.reply(rig.pledge, "good luck")))
    assert (status, "is no move" in why) == ("not provable", True)


async def test_a_seat_called_self_held_afterwards_fails(rig):
    record = edited(rig.record(rig.bob.reply(rig.pledge, "accept")), "daisychain.selfHeld", [2])
    status, why = await rig.order(record)
    assert (status, "never gave their commitment" in why) == ("failed", True)


async def test_a_losers_copy_with_other_banks_fails(rig):
    accept = rig.bob.reply(rig.pledge, "accept")
    true = rig.record(accept, bank_at=20)
    rig.bot.write(DAISY, edited(true, "daisychain.houseCopy", True), true["matchId"])
    assert (await rig.check(true)).verdict.checks["referee"] == "passed"
    forged = edited(rig.record(accept, bank_at=8), "daisychain.houseCopy", True)
    verdict = (await rig.check(forged)).verdict
    assert (verdict.checks["order"], verdict.checks["referee"]) == ("passed", "failed")
    assert "turns" in verdict.problem


async def test_swapped_handles_do_not_claim_the_win(rig):
    true = rig.record(rig.bob.reply(rig.pledge, "accept"))
    swapped = edited(true, "players.0.handle", rig.bob.handle)
    swapped = edited(swapped, "players.1.handle", rig.alice.handle)
    assert (await rig.check(swapped)).title == (await rig.check(true)).title


async def test_a_player_is_not_their_own_house(rig):
    own_pledge = rig.alice.reply(rig.challenge, rig.pledge.text)
    record = edited(rig.record(rig.bob.reply(own_pledge, "accept")), "daisychain.houseCopy", True)
    checks = (await rig.check(record)).verdict.checks
    assert checks["order"] == checks["referee"] == "not provable"


async def test_a_stranger_cannot_be_seated_as_the_bot(rig, carol):
    people = [
        RecordedPlayer(rig.alice.did, "a.test", "jade"),
        RecordedPlayer(carol.did, "c.test", "bone", True),
    ]

    def record(post):
        return play_match(7, level=Level.EASY, salt=Salt.of_post(PostRef(**post.ref))).record(
            people
        )

    pledge = rig.bot.reply(rig.challenge, f"pledge {record(rig.pledge)['daisychain']['pledge']}")
    status, why = await rig.order(record(rig.alice.reply(pledge, "roll")))
    assert (status, "bot's seat" in why) == ("failed", True)


def test_cutting_out_the_proof_does_not_dodge_a_trusted_house(rig, verify):
    true = rig.record(rig.challenge, resign_after=3)
    rig.bot.write(DAISY, edited(true, "daisychain.houseCopy", True), true["matchId"])
    flipped = edited(true, "daisychain", ABSENT) | {"winner": 3 - true["winner"]}
    (verdict,) = verify("-", "--trust", rig.bot.did, typed=json.dumps(flipped), status=1)
    assert "differs in winner" in verdict["problem"]
