import resource

import pytest


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux limits another process")
async def test_a_full_disk_refuses_the_move_and_play_goes_on_when_space_returns(host):
    discord, bot = host.discord, await host.start_bot()
    alice = discord.user("alice")
    await discord.slash(alice, "daisy solo", target=100)
    board = await discord.message_with("Roll")
    await discord.click(alice, board, "Roll")
    before, pid = board.text, bot.pid

    # Room for the log, and none for the store's next page.
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (20_000, resource.RLIM_INFINITY))
    refused = await discord.click(alice, board, "Roll")
    assert ("not played" in refused.message.text, board.text) == (True, before)
    await bot.until_logged("free space")

    resource.prlimit(pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    await discord.click(alice, board, "Roll")
    assert board.text != before
    assert await bot.stop() == 0
