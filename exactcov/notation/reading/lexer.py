"""From characters to the grammar's terminals: each spelling goes to the rule that reads it."""

import re
from collections.abc import Callable

from . import brackets, marks, names, numerals, words
from .scanner import Due, Scanner
from .spellings import (
    BARS,
    BINOMIALS,
    CLOSERS,
    CLOSING_WORDS,
    FILLER,
    FRACTIONS,
    OPENERS,
    OPENING_WORDS,
    OPERATORS,
    RADICALS,
    TWO_VALUES,
)
from .tokens import Token

_OPENING_WORDS = re.compile(OPENING_WORDS)
_NUMBER_AND_SPACE = re.compile(r"\d+(?: |\\[,; ])")
_RAISED_POINT = re.compile(r"(?:.*[=≈~:])?\s*-?(\d+)·(\d+)\s*")
_NUMBER_NEXT = re.compile(r" *-?\.?\d")


def tokenize(text: str, in_scope: frozenset[str], due: Due) -> list[Token]:
    scan = Scanner(text, in_scope, due)
    if opening := scan.ahead(_OPENING_WORDS):
        scan.end = opening.end()
    if label := names.label_at(text, scan.end, in_scope):
        scan.add("NAME", label[0])
        scan.end = label[1]
    while (found := _TOKEN.match(scan.text, scan.end)) and (kind := found.lastgroup) != "end":
        scan.space, spelling = found.group(1, kind or 0)
        scan.start, scan.end = found.span(kind or 0)
        (_BY_KIND.get(kind) or _BY_SPELLING.get(spelling, words.other_symbol))(scan, spelling)
    return scan.finish()


def _sign(scan: Scanner, sign: str) -> None:
    if scan.following() == " " and "\n" not in scan.space:  # [1 - 1] is not [1 -1]
        scan.bracket.has_spaced_sign, scan.space = True, ""
    scan.add(OPERATORS[sign])


def _plus_minus(scan: Scanner, _: str) -> None:
    """`2+-3` is code for 2 - 3, but `+-3` and `2 +- 3` stand for ±."""
    if scan.space or not scan.after_value or scan.following() == " ":
        raise scan.refusal(TWO_VALUES)
    scan.add("_MINUS")


def _slash(scan: Scanner, _: str) -> None:
    """A DIVIDE plainly ends the argument of a bare function, as in `ln 2 / 2`; a SLASH may not."""
    is_plain = scan.last.type == "_CLOSE" or (scan.space and scan.following() == " ")
    is_set_apart = not scan.space and scan.ahead(_NUMBER_AND_SPACE)  # n/2 log(x)
    scan.add("DIVIDE" if is_plain else "SLASH", "set apart" if is_set_apart else None)


def _raised_dot(scan: Scanner, _: str) -> None:
    """It multiplies, but an answer such as `3·16` alone may be a decimal in the British style."""
    found = scan.due == "number" and _RAISED_POINT.fullmatch(scan.text)
    if found and found.end(1) == scan.start and len(found[1] + found[2]) >= 3:
        whole, rest = found.groups()
        raise scan.refusal(f"This can be read two ways. Type {whole}.{rest} or {whole}*{rest}.")
    scan.add("_TIMES")


def _colon(scan: Scanner, _: str) -> None:
    """`ratio: 3.16` names a value, and `4:3` is one."""
    if scan.last.type == "NAME" and len(scan.tokens) == 2:
        scan.relate("=")
    elif bool(scan.space) == (scan.following() == " "):
        scan.add("_OVER")
    else:
        raise scan.refusal("Leave out the colon and what stands before it.")


def _defined_as(scan: Scanner, _: str) -> None:
    if scan.bracket.shape == "(":
        raise scan.refusal("This is an assignment inside a formula. Type the value alone.")
    scan.relate("=")


def _tilde(scan: Scanner, _: str) -> None:
    """It means "about", except in LaTeX, where it is a space unless a number follows."""
    is_relation = "\\" not in scan.text or (not scan.outer and scan.ahead(_NUMBER_NEXT))
    if is_relation and (scan.after_value or scan.last.type == "RELATION"):
        scan.relate("≈")


_BY_SPELLING: dict[str, Callable[[Scanner, str], object]] = {
    **words.RESERVED,
    **dict.fromkeys(OPENERS, brackets.round_or_curly),
    **dict.fromkeys(("[", r"\lbrack"), brackets.square),
    **dict.fromkeys(CLOSERS, brackets.closing),
    **dict.fromkeys("<>", brackets.angle),
    **dict.fromkeys(BARS, brackets.bar),
    **dict.fromkeys(FRACTIONS, brackets.tex_fraction),
    **dict.fromkeys(BINOMIALS, brackets.tex_binomial),
    **dict.fromkeys(RADICALS, lambda scan, sign: words.radical(scan, RADICALS[sign])),
    **dict.fromkeys((r"\boxed", r"\fbox"), brackets.boxed),
    ",": brackets.comma,
    ";": brackets.semicolon,
    "&": brackets.ampersand,
    "@": brackets.at_sign,
    **dict.fromkeys(("*", "×", r"\times"), marks.times),
    "!": marks.factorial,
    "!=": marks.not_equal,
    "+": _sign,
    "-": _sign,
    "+-": _plus_minus,
    "/": _slash,
    "·": _raised_dot,
    ":": _colon,
    ":=": _defined_as,
    "~": _tilde,
    "{}": lambda scan, _: None,
}
_BY_KIND: dict[str | None, Callable[[Scanner, str], object]] = {
    "in_module": words.in_module,
    "word": words.word,
    "numeral": numerals.numeral,
    "vulgar": numerals.vulgar,
    "superscript": numerals.superscript,
    "transpose": lambda scan, _: words.RESERVED["ᵀ"](scan, "ᵀ"),
    "degrees": lambda scan, _: words.RESERVED["°"](scan, "°"),
    "begin_table": brackets.begin_table,
    "end_table": brackets.end_table,
    "new_line": brackets.tex_new_line,
}

_LONG_SYMBOLS = [
    re.escape(spelling)
    for spelling in sorted(_BY_SPELLING, key=len, reverse=True)
    if len(spelling) > 1 and not spelling.lstrip("\\").isalpha()
]
_TRANSPOSE = r"(?:T(?![a-z\d_])|⊤|\\(?:top|intercal|prime)|\\(?:math..|text)(?:\{T\}| T))"
_TABLE = r"(?:array|[pbBv]?(?:small)?matrix\*?)"
_COLUMNS = r"(?:\{(?:[lcr| ]+|\*\{\d+\}\{?[lcr]\}?)\}|\[[lcr]\])"
# The commonest tokens come first, for speed.
_TOKEN = re.compile(
    rf"({FILLER})(?:"
    r"(?P<common>[)\[\]]|,(?= *[^ ])|\((?![\dtaer])|[*/](?=[\w(])|[-+=](?= ))"
    rf"|(?P<numeral>{numerals.NUMERAL})"
    rf"|(?P<end>(?:{CLOSING_WORDS})?[.;,]?{FILLER}\Z)"
    rf"|(?P<in_module>{words.MODULE}{names.IDENTIFIER})"
    rf"|(?P<word>{names.IDENTIFIER})"
    rf"|(?P<vulgar>{numerals.VULGAR})"
    rf"|(?P<superscript>{numerals.SUPERSCRIPT})"
    rf"|(?P<transpose>\^ ?(?:{_TRANSPOSE}|\{{ ?{_TRANSPOSE} ?\}}))"
    r"|(?P<degrees>\^ ?(?:\\circ|\{\\circ\})|(?<=\d)\^(?:o\b|\{o\}))"
    rf"|(?P<begin_table>\\begin\{{{_TABLE}\}}(?: ?{_COLUMNS})?|\\p?matrix\{{|■\()"
    rf"|(?P<end_table>\\end\{{{_TABLE}\}})"
    r"|(?P<new_line>\\\\(?:\[[\d.]+[a-z]{2}\])?|\\cr(?![a-z]))"
    rf"|(?P<symbol>{'|'.join(_LONG_SYMBOLS)}|\\[A-Za-z]+|\\?.)"
    r")",
    re.DOTALL,
)
