"""What checking a record says, and the limits past which it is refused."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from bot.text.plain import record_checks as words


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_PROVABLE = "not provable"


@dataclass(slots=True)
class Verdict:
    checks: dict[str, Status]
    """In the order they are shown. `bot` and `beacon` are there only where one took part."""
    problem: str | None = None
    """Why the record is not ok, in one line that is safe to show."""
    is_test_beacon: bool = False
    """Whether `beacon` was checked under another key than drand's."""

    @classmethod
    def unproven(cls) -> Self:
        return cls(dict.fromkeys(("shape", "rules", "dice", "pledge"), Status.NOT_PROVABLE))

    @property
    def ok(self) -> bool:
        return self.problem is None and Status.FAILED not in self.checks.values()

    def note(self, check: str, problem: str | None) -> None:
        """Add a check that ran, which passed unless it found a problem."""
        if problem is None:
            self.checks[check] = Status.PASSED
        else:
            self.checks[check] = Status.FAILED
            self.reject(problem)

    def reject(self, problem: str) -> None:
        """Make the record not ok, whether or not a check has disproved it."""
        self.problem = f"{self.problem}; {problem}" if self.problem else problem


@dataclass(slots=True)
class Checked:
    title: str
    """One plain line that is safe to show: the match, or where the unusable item was."""
    verdict: Verdict
    is_usable: bool = True
    """False for what could not be checked at all, as against a record that failed."""
    notes: list[str] = field(default_factory=list)
    """Sentences that are safe to show, such as whose copy this is."""
    about: set[str] = field(default_factory=set)
    """The DIDs of the people whom the online checks name."""
    signed_by: str | None = None
    """The `did:key` whose signature fits the record, whether or not it is trusted."""
    caveat: str = words.HOLDERS_WORD
    """What the first line adds unless `referee` has passed."""
    outline: str = ""
    """A match's title, with `{0}` and `{1}` for seats 1 and 2."""
    bare_outline: str = ""
    """The same without the result."""
    names: tuple[str, ...] = ()
    """What fills the outline."""
    are_names_known: bool = False
    handles: str | None = None
    """A sentence that gives the record's handles as unchecked, if the title names nobody."""
    stored_id: str | None = None
    """The id of the house's own dice match that it claims to be, if the asker may see that."""

    def name_players(self, first: str, second: str) -> None:
        """Title a match with names that are known to be its players', in place of their DIDs."""
        if self.outline:
            self.names, self.are_names_known = (first, second), True
            self.title, self.handles = self.outline.format(first, second), None

    def withdraw_result(self) -> None:
        """Stop the title from naming a winner, once a later check has cast doubt on the record."""
        if self.bare_outline:
            self.outline = self.outline and self.bare_outline
            self.title = self.bare_outline.format(*self.names)


class UncheckableError(Exception):
    """Not a record that can be checked: of no known collection, or past a limit."""


def refusal(problem: str) -> Verdict:
    return Verdict({"shape": Status.FAILED}, problem)


MAX_BYTES = 1_000_000
MAX_DEPTH = 64
MAX_ROLLS = 100_000

TOO_LARGE = words.TOO_LARGE
TOO_DEEP = words.TOO_DEEP.format(most=MAX_DEPTH)


def count_rolls(turns: object) -> int:
    """Count before validating, so that a record over the limit is refused as such."""
    count = 0
    for turn in turns if isinstance(turns, list) else ():
        if isinstance(turn, dict) and isinstance(rolls := turn.get("rolls"), list):
            count += len(rolls)
    if count > MAX_ROLLS:
        raise UncheckableError(words.TOO_MANY_ROLLS.format(most=MAX_ROLLS))
    return count
