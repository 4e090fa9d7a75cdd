"""One record's page as a single file, which works offline and makes no request."""

import json
import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from bot.text import match_page as words
from bot.web.recorded import game_of
from bot.web.render import STATIC, render

_IMPORT = re.compile(r'^import\s+(?:\* as (\w+)|(\{[^}]*\}))\s+from\s+"([^"]+)";?', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|const|class) \*?(\w+))", re.MULTILINE)


def single_file(record: dict[str, Any], *, keys: Sequence[str] = ()) -> str:
    game = game_of(record)
    names = words.names_of(record["players"]) if game and "players" in record else []
    script, style = _assets()
    return render(
        "single_file.html",
        record_json=json.dumps(record),
        keys=keys,
        telling=words.tell(game, names) if game else words.UNTOLD,
        round=words.tell_round(record) if game else None,
        script=script,
        style=style,
        policy=f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; "
        "base-uri 'none'; form-action 'none'",
    )


@cache
def _assets() -> tuple[str, str]:
    modules: dict[str, str] = {}
    _gather(STATIC / "match" / "page.js", modules)
    script = "\nconst modules = {};\n" + "".join(modules.values())
    return script, "".join(_read(STATIC / name) for name in ("site.css", "match/match.css"))


def _gather(path: Path, modules: dict[str, str]) -> str:
    """Add a module after those that it imports, as a block. A file:// page can import nothing."""
    name = path.resolve().relative_to(STATIC.resolve()).as_posix()

    def link(found: re.Match[str]) -> str:
        names = found[1] or found[2].replace(" as ", ": ")
        return f'const {names} = modules["{_gather(path.parent / found[3], modules)}"];'

    if name not in modules:
        source = _IMPORT.sub(link, _read(path))
        exports = ", ".join(found[2] for found in _EXPORT.finditer(source))
        body = _EXPORT.sub(r"\1", source)
        modules[name] = f'\n// {name}\n{{\n{body}modules["{name}"] = {{ {exports} }};\n}}\n'
    return name


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
