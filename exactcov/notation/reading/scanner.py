"""A place in the text, the tokens so far, and what spaces and commas mean in each open bracket."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from exactcov.errors import Unreadable

from ..tree import Name
from . import bare
from .entries import NAMED_ENTRIES
from .tokens import Token

type Due = Literal["number", "vector", "matrix"] | None

MAX_DEPTH = 60
TOO_DEEP = f"This is nested more than {MAX_DEPTH} deep. Simplify it."
SIDE_BY_SIDE = (
    "Two values stand side by side. Put an operator between them, as in 2*3 or 2 + 1/2, "
    "or give only one."
)

ENDS_VALUE = frozenset({"NUMBER", "NAME", "_CLOSE", "POSTFIX", "SUPERSCRIPT"})
_STARTS_ENTRY = frozenset({"NUMBER", "NAME", "FUNCTION", "CALL", "RADICAL", "OPEN", "TABLE"}) | {
    "BAR",
    "FRAC",
    "INDEXED_ROOT",
    "_PLUS",
    "_MINUS",
}
_WORD_BEFORE = re.compile(r"(?<![\w\\])([A-Za-z][a-z]+) +$")
_BARE_ROWS = re.compile(r"(?:[^\n]*[*×·] *\n)?[^\[(\\;\n]*[;\n]\s*\S")
_SPREADSHEET_CELLS = re.compile(r"\d\t-?\d")
# Whoever separates entries with semicolons, as in (2,5; 1,5), has decimal commas.
SEMICOLON_LIST = re.compile(r"(?:[^()\[\];]|\([^()]*\))*;\s*[^\s)\]]")


@dataclass(slots=True)
class Bracket:
    """An open bracket. Whether it groups or lists is known only when it closes."""

    opener: Token
    shape: str  # "(", "[", "{", "|", "table", or "" outside all brackets
    decimal_comma: bool  # whether 2,5 is one number here
    may_list: bool = False  # whether spaces and line breaks may separate entries
    commas: int = 0
    has_rows: bool = False
    has_spaced_sign: bool = False
    tex_arguments: int = 0  # how many a \frac still waits for
    gaps: list[Token] = field(default_factory=list)


class Scanner:
    """A space between two values is kept as a GAP, which its bracket later turns into a comma, as
    in `[1 -1; 1 1]`, or drops, as in `[2 pi, 1]`. A GAP also holds the place of the unwritten
    bracket of a bare list, `4, 1`."""

    def __init__(self, text: str, names: frozenset[str], due: Due) -> None:
        self.text, self.names, self.due = text, names, due
        self.start = self.end = 0  # of the current token
        self.space = ""  # before it
        self.after_value = self.boxed = False
        self.factor_sign: int | None = None  # the place of the × in ×2
        bare_list = due == "vector" or (due == "matrix" and _BARE_ROWS.match(text.lstrip()))
        is_named = due == "vector" and NAMED_ENTRIES.match(text)
        self.last = Token("GAP", "named" if is_named else None, 0)
        self.tokens = [self.last]
        decimal_comma = not bare_list or self._semicolon_list() or _SPREADSHEET_CELLS.search(text)
        self.bracket = Bracket(self.last, "", bool(decimal_comma), True)
        self.outer: list[Bracket] = []

    def following(self) -> str:
        return self.text[self.end : self.end + 1]

    def ahead(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.end)

    def refusal(self, message: str) -> Unreadable:
        return Unreadable(message, self.start)

    def _semicolon_list(self) -> bool:
        return self.due == "vector" and bool(self.ahead(SEMICOLON_LIST))

    def add(self, terminal: str, value: Any = None) -> Token:
        if self.bracket.tex_arguments:
            self.bracket.tex_arguments -= 1
        elif self.after_value and terminal in _STARTS_ENTRY:
            self._between_values(terminal)
        self.last = token = Token(terminal, value, self.start)
        self.tokens.append(token)
        self.after_value = terminal in ENDS_VALUE
        return token

    def _between_values(self, terminal: str) -> None:
        # (1/2)3 and π2 are products, but a number after any other value is a second value.
        last = self.last
        clash = terminal == "NUMBER" and last.type != "_CLOSE" and last.value != Name("pi")
        if clash and self.following() == "!" and self.text[last.start_pos] == "!":  # 2!3!
            clash = False
        if self.space and self.bracket.may_list:
            if "\n" in self.space:
                self.separate("_ROW")
            else:
                self.tokens.append(gap := Token("GAP", clash, self.start))
                self.bracket.gaps.append(gap)
        elif clash:
            raise self._clash(self.start)

    def separate(self, terminal: Literal["_COMMA", "_ROW"]) -> None:
        if not self.outer and self.due not in ("vector", "matrix"):
            raise self.refusal("Give one value here, or put a list in brackets, as in [4, 1].")
        if terminal == "_COMMA":
            self.bracket.commas += 1
        else:
            self.bracket.has_rows = True
        self.add(terminal)

    def open(
        self, terminal: str, value: Any, shape: str, *, decimal_comma: bool, may_list: bool = False
    ) -> None:
        if len(self.outer) >= MAX_DEPTH:
            raise self.refusal(TOO_DEEP)
        opener = self.add(terminal, value)
        self.outer.append(self.bracket)
        self.bracket = Bracket(opener, shape, decimal_comma or self._semicolon_list(), may_list)

    def close(self, shape: str) -> None:
        opener = self.bracket.opener
        if shape != self.bracket.shape:
            raise self.refusal("This closing bracket matches no opening one. Check the pairs.")
        if self._settle() and opener.type == "OPEN":
            opener.type = "LIST"
        self.last = Token("_CLOSE", opener, self.start)
        self.tokens.append(self.last)
        self.after_value = True
        self.bracket = self.outer.pop()

    def relate(self, relation: str) -> None:
        """Add a relation. Outside brackets it ends a bare list, and another may follow."""
        last, is_equality = self.last, relation in ("=", "≈")
        if is_equality and last is self.tokens[0]:  # "= 3.16" goes on from the question
            return
        if relation == "≈" and last.type == "RELATION" and last.value == "=":  # "is about"
            last.value = relation
        elif self.outer or self.bracket.opener.value == "named":
            self.add("RELATION", relation)
        else:
            self._end_side()
            self.add("RELATION", relation)
            self.tokens.append(opener := Token("GAP", None, self.end))
            self.bracket = Bracket(opener, "", self.bracket.decimal_comma, True)

    def finish(self) -> list[Token]:
        if self.outer:
            place = self.bracket.opener.start_pos
            raise Unreadable("This bracket is never closed. Add the closing one.", place)
        self._end_side()
        tokens = [token for token in self.tokens if token.type != "GAP"]
        if self.factor_sign is not None and bare.is_sum(tokens):
            advice = "Type the value alone, without the sign for times."
            raise Unreadable(f"This could multiply one term or all. {advice}", self.factor_sign)
        return tokens

    def _end_side(self) -> None:
        if self._settle():
            self.bracket.opener.type = "LIST"
            start = self.tokens.index(self.bracket.opener)
            self.tokens[start:] = bare.enclosed(self.tokens[start:], self.text)

    def _settle(self) -> bool:
        """Decide the gaps of the current bracket, and say whether it holds a list."""
        bracket = self.bracket
        if self.last.type in ("_COMMA", "_ROW"):  # a separator with nothing after it
            self.last.type = "GAP"
        if bracket.gaps and not bracket.commas and self._gaps_separate():
            for gap in bracket.gaps:
                gap.type = "_COMMA"
            return True
        for gap in bracket.gaps:
            if gap.value:
                raise self._clash(gap.start_pos)
        return bracket.commas > 0 or bracket.has_rows

    def _clash(self, place: int) -> Unreadable:
        word = _WORD_BEFORE.search(self.text[max(place - 30, 0) : place])
        if word and word[1] not in self.names:
            advice = f"The word {word[1]} is not part of the notation. Type the value in symbols."
            return Unreadable(advice, place - len(word[0]))
        return Unreadable(SIDE_BY_SIDE, place)

    def _gaps_separate(self) -> bool:
        bracket = self.bracket
        if self.due == "vector" and bracket.has_rows:  # (2 pi; 1)
            return False
        if bracket.has_rows or bracket.opener.type == "LIST":
            return True
        if self.due == "number" or bracket.has_spaced_sign:  # [10 ln 5 - 10 ln 4]
            return False
        if bracket.shape == "[":
            return True
        listed = self.due == "vector" or (self.due == "matrix" and bool(self.outer))
        return listed and any(gap.value for gap in bracket.gaps)  # (4 1), but not (2 pi)
