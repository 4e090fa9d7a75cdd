"""People's names, made safe to put in a line of our text."""

import unicodedata

import regex

from bot.model.people import Person
from bot.text.plain.names import NOT_KNOWN_HERE

# Controls and invisible characters, but for those that emoji and some scripts are spelled with.
_HIDDEN = regex.compile(
    r"(?![\s\u200c\u200d\u180e\p{Variation_Selector}\U000e0020-\U000e007f])"
    r"[\p{Cc}\p{Cs}\p{Default_Ignorable_Code_Point}\ufff9-\ufffb]"
)
_VISIBLE = regex.compile(r"[^\s\p{M}\p{Cf}\u2800]")
# More marks on one letter than any language has. They spill over the lines around them.
_PILED_MARKS = regex.compile(r"[\u0300-\u036f]{3}|\p{M}{6}")
RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}]")

# An isolate between two left-to-right marks. The first keeps a line that starts with the name from
# being laid out from the right, and the last guards the score where isolates are not supported.
_OPEN, _CLOSE = "\u200e\u2068", "\u2069\u200e"
ISOLATED = regex.compile(rf"{_OPEN}[^\p{{Bidi_Control}}\p{{Cc}}\p{{Zl}}\p{{Zp}}]*{_CLOSE}")


def cleaned(text: str) -> str:
    """Put it on one line, with nothing hidden in it that could reorder the rest."""
    return " ".join(unicodedata.normalize("NFC", _HIDDEN.sub("", text)).split())


def is_legible(name: str) -> bool:
    return bool(_VISIBLE.search(name)) and not _PILED_MARKS.search(name)


def legible(person: Person, stand_in: str = NOT_KNOWN_HERE) -> str:
    """Return their name, or their username if the name is blank or buried in marks."""
    for name in (person.name, person.username):
        if is_legible(name := cleaned(name)):
            return name
    bare = cleaned(regex.sub(r"\p{M}", "", person.name))
    return bare if is_legible(bare) else stand_in


def isolated(text: str, shown_as: str | None = None) -> str:
    """Keep right-to-left letters from turning the 3–0 beside them into 0–3.

    Any other text is left bare, so that it can be copied and searched for.
    """
    return f"{_OPEN}{text}{_CLOSE}" if RIGHT_TO_LEFT.search(shown_as or text) else text


def in_text(person: Person) -> str:
    return isolated(legible(person))
