"""The release's own code, from the clone's history."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.loopback_only import NO_BLUESKY
from tests.support.process import Process

RELEASE = "2f861d4"
_ROOT = Path(__file__).parents[2]
_PARTS = "bot", "cogs", "tests/support/run_on_loopback.py"


def extract_release(folder):
    def git(*arguments, check):
        return subprocess.run(["git", *arguments], cwd=_ROOT, capture_output=True, check=check)

    if git("cat-file", "-e", f"{RELEASE}^{{commit}}", check=False).returncode:
        pytest.skip(f"this clone lacks the release, commit {RELEASE}")
    archive = git("archive", RELEASE, *_PARTS, check=True).stdout
    subprocess.run(["tar", "-x"], cwd=folder, input=archive, check=True)
    return folder


def environment_for(release):
    """The release refuses a setting that it does not know."""
    known = {name: value for name, value in os.environ.items() if "_BEACON__" not in name}
    return known | {"PYTHONPATH": str(release)}


async def start_release(host, release, **settings):
    """Start the release's `run` on a host's store and Discord. Its dice are not seeded."""
    settings = {"database": host.store, "discord__token": host.discord.token} | settings
    # The release leaves the choice of AppView to the PDS.
    settings.pop("bluesky__appview", None)
    env = {key: value for key, value in os.environ.items() if "DAISYCHAIN" not in key.upper()}
    path = os.pathsep.join(filter(None, [str(release), env.get("PYTHONPATH")]))
    env |= NO_BLUESKY | {"PYTHONPATH": path, "PYTHONUTF8": "1"}
    env |= {f"DAISYCHAIN_{key.upper()}": str(value) for key, value in settings.items()}
    log = host.folder / "release.log"
    with log.open("wb") as file:
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, release / _PARTS[-1], host.discord.url, "run"),
            cwd=release,
            env=env,
            stdout=file,
            stderr=file,
        )
    host.processes.append(Process(child, log))
    return host.processes[-1]


def released_verify(release, records):
    done = subprocess.run(
        [sys.executable, "-m", "bot", "verify", "--json", "-"],
        cwd=release,
        env=environment_for(release),
        input="\n".join(map(json.dumps, records)),
        capture_output=True,
        text=True,
        check=True,
    )
    return [json.loads(line) for line in done.stdout.splitlines()]
