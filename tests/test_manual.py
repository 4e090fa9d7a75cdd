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


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))])
def test_links_lead_somewhere(page):
    for target in re.findall(r'(?:\]\(|src=")(?!http|#)([^)"#]+)', page.read_text("utf-8")):
        assert (page.parent / target).exists(), target
