"""Cells as exact numbers, in the spellings that spreadsheets and people use."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from math import gcd
from typing import Literal

from exactcov.errors import InputError, TooLarge

MAX_CHARACTERS = 400
MAX_EXPONENT = 400

# "some commas" is a comma inferred from other cells, which leaves 1.250 in doubt.
type DecimalMark = Literal[".", ",", "some commas", None]

_DECIMAL = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)"
# Nearly every cell is like this, and needs no closer look.
_PLAIN = re.compile(r"[-+]?[0-9]{1,99}(?:\.[0-9]{0,99})?")
_ORDINARY = re.compile(rf"{_PLAIN.pattern}(?:[eE][-+]?[0-9]{{1,2}})?")
_SCIENTIFIC = re.compile(rf"{_DECIMAL}(?:[eE]([-+]?[0-9]+))?")
_FRACTION = re.compile(r"([-+]?[0-9]+) ?/ ?(0*[1-9][0-9]*)")
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\1[0-9]{3})*(?!\1)([.,][0-9]+)?")
_EITHER_WAY = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
_MISSING = {"", "na", "nan", "null", "none", "missing", "inf", "infinity"}
_SPELLING = str.maketrans("−–\u00a0\u202f\u2009－．０１２３４５６７８９", "--   -.0123456789")


def is_number(cell: str) -> bool:
    """Whether the cell is a number, perhaps an ambiguous one."""
    text = _tidy(cell)
    return bool(
        _SCIENTIFIC.fullmatch(text.replace(",", "."))
        or _FRACTION.fullmatch(text)
        or _GROUPED.fullmatch(text)
    )


def is_missing(cell: str) -> bool:
    """Whether the cell is blank, a dash, NA or the like."""
    return re.sub(r"[\W_]", "", cell).casefold() in _MISSING


def decimal_mark(columns: Iterable[Iterable[str]]) -> DecimalMark:
    """What commas that can be read in only one way say about the others.

    >>> decimal_mark([["1,250", "0,5"]]), decimal_mark([["1,250", "1,250.5"]])
    ('some commas', '.')
    """
    marks: set[DecimalMark] = set()
    for column in columns:
        commas = (_tidy(cell) for cell in column if "," in cell)
        clear = next((c for c in commas if is_number(c) and not _EITHER_WAY.fullmatch(c)), None)
        if clear:
            grouped = _GROUPED.fullmatch(clear)
            marks.add("." if grouped and grouped[1] == "," else "some commas")
    return marks.pop() if len(marks) == 1 else None


def exact_ratio(cell: str, mark: DecimalMark = None) -> tuple[int, int]:
    """The numerator and denominator of the number written. An error's text ends a sentence.

    >>> exact_ratio("0.1"), exact_ratio("−2,5"), exact_ratio("1,250", mark=",")
    ((1, 10), (-5, 2), (5, 4))
    """
    if mark in (".", None) and _ORDINARY.fullmatch(cell):
        return Decimal(cell).as_integer_ratio()
    if len(cell) > MAX_CHARACTERS:
        raise TooLarge(f"is longer than the limit of {MAX_CHARACTERS} characters")
    text = _tidy(cell)
    if fraction := _FRACTION.fullmatch(text):
        return int(fraction[1]), int(fraction[2])
    number = _SCIENTIFIC.fullmatch(_with_point(text, mark))
    if not number:
        raise InputError("is not a number")
    if number[1] and abs(int(number[1])) > MAX_EXPONENT:
        raise TooLarge(f"has an exponent past the limit of {MAX_EXPONENT}")
    return Decimal(number[0]).as_integer_ratio()


def plain_decimals(cells: Sequence[str]) -> tuple[tuple[int, ...], int] | None:
    """A column of plain decimals, as most are, quickly: numerators and their least denominator.

    >>> plain_decimals(["0.25", "-1.5", "2"]), plain_decimals(["1", "1e3"])
    (((1, -6, 8), 4), None)
    """
    if not all(map(_PLAIN.fullmatch, cells)):
        return None
    parts = [cell.partition(".") for cell in cells]
    places = max(len(decimals) for _, _, decimals in parts)
    scaled = [int(whole + decimals.ljust(places, "0")) for whole, _, decimals in parts]
    common = gcd(10**places, *scaled)
    return tuple([n // common for n in scaled] if common > 1 else scaled), 10**places // common


def _tidy(cell: str) -> str:
    return (cell if cell.isascii() else cell.translate(_SPELLING)).removeprefix("'")


def _with_point(text: str, mark: DecimalMark) -> str:
    """The same number with a decimal point and no thousands separators."""
    grouped = _GROUPED.fullmatch(text)
    if not grouped:
        return text.replace(",", ".")
    separator = grouped[1]
    whole, fractional = text.replace(separator, ""), text.replace(",", ".")
    if not _EITHER_WAY.fullmatch(text):
        return whole.replace(",", ".")
    match separator, mark:
        case (",", "," | "some commas") | (".", "." | None):
            return fractional
        case (",", ".") | (".", ","):
            return whole
    raise InputError(f"could be {whole} or {fractional.rstrip('0').rstrip('.')}")
