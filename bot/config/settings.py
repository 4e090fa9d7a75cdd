"""Every setting, its default and what it may be."""

import os
import re
from contextlib import suppress
from datetime import time
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    HttpUrl,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.games import beacon
from bot.games.daisy import OFFERED_TARGETS
from bot.text.plain import settings as words

ENV_PREFIX = "DAISYCHAIN_"
_SHORTEST_KEY = 16
_A_YEAR = 365 * 24 * 3600


def _trimmed_or_none(value: object) -> object:
    """Pasted credentials often bring a space or a line break with them."""
    return (value.strip() or None) if isinstance(value, str) else value


def _bare_token(value: object) -> object:
    """`docker --env-file` keeps the quotes, and Discord's documentation puts "Bot " first."""
    if isinstance(value, str):
        value = value.strip().strip("\"'").removeprefix("Bot ")
    return _trimmed_or_none(value)


def _bare_handle(value: object) -> object:
    return _trimmed_or_none(value.strip().removeprefix("@") if isinstance(value, str) else value)


def _with_scheme(address: str) -> str:
    address = address.strip().rstrip("/")
    try:
        return str(HttpUrl(address if "://" in address else f"https://{address}")).rstrip("/")
    except ValidationError:
        raise ValueError(words.NOT_A_URL) from None


def _host(host: str) -> str:
    host = host.strip()
    with suppress(ValueError):
        return str(ip_address(host.strip("[]")))
    with suppress(UnicodeError):
        if re.fullmatch(rb"[\w.*-]{0,253}", host.encode("idna")):
            return host
    raise ValueError(words.NOT_A_HOST)


def _listed(value: object) -> object:
    """Take a list as the environment gives it, with or without JSON's brackets."""
    return re.findall(r"""[^\s,"'\[\]]+""", value) if isinstance(value, str) else value


def _referee(value: object) -> str:
    referee = str(value).strip().removeprefix("@").lower()
    if not re.fullmatch(r"[0-9]+|did:\S+|[\w-]+(\.[\w-]+)+", referee):
        raise ValueError(words.NOT_A_REFEREE)
    return referee


Referee = Annotated[str, BeforeValidator(_referee)]
WebAddress = Annotated[str, AfterValidator(_with_scheme)]
Seconds = Annotated[float, Field(gt=0, le=_A_YEAR)]
Credential = Annotated[SecretStr | None, BeforeValidator(_trimmed_or_none)]


def data_folder() -> Path:
    return user_data_path("daisychain", appauthor=False)


class _Section(BaseModel):
    """A table of the TOML file."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @field_validator("*", mode="before")
    @classmethod
    def _true_is_not_one(cls, value: object, info: ValidationInfo) -> object:
        wanted = cls.model_fields[str(info.field_name)].annotation
        if isinstance(value, bool) and wanted is not bool:
            raise ValueError(words.NOT_A_SWITCH)
        return value


class ClockSettings(_Section):
    challenge_seconds: Seconds
    nudge_seconds: Seconds
    forfeit_seconds: Seconds
    solo_seconds: Seconds = 86_400
    ready_seconds: Seconds
    bracket_move_seconds: Seconds
    unreachable_seconds: Seconds = 900

    @model_validator(mode="after")
    def _nudge_comes_first(self) -> Self:
        if self.nudge_seconds >= self.forfeit_seconds:
            raise ValueError(words.LATE_NUDGE)
        return self

    @property
    def bank(self) -> tuple[float, float]:
        """An event's default bank of time for a game, and what a press adds. 0 is none."""
        return 0, 0


class DaisySettings(_Section):
    target: int = Field(50, ge=OFFERED_TARGETS[0], le=OFFERED_TARGETS[-1])


class DiscordSettings(ClockSettings):
    token: Annotated[SecretStr | None, BeforeValidator(_bare_token)] = None
    challenge_seconds: Seconds = 600
    nudge_seconds: Seconds = 60
    forfeit_seconds: Seconds = 180
    ready_seconds: Seconds = 180
    bracket_move_seconds: Seconds = 180
    bank_seconds: float = Field(180, ge=0, le=_A_YEAR)
    increment_seconds: float = Field(3, ge=0, le=60)
    presses_per_minute: int = Field(240, ge=30)
    matches_per_hour: int = Field(10, ge=1)

    @property
    def bank(self) -> tuple[float, float]:
        return self.bank_seconds, self.increment_seconds if self.bank_seconds else 0


def _service_did(text: str) -> str:
    did = text.strip().removesuffix("#bsky_appview")
    if not re.fullmatch(r"did:[a-z]+:[A-Za-z0-9._:%-]+", did):
        raise ValueError(words.NOT_A_DID)
    return did


class BlueskySettings(ClockSettings):
    handle: Annotated[str | None, BeforeValidator(_bare_handle)] = None
    app_password: Credential = None
    service: WebAddress = "https://bsky.social"
    plc: WebAddress = "https://plc.directory"
    appview: Annotated[str, AfterValidator(_service_did)] = "did:web:api.bsky.app"
    poll_seconds: float = Field(2, ge=0.2, le=300)
    points_per_hour: int = Field(5_000, ge=10)
    points_per_day: int = Field(35_000, ge=10)
    result_posts_per_hour: int = Field(12, ge=1, le=3_600)
    challenge_seconds: Seconds = 86_400
    nudge_seconds: Seconds = 43_200
    forfeit_seconds: Seconds = 86_400
    ready_seconds: Seconds = 600
    bracket_move_seconds: Seconds = 600
    posts_per_hour: int = Field(480, ge=40)

    @model_validator(mode="after")
    def _credentials_come_together(self) -> Self:
        if self.app_password and not self.handle:
            raise ValueError(words.NO_HANDLE)
        return self

    @property
    def is_on(self) -> bool:
        return self.app_password is not None


class WarSettings(_Section):
    refs: Annotated[tuple[Referee, ...], NoDecode, BeforeValidator(_listed)] = ()
    admin: Literal["refs", "anyone"] = "refs"


def _beacon_key(text: str) -> str:
    key = text.strip().lower()
    try:
        beacon.key_point(key)
    except ValueError:
        raise ValueError(words.NOT_A_BEACON_KEY) from None
    return key


class BeaconSettings(_Section):
    on: bool = True
    urls: Annotated[tuple[WebAddress, ...], NoDecode, BeforeValidator(_listed)] = Field(
        (
            "https://api.drand.sh",
            "https://api2.drand.sh",
            "https://api3.drand.sh",
            "https://drand.cloudflare.com",
        ),
        min_length=1,
        max_length=10,
    )
    public_key: Annotated[str, AfterValidator(_beacon_key)] = beacon.PUBLIC_KEY


def _time_in_utc(value: object) -> time:
    """Take TOML's own time, or text such as 18:00 or 9:30 UTC."""
    written = re.fullmatch(r"(\d\d?):(\d\d)(?::(\d\d))? ?(?:UTC|Z)?", str(value).strip().upper())
    with suppress(ValueError):
        if written:
            return time(int(written[1]), int(written[2]), int(written[3] or 0))
    raise ValueError(words.NOT_A_TIME)


class DailySettings(_Section):
    on: bool = True
    closes: Annotated[time, BeforeValidator(_time_in_utc)] = time(18)


def _hosts_port() -> Any:
    return os.environ.get("PORT") or None


class WebSettings(_Section):
    public_url: Annotated[WebAddress | None, BeforeValidator(_trimmed_or_none)] = None
    host: Annotated[str, AfterValidator(_host)] = "0.0.0.0"
    port: int | None = Field(default_factory=_hosts_port, ge=1, le=65_535, validate_default=True)
    token_key: Credential = None

    @field_validator("public_url")
    @classmethod
    def _is_a_site(cls, address: str | None) -> str | None:
        if address is None:
            return None
        url = urlsplit(address)
        host = url.hostname or ""
        if "@" in url.netloc:
            raise ValueError(words.URL_HAS_USER)
        if address != f"{url.scheme}://{url.netloc}":
            raise ValueError(words.URL_HAS_PATH)
        if host in ("localhost", "127.0.0.1"):
            if url.scheme == "https":
                raise ValueError(words.URL_NEEDS_HTTP)
            return address
        if url.scheme != "https":
            raise ValueError(words.URL_NEEDS_HTTPS)
        if re.fullmatch(r"[0-9.]+|.*:.*", host):
            raise ValueError(words.URL_IS_IP)
        # Not .test, which rehearsals use.
        local = r".*\.(local|localhost|localdomain|internal|lan|arpa|alt|onion|invalid|example)"
        if not re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)+", host) or re.fullmatch(local, host):
            raise ValueError(words.URL_NOT_PUBLIC)
        return address

    @model_validator(mode="after")
    def _has_what_it_needs(self) -> Self:
        if self.public_url is None:
            return self
        if self.port is None:
            raise ValueError(words.NO_PORT)
        if self.token_key and len(self.token_key.get_secret_value()) < _SHORTEST_KEY:
            raise ValueError(words.SHORT_KEY.format(shortest=_SHORTEST_KEY))
        return self

    @property
    def has_port_that_bars_sign_in(self) -> bool:
        """An OAuth client id may have no port, except on loopback."""
        url = urlsplit(self.public_url or "")
        return url.scheme == "https" and url.port is not None

    @property
    def can_sign_in(self) -> bool:
        return bool(self.public_url and self.token_key) and not self.has_port_that_bars_sign_in


class LogSettings(_Section):
    format: Literal["text", "json"] = "text"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=ENV_PREFIX,
        env_nested_delimiter="__",
        env_ignore_empty=True,
        extra="forbid",
        frozen=True,
    )

    database: Path = Field(default_factory=lambda: data_folder() / "daisychain.db")
    allow_private_hosts: bool = False
    daisy: DaisySettings = DaisySettings()
    discord: DiscordSettings = DiscordSettings()
    bluesky: BlueskySettings = BlueskySettings()
    war: WarSettings = WarSettings()
    web: WebSettings = Field(default_factory=WebSettings)
    beacon: BeaconSettings = BeaconSettings()
    daily: DailySettings = DailySettings()
    log: LogSettings = LogSettings()

    @property
    def has_daily_game(self) -> bool:
        return self.daily.on and self.beacon.on

    @classmethod
    def settings_customise_sources(cls, *_: Any, **sources: Any) -> tuple[Any, ...]:
        return sources["env_settings"], sources["init_settings"]


def setting_names(model: type[BaseModel] = Settings) -> list[str]:
    """List every key, dotted."""
    names = []
    for name, field in model.model_fields.items():
        if isinstance(field.annotation, type) and issubclass(field.annotation, _Section):
            names += [f"{name}.{inner}" for inner in setting_names(field.annotation)]
        else:
            names.append(name)
    return names


def variable_name(setting: str) -> str:
    return ENV_PREFIX + setting.upper().replace(".", "__")
