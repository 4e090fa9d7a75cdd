"""axe-core, which `make axe` installs."""

import os
from functools import cache
from pathlib import Path

_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
_SCRIPT = _CACHE / "daisychain-axe/node_modules/axe-core/axe.min.js"


@cache
def _source():
    assert _SCRIPT.exists(), "these tests need axe-core: run `make axe`"
    return _SCRIPT.read_text(encoding="utf-8")


async def violations(page):
    """Return each rule that the page breaks, and where."""
    await page.evaluate(_source())
    found = await page.evaluate("axe.run({ preload: false }).then((result) => result.violations)")
    return [(each["id"], [node["html"] for node in each["nodes"]]) for each in found]
