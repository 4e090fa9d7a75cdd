import discord
import pytest

from tests.support.simulated import text


@pytest.fixture
def admin(server):
    rights = discord.Permissions(manage_guild=True, manage_events=True)
    return server.member("ada", roles=[server.guild.create_role("staff", permissions=rights)])


async def said(server, member, command, channel=None, **options):
    return text((await server.slash(member, command, channel, **options)).response)


POSTING = {
    "daisy solo": {},
    "sevenup challenge": {},
    "war play": {},
    "war propose": {"change": "aces low"},
    "war undo": {},
    "stats": {},
    "leaderboard": {},
    "tournament create": {"when": "in 2h"},
}


async def test_a_held_bot_points_to_its_channels_and_posts_nowhere_else(server, admin):
    lounge = server.guild.create_text_channel("lounge")
    await server.env.settle()
    assert "Manage Server" in await said(server, server.bob, "settings", add_channel=lounge)
    await server.start(target=10)
    assert f"only in <#{lounge.id}>" in await said(server, admin, "settings", add_channel=lounge)
    await server.restart()
    result = await server.play_out()
    before = len(server.channel.history())
    for command, options in POSTING.items():
        assert f"I play in <#{lounge.id}>" in await said(server, admin, command, **options)
    assert "I play in" in text((await server.click(server.bob, result, "Rematch")).response)
    for command in ("help", "forget", "settings", "war rules", "match"):
        assert "Try that again" not in await said(server, server.bob, command)
    assert all(each.flags.ephemeral for each in server.channel.history()[before:])

    await server.slash(server.bob, "daisy solo", lounge)
    assert "WAR" in await said(server, server.bob, "war play", lounge.threads[0])
    assert "every channel" in await said(server, admin, "settings", remove_channel=lounge)
    assert "WAR" in await said(server, server.alice, "war play")


async def test_threads_can_be_turned_off(server, admin):
    assert "no threads" in await said(server, admin, "settings", threads=False)
    await server.start()
    await server.slash(admin, "tournament create", when="in 2h")
    for member in (server.alice, server.bob):
        await server.click(member, server.marked("Sign-up")[0], "Join")
    await server.slash(admin, "tournament start")
    await server.wait(1)
    assert (server.channel.threads, len(server.marked("Board"))) == ([], 2)


async def test_cancelling_and_repeating_opens_no_dozen_threads(server):
    for _ in range(10):
        await server.slash(server.alice, "daisy solo")
        await server.click(server.alice, server.board(), "Cancel")
    await server.restart()
    assert "10 matches here within an hour" in await said(server, server.alice, "daisy solo")
    assert len(server.channel.threads) == 10
    await server.wait(3600)
    for _ in range(8):
        await server.slash(server.alice, "daisy solo")
    assert "still open" in await said(server, server.alice, "daisy solo")


async def test_nobody_is_pinged_by_a_fourth_unanswered_challenge(server):
    for _ in range(3):
        made = await server.slash(server.alice, "daisy challenge", user=server.bob)
        await server.click(server.alice, made.response, "Decline")
    assert "last 3" in await said(server, server.alice, "sevenup challenge", user=server.bob)
    made = await server.slash(server.bob, "daisy challenge", user=server.alice)
    await server.click(server.alice, made.response, "Accept")
    assert "Accept within" in await said(server, server.alice, "daisy challenge", user=server.bob)


async def test_a_bot_with_no_bluesky_account_says_first_that_it_posts_nothing(server):
    told = text((await server.slash(server.alice, "settings")).response)
    assert told.index("I post nothing there") < told.index("results go to Bluesky")
