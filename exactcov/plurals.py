"""A count with its noun, for messages."""

from decimal import Decimal


def counted(count: int | Decimal, noun: str) -> str:
    """
    >>> counted(1, "group"), counted(1200, "student")
    ('1 group', '1,200 students')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
