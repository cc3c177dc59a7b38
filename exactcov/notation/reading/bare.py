"""How far an operator reaches when the rows beside it have no brackets.

On a line of its own, as MATLAB's `1.0e+03 *` is, it applies to them all. On the line of the first
or the last entry it could belong to that entry alone, and then the text is refused.
"""

from collections.abc import Iterator
from itertools import pairwise

from exactcov.errors import Unreadable

from .tokens import Token

_SEPARATORS = frozenset({"_COMMA", "_ROW"})
_PRODUCTS = frozenset({"_TIMES", "DOTTED_TIMES"})
_INFIXES = _PRODUCTS | {"SLASH", "DIVIDE", "_CARET", "DOTTED_CARET"}
_AFTER_A_VALUE = _INFIXES | {"POSTFIX", "SUPERSCRIPT"}
_BEFORE_A_VALUE = _INFIXES | {"_PLUS", "_MINUS", "FUNCTION", "RADICAL"}
_ONE_OR_ALL = (
    "This could apply to one entry or to them all. Put the entries in brackets, as in "
    "1000*[1.2, 0.3] or [1000*1.2, 0.3]."
)


def enclosed(side: list[Token], text: str) -> list[Token]:
    """One side of a relation, with brackets around its list. The first token is the opener."""
    opener, *tokens = (token for token in side if token.type != "GAP")
    if opener.value == "named" or {token.type for token in tokens} <= {"NUMBER", *_SEPARATORS}:
        return [opener, *tokens, Token("_CLOSE", opener, side[-1].start_pos)]
    outer = list(_outermost(tokens))
    start, end = _extent(outer, text)
    _refuse_two_reaches(outer[start:end], text)
    first = tokens.index(outer[start]) if start else 0
    last = tokens.index(outer[end]) if end < len(outer) else len(tokens)
    closer = Token("_CLOSE", opener, tokens[last - 1].start_pos)
    return [*tokens[:first], opener, *tokens[first:last], closer, *tokens[last:]]


def is_sum(tokens: list[Token]) -> bool:
    return any(
        sign.type in ("_PLUS", "_MINUS") and before.type not in {*_BEFORE_A_VALUE, "RELATION"}
        for before, sign in pairwise(_outermost(tokens))
    )


def _outermost(tokens: list[Token]) -> Iterator[Token]:
    """The tokens outside all brackets, where a whole bracket is known by its opener."""
    openers = {token.value for token in tokens if token.type == "_CLOSE"}
    depth = 0
    for token in tokens:
        if not depth:
            yield token
        depth += (token in openers) - (token.type == "_CLOSE")


def _extent(outer: list[Token], text: str) -> tuple[int, int]:
    """Where the entries start and end: after the lines above them, and before those below."""
    separators = [i for i, token in enumerate(outer) if token.type in _SEPARATORS]
    start, end = 0, len(outer)
    for i, (before, token) in enumerate(pairwise(outer), 1):
        is_open = before.type in _BEFORE_A_VALUE
        if (is_open or token.type in _AFTER_A_VALUE) and "\n" in _space_before(token, text):
            if is_open and separators and i < separators[0]:
                start = i
            elif not is_open and separators and i > separators[-1]:
                end = min(end, i)
            elif i < end:
                raise Unreadable(_ONE_OR_ALL, (before if is_open else token).start_pos)
    return start, end


def _space_before(token: Token, text: str) -> str:
    start = token.start_pos
    while start and text[start - 1].isspace():
        start -= 1
    return text[start : token.start_pos]


def _refuse_two_reaches(outer: list[Token], text: str) -> None:
    """An operator that stands out in the first or last entry, and in no other, may be for all."""
    entries: list[list[Token]] = [[]]
    for token in outer:
        if token.type in _SEPARATORS:
            entries.append([])
        else:
            entries[-1].append(token)
    marks = {text[token.start_pos] for token in outer if token.type in _SEPARATORS}
    is_flat = marks in ({","}, {";"}, {"a"}, {",", "a"})  # 4, 2 and 1

    def operator_in(entry: list[Token]) -> Token | None:
        return next(_standing_out(entry, text, is_flat), None)

    operator = operator_in(entries[0]) or operator_in(entries[-1])
    if operator and sum(map(bool, map(operator_in, entries))) == 1:
        raise Unreadable(_ONE_OR_ALL, operator.start_pos)


def _standing_out(entry: list[Token], text: str, is_flat: bool) -> Iterator[Token]:
    """Operators set off by a space, and products of numerals; in a list such as `4, 1`, whose
    commas hold each entry together, only what is both. A transpose is never a number's."""
    kinds = [token.type for token in entry]
    for i, token in enumerate(entry):
        if token.type == "POSTFIX" and token.value.name in ("transpose", "as column", "inv"):
            if i and kinds[i - 1] == "NUMBER":
                yield token
        elif token.type in _AFTER_A_VALUE or (not i and token.type == "_MINUS"):
            beside = entry[max(i, 1) : i + 2]
            is_spaced = any(_space_before(neighbour, text) for neighbour in beside)
            rest = set(kinds[i + 1 :])
            is_scaling = token.type in _PRODUCTS and rest <= {"NUMBER", "_MINUS", "SLASH"}
            if (is_spaced and is_scaling) if is_flat else (is_spaced or is_scaling):
                yield token
