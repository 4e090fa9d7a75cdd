"""The release's own code, from the clone's history."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

RELEASE = "2f861d4"
_ROOT = Path(__file__).parents[2]


def extract_release(folder):
    def git(*arguments, check):
        return subprocess.run(["git", *arguments], cwd=_ROOT, capture_output=True, check=check)

    if git("cat-file", "-e", f"{RELEASE}^{{commit}}", check=False).returncode:
        pytest.skip(f"this clone lacks the release, commit {RELEASE}")
    archive = git("archive", RELEASE, "bot", check=True).stdout
    subprocess.run(["tar", "-x"], cwd=folder, input=archive, check=True)
    return folder


def environment_for(release):
    """The release refuses a setting that it does not know."""
    known = {name: value for name, value in os.environ.items() if "_BEACON__" not in name}
    return known | {"PYTHONPATH": str(release)}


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
