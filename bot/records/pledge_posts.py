"""What counts as showing a pledge. The house and the checker must agree on this."""

import re

_PLEDGE = re.compile(r"pledge\W{1,3}([0-9a-f]{64})(?![0-9a-f])", re.IGNORECASE)


def shown_pledges(text: str) -> list[str]:
    return [pledge.lower() for pledge in _PLEDGE.findall(text)]
