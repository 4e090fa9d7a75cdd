"""Time zones, by IANA name, abbreviation, country, city or offset from UTC."""

from collections import defaultdict
from datetime import datetime
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

import regex

from bot.model.schedule import WhenError, WhenFault
from bot.parsing.times import zone_names
from bot.parsing.times.words import MAX_LENGTH, Words, plain

_WELL_KNOWN = (
    *("UTC", "Europe/London", "America/New_York", "America/Los_Angeles", "Europe/Berlin"),
    *("America/Chicago", "Australia/Sydney", "Asia/Kolkata", "Asia/Tokyo", "America/Sao_Paulo"),
    *("Europe/Paris", "America/Denver", "America/Toronto", "America/Mexico_City", "Europe/Madrid"),
    *("Europe/Athens", "Europe/Moscow", "Africa/Lagos", "Africa/Johannesburg", "Asia/Dubai"),
    *("Asia/Singapore", "Asia/Shanghai", "Asia/Manila", "Asia/Seoul", "Pacific/Auckland"),
)
_NOT_PLACES = {"EST", "MST", "HST", "CET", "EET", "MET", "WET", "Factory", "localtime"}
_CITY = regex.compile(
    r"(?:Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)/(?:.+/)?(.+)"
)
_NOT_ONE_CITY = {
    *("cordoba", "la rioja", "merida", "san juan", "san luis", "victoria"),
    *("act", "center", "christmas", "easter", "north", "south", "west"),
}
_OFFSET = regex.compile(r"(?:(?:utc|gmt) ?)?([+-]) ?(\d\d?)(?:[:.]?(\d\d)|(\.5))?", regex.ASCII)
# Etc/GMT has whole hours only. These places keep their offset all year.
_ODD_OFFSETS = {
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+9:30": "Australia/Darwin",
}
_AROUND_A_NAME = regex.compile(
    r"^the |(?: (?:standard|daylight(?: savings?)?|summer|winter|local))?(?: time)?(?: ?zone)?$"
)
_NORTH_AMERICAN = regex.compile(
    r"^(?:usa?|american) (?=east|central|mountain|pacific|west|[ecmp][sd]?t$)"
    r"|(?<=eastern|central|mountain|pacific|coast|^[ecmp][sd]?t)"
    r"(?: time)? (?:usa?(?: (?:and )?canada)?|canada)$"
)
_JOINED = regex.compile(r"(.*\d(?:[ap]m)??)([a-z].*|\+.*)")
# What stands on either side of a signed number that is no offset: "7 -9 pm", "+2 hours".
_NO_OFFSET = regex.compile(
    r"^\d\d? \| .|\| (?:[ap]m|oclock|[hmdw]|hrs?|hours?|min(?:ute)?s?|days?|weeks?)$"
)
_MOST_WORDS = 5


def read_zone(text: str, own: str | None = None) -> str:
    if len(text) > MAX_LENGTH:
        raise WhenError(WhenFault.UNKNOWN_ZONE)
    words = Words(plain(text))
    if zone := _find(words.left, own):
        return zone
    zones = take_zones(words, own)
    # As in "London, UK" and "(UTC+01:00) Berlin".
    if zones and not words.left and _are_one_place(zones):
        return min(zones, key=is_fixed)
    raise WhenError(WhenFault.UNKNOWN_ZONE)


def take_zones(words: Words, own: str | None) -> list[str]:
    """Take every zone's name, wherever it stands. `own` settles a name that reads two ways."""
    said = [part for word in words.left.split() for part in _parted(word)]
    zones: list[str] = []
    kept: list[str] = []
    while said:
        for size in range(min(_MOST_WORDS, len(said)), 0, -1):
            name = " ".join(said[:size])
            around = " ".join([*kept[-1:], "|", *said[size : size + 1]])
            is_dash = name[0] in "+-" and (size > 1 or _NO_OFFSET.search(around))
            if not is_dash and (zone := _find(name, zones[-1] if zones else own)):
                zones.append(zone)
                del said[:size]
                break
        else:
            kept.append(said.pop(0))
    words.left = " ".join(kept)
    return zones


def is_fixed(zone: str) -> bool:
    return zone == "UTC" or zone.startswith("Etc/")


def has_twelve_hour_clocks(zone: str) -> bool:
    countries = _zones_by_country()
    return any(zone in countries[code] for code in zone_names.TWELVE_HOUR_COUNTRIES)


def suggest_zones(typed: str, limit: int) -> list[str]:
    """Return names that `read_zone` takes, the likeliest first."""
    words = plain(typed[:MAX_LENGTH])
    if not (key := _key(words)):
        return list(_WELL_KNOWN[:limit])
    try:
        meant = [zone] if (zone := _find(words)) else []
    except WhenError as error:
        meant = [read_zone(each) for each in error.choices]
    if meant and _OFFSET.fullmatch(words):
        # Shown as typed, since Etc/GMT-2 looks like a mistake for UTC+2.
        return [words.upper().replace(" ", "")][:limit]
    partial = sorted(
        (f" {key}" not in f" {name}".replace("/", " ") and not name.startswith(key), *_rank(zone))
        for name, zone in _zones().items()
        if key in name and not zone.startswith("Etc/")
    )
    return list(dict.fromkeys([*meant, *(zone for *_, zone in partial)]))[:limit]


def _find(words: str, own: str | None = None) -> str | None:
    """Return the IANA name for words that are already `plain`."""
    words = _AROUND_A_NAME.sub("", _NORTH_AMERICAN.sub("", words))
    if offset := _OFFSET.fullmatch(words):
        sign, hours, minutes = offset[1], int(offset[2]), 30 if offset[4] else int(offset[3] or 0)
        if minutes:
            return _ODD_OFFSETS.get(f"{sign}{hours}:{minutes}")
        # IANA's fixed offsets have their signs backwards.
        return _zones().get(f"etc/gmt{'-' if sign == '+' else '+'}{hours}") if hours else "UTC"
    key = _key(words)
    if own in zone_names.LOCAL_READINGS.get(key, ()):
        return own
    if readings := zone_names.AMBIGUOUS.get(key):
        if own in [*map(read_zone, readings), *_countries().get(key, ())]:
            return own
        raise WhenError(WhenFault.TWO_WAY_ZONE, readings)
    if "/" in key and key not in _zones():
        # As in "EST/EDT".
        parts = {_zones().get(part) for part in key.split("/")}
        return parts.pop() if len(parts) == 1 else None
    return _zones().get(key)


def _parted(word: str) -> list[str]:
    """Split a zone from the time that it is joined to, as in "7pmET"."""
    found = _JOINED.fullmatch(word)
    for cut in (found.end(1) + 2, found.end(1)) if found else ():
        name = word[cut:]
        is_zone = name in _zones() or name in zone_names.AMBIGUOUS or _OFFSET.fullmatch(name)
        if is_zone and regex.search(r"\d(?:[ap]m)?$", word[:cut]):
            return [word[:cut], name]
    return [word]


def _are_one_place(zones: list[str]) -> bool:
    places = {_offsets(zone) for zone in zones if not is_fixed(zone)}
    fixed = {_offsets(zone)[0] for zone in zones if is_fixed(zone)}
    return len(places) == 1 and fixed <= set(*places) if places else len(fixed) == 1


def _offsets(zone: str) -> tuple[object, ...]:
    """Return a zone's offsets in winter and summer, in a year after every change to its rules."""
    return tuple(ZoneInfo(zone).utcoffset(datetime(2037, month, 1)) for month in (1, 7))  # noqa: DTZ001


def _rank(zone: str) -> tuple[bool, bool, str]:
    return zone not in _WELL_KNOWN, not _CITY.fullmatch(zone), zone


def _key(name: str) -> str:
    return regex.sub(r"_|-(?!\d)", " ", name.lower()).replace(" /", "/").replace("/ ", "/")


def _rows(table: str) -> list[list[str]]:
    lines = (files("tzdata") / "zoneinfo" / table).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


@cache
def _zones_by_country() -> dict[str, list[str]]:
    zones = defaultdict(list)
    for code, _, zone, *_ in _rows("zone.tab"):
        zones[code].append(zone)
    return zones


@cache
def _countries() -> dict[str, list[str]]:
    zones = _zones_by_country()
    named = {_key(plain(name)): zones[code] for code, name in _rows("iso3166.tab")}
    return named | {"us": zones["US"], "usa": zones["US"]}


@cache
def _zones() -> dict[str, str]:
    """Map every accepted spelling to its zone, so that typed text is never opened as a path."""
    names = sorted(available_timezones() - _NOT_PLACES)
    cities = {_key(city[1]): name for name in names if (city := _CITY.fullmatch(name))}
    countries = {
        country: zones[0]
        for country, zones in _countries().items()
        if len(set(map(_offsets, zones))) == 1
    }
    return (
        {_key(name): name for name in names}
        | {city: name for city, name in cities.items() if city not in _NOT_ONE_CITY}
        | countries
        | zone_names.PLACES
        | zone_names.REGIONS
    )
