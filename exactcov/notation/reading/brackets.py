"""Brackets and separators, which group in one place and list in another."""

import re

from ..tree import Number
from .calls import Function
from .scanner import Scanner
from .spellings import CLOSERS, FILLER, OPENERS, TWO_VALUES

_INDICES = re.compile(r" *\w+ *(?:, *\w+ *)?\]")
_END_OF_ENTRY = re.compile(r"\s*[,;\[\]]")
_ROW_OF_SEVERAL = re.compile(r"[^(){}]*[)}], ?[({]")
_BESIDE = re.compile(r" *[,\[]")
_ASIDE = re.compile(rf" *(?:[=≈~]|\\approx|approx|about)[^()]*(?=\){FILLER}\.?\Z)")
_TWO_INTEGERS = re.compile(r"\s*(?:\{ *(\d{1,9}) *\}|(\d))\s*(?:\{ *(\d{1,9}) *\}|(\d))")
_ALIGNED_RELATION = re.compile(rf"{FILLER}(?:&|=|≈|\\approx|\Z)")


def round_or_curly(scan: Scanner, symbol: str) -> None:
    shape, outer = OPENERS[symbol], scan.bracket
    if scan.after_value and not scan.outer and (aside := scan.ahead(_ASIDE)):  # 256/81 (≈ 3.16)
        scan.text = scan.text[: aside.end()]
    elif scan.due == "number" and (scan.last.type == "_COMMA" or scan.ahead(_ROW_OF_SEVERAL)):
        scan.open("OPEN", None, shape, decimal_comma=False)  # Det[{{2,1},{1,2}}]
    elif outer.tex_arguments or scan.last.type == "_CARET" or scan.due == "number":
        scan.open("OPEN", None, shape, decimal_comma=True)
    elif shape == "{" and scan.text[scan.start - 1 : scan.start].isalpha():  # \boxed{86,7}
        scan.open("OPEN", None, shape, decimal_comma=outer.decimal_comma)
    else:
        scan.open("OPEN", None, shape, decimal_comma=False, may_list=shape == "(")


def square(scan: Scanner, _: str) -> None:
    outer, last = scan.bracket, scan.last
    attached = scan.after_value and not scan.space and scan.text[scan.start - 1] != "]"
    if attached and last.type in ("NAME", "_CLOSE") and scan.ahead(_INDICES):
        scan.open("INDEX", None, "[", decimal_comma=False)
        return
    after_row = last.type == "_CLOSE" and last.value.type == "LIST" and last.value.value
    in_square = outer.shape == "[" and outer.opener.type in ("OPEN", "LIST")
    if in_square and after_row and not outer.opener.value:  # [[2 1] [1 2]]
        scan.separate("_COMMA")
    starts_entry = in_square and (scan.last is outer.opener or scan.last.type in ("_COMMA", "_ROW"))
    scan.open("OPEN", starts_entry, "[", decimal_comma=False, may_list=True)


def closing(scan: Scanner, symbol: str) -> None:
    opener = scan.bracket.opener
    if opener.value is True and scan.bracket.has_rows and scan.ahead(_BESIDE):  # [[1; 2], [3; 4]]
        raise scan.refusal("These could be columns or rows. Type the rows, as in [[2, 1], [1, 2]].")
    if opener.value is True and scan.ahead(_END_OF_ENTRY):  # a row, even with one entry: [[4], [1]]
        opener.type = scan.outer[-1].opener.type = "LIST"
    scan.close(CLOSERS[symbol])


def bar(scan: Scanner, _: str) -> None:
    if scan.after_value and scan.bracket.shape == "|":
        scan.close("|")
    else:
        scan.open("BAR", None, "|", decimal_comma=True)


def angle(scan: Scanner, sign: str) -> None:
    """A relation, or a bracket of the vector `<3, 1>`."""
    if sign == "<" and scan.due == "vector" and not scan.after_value:
        scan.open("OPEN", None, "<", decimal_comma=False)
    elif sign == ">" and scan.bracket.shape == "<":
        scan.close("<")
    else:
        scan.relate(sign)


def begin_table(scan: Scanner, command: str) -> None:
    r"""`\begin{pmatrix}`, plain TeX's `\pmatrix{`, or a word processor's `■(`."""
    shape = "table" if command.startswith("\\begin") else command[-1]
    scan.open("TABLE", "determinant" if "{v" in command else scan.due, shape, decimal_comma=True)


def end_table(scan: Scanner, _: str) -> None:
    scan.close("table")


def comma(scan: Scanner, _: str) -> None:
    scan.separate("_COMMA")


def semicolon(scan: Scanner, _: str) -> None:
    scan.separate("_COMMA" if scan.bracket.opener.type == "CALL" else "_ROW")


def ampersand(scan: Scanner, _: str) -> None:
    if scan.outer:
        scan.separate("_COMMA")
    elif scan.after_value and not scan.ahead(_ALIGNED_RELATION):
        if scan.due != "matrix":
            raise scan.refusal(TWO_VALUES)
        scan.separate("_COMMA")  # the inside of a LaTeX matrix, pasted alone


def tex_new_line(scan: Scanner, _: str) -> None:
    if scan.outer or not scan.ahead(_ALIGNED_RELATION):
        scan.separate("_ROW")


def at_sign(scan: Scanner, _: str) -> None:
    """NumPy's product of matrices, or a word processor's new row."""
    if scan.bracket.opener.type == "TABLE":
        scan.separate("_ROW")
    else:
        scan.add("_TIMES")


def tex_fraction(scan: Scanner, _: str) -> None:
    after_whole = isinstance(scan.last.value, Number) and scan.last.value.text.isdigit()
    parts = after_whole and not scan.bracket.tex_arguments and scan.ahead(_TWO_INTEGERS)
    if parts and int(parts[1] or parts[2]) < int(parts[3] or parts[4]):
        raise scan.refusal("This could be a mixed number or a product. Type 2 + 1/2 or 2*(1/2).")
    _of_two_arguments(scan, "fraction")


def tex_binomial(scan: Scanner, _: str) -> None:
    _of_two_arguments(scan, "choose")


def _of_two_arguments(scan: Scanner, function: str) -> None:
    scan.add("FRAC", Function(function))
    scan.bracket.tex_arguments = 2


def boxed(scan: Scanner, _: str) -> None:
    if scan.boxed or scan.after_value:
        raise scan.refusal(TWO_VALUES)
    scan.boxed = True
