"""The site's own process, `daisychain web`, and the lists in a browser."""

import asyncio
import os
import re
import signal
import socket
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import httpx

from bot.model.pages import match_path, page_token
from bot.model.saving import Save
from tests.support.axe import violations
from tests.support.browser import open_browser
from tests.support.daily import open_daily_club
from tests.support.discord_server import PATIENCE
from tests.support.ports import reserved_port
from tests.support.process import hosting
from tests.support.publishing_bench import open_bench
from tests.support.site import rate, resign_on_bluesky, visiting, with_bracket


def client(port):
    return httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=PATIENCE)


def listener_of(bot):
    """Return the bot's child that has SQLite open, which no picture worker has."""
    children = Path(f"/proc/{bot.pid}/task/{bot.pid}/children").read_text().split()
    files = {pid: map(os.readlink, Path(f"/proc/{pid}/fd").iterdir()) for pid in children}
    (pid,) = (pid for pid in children if any(each.endswith(".db") for each in files[pid]))
    return int(pid)


async def until_answering(http, is_wanted):
    async with asyncio.timeout(PATIENCE):
        while True:
            answer = None
            with suppress(httpx.TransportError):
                answer = await http.get("/healthz")
            if (answer is not None) == is_wanted:
                return
            await asyncio.sleep(0.05)


async def test_the_site_passes_on_what_is_the_bots_and_lives_as_long_as_it(tmp_path):
    saving = {"public_url": "https://dice.test", "port": 1, "token_key": "k" * 32}
    async with open_bench(tmp_path, web=saving) as bench:
        match = await bench.finish()
        bench.clock.now = datetime.now(UTC)
        link = re.search(r"/save/[\w-]+", repr(await bench.type("ann", Save())))[0]
    with reserved_port() as port:
        web = {"web__host": "127.0.0.1", "web__port": port, "web__token_key": "k" * 32}
        web |= {"web__public_url": "https://dice.test", "database": bench.path}
        async with hosting(tmp_path, is_forked=True) as host, client(port) as http:
            bot = await host.start_bot(**web)
            assert "platforms" in (await http.get("/healthz")).json()
            assert (await http.get("/oauth-client-metadata.json")).json()["client_id"]
            assert (await http.post("/save/nothing", data={"a": "b"})).status_code == 410
            form = await http.get(link)
            sent = {"token": re.search(r'name="token" value="(\w+)"', form.text)[1]}
            cookie = {"Cookie": form.headers["Set-Cookie"].partition(";")[0]}
            assert "Tick the box" in (await http.post(link, data=sent, headers=cookie)).text
            card = await http.get(match_path(match.id, page_token(match.result.secret), ".png"))
            assert card.content.startswith(b"\x89PNG")

            os.kill(listener_of(bot), signal.SIGKILL)
            await bot.until_logged("The site's process has ended")
            await until_answering(http, True)
            await bot.stop(signal.SIGKILL)
            await until_answering(http, False)

            bot = await host.start_bot(**web)
            assert match.id in (await http.get("/")).text
            assert (await bot.stop(), "Traceback" in bot.output) == (0, False)
            await until_answering(http, False)


async def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        async with hosting(tmp_path, is_forked=True) as host, open_bench(tmp_path) as bench:
            status, said = await host.finish("run", web__host="127.0.0.1", web__port=port)
            assert (status, "web.port" in said) == (2, True)
            status, said = await host.finish("web", "--port", port, "--db", bench.path)
            assert (status, "--port" in said) == (2, True)


async def test_web_follows_a_store_in_use_and_makes_none(tmp_path):
    async with hosting(tmp_path, is_forked=True) as host, open_bench(tmp_path) as bench:
        assert ((await host.finish("web", "--port", 0))[0], host.store.exists()) == (2, False)
        web = await host.start("web", "--port", 0, "--db", bench.path)
        await web.until_logged("Ctrl-C")
        match = await bench.finish()
        async with client(re.search(r":(\d+)/", web.output)[1]) as http:
            assert (await http.get(f"/m/{match.id}")).status_code == 200
        assert await web.stop(signal.SIGINT) == 0


async def test_a_live_event_updates_around_its_reader(tmp_path):
    async with open_bench(tmp_path) as bench, visiting(bench) as http, open_browser() as browser:
        await bench.post("ivy", "tournament create daisy in 2h")
        (planned,) = await bench.store.read.tournaments.live()
        await with_bracket(bench, planned, 256, "double", 100)
        page = await browser.page(viewport={"width": 360, "height": 700})
        await page.clock.install()
        await page.goto(f"{http.base_url}/t/double256")
        assert await page.evaluate("document.documentElement.scrollWidth") == 360
        summary = page.locator("#seeds summary")
        await summary.press("Enter")
        before = await summary.bounding_box()

        later = await with_bracket(bench, planned, 256, "double", 300)
        bench.clock.advance(15)
        await page.clock.fast_forward(15_000)
        await page.get_by_role("status").filter(has_text="300 of").wait_for()
        assert await page.locator(".now").count() == len(later.bracket.open())
        assert await summary.evaluate("it => it === document.activeElement && it.parentNode.open")
        assert abs((await summary.bounding_box())["y"] - before["y"]) < 2
        shown = await page.locator("#parts").text_content()
        await page.reload()
        assert (await page.locator("#parts").text_content()).split() == shown.split()


async def test_the_lists_fit_a_phone_and_pass_axe(tmp_path):
    async with open_bench(tmp_path) as bench, visiting(bench) as http, open_browser() as browser:
        await resign_on_bluesky(bench, "ivy", "moss")
        await rate(bench, "ivy", won=1, is_provisional=True)
        await bench.finish("sevenup")
        await bench.post("ivy", "tournament create daisy in 2h")
        (planned,) = await bench.store.read.tournaments.live()
        await with_bracket(bench, planned, 8, "single", 5)
        await with_bracket(bench, planned, 4, "roundrobin", 6)
        for scheme in ("light", "dark"):
            page = await browser.page(viewport={"width": 360, "height": 700}, color_scheme=scheme)
            for path in ("/", "/p/ivy.test", "/t/single8", "/t/roundrobin4", "/nowhere"):
                await page.goto(f"{http.base_url}{path}")
                assert await page.evaluate("document.documentElement.scrollWidth") == 360, path
                assert await violations(page) == [], path


async def test_the_daily_pages_fit_a_phone_and_pass_axe(tmp_path):
    async with (
        open_daily_club(
            tmp_path / "club.db", bluesky={"handle": "dice.test", "app_password": "x"}
        ) as game,
        visiting(game) as http,
        open_browser() as browser,
    ):
        for _ in range(2):
            for number in range(52):
                name = ("ivy", "a-rather-long-handle-for-a-phone" * 2)[number % 5 == 0]
                await game.enter(
                    f"{name}{number}" + ".test" * (number % 3 > 0), 2 + number, 9, 5, 20, 12
                )
            await game.roll()
        for scheme in ("light", "dark"):
            page = await browser.page(viewport={"width": 360, "height": 700}, color_scheme=scheme)
            for path in ("/daily", "/daily/1?page=2", "/daily/3", "/daily/week"):
                assert (await page.goto(f"{http.base_url}{path}")).ok
                assert await page.evaluate("document.documentElement.scrollWidth") == 360, path
                assert await violations(page) == [], path
