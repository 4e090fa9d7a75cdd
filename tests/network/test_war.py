from bot.records.war.write import write_state
from tests.support.bluesky import RULESET, WAR_STATE, timestamp
from tests.support.network_table import open_network_table


def ruleset(bot):
    (record,) = bot.records(RULESET)
    assert record.key == "current"
    return record.value


async def test_propose_approve_deal_and_revert(tmp_path, bot, alice, bob, verify, assert_valid):
    async with open_network_table(tmp_path / "bot.db", bot, war={"refs": [bob.handle]}) as table:
        bob.write("app.bsky.graph.follow", {"subject": bot.did, "createdAt": timestamp()})
        waiting = await table.mention(alice, "war — aces low and add jokers")
        assert "Typical game" in waiting.text
        await table.mention(alice, f"war — tell {bob} he smells")
        await table.step(601)
        digest = bot.posts()[-1]
        assert (digest.mentions, bot.records(RULESET)) == ([bob.did], [])
        assert all("smells" not in post.text for post in bot.posts())
        listed = await table.say(bob, digest, "war proposals")
        assert ("he smells”" in listed.text, listed.mentions) == (True, [])

        await table.say(bob, listed, "approve 1")
        assert (ruleset(bot)["aceRank"], ruleset(bot)["jokers"]) == ("low", "on")
        assert ruleset(bot)["history"][0]["by"] == alice.handle
        assert bot.replies_to(waiting)[0].mentions == [alice.did]
        (announced,) = [post for post in bot.posts() if "house rules have changed" in post.text]
        assert announced.mentions == [alice.did]

        pledge = await table.mention(alice, "war")
        assert "aces low" in pledge.text
        assert (await table.mention(alice, "flip")).text == pledge.text
        flipped = await table.say(alice, pledge, "flip 10")
        account = await table.store.read.accounts.named(alice.did)
        states = [await table.store.read.war_states.get(account[0][0].id)]
        await table.restart()
        assert (await table.say(alice, flipped, "flip all")).images
        states.append(await table.store.read.war_states.get(account[0][0].id))

        await table.mention(bob, 'war — game ref request: revert war.bisks.net to build "build-0"')
        assert ruleset(bot)["aceRank"] == "high"
        assert [each["by"] for each in ruleset(bot)["history"]] == [bob.handle, alice.handle]

    assert_valid(*map(write_state, states))
    (verdict,) = verify(alice.write(WAR_STATE, write_state(states[1]), "self").uri)
    assert [verdict["checks"][name] for name in ("rules", "pledge", "order")] == ["passed"] * 3
