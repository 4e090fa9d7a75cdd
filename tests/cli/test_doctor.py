import re

import pytest
from yarl import URL

from tests.support.discord_faults import error
from tests.support.process import hosting


@pytest.fixture
async def host(tmp_path):
    async with hosting(tmp_path) as host:
        yield host


async def test_a_healthy_setup_prints_the_invite_link_and_only_reads(host):
    status, output = await host.finish("doctor")
    assert status == 0, output
    assert str(host.store) in output
    assert host.discord.token not in output
    invite = URL(re.search(r"https://discord\.com/oauth2/authorize\S+", output)[0]).query
    assert invite["client_id"] == str(host.discord.bot.id)
    assert invite["permissions"] == "309237763072"
    assert set(invite["scope"].split()) == {"bot", "applications.commands"}
    assert {request.method for request in host.discord.requests} == {"GET"}
    assert not host.discord.gateway.identifies


async def test_missing_permissions_are_named_with_their_server(host):
    host.discord.set_permissions(attach_files=False, create_public_threads=False)
    host.discord.guild_name = "The \x1b[2JGreen\nRoom"
    status, output = await host.finish("doctor")
    assert status == 1
    assert output.endswith("Room': give the bot's role Attach Files, Create Public Threads.\n")
    assert "Green" in output.splitlines()[-1]
    assert "\x1b" not in output


async def test_a_bot_in_no_server_is_told_to_open_the_link(host):
    host.discord.is_in_guild = False
    status, output = await host.finish("doctor")
    assert status == 0
    assert "in no server yet" in output


async def test_a_bad_store_does_not_hide_a_bad_token(host):
    host.store.write_text("not a database, though long enough to have a header\n" * 9)
    status, output = await host.finish("doctor", discord__token="not.the.token")
    assert status == 2
    assert f"Cannot use the store {host.store}" in output
    assert "refused the token" in output.splitlines()[-1]
    assert "not.the.token" not in output


async def test_an_outage_is_not_blamed_on_the_token(host):
    host.discord.inject(error(503), "GET", "/users/@me$")
    status, output = await host.finish("doctor")
    assert status == 2
    assert "Cannot reach Discord" in output.splitlines()[-1]


async def test_missing_credentials_are_named(host):
    status, output = await host.finish("doctor", discord__token="")
    assert status == 2
    assert "DAISYCHAIN_DISCORD__TOKEN" in output
    assert not host.discord.requests
