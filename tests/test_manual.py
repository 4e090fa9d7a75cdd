"""The manual lists what the product has."""

import re
import shlex
from pathlib import Path
from unittest.mock import ANY

import pytest
from discord import app_commands

from bot.cli import main
from bot.config import setting_names, variable_name
from cogs.client import DiscordAdapter
from tests.support.club import InlineWorkers
from tests.support.process import hosting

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


async def test_the_commands_in_the_readme_run(tmp_path):
    """`tests/install.sh` runs `make play` in a fresh clone, and CI runs `make test`."""
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)
    lines = [shlex.split(line, comments=True) for line in "".join(blocks).splitlines()]
    assert lines[:3] == [["make", "play"], ["make", "test"], ["export", ANY]]
    assert lines[2][1] == f"{variable_name('discord.token')}=..."
    doctor, run = (line[1:] for line in lines[3:])
    async with hosting(tmp_path) as host:
        status, output = await host.finish(*doctor)
        assert (status, "oauth2/authorize" in output) == (0, True)
        bot = await host.start(*run)
        await bot.until_logged("Discord is ready")
        assert await bot.stop() == 0
