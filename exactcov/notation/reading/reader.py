"""From text to a tree, or to a sentence that says where the trouble is and what to type."""

from collections.abc import Iterator, Set
from functools import cache
from importlib.resources import files
from typing import Any, cast

import lark

from exactcov.errors import Unreadable

from ..characters import plain_character
from ..tree import Node, children
from . import builder
from .lexer import tokenize
from .printouts import as_notation
from .scanner import ENDS_VALUE, MAX_DEPTH, TOO_DEEP, Due
from .tokens import Token

MAX_LENGTH = 2000


def read(
    text: str, names: Set[str] = frozenset(), due: Due = None, *, max_length: int = MAX_LENGTH
) -> Node:
    r"""The tree of a formula in any of the spellings in docs/notation.md.

    `names` are those in scope, so that `Kp` can be K times p. `due` is the kind of value expected,
    which settles whether `2,5` is a number or a pair.

    >>> read(r"\frac{256}{81}")
    Quotient(numerator=Number(text='256'), denominator=Number(text='81'))
    """
    if len(text) > max_length:
        raise Unreadable(f"This is longer than {max_length:,} characters. Shorten it.", max_length)
    plain = [text.replace("\r", "\n")] if text.isascii() else list(map(plain_character, text))
    try:
        return _laid_out("".join(plain), frozenset(names), due)
    except Unreadable as error:
        if not text.isascii():
            places = [place for place, character in enumerate(plain) if character] + [len(text)]
            error.position = places[error.position or 0]
        raise


def _laid_out(text: str, names: frozenset[str], due: Due) -> Node:
    """Read text that may be a program's printout. A fault keeps its place in what was pasted."""
    is_printed = ("\n" in text and due) or "[,1]" in text
    if not (is_printed and (pieces := as_notation(text, names, due))):
        return _parse(text, names, due)
    try:
        return _parse("".join(piece.text for piece in pieces), names, due)
    except Unreadable as error:
        places = [piece.start + i for piece in pieces for i in range(len(piece.text))]
        error.position = min([*places, len(text)][error.position or 0], len(text))
        raise


def _parse(text: str, names: frozenset[str], due: Due) -> Node:
    tokens = tokenize(text, names, due)
    if not tokens:
        raise Unreadable("There is nothing to read. Type a value, such as 7/3.", 0)
    if len(tokens) == 1 and tokens[0].type in ("NUMBER", "NAME"):  # very common, and needs no parse
        return cast(Node, tokens[0].value)
    if len(tokens) > MAX_LENGTH and _has_long_term(tokens):
        raise Unreadable(TOO_DEEP, 0)
    try:
        tree = cast(Node, _parser().parse(tokens))
    except lark.UnexpectedToken as error:
        raise _unexpected(error.token, text) from None
    if 2 * len(tokens) > MAX_DEPTH and _is_too_deep(tree):  # a token adds at most two levels
        raise Unreadable(TOO_DEEP, 0)
    return tree


def _unexpected(token: Any, text: str) -> Unreadable:
    if token.type == "$END":
        return Unreadable("This stops too early. Type the value that is missing.", len(text))
    advice = {
        "_CLOSE": "A value is missing before this bracket closes.",
        "_COMMA": "This comma is out of place. Type decimals with a point, lists as [4, 1].",
        "_ROW": "A new row cannot start here. Type a matrix as [[2, 1], [1, 2]].",
        "RELATION": "A value is missing before this sign. Give a value, such as 7/3.",
    }
    otherwise = "This is out of place. Check for a missing value or a doubled operator."
    return Unreadable(advice.get(token.type, otherwise), token.start_pos)


def _has_long_term(tokens: list[Token]) -> bool:
    """Found before the tree is built: freeing one that is very deep would overflow the stack."""
    openers = {token.value for token in tokens if token.type == "_CLOSE"}
    lengths, last = [0], ""  # of the current term in each open bracket
    for token in tokens:
        is_sign = token.type in ("_PLUS", "_MINUS") and last in ENDS_VALUE
        is_new = is_sign or token.type in ("_COMMA", "_ROW", "RELATION")
        lengths[-1] = 0 if is_new else lengths[-1] + 1
        if lengths[-1] > 4 * MAX_DEPTH:
            return True
        if token in openers:
            lengths.append(0)
        elif token.type == "_CLOSE":
            lengths.pop()
        last = token.type
    return False


def _is_too_deep(tree: Node) -> bool:
    level = [tree]
    for _ in range(MAX_DEPTH):
        if not (level := [child for node in level for child in children(node)]):
            return False
    return True


class _Ready(lark.lexer.Lexer):
    """Hands Lark the tokens that our lexer has made."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, tokens: list[Token]) -> Iterator[Token]:  # type: ignore[override]
        return iter(tokens)


@cache
def _parser() -> lark.Lark:
    grammar = files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
    return lark.Lark(grammar, parser="lalr", lexer=_Ready, transformer=builder)
