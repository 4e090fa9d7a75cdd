"""Time zones, by IANA name, city or offset from UTC."""

from functools import cache
from zoneinfo import available_timezones

import regex

from bot.model.schedule import WhenError, WhenFault
from bot.parsing.times.words import MAX_LENGTH, plain

_WELL_KNOWN = (
    *("UTC", "Europe/London", "America/New_York", "America/Los_Angeles", "Europe/Berlin"),
    *("America/Chicago", "Australia/Sydney", "Asia/Kolkata", "Asia/Tokyo", "America/Sao_Paulo"),
    *("Europe/Paris", "America/Denver", "America/Toronto", "America/Mexico_City", "Europe/Madrid"),
    *("Europe/Athens", "Europe/Moscow", "Africa/Lagos", "Africa/Johannesburg", "Asia/Dubai"),
    *("Asia/Singapore", "Asia/Shanghai", "Asia/Manila", "Asia/Seoul", "Pacific/Auckland"),
)
_NICKNAMES = {
    "UTC": ("gmt", "z", "zulu", "etc/utc", "etc/gmt"),
    "Europe/London": ("uk", "edinburgh"),
    "Europe/Berlin": ("munich",),
    "America/New_York": ("nyc", "new york city"),
    "America/Los_Angeles": ("san francisco", "seattle"),
    "Asia/Kolkata": ("india", "delhi", "new delhi", "mumbai"),
    "Asia/Shanghai": ("beijing",),
}
_ABBREVIATIONS = {
    "America/New_York": ("et", "est", "edt", "eastern"),
    "America/Chicago": ("ct", "cst", "cdt", "central"),
    "America/Denver": ("mt", "mst", "mdt", "mountain"),
    "America/Los_Angeles": ("pt", "pst", "pdt", "pacific"),
    "Europe/London": ("bst",),
    "Europe/Berlin": ("cet", "cest"),
    "Asia/Kolkata": ("ist",),
    "Asia/Tokyo": ("jst",),
    "Australia/Sydney": ("aest", "aedt"),
}
"""Only ever suggested, so that the person sees which place they get."""
_NOT_PLACES = {"EST", "MST", "HST", "CET", "EET", "MET", "WET", "Factory", "localtime"}
_CITY = regex.compile(
    r"(?:Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)/(?:.+/)?(.+)"
)
_NOT_ONE_CITY = {
    *("cordoba", "la rioja", "merida", "san juan", "san luis", "victoria"),
    *("act", "center", "christmas", "easter", "north", "south", "west"),
}
_OFFSET = regex.compile(r"(?:utc|gmt) ?([+-]) ?(\d\d?)(?:[:.]?(\d\d))?", regex.ASCII)
# Etc/GMT has whole hours only. These places keep their offset all year.
_ODD_OFFSETS = {
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+9:30": "Australia/Darwin",
}


def read_zone(text: str) -> str:
    if len(text) <= MAX_LENGTH and (zone := find_zone(plain(text))):
        return zone
    raise WhenError(WhenFault.UNKNOWN_ZONE)


def find_zone(words: str) -> str | None:
    """Return the IANA name for words that are already `plain`."""
    words = words.removesuffix(" time")
    if not (offset := _OFFSET.fullmatch(words)):
        return _zones().get(_key(words))
    sign, hours, minutes = offset[1], int(offset[2]), int(offset[3] or 0)
    if minutes:
        return _ODD_OFFSETS.get(f"{sign}{hours}:{minutes}")
    # IANA's fixed offsets have their signs backwards.
    return _zones().get(_key(f"etc/gmt{'-' if sign == '+' else '+'}{hours}")) if hours else "UTC"


def suggest_zones(typed: str, limit: int) -> list[str]:
    """Return names that `read_zone` takes, the likeliest first."""
    words = plain(typed[:MAX_LENGTH])
    if not (key := _key(words)):
        return list(_WELL_KNOWN[:limit])
    exact = find_zone(words)
    if exact and _OFFSET.fullmatch(words):
        # Shown as typed, since Etc/GMT-2 looks like a mistake for UTC+2.
        return [words.upper().replace(" ", "")][:limit]
    meant = [zone for zone, short in _ABBREVIATIONS.items() if key in short]
    partial = sorted(
        (f" {key}" not in f" {name}".replace("/", " ") and not name.startswith(key), *_rank(zone))
        for name, zone in _zones().items()
        if key in name and not zone.startswith("Etc/")
    )
    found = [*([exact] if exact else meant), *(zone for *_, zone in partial)]
    return list(dict.fromkeys(found))[:limit]


def _rank(zone: str) -> tuple[bool, bool, str]:
    return zone not in _WELL_KNOWN, not _CITY.fullmatch(zone), zone


def _key(name: str) -> str:
    return regex.sub(r"_|-(?!\d)", " ", name.lower()).replace(" /", "/").replace("/ ", "/")


@cache
def _zones() -> dict[str, str]:
    """Map every accepted spelling to its zone, so that typed text is never opened as a path."""
    names = sorted(available_timezones() - _NOT_PLACES)
    cities = {_key(city[1]): name for name in names if (city := _CITY.fullmatch(name))}
    return (
        {_key(name): name for name in names}
        | {city: name for city, name in cities.items() if city not in _NOT_ONE_CITY}
        | {nickname: zone for zone, nicknames in _NICKNAMES.items() for nickname in nicknames}
    )
