"""The real `daisychain run` process on the reference network."""

import json
import signal

import pytest

from tests.support.bluesky import DAISY
from tests.support.cli import daisychain
from tests.support.network_table import up
from tests.support.process import bluesky_variables, hosting


@pytest.fixture
async def host(tmp_path):
    async with hosting(tmp_path, is_forked=True) as host:
        yield host


async def test_whole_matches_through_kills(host, bot, alice, bob, verify_settings, assert_valid):
    settings = bluesky_variables(bot) | {"discord__token": ""}
    process = await host.start("run", **settings)
    await process.until_logged("Bluesky is ready")
    for opening, people in (("daisy to 25", [alice]), (f"daisy to 25 vs {bob}", [alice, bob])):
        post = bot.wait_for_reply(alice.post(f"{bot} {opening}"))
        words = "accept" if bob in people else "roll"
        move = people[-1].reply(post, words)
        await process.stop(signal.SIGKILL)
        process = await host.start("run", **settings)
        while "rematch" not in (post := bot.wait_for_reply(move)).text:
            move = up(post, *people).reply(post, "roll out")
    assert await process.stop() == 0
    assert len(bot.posts()) == len(alice.posts()) + len(bob.posts())
    printed = daisychain("verify", "--json", f"at://{bot.handle}/{DAISY}")
    verdicts = map(json.loads, printed.splitlines())
    assert [set(each["checks"].values()) for each in verdicts] == [{"passed"}] * 2
    first, second = bot.records(DAISY)
    assert_valid(first.value, second.value)
    assert all(bot.app_password not in each.output for each in host.processes)


async def test_a_wrong_password_is_reported_once_and_discord_goes_on(host, bot):
    settings = bluesky_variables(bot, app_password="wrong-wrong")
    status, output = await host.finish("run", **settings, discord__token="")
    assert (status, len(output.splitlines())) == (2, 1)
    assert "refused the login" in output

    process = await host.start_bot(**settings)
    await process.until_logged("Discord goes on")
    assert (await host.discord.slash(host.discord.user("alice"), "daisy solo")).message
    assert process.output.count("refused the login") == 1


async def test_doctor_tries_the_login(host, bot):
    status, output = await host.finish("doctor", **bluesky_variables(bot))
    assert (status, f"logged in as {bot.handle}" in output) == (0, True)
    status, output = await host.finish("doctor", **bluesky_variables(bot, app_password="no"))
    assert (status, "refused the login" in output) == (2, True)
