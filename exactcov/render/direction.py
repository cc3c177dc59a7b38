"""Right-to-left text, which pulls the digits and brackets beside it into its own order."""

from typing import Literal
from unicodedata import bidirectional


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and any(bidirectional(c) in ("R", "AL", "AN") for c in text)


def direction(text: str) -> Literal["ltr", "rtl"]:
    """That of the first letter."""
    first = next((kind for kind in map(bidirectional, text) if kind in ("L", "R", "AL")), "L")
    return "ltr" if first == "L" else "rtl"


def isolated(text: str) -> str:
    """Plain text that leaves its neighbours in their order."""
    if has_right_to_left(text):
        return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text
