"""What the lexer hands to the parser."""

from typing import Any


class Token:
    """What Lark needs of a token, at a fraction of the cost of its own class."""

    __slots__ = ("start_pos", "type", "value")
    line = column = end_line = end_column = end_pos = None

    def __init__(self, terminal: str, value: Any, start_pos: int) -> None:
        self.type = terminal
        self.value = value
        self.start_pos = start_pos
