"""Reading the settings, and saying what is wrong with them."""

import os
import re
import tomllib
import unicodedata
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import SettingsError

from bot.config.settings import ENV_PREFIX, Settings, setting_names, variable_name
from bot.errors import UnusableError
from bot.text.plain import settings as words

DEFAULT_FILE = Path("config.toml")


def load_settings(file: Path | None = None, database: Path | None = None) -> Settings:
    """Read the settings, or raise `UnusableError` naming the key at fault and never its value."""
    if file is None and DEFAULT_FILE.exists():
        file = DEFAULT_FILE
    values = _read_file(file) if file else {}
    variables = [variable_name(name) for name in setting_names()]
    for variable in os.environ:
        if variable.upper().startswith(ENV_PREFIX) and variable.upper() not in variables:
            raise UnusableError(_unknown(variable, variables))
    for key in values.keys() - Settings.model_fields.keys():
        raise UnusableError(_unknown(key, setting_names()))
    # Given here, a bad PORT is reported as the fault of web.port.
    values.setdefault("web", {})
    try:
        settings = Settings(**values)
    except ValidationError as error:
        raise UnusableError(" ".join(map(_describe, error.errors()))) from None
    except SettingsError as error:
        raise UnusableError(words.BAD_ENVIRONMENT.format(cause=error)) from None
    store = expand_path(database or settings.database, "--db" if database else words.DATABASE)
    return settings.model_copy(update={"database": store.absolute()})


def expand_path(path: Path, what: str) -> Path:
    if "\0" in str(path):
        raise UnusableError(words.NUL_IN_PATH.format(what=what))
    try:
        return path.expanduser()
    except RuntimeError:
        raise UnusableError(words.NO_HOME.format(what=what)) from None


def _read_file(file: Path) -> dict[str, Any]:
    try:
        text = expand_path(file, "--config").read_text(encoding="utf-8-sig")
        values = tomllib.loads(text)
    except OSError as error:
        raise UnusableError(words.UNREADABLE.format(file=file, cause=error.strerror)) from None
    except UnicodeDecodeError:
        raise UnusableError(words.NOT_UTF8.format(file=file)) from None
    except tomllib.TOMLDecodeError as error:
        raise UnusableError(
            words.NOT_TOML.format(file=file, cause=error, remedy=_remedy(text, error))
        ) from None
    except (ValueError, RecursionError):
        raise UnusableError(words.TOO_BIG.format(file=file)) from None
    if isinstance(database := values.get("database"), str):
        # Otherwise starting the bot from another folder would quietly begin a second store.
        folder = file.expanduser().parent
        values["database"] = folder / expand_path(Path(database), words.DATABASE)
    return values


def _remedy(text: str, error: tomllib.TOMLDecodeError) -> str:
    """Name the character at fault if it only looks right, as when pasted from a web page."""
    if place := re.search(r"line (\d+), column (\d+)", str(error)):
        line, column = text.split("\n")[int(place[1]) - 1], int(place[2])
        character = line[column - 1 : column]
        if not character.isascii() and unicodedata.category(character)[0] in "ZCP":
            name = unicodedata.name(character, words.CONTROL_CHARACTER).lower()
            return words.LOOKALIKE.format(name=name, code=ord(character))
        if "\\" in line:
            return words.BACKSLASHES
    return words.COMPARE


def _describe(error: ErrorDetails) -> str:
    key = ".".join(map(str, error["loc"]))
    if error["type"] == "extra_forbidden":
        return _unknown(key, setting_names())
    return words.INVALID.format(key=key, cause=error["msg"].removeprefix("Value error, "))


def _unknown(key: str, known: list[str]) -> str:
    # A key under the wrong heading, or under none.
    elsewhere = [each for each in known if each.rpartition(".")[2] == key.rpartition(".")[2]]
    close = elsewhere if len(elsewhere) == 1 else get_close_matches(key, known, n=1, cutoff=0.7)
    if not close:
        return words.UNKNOWN.format(key=key)
    return words.MISSPELT.format(key=key, meant=close[0])
