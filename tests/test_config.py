import re
import tomllib
from pathlib import Path

import pytest

from bot.config import Settings, load_settings, setting_names
from bot.errors import UnusableError

EXAMPLE = Path(__file__).parents[1] / "config.example.toml"


def test_the_example_shows_every_key_at_its_default(monkeypatch):
    monkeypatch.delenv("DAISYCHAIN_BEACON__URLS")
    uncommented = re.sub(r"^# (\w+ = )", r"\1", EXAMPLE.read_text("utf-8"), flags=re.M)
    shown = []
    for key, value in tomllib.loads(uncommented).items():
        shown += [f"{key}.{inner}" for inner in value] if isinstance(value, dict) else [key]
    assert sorted(shown) == sorted(setting_names())
    assert load_settings(EXAMPLE).model_dump() == Settings().model_dump()


def test_the_environment_overrides_one_key_of_the_file(tmp_path, monkeypatch):
    file = tmp_path / "etc" / "bot.toml"
    file.parent.mkdir()
    file.write_bytes(
        'database = "a.db"\r\n[discord]\r\ntoken = "old"\r\nnudge_seconds = 5\r\n'.encode(
            "utf-8-sig"
        )
    )
    monkeypatch.setenv("DAISYCHAIN_DISCORD__TOKEN", " hush\n")
    settings = load_settings(file)
    assert settings.discord.token.get_secret_value() == "hush"
    assert settings.discord.nudge_seconds == 5
    assert settings.database == file.parent / "a.db"
    assert "hush" not in repr(settings)


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        ('[discord]\ntokn = "hush"', "'discord.tokn'. Did you mean discord.token?"),
        ('token = "hush"', "'token'. Did you mean discord.token?"),
        ('[discord]\ndatabase = "hush"', "'discord.database'. Did you mean database?"),
        ('_env_file = "hush"', "Unknown setting '_env_file'"),
        ("[daisy]\ntarget = 5", "daisy.target"),
        ("[discord]\nnudge_seconds = 500", "nudge_seconds must be less than forfeit_seconds"),
        ("[discord]\ntoken = hush", "line 2"),
        ('discord = "hush"', "discord"),
        ('database = "~hush-no-such-user/x"', "Setting database: cannot find the home folder"),
        ('database = "hush\\u0000"', "Setting database: a path cannot hold a NUL"),
        ("database = 5", "Setting database"),
        ('database = "C:\\Users\\hush"', "'single quotes'"),
        ("[discord]\nsolo_seconds = nan", "solo_seconds: Input should be a finite number"),
        ("[bluesky]\npoll_seconds = inf", "poll_seconds: Input should be a finite number"),
        ("[discord]\nnudge_seconds = true", "nudge_seconds: it cannot be true or false"),
        ("[discord]\ntoken = ['hush']", "discord.token"),
        ("[discord]\ntoken =\u00a0'hush'", "no-break space (U+00A0)"),
        ("[discord]\ntoken = \u201chush\u201d", "left double quotation mark"),
        ('[bluesky]\nservice = "ht tp://hush"', "bluesky.service: it should be a web address"),
        ('[web]\nhost = "hush:8080"', "web.host"),
        ('[web]\nhost = "hush..example"', "web.host"),
        ('[web]\nhost = "hush\\u0000"', "web.host"),
        pytest.param("[daisy]\ntarget = " + "9" * 5000, "too long", id="long number"),
        pytest.param("[war]\nrefs = " + "[" * 5000, "too deep", id="deep list"),
    ],
)
def test_a_bad_file_gets_one_line_that_names_the_key_and_not_the_value(toml, words):
    Path("config.toml").write_text(toml)
    with pytest.raises(UnusableError, match=re.escape(words)) as caught:
        load_settings()
    assert "hush" not in str(caught.value)
    assert "\n" not in str(caught.value)


def test_an_unknown_variable_is_named(monkeypatch):
    monkeypatch.setenv("DAISYCHAIN_DISCORD_TOKEN", "hush")
    with pytest.raises(UnusableError, match="Did you mean DAISYCHAIN_DISCORD__TOKEN"):
        load_settings()


@pytest.mark.parametrize("written", ['"9:30"', '" 09:30 utc"', "09:30:00", '"09:30Z"'])
def test_the_daily_close_is_read_as_people_write_it(written, tmp_path):
    (file := tmp_path / "config.toml").write_text(f"daily.closes = {written}")
    assert load_settings(file).daily.closes.isoformat() == "09:30:00"


@pytest.mark.parametrize(
    "line",
    [
        "daily.closes = 18",
        'daily.closes = "24:00"',
        'daily.closes = "18:00+02:00"',
        'beacon.public_key = "83cf"',
        f'beacon.public_key = "c0{"0" * 190}"',
    ],
)
def test_a_bad_close_or_beacon_key_is_named(line, tmp_path):
    (file := tmp_path / "config.toml").write_text(line)
    with pytest.raises(UnusableError, match=f"Setting {line.split()[0]}: it should be"):
        load_settings(file)


@pytest.mark.parametrize("pasted", ['"a.b-c"', "'a.b-c' ", "Bot a.b-c", '"Bot a.b-c"'])
def test_a_token_is_taken_as_it_is_pasted(monkeypatch, pasted):
    monkeypatch.setenv("DAISYCHAIN_DISCORD__TOKEN", pasted)
    assert load_settings(None).discord.token.get_secret_value() == "a.b-c"
