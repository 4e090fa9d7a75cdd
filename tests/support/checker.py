"""The browser's checker, run under Node and compared with Python's."""

import json
import shutil
import subprocess
from pathlib import Path

from bot.records.check import check_value
from tests.support.records import KEY

SOURCE = Path(__file__).parents[2] / "bot/web/static/checker"


class NodeChecker:
    def __init__(self, folder):
        """Copy the checker to where Node takes its files for modules."""
        self.folder = Path(shutil.copytree(SOURCE, folder))
        shutil.copy(Path(__file__).with_name("run_checker.mjs"), folder)
        (self.folder / "package.json").write_text('{"type": "module"}')

    def run(self, action, calls):
        asked = "".join(json.dumps([action, *call]) + "\n" for call in calls)
        done = subprocess.run(
            ["node", self.folder / "run_checker.mjs"],
            input=asked.encode(),
            capture_output=True,
            timeout=280,
        )
        assert (done.returncode, done.stderr) == (0, b"")
        return [json.loads(line) for line in done.stdout.splitlines()]

    def check(self, records):
        return self.run("check", [(json.dumps(record), [KEY.did]) for record in records])

    def disagreements(self, records):
        return [
            (ours, theirs, record)
            for record, result in zip(records, self.check(records), strict=True)
            if (ours := pythons_verdict(record)) != (theirs := verdict_in(result))
        ]


def pythons_verdict(record):
    """With no beacon key, since the browser does not check a round's signature."""
    checked = check_value(record, "", [KEY.did])
    checks = [(name, status.value) for name, status in checked.verdict.checks.items()]
    return checked.verdict.ok, checked.is_usable, checks, checked.signed_by


def verdict_in(result):
    assert "thrown" not in result
    assert result["ok"] == (result["problem"] is None)
    assert "undefined" not in (result["problem"] or "")
    return result["ok"], result["isUsable"], list(result["checks"].items()), result["signedBy"]


async def serve_checker(route):
    """Answer a Playwright route with a file of the checker, or an empty page at the root."""
    name = route.request.url.rpartition("/")[2]
    await (route.fulfill(path=SOURCE / name) if name else route.fulfill(content_type="text/html"))
