"""What `daisychain doctor` reports."""

from dataclasses import dataclass
from enum import StrEnum


class Health(StrEnum):
    FINE = "✓"
    WARNING = "!"
    FAULT = "✗"


@dataclass(frozen=True, slots=True)
class Finding:
    health: Health
    words: str
