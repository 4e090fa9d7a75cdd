"""Whose word a record has: the house's keys and copies, and accounts that pose as a house."""

import json

from bot.games.pledge import PostRef, Salt
from bot.records.build import copy_for, house_copy
from bot.records.parts import RecordedPlayer
from bot.records.signature import SigningKey, sign, unsigned
from tests.support.bluesky import DAISY, PROFILE, WAR_STATE
from tests.support.cli import daisychain
from tests.support.forgeries import resalted_match, resalted_war
from tests.support.network_table import both_platforms, match_id, open_network_table
from tests.support.records import play_match


def salt_of(post):
    return Salt.of_post(PostRef(**post.ref))


def first_line(*arguments):
    return daisychain("verify", *arguments, stream="out").splitlines()[0]


async def test_the_profile_lists_every_key_that_has_signed(tmp_path, bot):
    bot.write(PROFILE, {"displayName": "Dice"}, "self")
    async with open_network_table(tmp_path / "lost.db", bot) as table:
        (lost,) = await table.house.views.keys.public()
    async with open_network_table(tmp_path / "bot.db", bot) as table:
        async with table.store.transaction() as tables:
            await tables.keys.add()
        await table.restart()
        newest, earlier = await table.house.views.keys.public()
        (profile,) = bot.records(PROFILE)
        table.line.calls.clear()
        await table.restart()
        assert "putRecord" not in table.line.calls
    assert profile.value["daisychain"] == {"keys": [newest, earlier, lost]}
    assert profile.value["displayName"] == "Dice"


async def test_a_trusted_house_vouches_by_its_key_or_its_copy(table, bot, alice, bob, verify):
    result = await table.play_out(await table.begin(alice, bob, "daisy to 10"), alice, bob)
    (kept,) = bot.records(DAISY)
    own, stranger = copy_for(kept.value, 2), SigningKey.generate()

    def trusting(record):
        (verdict,) = verify("-", "--trust", bot.handle, typed=json.dumps(record))
        return verdict["checks"]["referee"]

    assert trusting(own) == trusting(unsigned(own)) == "passed"
    assert trusting(sign(own, stranger)) == "not provable"
    assert f"refereed by {bot.handle}" in first_line(kept.uri, "--trust", bot.did)
    assert f"by the word of {bot.handle}" in first_line(kept.uri)
    by_id = await table.mention(bob, f"verify {match_id(result)}")
    assert "pledged earlier as" in by_id.text
    assert alice.handle in by_id.text.splitlines()[0]
    assert by_id.mentions == []
    bot.delete(kept)
    assert (trusting(own), trusting(unsigned(own))) == ("passed", "not provable")


async def test_a_second_account_is_no_house(table, bot, alice, bob, carol, verify):
    """Alice plays, Carol is her other account, and Bob is a stranger."""
    people = [
        RecordedPlayer(alice.did, alice.handle, "jade"),
        RecordedPlayer(bob.did, bob.handle, "brick"),
    ]
    unrelated = bob.post("Lovely weather")
    pledged = play_match(7).record(people)["daisychain"]["pledge"]
    pledge = carol.reply(unrelated, f"pledge {pledged}")
    tries = (play_match(7, salt=salt_of(alice.reply(pledge, "roll"))) for _ in range(40))
    forged = next(each for each in (t.record(people) for t in tries) if each["winner"] == 1)
    carol.write(DAISY, house_copy(forged), forged["matchId"])
    uri = alice.write(DAISY, forged, forged["matchId"]).uri

    async def is_not_provable(*options):
        checks = verify(uri, *options)[0]["checks"]
        assert checks["order"] == checks["referee"] == "not provable"
        assert f"only {carol.handle} vouches" in first_line(uri, *options)
        said = (await table.mention(alice, f"verify {uri}")).text
        assert f"only {carol.handle} vouches" in said.splitlines()[0]
        assert "I can't confirm that the pledge came first or who refereed" in said

    await is_not_provable()
    await is_not_provable("--trust", bot.handle)
    # Nor does it help if the stranger is tricked into a move, or she signs it herself.
    bob.reply(pledge, "roll")
    key = SigningKey.generate()
    carol.write(PROFILE, {"daisychain": {"keys": [key.did]}}, "self")
    alice.write(DAISY, sign(forged, key), forged["matchId"])
    await is_not_provable("--trust", bot.handle)


async def test_a_war_deal_salted_again_is_not_the_houses_word(table, bot, alice, verify):
    pledge = await table.mention(alice, "war")
    await table.say(alice, pledge, "flip all")
    ((account, _),) = await table.store.read.accounts.named(alice.did)
    state = await table.store.read.war_states.get(account.id)
    told = (await table.mention(alice, f"verify {state.game.id}")).text
    assert "✓ Checked the scoring, the deal, that the pledge came first and who refereed." in told

    forged = resalted_war(state, (salt_of(alice.reply(pledge, "flip")) for _ in range(40)))
    uri = alice.write(WAR_STATE, forged, "self").uri
    for options in ((), ("--trust", bot.handle)):
        assert verify(uri, *options)[0]["checks"]["referee"] == "not provable"
        assert "the holder's word" in first_line(uri, *options)
        assert "vouches" not in first_line(uri, *options)
    assert "✗ Failed on the referee" in (await table.mention(alice, f"verify {uri}")).text


async def test_a_loser_who_is_forgotten_still_lost(table, bot, alice, bob, carol, verify):
    pledge = await table.mention(alice, f"daisy to 10 vs {bob}")
    await table.play_out(await table.say(bob, pledge, "accept"), alice, bob)
    true = bot.records(DAISY)[0].value
    winner, loser = (alice, bob) if true["winner"] == 1 else (bob, alice)
    proof = winner.write(DAISY, copy_for(true, true["winner"]), true["matchId"]).uri
    forged = resalted_match(true, (salt_of(loser.reply(pledge, "roll")) for _ in range(40)))
    await table.mention(loser, "forget me")
    for _ in range(3):
        await table.step()
    for kept in bot.records(DAISY):
        bot.delete(kept)

    assert verify(proof, "--trust", bot.handle)[0]["checks"]["referee"] == "passed"
    said = (await table.mention(carol, f"verify {proof}")).text
    assert said.startswith(f"Daisy {true['matchId']}: {winner.handle} beat ")
    assert "refereed" in next(line for line in said.splitlines() if line.startswith("✓"))
    assert loser.handle not in said

    signature = {"signature": true["daisychain"]["signature"]}
    with_ours = forged | {"daisychain": forged["daisychain"] | signature}
    for each, status, outsider in ((with_ours, 1, "failed"), (forged, 0, "not provable")):
        uri = loser.write(DAISY, each, true["matchId"]).uri
        assert verify(uri, "--trust", bot.handle, status=status)[0]["checks"]["referee"] == outsider
        assert "✗ Failed on the referee" in (await table.mention(carol, f"verify {uri}")).text


async def test_bluesky_learns_no_discord_name_and_no_unpublished_match(tmp_path, bot, carol):
    async with both_platforms(tmp_path / "bot.db", bot) as (server, table):
        await server.start(target=10)
        await server.play_out()
        await table.step()
        asked = f"verify {bot.records(DAISY)[0].key}"
        said = (await table.mention(carol, asked)).text
        assert ("Guest 1" in said, "alice" in said, "I refereed this" in said) == (
            True,
            False,
            True,
        )
        async with table.store.transaction() as tables:
            await tables.accounts.set_publishing(str(server.guild.id), "none")
        assert "no finished match" in (await table.mention(carol, asked)).text
