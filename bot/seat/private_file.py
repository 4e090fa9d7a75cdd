"""The private file that holds a player's session, seed and match."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from bot.atproto.session import SavedSession
from bot.errors import UnusableError
from bot.seat.journal import Journal
from bot.text import seat as words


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
