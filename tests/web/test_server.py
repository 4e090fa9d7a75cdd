import socket

import httpx
import pytest

from bot.config import load_settings
from bot.errors import UnusableError
from bot.games.beacon import first_round_from
from bot.model.people import Platform
from bot.parsing.commands import parse
from bot.terminal.speakers import person_named
from bot.text.discord.help import the_rest
from bot.web.server import open_web
from tests.support.beacon import beacon_for
from tests.support.club import open_club


@pytest.fixture
def web():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return {"host": "127.0.0.1", "port": free.getsockname()[1]}


def browser(web):
    return httpx.AsyncClient(base_url=f"http://127.0.0.1:{web['port']}", trust_env=False)


async def test_healthz_gives_heartbeats_the_outbox_and_the_budget(tmp_path, web):
    bluesky = {"handle": "bot.test", "app_password": "secret"}
    async with (
        open_club(tmp_path / "store.db", web=web, bluesky=bluesky) as club,
        open_web(club.house),
        browser(web) as http,
    ):
        never_heard = await http.get("/healthz")
        assert (never_heard.status_code, never_heard.json()["ok"]) == (503, False)

        await club.house.handle(club.origin("alice"), parse("daisy", person_named))
        club.adapter.platform = Platform.BLUESKY
        club.house.register(club.adapter)
        async with club.store.transaction() as tables:
            await tables.repo.spend(club.clock(), 30, 0)
        await club.wait(4)
        assert (await http.get("/healthz")).json() == {
            "ok": True,
            "platforms": {"bluesky": {"up": True, "heartbeat": "2027-01-04T12:00:04.000Z"}},
            "outbox": {"depth": 1, "oldest_seconds": 4, "refused": 0},
            "set_aside": 0,
            "write_budget_left": {"hour": 4970, "day": 34970},
            "beacon": None,
        }
        async with beacon_for(club.house) as mirror:
            up = {"up": True, "round": first_round_from(club.clock().timestamp() - 2.9)}
            assert (await http.get("/healthz")).json()["beacon"] == up | {"trouble": None}
            mirror.is_down = True
            await club.house.beacon.probe()
            down = await http.get("/healthz")
            assert (down.status_code, down.json()["beacon"]["up"]) == (200, False)
            assert down.json()["beacon"]["trouble"] == "127.0.0.1 answered 502"
        club.clock.advance(70)
        assert (await http.get("/healthz")).status_code == 503
        assert (await http.get("/oauth/client-metadata.json")).status_code == 404

        with pytest.raises(UnusableError, match=r"web\.port"):
            async with open_web(club.house):
                pass


async def test_made_up_links_and_callbacks_get_a_plain_page(tmp_path, web):
    web |= {"public_url": "dice.example.com", "token_key": "k" * 32}
    async with (
        open_club(tmp_path / "s.db", web=web) as club,
        open_web(club.house),
        browser(web) as http,
    ):
        metadata = (await http.get("/oauth/client-metadata.json")).json()
        assert metadata["client_id"] == "https://dice.example.com/oauth/client-metadata.json"
        for path in ("/save/abc", "/save/%ff%00é", "/oauth/callback", "/oauth/callback?state=%ff"):
            assert (await http.get(path)).status_code == 410


@pytest.mark.parametrize(
    "more", [{"public_url": "a.test"}, {"public_url": "a.test:8443", "token_key": "k" * 32}]
)
async def test_pages_are_served_where_nobody_can_sign_in(tmp_path, web, more):
    async with (
        open_club(tmp_path / "s.db", web=web | more) as club,
        open_web(club.house),
        browser(web) as http,
    ):
        assert (await http.get("/")).status_code == 200
        assert (await http.get("/oauth-client-metadata.json")).status_code == 404
        assert "/save" not in the_rest(club.house.settings)


@pytest.fixture
def public_url(monkeypatch):
    monkeypatch.setenv("PORT", "8080")
    monkeypatch.setenv("DAISYCHAIN_WEB__TOKEN_KEY", "k" * 32)

    def load(typed):
        monkeypatch.setenv("DAISYCHAIN_WEB__PUBLIC_URL", typed)
        return load_settings().web.public_url

    return load


@pytest.mark.parametrize(
    ("cause", "addresses"),
    [
        ("IP address", "192.0.2.7 https://[2001:db8::1] https://0xc0000207 https://[::1]"),
        ("public name", "dice dice. a.local A.LOCAL. a.localhost a.internal a.home.arpa a.invalid"),
        ("public name", "a.example dice.example.com. a..com a_b.example.com"),
        ("password", "https://me:hush@dice.example.com me@example.com http://me:hush@localhost"),
        ("no path", "example.com/dice example.com?a example.com#a example.com? localhost/a"),
        ("must be http,", "localhost:8080 https://localhost https://127.0.0.1:8080"),
        ("must be https", "http://dice.example.com http://192.0.2.7 http://[::1]:8080"),
    ],
)
def test_an_address_that_cannot_be_a_client_id_is_refused_in_a_line(public_url, cause, addresses):
    for address in addresses.split():
        with pytest.raises(UnusableError, match=rf"web\.public_url.*{cause}") as caught:
            public_url(address)
        assert "\n" not in str(caught.value)
        assert "hush" not in str(caught.value)


def test_an_address_that_can_be_a_client_id_is_tidied(public_url):
    for typed, tidied in {
        " HTTPS://Dice.Example.com:443/ ": "https://dice.example.com",
        "würfel.example.com": "https://xn--wrfel-kva.example.com",
        "localhost.example.com": "https://localhost.example.com",
        "http://localhost:8080/": "http://localhost:8080",
        "http://127.0.0.1": "http://127.0.0.1",
    }.items():
        assert public_url(typed) == tidied


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({"PORT": "many"}, "web.port"),
        ({"DAISYCHAIN_WEB__PUBLIC_URL": "dice.example.com"}, "needs web.port"),
        (
            {
                "DAISYCHAIN_WEB__PUBLIC_URL": "a.test",
                "PORT": "80",
                "DAISYCHAIN_WEB__TOKEN_KEY": "k",
            },
            "token_key needs 16",
        ),
        ({"DAISYCHAIN_WEB__PUBLIC_URL": "http://dice.example.com"}, "https"),
    ],
)
def test_settings_that_cannot_work_are_named(monkeypatch, variables, named):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(UnusableError, match=named):
        load_settings()


async def test_the_houses_public_keys_are_served_newest_first(tmp_path, web):
    async with (
        open_club(tmp_path / "store.db", web=web) as club,
        open_web(club.house),
        browser(web) as http,
    ):
        async with club.store.transaction() as tables:
            keys = await tables.keys.signing(), await tables.keys.add()
        assert (await http.get("/keys.json")).json() == {"keys": [keys[1].did, keys[0].did]}
