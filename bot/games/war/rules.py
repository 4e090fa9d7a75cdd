"""The five rules. Their names and values are the web game's."""

from collections.abc import Mapping
from dataclasses import asdict, astuple, dataclass, replace
from itertools import product
from typing import Self, TypeAlias

Changes: TypeAlias = dict[str, str]

VALUES = {
    "warCards": ("3", "1", "2"),
    "aceRank": ("high", "low"),
    "midWarBust": ("concede", "split"),
    "roundCap": ("none", "26", "52"),
    "jokers": ("off", "on"),
}


@dataclass(frozen=True, slots=True)
class Rules:
    warCards: str = "3"
    aceRank: str = "high"
    midWarBust: str = "concede"
    roundCap: str = "none"
    jokers: str = "off"

    @property
    def pledge_terms(self) -> tuple[str, str]:
        return ",".join(astuple(self)), ""

    @property
    def cap(self) -> int | None:
        return None if self.roundCap == "none" else int(self.roundCap)

    @property
    def deck_size(self) -> int:
        return 54 if self.jokers == "on" else 52

    def changed(self, changes: Mapping[str, str]) -> Self:
        return replace(self, **changes)

    def changes_from(self, before: "Rules") -> Changes:
        return {
            rule: value for rule, value in asdict(self).items() if value != getattr(before, rule)
        }


def every_rule_set() -> list[Rules]:
    return [Rules(*values) for values in product(*VALUES.values())]
