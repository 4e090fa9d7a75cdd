"""The manual lists what the product has."""

import re
from pathlib import Path

import pytest
from discord import app_commands

from bot.cli import main
from bot.config import setting_names
from cogs.client import DiscordAdapter
from tests.support.club import InlineWorkers

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
REFERENCE = (ROOT / "docs/reference.md").read_text("utf-8")


def test_the_reference_lists_every_setting_and_command():
    for name in (*setting_names(), *main.list_commands(None)):
        assert re.search(rf"^\| `{re.escape(name)}[ `]", REFERENCE, re.M), name


async def test_the_reference_lists_every_slash_command(club):
    adapter = DiscordAdapter(club.house, InlineWorkers())
    await adapter.add_cogs()
    commands = [c for c in adapter.tree.walk_commands() if isinstance(c, app_commands.Command)]
    assert commands
    for command in commands:
        assert f"`/{command.qualified_name}" in REFERENCE
    (create,) = (each for each in commands if each.qualified_name == "tournament create")
    options = (p.display_name if p.required else f"[{p.display_name}]" for p in create.parameters)
    assert f"`/tournament create {' '.join(options)}`" in REFERENCE


def anchors(page):
    """Return those that GitHub gives its headings."""
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"]+)', page.read_text("utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_every_page_and_picture_is_linked():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    for file in (*PAGES[1:], *ROOT.glob("docs/images/*.png")):
        assert re.search(rf'[/(]{file.name}[)"#]', manual), file.name
