"""Marks that belong to a sentence as well as to a formula: the ! of `5!` and the × of `×2`."""

import re
from math import gcd

from ..characters import GREEK
from .calls import Function
from .scanner import Scanner
from .spellings import FILLER, FUNCTIONS

EXCLAMATION = (
    "This could be a factorial or an exclamation mark. Leave it out, or type factorial(5)."
)

_AT_END = re.compile(rf'{FILLER}"?\Z')
_ENGLISH = re.compile(r"(?<![\w\\])([A-Za-z][a-z]+)(?=[:,]| +[^ =≈*/^+-])")
_FRACTION_BEFORE = re.compile(r"(?<![\w.^])(\d{1,30}) ?/ ?(\d{1,30})\Z")
_DECIMAL_BEFORE = re.compile(r"\.\d+\Z")
_FACTOR_ENDS = re.compile(
    rf"(?: (?:as (?:large|big|long|likely)|larger|bigger|longer))?\.?{FILLER}\Z"
)
_FACTOR_STARTS = re.compile(r" ?(?:[\d√∛(½]|\.\d|\\(?:sqrt|d?frac)|sqrt)[^=≈:]*\Z| [\d√(]")


def factorial(scan: Scanner, _: str) -> None:
    if not scan.after_value:
        raise scan.refusal("A factorial sign follows its number, as in 5!.")
    if scan.following() == "!":
        raise scan.refusal("Two exclamation marks are not read. Type factorial(5), or 5 alone.")
    if scan.ahead(_AT_END) and _may_exclaim(scan):
        raise scan.refusal(EXCLAMATION)
    if scan.last.type != "_CLOSE" and _is_operand(scan):
        raise scan.refusal("It is unclear what the factorial is of. Type 2^(3!) or (2^3)!.")
    scan.add("POSTFIX", Function("factorial"))


def _is_operand(scan: Scanner) -> bool:
    return scan.last.type == "SUPERSCRIPT" or any(
        token.type in ("_CARET", "RADICAL") for token in scan.tokens[-2:-1]
    )


def _may_exclaim(scan: Scanner) -> bool:
    """After words, or after what looks like a finished answer: `3.16!`, `256/81!`."""
    before = scan.text[: scan.start]
    if "!" in before.replace("\\!", "").replace("!=", ""):
        return False
    if scan.space or _DECIMAL_BEFORE.search(before[-30:]):
        return True
    if found := _FRACTION_BEFORE.search(before[-70:]):
        top, bottom = map(int, found.groups())
        if top > 1 and gcd(top, bottom) == 1:
            return True
    words = {word.lower() for word in _ENGLISH.findall(before) if word not in scan.names}
    return bool(words - FUNCTIONS.keys() - GREEK.keys())


def not_equal(scan: Scanner, _: str) -> None:
    """`n!=6` has two readings, but no factorial is 0."""
    if scan.after_value and not scan.space and scan.text[scan.end :].strip() != "0":
        raise scan.refusal("This can be read two ways. Type n! = 6 or n != 6, with the spaces.")
    scan.relate("!=")


def times(scan: Scanner, sign: str) -> None:
    if not passes_as_factor(scan, sign):
        scan.add("_TIMES")


def passes_as_factor(scan: Scanner, sign: str) -> bool:
    """Pass over the sign in `×2` or `2×`, which only says that the answer is a factor.

    A letter x may stand before the value, but `4x` has an unknown in it.
    """
    if scan.due != "number" or scan.outer or scan.factor_sign is not None:
        return False
    if scan.after_value:
        if sign not in ("×", r"\times") or not (ending := scan.ahead(_FACTOR_ENDS)):
            return False
        scan.end = ending.end()
    else:
        is_first = scan.last is scan.bracket.opener or scan.last.type == "RELATION"
        if not is_first or (sign in "xX" and not scan.ahead(_FACTOR_STARTS)):
            return False
    scan.factor_sign = scan.start
    return True
