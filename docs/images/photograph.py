"""Retake the manual's screenshots: `python -m docs.images.photograph`.

Needs `pip install 'simcord[screenshot]'`, and chromium and a colour emoji font on the machine.
"""

import asyncio
import io
import shutil
import tempfile
from functools import partialmethod
from pathlib import Path

from PIL import Image
from playwright.async_api import BrowserType, async_playwright
from rich.console import Console
from rich.terminal_theme import MONOKAI

from bot.model.pages import match_path, page_token
from bot.terminal.adapter import TerminalAdapter
from bot.terminal.screen import Screen
from tests.support.club import InlineWorkers, open_club
from tests.support.simulated import buttons, open_server, text
from tests.support.site import visiting

HERE = Path(__file__).parent
PHONE = (400, 900)
DESKTOP = {"width": 1040, "height": 910}
BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))


async def shoot(server, channel, message):
    async with server.env.preview(channel, viewers=[server.alice]) as preview:
        taken = await preview.screenshot(target=message, viewport=PHONE, allow_incomplete=True)
    return Image.open(io.BytesIO(taken.png))


def side_by_side(shots, name):
    size = sum(shot.width for shot in shots), max(shot.height for shot in shots)
    sheet = Image.new("RGB", size, shots[0].convert("RGB").getpixel((1, 1)))
    for number, shot in enumerate(shots):
        sheet.paste(shot, (sum(each.width for each in shots[:number]), 0))
    sheet.save(HERE / name, optimize=True)


async def discord(scratch):
    async with open_server(scratch / "discord.db", seed=3) as server:
        made = await server.slash(server.alice, "daisy challenge", user=server.bob)
        shots = [await shoot(server, server.channel, made.response)]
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
        await page.locator("pre").screenshot(path=HERE / "terminal.png")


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
            await page.screenshot(path=HERE / "page.png")


async def main():
    with tempfile.TemporaryDirectory() as scratch:
        await discord(Path(scratch))
        await terminal(Path(scratch))
        await match_page(Path(scratch))


if __name__ == "__main__":
    asyncio.run(main())
