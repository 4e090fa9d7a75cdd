"""A post's text with its facets, and making it fit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias
from urllib.parse import urlsplit

from bot.records.graphemes import GRAPHEME

MAX_GRAPHEMES = 300
MAX_BYTES = 3000
_ROOM_FOR_A_PATH = 7
MENTION_FACET = "app.bsky.richtext.facet#mention"
URL_FACET = "app.bsky.richtext.facet#link"
# Facet features are an open union, and apps show one that they do not know as plain text.
CITATION_FACET = "local.daisychain.facet#record"


@dataclass(frozen=True, slots=True)
class Mention:
    text: str
    did: str


@dataclass(frozen=True, slots=True)
class Hyperlink:
    text: str
    url: str


@dataclass(frozen=True, slots=True)
class Citation:
    """Plain words to a reader. `verify`, the first release's too, follows them to a record."""

    text: str
    url: str


Piece: TypeAlias = str | Mention | Hyperlink | Citation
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
        text = self.text
        is_short = len(text) <= MAX_GRAPHEMES or len(GRAPHEME.findall(text)) <= MAX_GRAPHEMES
        return is_short and len(text.encode()) <= MAX_BYTES

    def _add(self, piece: Piece) -> None:
        if isinstance(piece, str):
            self.text += piece
            return
        start = len(self.text.encode())
        self.text += piece.text
        if isinstance(piece, Mention):
            feature = {"$type": MENTION_FACET, "did": piece.did}
        else:
            kind = URL_FACET if isinstance(piece, Hyperlink) else CITATION_FACET
            feature = {"$type": kind, "uri": piece.url}
        index = {"byteStart": start, "byteEnd": len(self.text.encode())}
        self.facets.append({"index": index, "features": [feature]})


def shown_address(url: str) -> Hyperlink:
    """The app warns before it opens an outside link, unless its text reads as the same host."""
    parts = urlsplit(url)
    # "host:8443" alone would be read as a scheme.
    scheme = f"{parts.scheme}://" if parts.port is not None else ""
    return Hyperlink(scheme + parts.netloc + shorten(parts.path, _ROOM_FOR_A_PATH), url)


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
    if len(text) <= room:
        return text
    graphemes = GRAPHEME.findall(text)
    return text if len(graphemes) <= room else "".join(graphemes[: room - 1]) + "…"
