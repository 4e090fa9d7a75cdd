"""Outcomes that are the same few lines on every platform."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.model.people import Platform
from bot.text.phrases import Namer

_ROOM_IN_A_POST = 290


@dataclass(frozen=True, slots=True)
class TextStyle:
    """How one platform writes what a report needs."""

    platform: Platform
    name: Namer
    escape: Callable[[str], str] = str
    time: Callable[[datetime], str] = lambda at: f"{at:%a %d %b %H:%M %Z}"

    def command(self, words: str, slash: str | None = None) -> str:
        return f"`/{slash or words}`" if self.platform is Platform.DISCORD else f"“{words}”"


@dataclass(frozen=True, slots=True)
class Report:
    """Lines that a platform may shorten to fit a message."""

    head: Sequence[str]
    items: Sequence[str] = ()
    """Left out from the last, as far as need be."""
    tail: Sequence[str] = ()
    unlisted: int = 0
    hyperlink: tuple[str, str] | None = None
    """Its words and its address. It goes last, and is never left out."""
    asides: Sequence[str] = ()
    """They follow the head, and are the first to go, from the last and without a word."""
    kept: str | None = None
    """An item that is shown even when those above it are not."""

    def versions(self) -> Iterator[list[str]]:
        """Yield its lines, from the fullest to the shortest."""
        more = [f"…and {self.unlisted} more."] if self.unlisted else []
        for kept in range(len(self.asides), 0, -1):
            yield [*self.head, *self.asides[:kept], *self.items, *more, *self.tail]
        for shown in range(len(self.items), -1, -1):
            items = list(self.items[:shown])
            items += [self.kept] if self.kept and self.kept not in items else []
            rest = len(self.items) - len(items) + self.unlisted
            more = [f"…and {rest} more."] if rest else []
            yield [*self.head, *items, *more, *self.tail]
        yield list(self.head)


def first_that_fits(style: TextStyle, forms: Iterable[Report]) -> Report:
    """An item that was left off its page would be on no other, so the detail goes first."""
    for form in forms:
        length = len("\n".join(next(form.versions())))
        if style.platform is not Platform.BLUESKY or length <= _ROOM_IN_A_POST:
            break
    return form
