"""A post's text with its facets, and making it fit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from bot.records.graphemes import GRAPHEME

MAX_GRAPHEMES = 300
MAX_BYTES = 3000
MENTION_FACET = "app.bsky.richtext.facet#mention"
URL_FACET = "app.bsky.richtext.facet#link"


@dataclass(frozen=True, slots=True)
class Mention:
    text: str
    did: str


@dataclass(frozen=True, slots=True)
class Hyperlink:
    text: str
    url: str


Piece: TypeAlias = str | Mention | Hyperlink
Line: TypeAlias = Piece | Sequence[Piece]


class RichText:
    def __init__(self, *lines: Line | None) -> None:
        """Join the lines, leaving out any that is None."""
        self.text = ""
        self.facets: list[dict[str, Any]] = []
        for number, line in enumerate(line for line in lines if line is not None):
            self.text += "\n" if number else ""
            for piece in [line] if isinstance(line, Piece) else line:
                self._add(piece)

    @property
    def fits(self) -> bool:
        graphemes = len(GRAPHEME.findall(self.text))
        return graphemes <= MAX_GRAPHEMES and len(self.text.encode()) <= MAX_BYTES

    def _add(self, piece: Piece) -> None:
        if isinstance(piece, str):
            self.text += piece
            return
        start = len(self.text.encode())
        self.text += piece.text
        if isinstance(piece, Mention):
            feature = {"$type": MENTION_FACET, "did": piece.did}
        else:
            feature = {"$type": URL_FACET, "uri": piece.url}
        index = {"byteStart": start, "byteEnd": len(self.text.encode())}
        self.facets.append({"index": index, "features": [feature]})


def first_that_fits(candidates: Iterable[RichText]) -> RichText:
    for candidate in candidates:
        if candidate.fits:
            return candidate
    raise ValueError("no wording of this post fits")


def fullest(candidates: Iterable[RichText]) -> RichText:
    """Return the first that fits, or else the last, for a caller that can still shorten names."""
    posts = list(candidates)
    return next((post for post in posts if post.fits), posts[-1])


def shorten(text: str, room: int) -> str:
    graphemes = GRAPHEME.findall(text)
    return text if len(graphemes) <= room else "".join(graphemes[: room - 1]) + "…"
