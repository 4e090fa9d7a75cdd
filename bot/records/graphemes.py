"""Lengths as lexicons count them."""

import regex

GRAPHEME = regex.compile(r"\X")


def cut(text: str, graphemes: int, size: int) -> str:
    """Keep as many whole graphemes as fit both limits."""
    kept = ""
    for grapheme in GRAPHEME.findall(text[: size + 1])[:graphemes]:
        size -= len(grapheme.encode())
        if size < 0:
            break
        kept += grapheme
    return kept
