from tests.support.bluesky import SEVENUP


async def test_a_match_is_three_posts_each(table, bot, alice, bob, verify, assert_valid):
    pledge = await table.mention(alice, f"Seven Up challenge {bob}")
    await table.restart()
    board = await table.say(bob, pledge, "accept")
    assert "no resigning" in (await table.say(bob, board, "resign")).text
    before = len(alice.posts()), len(bob.posts())
    result = await table.play_out(board, alice, bob, words="roll", between=table.restart)
    assert (len(alice.posts()), len(bob.posts())) == (before[0] + 3, before[1] + 3)
    assert set(verify(result.url)[0]["checks"].values()) == {"passed"}
    assert_valid(bot.records(SEVENUP)[0].value)


async def test_a_solo_match_that_is_left_is_rolled_out(table, bot, alice, assert_valid):
    await table.say(alice, await table.mention(alice, "7up"), "roll")
    for _ in range(2):
        await table.step(86_401)
    (record,) = bot.records(SEVENUP)
    assert "auto" in record.value["handoffs"]
    assert_valid(record.value)
