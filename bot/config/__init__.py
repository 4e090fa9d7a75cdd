"""Settings: a TOML file, overridden by the environment."""

from bot.config.loading import DEFAULT_FILE, expand_path, load_settings
from bot.config.settings import (
    ENV_PREFIX,
    BeaconSettings,
    BlueskySettings,
    ClockSettings,
    DailySettings,
    DaisySettings,
    DiscordSettings,
    LogSettings,
    Settings,
    WarSettings,
    WebSettings,
    data_folder,
    setting_names,
    variable_name,
)

__all__ = [
    "DEFAULT_FILE",
    "ENV_PREFIX",
    "BeaconSettings",
    "BlueskySettings",
    "ClockSettings",
    "DailySettings",
    "DaisySettings",
    "DiscordSettings",
    "LogSettings",
    "Settings",
    "WarSettings",
    "WebSettings",
    "data_folder",
    "expand_path",
    "load_settings",
    "setting_names",
    "variable_name",
]
