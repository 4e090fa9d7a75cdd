"""`daisychain profile`."""

import asyncio

import pytest
from click.testing import CliRunner

from bot.atproto.session import BaseSession
from bot.bluesky.doctor import check_bluesky
from bot.bluesky.profile import ProfileEditor
from bot.cli import main
from bot.model.outbox import RetryLaterError
from bot.pictures.avatar import draw_avatar
from bot.ticker import wall_clock
from tests.support.bluesky import PROFILE
from tests.support.network_table import FaultyTransport, lost, network_settings


@pytest.fixture
def profile(bot):
    async def run(*arguments, status=0, **settings):
        env = {f"DAISYCHAIN_BLUESKY__{k.upper()}": v for k, v in bot.settings().items()}
        env |= {"DAISYCHAIN_BEACON__ON": "true"}
        env |= {f"DAISYCHAIN_{k.upper()}": v for k, v in settings.items()}
        done = await asyncio.to_thread(
            CliRunner().invoke, main, ["profile", *arguments], env=env, catch_exceptions=False
        )
        assert done.exit_code == status, done.output
        bot.network.settle()
        return done.output

    return run


@pytest.fixture
async def editing(bot):
    line = FaultyTransport()
    session = BaseSession(network_settings(bot).bluesky, wall_clock, line)
    await session.open()
    yield line, ProfileEditor(session, has_daily_game=False)
    await session.close()


def stored(bot):
    return bot.records(PROFILE)[0]


async def advice(bot):
    return " ".join([each.words async for each in check_bluesky(network_settings(bot).bluesky)])


async def test_a_bare_profile_is_filled_beside_the_running_bot(table, bot, alice, profile):
    before = stored(bot)
    assert "daisychain profile" in await advice(bot)
    assert (await profile("--dry-run")).count("would be set") == 4
    assert (stored(bot), bot.posts()) == (before, [])

    assert (await profile()).count(": set.") == 4
    filled, (pin,) = stored(bot), bot.posts()
    assert before.value["daisychain"]["keys"] and before.value.items() <= filled.value.items()
    assert bot.blob(filled.value["avatar"]) == draw_avatar()
    seen = alice.call("app.bsky.feed.getAuthorFeed", actor=bot.did, includePins=True)["feed"]
    assert seen[0]["post"]["uri"] == pin.uri and "reasonPin" in seen[0]["reason"]["$type"]
    assert "daisychain profile" not in await advice(bot)
    assert (await profile()).count("already up to date") == 4
    assert (stored(bot), bot.posts()) == (filled, [pin])

    assert "pledge" in (await table.say(alice, pin, "daisy")).text
    await table.restart()
    assert stored(bot) == filled


async def test_the_operators_own_is_kept_unless_it_is_named(bot, profile):
    mine = bot.post("Welcome!")
    own = {"displayName": "Dice", "description": "Mine", "pinnedPost": mine.ref, "x": {"y": [1]}}
    bot.write(PROFILE, own, "self")
    assert (await profile()).count("kept yours") == 3
    assert own.items() <= stored(bot).value.items()
    await profile("--replace", "pin")
    now = stored(bot).value
    assert now["description"] == "Mine" and now["pinnedPost"] != mine.ref
    await profile("--replace", "all")
    assert (stored(bot).value["displayName"], stored(bot).value["x"]) == ("Daisychain", {"y": [1]})
    assert mine.uri in [each.uri for each in bot.posts()]


async def test_our_own_words_follow_the_settings_and_a_deleted_pin_comes_back(bot, profile):
    for is_on in (True, False):
        await profile(daily__on=str(is_on))
        (pin,), now = bot.posts(), stored(bot).value
        assert ("daily" in pin.text, "daily" in now["description"]) == (is_on, is_on)
        assert now["pinnedPost"] == pin.ref
    bot.delete(pin)
    await profile(daily__on="false")
    assert [stored(bot).value["pinnedPost"]] == [each.ref for each in bot.posts()]


async def test_a_run_that_is_cut_short_leaves_no_second_pin(bot, editing):
    line, editor = editing
    line.inject("putRecord", lost(landed=True))
    with pytest.raises(RetryLaterError):
        await editor.apply(wall_clock())
    await editor.apply(wall_clock())
    assert [stored(bot).value["pinnedPost"]] == [each.ref for each in bot.posts()]


async def test_what_is_written_meanwhile_is_kept(bot, editing):
    line, editor = editing
    theirs = {"description": "Mine", "daisychain": {"keys": ["did:key:z1"]}}

    async def write_first(send):
        bot.write(PROFILE, theirs, "self")
        return await send()

    line.inject("uploadBlob", write_first)
    await editor.apply(wall_clock())
    assert theirs.items() <= stored(bot).value.items() and "avatar" in stored(bot).value


async def test_a_wrong_password_is_named(profile):
    assert "password" in await profile(status=2, bluesky__app_password="wrong")
