"""An operator's settings: a TOML file, or `NAME=value` lines for the environment."""

import os
from pathlib import Path
from unittest.mock import patch

from bot.config import ENV_PREFIX, load_settings, setting_names, variable_name
from bot.errors import UnusableError
from tests.fuzz.inputs import FOLDER

_FILE = FOLDER / "config.toml"
_SECRET = "hunter2-hunter2-hunter2"
_SECRETS = {
    variable_name(name): _SECRET
    for name in ("discord.token", "bluesky.app_password", "web.token_key")
}


def settings_file(data):
    _load(data, {})


def variables(data):
    lines = [line.partition("=") for line in os.fsdecode(data.replace(b"\0", b"")).split("\n")]
    _load(b"", {ENV_PREFIX + name: value for name, _, value in lines})


def _load(file, environment):
    _FILE.write_bytes(file)
    usual = _SECRETS | {variable_name("bluesky.handle"): "dice.test"}
    with patch.dict(os.environ, usual | environment, clear=True):
        try:
            settings = load_settings(_FILE)
        except UnusableError as error:
            told = str(error)
            assert "codec" not in told, "Python's words in place of ours"
        else:
            told = repr(settings)
            assert settings.database.is_absolute()
            assert settings.web.public_url or not settings.web.can_sign_in
    assert _SECRET not in told


_EXAMPLE = (Path(__file__).parents[2] / "config.example.toml").read_text("utf-8")
_VALUES = ("1", "false", "18:30 UTC", '["https://a.test", "b.test:8443/"]', "~/dice.db", "[::1]")
SEEDS = {
    "settings_file": [
        *(f"[{section}" for section in _EXAMPLE.split("\n[")[1:]),
        'database = "~/dice.db"\n[web]\npublic_url = "https://dice.test"\nport = 80\nhost = "::"',
        '[beacon]\non = true\nurls = ["a.test"]\npublic_key = "c0"\n[daily]\ncloses = 09:30:00',
        '[war]\nrefs = ["@a.test", 12]\n[discord]\nbank_seconds = 1e2\nincrement_seconds = 0',
    ],
    "variables": [
        "WEB__PUBLIC_URL=https://dice.test\nWEB__PORT=80",
        *(
            f"{variable_name(name).removeprefix(ENV_PREFIX)}={value}"
            for name in setting_names()
            for value in _VALUES
        ),
    ],
}
