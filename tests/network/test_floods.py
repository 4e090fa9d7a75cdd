from tests.support.network_table import open_network_table


async def test_a_flood_is_limited_and_delays_nobody_else(tmp_path, network, bot, alice, bob):
    async with open_network_table(
        tmp_path / "bot.db", bot, bluesky={"posts_per_hour": 160}
    ) as table:
        pledge = await table.mention(bob, "daisy")
        for _ in range(60):
            bob.post(f"{bot} help", settle=False)
        move = bob.reply(pledge, "roll")
        await table.step(0)
        assert len(bot.posts()) < 25

        assert "pledge" in (await table.mention(alice, "daisy")).text
        assert len(bot.posts()) < 35
        for _ in range(4):
            await table.step()
        assert (len(bot.posts()), bot.replies_to(move)) == (41, [])
        await table.step(60)
        assert (len(bot.posts()), len(bot.replies_to(move))) == (42, 1)
