"""A count with its noun, for messages."""


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "group"), counted(1200, "student")
    ('1 group', '1,200 students')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
