import re
import shlex
from unittest.mock import ANY

from bot.config import variable_name
from tests.support.fork_server import ROOT


async def test_the_commands_in_the_readme_run(host):
    """`tests/install.sh` runs `make play` in a fresh clone, and CI runs `make test`."""
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)
    lines = [shlex.split(line, comments=True) for line in "".join(blocks).splitlines()]
    assert lines[:3] == [["make", "play"], ["make", "test"], ["export", ANY]]
    assert lines[2][1] == f"{variable_name('discord.token')}=..."
    doctor, run = (line[1:] for line in lines[3:])
    host.is_forked = False
    status, output = await host.finish(*doctor)
    assert (status, "oauth2/authorize" in output) == (0, True)
    bot = await host.start(*run)
    await bot.until_logged("Discord is ready")
    assert await bot.stop() == 0
