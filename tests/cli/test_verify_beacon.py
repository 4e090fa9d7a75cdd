"""`verify` on records that the beacon salted."""

import json
import socket
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.games.pledge import Salt
from tests.support.beacon import NO_BEACON, REAL_ROUNDS, TEST_KEY, signed_round
from tests.support.cli import daisychain
from tests.support.records import played_record

REAL, TESTS = (
    json.dumps(played_record(target=5, salt=Salt.of_beacon(each)))
    for each in (REAL_ROUNDS[1], signed_round(1000))
)


@pytest.fixture(autouse=True)
def _offline(monkeypatch):
    """`--online` would ask the directory for the players' names."""
    monkeypatch.setenv("DAISYCHAIN_BLUESKY__PLC", NO_BEACON)
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("it went online"))


def verify(text, *arguments):
    return CliRunner().invoke(main, ["verify", *arguments, "-"], input=text, catch_exceptions=False)


def statuses(printed):
    return [json.loads(line)["checks"]["beacon"] for line in printed.splitlines()]


@pytest.mark.parametrize("way", [(), ("--online",), ("--html", "match.html")])
def test_a_round_is_checked_under_drands_key(way):
    real, forged = verify(REAL, *way), verify(TESTS, *way)
    assert (real.exit_code, forged.exit_code) == (0, 1)
    assert "pledge passed · beacon passed" in real.stdout
    assert "nobody knew before 2023-08-23 15:59:24 UTC" in real.stdout
    assert "round 1000 of the beacon is not drand's" in forged.stdout


def test_a_test_key_comes_from_the_environment_and_is_named(monkeypatch):
    monkeypatch.setenv("DAISYCHAIN_BEACON__PUBLIC_KEY", TEST_KEY)
    printed = verify(f"{TESTS}\n{REAL}", "--json").stdout
    assert statuses(printed) == ["passed", "failed"]
    assert all(" test " in line for line in printed.splitlines())


def test_every_worker_has_the_key_from_the_settings_file():
    Path("test.toml").write_text(f'[beacon]\npublic_key = "{TEST_KEY}"')
    # Wide lines fill more batches than are checked without a pool.
    wide = f"{TESTS[:-1]}{' ' * 100_000}}}\n"
    printed = daisychain("verify", "--json", "--config", "test.toml", "-", typed=wide * 12)
    assert statuses(printed) == ["passed"] * 12


def test_broken_settings_stop_only_a_record_that_needs_them():
    Path("config.toml").write_text('[beacon]\npublic_key = "83cf"')
    assert verify(json.dumps(played_record(target=5))).exit_code == 0
    refused = verify(REAL)
    assert refused.exit_code == 2
    assert "beacon.public_key" in refused.stderr
