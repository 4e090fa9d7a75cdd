"""Retake the manual's pictures from the running product: `python -m docs.images.photograph`.

Needs `pip install 'simcord[screenshot]'`, and chromium and a colour emoji font on the machine.
"""

import asyncio
import io
import shutil
import tempfile
from contextlib import asynccontextmanager
from functools import partialmethod
from pathlib import Path

from discord import Permissions
from PIL import Image
from playwright.async_api import BrowserType, async_playwright
from rich.console import Console
from rich.terminal_theme import MONOKAI

from bot.model.pages import match_path, page_token
from bot.terminal.adapter import TerminalAdapter
from bot.terminal.screen import Screen
from docs.images import bracket
from tests.support.beacon import TEST_KEY, beacon_for
from tests.support.club import InlineWorkers, open_club
from tests.support.simulated import DiscordsClock, buttons, open_server, text
from tests.support.site import visiting

HERE = Path(__file__).parent
PHONE = (400, 900)
DESKTOP = {"width": 1040, "height": 910}
BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))


def save(picture, name, width=None):
    picture = picture.convert("RGB")
    if width:
        picture.thumbnail((width, picture.height), Image.Resampling.LANCZOS)
    small = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    small.save(HERE / name, optimize=True)


def opened(png):
    return Image.open(io.BytesIO(png))


@asynccontextmanager
async def server_with_a_beacon(path, seed):
    clock = DiscordsClock()
    async with open_server(path, seed, clock, beacon={"public_key": TEST_KEY}) as server:
        clock.backend = server.env.backend
        async with beacon_for(server.house):
            yield server


async def wait(server, seconds):
    await server.wait(seconds)
    await server.house.beacon.idle()
    await server.wait(0)


async def shoot(server, channel, message):
    async with server.env.preview(channel, viewers=[server.alice]) as preview:
        taken = await preview.screenshot(target=message, viewport=PHONE, allow_incomplete=True)
    return opened(taken.png)


def side_by_side(shots, name):
    size = sum(shot.width for shot in shots), max(shot.height for shot in shots)
    sheet = Image.new("RGB", size, shots[0].convert("RGB").getpixel((1, 1)))
    for number, shot in enumerate(shots):
        sheet.paste(shot, (sum(each.width for each in shots[:number]), 0))
    save(sheet, name)


async def discord(scratch):
    async with server_with_a_beacon(scratch / "discord.db", seed=3) as server:
        made = await server.slash(server.alice, "daisy challenge", user=server.bob)
        shots = [await shoot(server, server.channel, made.response)]
        await wait(server, 5)
        await server.click(server.bob, made.response, "Accept")

        async def catch_the_board():
            board = server.board()
            is_midgame = "**0**" not in text(board) and "more to win" in text(board)
            if len(shots) == 1 and buttons(board) and is_midgame:
                shots.append(await shoot(server, server.room, board))

        result = await server.play_out(between=catch_the_board)
        side_by_side([*shots, await shoot(server, server.room, result)], "discord.png")


async def terminal(scratch):
    console = Console(file=io.StringIO(), record=True, width=76, color_system="truecolor")
    async with open_club(scratch / "table.db", seed=9) as club:
        screen = Screen(console, Path("table.db"))
        table = TerminalAdapter(club.house, screen, InlineWorkers())
        screen.welcome()
        for line in ("daisy steady", "roll to 12"):
            screen.prompt()
            console.print(line, highlight=False)
            await table.hear(line)
    style = "<style>pre{font:15px/1.16 'DejaVu Sans Mono'!important;padding:16px;margin:0;"
    style += "display:inline-block}body{margin:0}</style>"
    async with async_playwright() as playwright:
        page = await (await playwright.chromium.launch()).new_page()
        await page.set_content(console.export_html(theme=MONOKAI) + style)
        save(opened(await page.locator("pre").screenshot()), "terminal.png")


async def match_page(scratch):
    async with (
        open_club(scratch / "site.db", seed=4) as club,
        visiting(club, is_local=True) as site,
    ):
        await club.say("alice", "daisy to 100")
        match = await club.finish((await club.say("alice", "roll")).match)
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch()
            page = await browser.new_page(viewport=DESKTOP, color_scheme="dark")
            path = match_path(match.id, page_token(match.result.secret))
            await page.goto(str(site.base_url.join(path)))
            await page.get_by_role("button", name="Go to turn").first.click()
            await page.evaluate("document.activeElement.blur(), scrollTo(0, 0)")
            save(opened(await page.screenshot()), "page.png")


async def daily(scratch):
    entries = {"marigold": "20", "juniper": "12", "wren": "30 25 20 15 25", "clover": "8"}
    async with server_with_a_beacon(scratch / "daily.db", seed=1) as server:
        role = server.guild.create_role("staff", permissions=Permissions(manage_guild=True))
        admin = server.member("admin", roles=[role])
        await server.slash(admin, "settings", daily_channel=server.channel)
        await wait(server, 1)
        # The first day's dice are dull.
        for entered in ({}, entries):
            for name, numbers in entered.items():
                await server.slash(server.member(name), "daily", numbers=numbers)
            day = await server.store.read.daily.days.latest()
            await wait(server, (day.rolled_at - server.clock()).total_seconds())
        (card,) = server.channel.history()[-1].attachments
        save(opened(await card.read()), "daily.png", width=600)


async def main():
    with tempfile.TemporaryDirectory() as scratch:
        await discord(Path(scratch))
        await terminal(Path(scratch))
        await match_page(Path(scratch))
        await daily(Path(scratch))
    save(opened(bracket.draw().png), "bracket.png", width=900)


if __name__ == "__main__":
    asyncio.run(main())
