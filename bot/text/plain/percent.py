"""Shares as percentages that never round to "none" or "all" when they are not."""


def percent(share: float) -> str:
    whole = round(100 * share)
    if whole == 0 and share > 0:
        return "under 1%"
    return "over 99%" if whole == 100 and share < 1 else f"{whole}%"


def fine_percent(share: float) -> str:
    """Keep a decimal, since most mistakes cost a percent or two."""
    return "under 0.1%" if 0 < share < 0.0005 else f"{share:.1%}"


def signed_percent(whole: int) -> str:
    return f"{whole:+}%" if whole else "0%"
