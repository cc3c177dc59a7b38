"""The stream of tokens, and what spaces, commas and line breaks mean inside each bracket."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from exactcov.errors import Unreadable

from .tree import Name

Due: TypeAlias = Literal["number", "vector", "matrix"] | None

MAX_DEPTH = 60
TOO_DEEP = f"This is nested more than {MAX_DEPTH} deep. Simplify it."
SIDE_BY_SIDE = (
    "Two values stand side by side. Put an operator between them, as in 2*3 or 2 + 1/2, "
    "or give only one."
)

_STARTS_VALUE = frozenset(
    {
        "NUMBER",
        "NAME",
        "FUNCTION",
        "CALL",
        "RADICAL",
        "OPEN",
        "TABLE",
        "BAR",
        "FRAC",
        "INDEXED_ROOT",
    }
)
_ENDS_VALUE = frozenset({"NUMBER", "NAME", "_CLOSE", "POSTFIX", "SUPERSCRIPT"})
_MAY_START_ENTRY = _STARTS_VALUE | {"_PLUS", "_MINUS"}


class Token:
    """What Lark needs of a token, at a fraction of the cost of its own class."""

    __slots__ = ("start_pos", "type", "value")
    line = column = end_line = end_column = end_pos = None

    def __init__(self, terminal: str, value: Any, start_pos: int) -> None:
        self.type = terminal
        self.value = value
        self.start_pos = start_pos


@dataclass(slots=True)
class Bracket:
    """An open bracket. Whether it groups or lists is known only when it closes."""

    opener: Token
    shape: str  # "(", "[", "{", "|", a LaTeX environment, or "" for the whole text
    decimal_comma: bool
    may_list: bool = False
    has_commas: bool = False
    has_rows: bool = False
    has_spaced_sign: bool = False
    tex_arguments: int = 0  # how many a \frac still waits for
    gaps: list[Token] = field(default_factory=list)


class Tokens:
    """Collects tokens. A space between two values is kept as a gap, which its bracket later turns
    into a comma, as in `[1 -1; 1 1]`, or drops, as in `[2 pi, 1]`."""

    def __init__(self, due: Due, *, decimal_comma: bool) -> None:
        self.due = due
        self.bracket = Bracket(Token("GAP", None, 0), "", decimal_comma, may_list=True)
        self.outer: list[Bracket] = []
        self.all = [self.bracket.opener]
        self.last = self.bracket.opener
        self.after_value = False

    def add(self, terminal: str, value: Any, start: int, space: str = "") -> Token:
        """Append a token that follows `space`."""
        if self.bracket.tex_arguments:
            self.bracket.tex_arguments -= 1
        elif self.after_value and terminal in _MAY_START_ENTRY:
            self._between_values(terminal, start, space)
        self.last = Token(terminal, value, start)
        self.all.append(self.last)
        self.after_value = terminal in _ENDS_VALUE
        return self.last

    def _between_values(self, terminal: str, start: int, space: str) -> None:
        bracket, last = self.bracket, self.last
        clash = terminal == "NUMBER" and last.type != "_CLOSE" and last.value != Name("pi")
        if bracket.may_list and "\n" in space and not bracket.tex_arguments:
            self.separate("_ROW", start)
        elif bracket.may_list and space:
            bracket.gaps.append(Token("GAP", clash, start))
            self.all.append(bracket.gaps[-1])
        elif clash:
            raise Unreadable(SIDE_BY_SIDE, start)

    def separate(self, terminal: str, start: int) -> None:
        """Append a _COMMA or a _ROW."""
        if not self.outer and self.due not in ("vector", "matrix"):
            raise Unreadable(
                "There are several values here. Give one, or put a list in brackets: [4, 1].", start
            )
        if terminal == "_COMMA":
            self.bracket.has_commas = True
        else:
            self.bracket.has_rows = True
        self.add(terminal, None, start)

    def open(self, bracket: Bracket) -> None:
        if len(self.outer) >= MAX_DEPTH:
            raise Unreadable(TOO_DEEP, bracket.opener.start_pos)
        self.outer.append(self.bracket)
        self.bracket = bracket

    def close(self, shape: str, start: int) -> None:
        if shape != self.bracket.shape:
            raise Unreadable("This closing bracket matches no opening one. Check the pairs.", start)
        if self._lists() and self.bracket.opener.type == "OPEN":
            self.bracket.opener.type = "LIST"
        self.last = Token("_CLOSE", self.bracket.opener.value, start)
        self.all.append(self.last)
        self.after_value = True
        self.bracket = self.outer.pop()

    def relate(self, relation: str, start: int) -> None:
        """Append a relation. Outside brackets it ends a bare list, and another may follow."""
        if self.last.type == "GAP" and relation in ("=", "≈"):  # nothing has come yet
            return
        if self.last.type == "RELATION" and {self.last.value, relation} <= {"=", "≈"}:
            self.last.value = "≈" if "≈" in (self.last.value, relation) else "="  # "is about"
        elif self.outer:
            self.add("RELATION", relation, start)
        else:
            self._end_side(start)
            self.add("RELATION", relation, start)
            self.bracket = Bracket(Token("GAP", None, start), "", self.bracket.decimal_comma, True)
            self.all.append(self.bracket.opener)

    def finish(self, end: int) -> list[Token]:
        if self.outer:
            place = self.bracket.opener.start_pos
            raise Unreadable("This bracket is never closed. Add the closing one.", place)
        self._end_side(end)
        return [token for token in self.all if token.type != "GAP"]

    def _end_side(self, end: int) -> None:
        if self._lists():
            self.bracket.opener.type = "LIST"
            self.all.append(Token("_CLOSE", None, end))

    def _lists(self) -> bool:
        """Settle the gaps of the current bracket, and say whether it holds a list."""
        bracket = self.bracket
        if self.last.type in ("_COMMA", "_ROW"):
            self.last.type = "GAP"
        if bracket.gaps:
            if not bracket.has_commas and self._gaps_separate():
                for gap in bracket.gaps:
                    gap.type = "_COMMA"
                return True
            for gap in bracket.gaps:
                if gap.value:
                    raise Unreadable(SIDE_BY_SIDE, gap.start_pos)
        return bracket.has_commas or bracket.has_rows

    def _gaps_separate(self) -> bool:
        bracket = self.bracket
        if bracket.has_rows or bracket.opener.type == "LIST":
            return True
        if self.due == "number" or bracket.has_spaced_sign:  # [10 ln 5 - 10 ln 4]
            return False
        if bracket.shape == "[":
            return True
        # Elsewhere only a number straight after another shows a list; `2 1/2` stays in doubt.
        listed = self.due == "vector" or (self.due == "matrix" and bool(self.outer))
        return listed and all(gap.value for gap in bracket.gaps)
