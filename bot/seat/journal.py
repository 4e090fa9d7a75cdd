"""All that a seat knows, and its private file. Reading a journal in order brings its match back."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field, ValidationError

from bot.atproto.session import SavedSession
from bot.errors import UnusableError
from bot.games import chains
from bot.games.pledge import PostRef
from bot.games.strategy import Level
from bot.text import seat as words


class Mode(StrEnum):
    SOLO = "solo"
    CHALLENGE = "challenge"
    OPEN = "open"
    ACCEPT = "accept"


class MatchRequest(BaseModel, frozen=True):
    """The match that the command line asks for."""

    way: Mode = Mode.SOLO
    subject: str = ""
    """The handle to challenge, or the link to accept."""
    target: int | None = None
    level: Level | None = None


class SeatAction(StrEnum):
    """The word that a post starts with."""

    OFFER = "daisy"
    ACCEPT = "accept"
    READY = "ready"
    ROLL = "roll"
    REVEAL = "reveal"
    BANK = "bank"
    COMMIT = "commit"
    RESIGN = "resign"
    CANCEL = "cancel"


class OwnPost(BaseModel):
    """A post of the player's, written down whole before it is sent."""

    deed: SeatAction
    hash: str
    """The link or commitment that it gives, if any."""
    ref: PostRef
    record: dict[str, Any]
    is_sent: bool = False


class HousePost(BaseModel):
    """A post of the house's."""

    ref: PostRef
    root: PostRef
    parent: PostRef | None
    text: str
    mentions: list[str]
    answers: str | None = None
    """The words of the parent, as its author's own repo has them."""


class Journal(BaseModel):
    wish: MatchRequest
    player: str
    house: str
    invited: str | None = None
    seed: str = Field(pattern="^[0-9a-f]{64}$", repr=False)
    cursor: str
    """The key of a post of the house's after which the match's next one will come."""
    entries: list[OwnPost | HousePost] = []

    def commitment(self, roll: int) -> str:
        return chains.commitment(self._chain_seed(roll)).hex()

    def link(self, roll: int) -> str:
        return chains.link_at(self._chain_seed(roll), roll % chains.CHAIN_LENGTH).hex()

    def _chain_seed(self, roll: int) -> bytes:
        # A chain's last link is its seed, which must say nothing of the next chain.
        return chains.digest("daisychain", "own", self.seed, roll // chains.CHAIN_LENGTH)


class SeatState(BaseModel, extra="forbid"):
    handle: str
    house: str | None = None
    session: SavedSession | None = None
    match: Journal | None = None


class PrivateFile:
    def __init__(self, path: Path, handle: str) -> None:
        self.path = path
        try:
            self.state = SeatState.model_validate_json(path.read_bytes())
        except FileNotFoundError:
            self.state = SeatState(handle=handle)
        except ValidationError:
            raise UnusableError(words.DAMAGED_FILE.format(path=path)) from None
        if self.state.handle != handle:
            raise UnusableError(words.OTHERS_FILE.format(path=path, handle=self.state.handle))

    def save(self) -> None:
        """Leave the old file or the new one, whenever the process or the machine stops."""
        draft = self.path.with_name(f"{self.path.name}.new")
        with _explained(self.path):
            draft.unlink(missing_ok=True)
            descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
            with os.fdopen(descriptor, "w", encoding="utf-8") as file:
                file.write(self.state.model_dump_json())
                file.flush()
                os.fsync(descriptor)
            draft.replace(self.path)
            if os.name == "posix":
                folder = os.open(self.path.parent, os.O_RDONLY)
                try:
                    os.fsync(folder)
                finally:
                    os.close(folder)


@contextmanager
def open_private_file(path: Path, handle: str) -> Iterator[PrivateFile]:
    with ExitStack() as held:
        with _explained(path):
            path = path.expanduser().resolve()
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                held.enter_context(FileLock(f"{path}.lock", blocking=False))
            except Timeout:
                raise UnusableError(words.FILE_IN_USE.format(path=path)) from None
            file = PrivateFile(path, handle)
        yield file


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UnusableError(words.UNUSABLE_FILE.format(path=path, cause=error.strerror)) from None
