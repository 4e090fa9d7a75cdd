import socket

import httpx
import pytest

from bot.chat.language import parse
from bot.config import load_settings
from bot.errors import UnusableError
from bot.model.people import Person, Platform
from bot.model.saving import Ticket
from bot.terminal.speakers import person_named
from bot.web import pages
from bot.web.server import open_web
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
        club.venue.platform = Platform.BLUESKY
        club.house.admit(club.venue)
        async with club.store.transaction() as tables:
            await tables.repo.spend(club.clock(), 30, 0)
        await club.wait(4)
        assert (await http.get("/healthz")).json() == {
            "ok": True,
            "platforms": {"bluesky": {"up": True, "heartbeat": "2027-01-04T12:00:04.000Z"}},
            "outbox": {"depth": 1, "oldest_seconds": 4, "refused": 0},
            "set_aside": 0,
            "write_budget_left": {"hour": 4970, "day": 34970},
        }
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


def test_a_name_stays_text_on_a_page():
    page = pages.ask_handle(Ticket(Person(Platform.DISCORD, "1", "<script>{body}"), None, False))
    assert "&lt;script&gt;{body}" in page.text


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({"PORT": "many"}, "web.port"),
        ({"DAISYCHAIN_WEB__PUBLIC_URL": "dice.example.com"}, "needs web.port"),
        ({"DAISYCHAIN_WEB__PUBLIC_URL": "dice.example.com", "PORT": "80"}, "needs web.token_key"),
        ({"DAISYCHAIN_WEB__PUBLIC_URL": "http://dice.example.com"}, "https"),
    ],
)
def test_settings_that_cannot_work_are_named(monkeypatch, variables, named):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(UnusableError, match=named):
        load_settings()
