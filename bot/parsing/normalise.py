"""Take the looseness out of what people type."""

import unicodedata

import regex

_DECORATION = regex.compile(
    r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\ufe0f\u20e3\"“”„«»`*]"
)
_INVISIBLE = regex.compile(r"\p{Cf}")
_DASH = regex.compile(r"[\p{Pd}−]+")
_APOSTROPHE = regex.compile(r"[‘’‛ʼ]")
_QUOTE = regex.compile(r"(?<!\w)'|'(?!\w)")
# A full stop inside a word stays, because handles have them.
_PUNCTUATION = regex.compile(r"[,!?¡¿;。、~()]|[.:]+(?!\w)")
_COURTESY = regex.compile(
    r"(?<![\w@.-])(?:please|pls|plz|thanks|thank\s+you|thx)(?![\w.-])", regex.IGNORECASE
)


def tidy(text: str) -> str:
    """Return the words alone, one space apart. Letter case is left for names."""
    text = unicodedata.normalize("NFKC", _DECORATION.sub(" ", _INVISIBLE.sub("", text)))
    text = _QUOTE.sub(" ", _APOSTROPHE.sub("'", _DASH.sub("-", text)))
    text = _COURTESY.sub(" ", _PUNCTUATION.sub(" ", text))
    return " ".join(text.split()).strip("- ")
