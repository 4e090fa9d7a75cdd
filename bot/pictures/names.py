"""People's names, made fit for a picture and for its alt text."""

import unicodedata

import regex

from bot.pictures.lettering import ELLIPSIS, has_glyph

MAX_NAME = 40
# Joiners stay, because emoji and Persian are spelled with them.
_UNSEEN = regex.compile(r"(?![\s\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}\p{Co}\u115f\u1160\u3164\uffa0]")
_MARKS = regex.compile(r"[\p{M}\p{Cf}]")


def spoken(name: str, stand_in: str) -> str:
    """Return the name for alt text: in any script, on one short line, with nothing hidden."""
    tidy = " ".join(_UNSEEN.sub("", unicodedata.normalize("NFC", name)).split())
    if not _MARKS.sub("", tidy).strip():
        return stand_in
    return tidy if len(tidy) <= MAX_NAME else tidy[: MAX_NAME - 1] + ELLIPSIS


def lettered(name: str, stand_in: str) -> str:
    """Return what the fonts can draw of the name, or the stand-in if that is under half of it.

    A guessed romanisation would misname people, so none is tried.
    """
    # Accents were composed by now. Marks that remain would pile up over the lines around them.
    characters = _MARKS.sub("", spoken(name, stand_in))
    drawn = [_nearest_drawable(character) for character in characters]
    letters = sum(character.isalnum() for character in characters)
    letters_drawn = sum(character.isalnum() for character in drawn)
    kept = " ".join("".join(drawn).split())
    return kept if kept and 2 * letters_drawn >= letters else stand_in


def _nearest_drawable(character: str) -> str:
    """Fall back on the plain form of a styled letter such as 𝓪, and then on a gap."""
    for form in (character, unicodedata.normalize("NFKC", character)):
        if all(map(has_glyph, form)):
            return form
    return " "
