"""An event's clock, as people type it: `5+3`, `5 min + 2s`, `1 day a move`, `no bank`."""

from dataclasses import dataclass

import regex

from bot.parsing.patterns import normalised

_UNITS = {"d": 86_400, "h": 3600, "m": 60, "s": 1}
_NUMBERS = {
    "half a": 0.5,
    "half an": 0.5,
    "a": 1,
    "an": 1,
    "one": 1,
    "two": 2,
    "three": 3,
    "five": 5,
    "ten": 10,
    "twelve": 12,
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
}
_N = r"[0-9]{1,9}(?:\.[0-9]{1,3})?"
_COUNT = rf"(?:{_N}[ -]?|(?:{'|'.join(_NUMBERS)})[ -])"
_DAYS, _HOURS = rf"{_COUNT}d(?:ays?)?", rf"{_COUNT}h(?:(?:ou)?rs?)?"
_MINUTES, _SECONDS = rf"{_COUNT}m(?:in(?:ute)?s?)?", rf"{_COUNT}s(?:ec(?:ond)?s?)?"
_ONE = rf"(?:{_DAYS}|{_HOURS}|{_MINUTES}|{_SECONDS}|{_COUNT}weeks?)"
_SHORT = rf"(?:{_MINUTES}(?: ?{_SECONDS})?|{_SECONDS})"
_LENGTH = rf"(?:{_DAYS} ?{_HOURS}|{_HOURS} ?{_MINUTES}|{_MINUTES} ?{_SECONDS}|{_ONE})"
_PER = r"(?: (?:a|per|each|every|for each) | ?/ ?)"
_A_MOVE = rf"{_PER}(?:move|turn|press|roll)"
_PLUS = r"(?: ?[+|] ?| plus )"
_ADDED = rf"(?:{_A_MOVE}| increment)"
_OF_BANK = rf"(?: each| (?:time )?bank(?! of )|{_PER}(?:game|player|side))"

# These can be nothing but a clock, so they may stand anywhere among the options.
_PIECES = (
    rf"(?P<bank>{_N})(?:[+|]| [+|] )(?P<increment>{_SECONDS}|{_N})",
    rf"(?P<bank>{_SHORT}){_OF_BANK}?{_PLUS}(?P<increment>{_SHORT}|{_N}){_ADDED}?",
    # With its unit, since "19h+2" is a time of day.
    rf"(?P<bank>{_LENGTH}){_OF_BANK}?{_PLUS}(?P<increment>{_SECONDS}){_ADDED}?",
    rf"(?P<bank>{_SHORT}){_OF_BANK}? (?:and|with) (?P<increment>{_SECONDS})"
    rf"(?:{_PER}press| increment)",
    rf"(?P<move>{_LENGTH})(?:{_A_MOVE}| moves| turns)",
    rf"(?P<bank>{_SHORT}){_OF_BANK}",
    rf"(?P<bank>{_LENGTH}){_OF_BANK}(?! (?:day|week|month|mon|tue|wed|thu|fri|sat|sun))",
    rf"(?:time )?bank (?:of )?(?P<bank>{_LENGTH})(?:{_PLUS}(?P<increment>{_SECONDS}|{_N}))?",
    r"(?P<no_bank>(?:no|without(?: a)?) (?:time )?(?:banks?|clocks?))",
    r"(?P<default>(?:default|usual|standard) clock)",
)
_PIECE = f"(?:{'|'.join(_PIECES)})"
_NAMED = r"(?<!\bo['’ ]?)(?:clock|time control)(?: ?[:=] ?| (?:of |to |is )?)"
_ALONE = (
    rf"(?:(?P<bank>{_N}) ?[+|] ?(?P<increment>{_N})|(?P<either>{_LENGTH})|(?P<bank>{_N})"
    r"|(?P<no_bank>none|off)|(?P<default>default))"
)
_END = r"(?=[,;]?(?!\S))[,;]?"
# The length after "in" is the start, and the one after "for" an arena's.
_NOT_A_TIME = (
    rf"(?<!\b(?:in|for) (?:{_ONE} )*"
    rf"(?=(?:{_MINUTES} {_SECONDS}|{_HOURS} {_MINUTES}|{_DAYS} {_HOURS})\b))"
)
_IN_A_POST = regex.compile(
    rf"(?<!\S)(?:(?:with|and) (?:an? (?=clock|[0-9]|time|bank))?)?"
    rf"(?:(?:{_NAMED}|{_NOT_A_TIME}(?<!\bin ))(?P<words>{_PIECE})(?: clock)?"
    rf"|(?<!\b(?:in|for) )(?P<words>{_LENGTH}) clock"
    rf"(?:(?<=minute clock)|(?! (?:[0-9]|of |to |is |none|off|default)))"
    rf"|{_NAMED}(?P<words>{_ALONE}|\S+)){_END}",
    regex.IGNORECASE,
)
_IN_A_FIELD = regex.compile(
    rf"(?:(?:with|and) )?(?:{_NAMED})?(?:{_PIECE}|{_ALONE})(?: clock)?{_END} ?", regex.IGNORECASE
)
_PART = regex.compile(rf"({_N}|{'|'.join(_NUMBERS)})(?:(?<=[0-9])[ -]?|[ -])([dhmsw])[a-z]*")


@dataclass(frozen=True, slots=True)
class TypedClock:
    """In seconds. None is what was not said."""

    move: float | None = None
    bank: float | None = None
    increment: float | None = None
    either: float | None = None
    """A bare length, which is a bank or a move's limit, whichever fits."""
    no_bank: bool = False
    default: bool = False


def take_clock(text: str) -> tuple[str | None, str]:
    """Split a post's options into the words of its clock, if any, and the rest."""
    text = " ".join(text.split())
    words = ", ".join(found["words"] for found in _IN_A_POST.finditer(text))
    return words or None, " ".join(_IN_A_POST.sub(" ", text).split())


def read_clock(text: str) -> TypedClock | None:
    """Return None unless all of it is understood, and nothing is said twice."""
    text, at = " ".join(normalised(text).lower().split()).rstrip("."), 0
    said: dict[str, str] = {}
    while at < len(text):
        if (found := _IN_A_FIELD.match(text, at)) is None:
            return None
        parts = {name: words for name, words in found.groupdict().items() if words}
        if parts.keys() & said.keys():
            return None
        said, at = said | parts, found.end()
    if not said or len(said.keys() & {"bank", "either", "no_bank"}) > 1:
        return None
    return TypedClock(
        _seconds(said.get("move")),
        _seconds(said.get("bank"), unit=_UNITS["m"]),
        _seconds(said.get("increment")),
        _seconds(said.get("either")),
        "no_bank" in said,
        "default" in said,
    )


def _seconds(words: str | None, unit: int = 1) -> float | None:
    if words is None:
        return None
    if not (parts := _PART.findall(words)):
        return round(float(words) * unit)
    units = _UNITS | {"w": 7 * _UNITS["d"]}
    return round(sum(float(_NUMBERS.get(count, count)) * units[each] for count, each in parts))
