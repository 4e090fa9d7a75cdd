import re
import sqlite3
from datetime import UTC, datetime, timedelta

import pytest
from yarl import URL

from bot.store import read_store
from tests.support.beacon import BeaconServer
from tests.support.discord_faults import error, rate_limit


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
    assert not host.store.exists()


async def test_missing_permissions_are_named_with_their_server(host):
    host.discord.set_permissions(attach_files=False, create_public_threads=False)
    host.discord.guild_name = "The \x1b[2JGreen\nRoom"
    status, output = await host.finish("doctor")
    assert status == 1
    assert output.endswith("Room': give the bot's role Attach Files, Create Public Threads.\n")
    assert "Green" in output.splitlines()[-1]
    assert "\x1b" not in output


@pytest.mark.parametrize(
    ("has_token", "mode", "warns"),
    [(True, 0o644, True), (True, 0o600, False), (False, 0o644, False)],
)
async def test_a_secret_that_anyone_can_read_is_a_warning(host, has_token, mode, warns):
    file = host.folder / "config.toml"
    file.write_text(f'[discord]\ntoken = "{host.discord.token * has_token}"\n')
    file.chmod(mode)
    status, output = await host.finish("doctor")
    assert (status, "chmod 600 config.toml" in output) == (0, warns)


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


async def test_a_store_that_has_run_is_passed_and_then_its_commands_are_overwritten(host):
    await (await host.start_bot()).stop()
    before = host.store.read_bytes()
    status, output = await host.finish("doctor")
    assert status == 0
    for words in (sqlite3.sqlite_version, "passed its check", "Commands: all", "adds the bot"):
        assert words in output
    assert host.store.read_bytes() == before
    async with read_store(host.store) as tables:
        key = await tables.keys.signing()
    assert f"Signing key: {key.did}" in output
    assert key.secret not in output

    host.discord.commands[0]["description"] = "Another program's"
    host.discord.application |= {
        "interactions_endpoint_url": "https://example.com/hook",
        "bot_require_code_grant": True,
        "integration_types_config": {
            context: {
                "oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}
            }
            for context in "01"
        },
    }
    status, output = await host.finish("doctor")
    assert status == 1
    for words in (
        "add the scope `bot`",
        "clear Interactions Endpoint",
        "untick User",
        "Code Grant",
    ):
        assert words in output
    assert f"differ from this version's in '{host.discord.commands[0]['name']}'." in output


async def test_a_long_rate_limit_is_named_and_not_waited_for(host):
    host.discord.inject(rate_limit(3600), "GET", "/commands$")
    status, output = await host.finish("doctor")
    assert status == 2
    assert "(429) for 3600 s" in output.splitlines()[-1]


@pytest.mark.parametrize(
    ("fault", "status", "said"),
    [
        ({}, 0, "its signature fits"),
        ({"is_down": True}, 0, "answered 502. Until it answers, a click salts"),
        ({"lie": "another key"}, 0, "does not fit beacon.public_key"),
        ({"clock": lambda: datetime.now(UTC) + timedelta(hours=1)}, 1, "Turn on time sync"),
    ],
)
async def test_the_beacon_is_reported(fault, status, said, host):
    async with BeaconServer() as mirror:
        vars(mirror).update(fault)
        ended, output = await host.finish("doctor", **mirror.variables)
    assert (ended, said in output) == (status, True), output


async def test_the_command_for_a_key_is_not_taken_for_the_key(host):
    status, output = await host.finish("doctor", web__token_key="openssl rand -hex 32")
    assert (status, "is the command that makes a key" in output) == (1, True)
