"""What a word is where it stands: a name, several names, a function, or an operator spelt out."""

import re
from collections.abc import Callable

from ..binding import function_key
from ..characters import GREEK
from ..tree import Name, Number
from . import marks, names
from .calls import Function
from .numerals import exponent_of
from .scanner import SEMICOLON_LIST, Scanner
from .spellings import (
    ELEMENTARY,
    FILLER,
    FONT,
    FUNCTIONS,
    OPERATORS,
    POSTFIXES,
    REFUSALS,
    RELATIONS,
)

MODULE = r"(?:(?:np|numpy|sp|sym|sympy|mp|mpmath|math|Math|scipy|torch|linalg|fractions)\.)+"

_FONT = re.compile(FONT)
_MAY_HAVE_SUBSCRIPT = re.compile(r"[_₀-₉ₑᵢⱼₖₙₚ\u0304]|\^(?:\d|\{[^{}]{1,20}\})(?=_)")
_ATTACHED = re.compile(r"\d+|[A-Za-z]+")
_OPENER = re.compile(rf"{FILLER}([(\[{{]|\\\{{)")
_CALL_BRACKET = re.compile(r"(?:\\left|\\[bB]igg?l?)?\(")
_DOTTED_BRACKET = re.compile(r"\.\(")
_INDEX = re.compile(r", *([a-z]) *,")
_ARGUMENT = re.compile(rf"{FILLER}(?:[\w(\[{{|√∛∜]|\.\d|\\(?!approx|cdot|times|right))")
_FUNCTION_POWER = re.compile(r"\^(\d)|\^\{(\d+)\}|([²³])")
_INVERSE = re.compile(r"\^-1|\^\{-1\}|\^\(-1\)|⁻¹")
_LOGARITHM = re.compile(r"log_(\d+|e)|log(e|\d+)", re.IGNORECASE)
_ARGUMENT_AFTER_BASE = re.compile(r" ?\(|\[| \d|\\left\(")
_BASE_OR_DECIMALS = re.compile(r"(?<!\.)\\?log\(([^(),]{0,30}\d),(\d\d?)\)", re.IGNORECASE)
_DEGREE_INSIDE = re.compile(r"\((\d+)&")
_INTEGER = re.compile(r"\(-?\d+\)")
_EQUALS = re.compile(rf"{FILLER}:?=")
_QUOTED = re.compile(r"""(["'])([^"']*)\1(?=\))""")
_TWO_ARGUMENTS = re.compile(r"\([^(),]+, ?2\)")
_SPOKEN_ROOT = re.compile(r"(?:(square|cube) )?root(?: of)? ?(?=[\d(]|pi|π)", re.IGNORECASE)
_LOOSE_EXPONENT = re.compile(r"\{?[-+]\d")
_LETTER_X = re.compile(r"(?<![A-Za-z])[xX]")
_TIMES_SIGN = re.compile(r"(?<!\b0)[xX] ?[\d√\[]|(?<=[\d)] )[xX] [(\w\\]")


def word(scan: Scanner, text: str) -> None:
    if scan.bracket.tex_arguments and scan.text.startswith(text, scan.start):  # \frac np
        text, scan.end = text[0], scan.start + 1
    elif (script := scan.ahead(_MAY_HAVE_SUBSCRIPT)) or text in ("Delta", "delta"):
        text = _with_subscripts(scan, text, script[0] if script else "")
    if _own_function(scan, text):
        return
    if scan.after_value:
        _refuse_two_readings(scan, text)
    is_known = text in scan.names or text in names.CONSTANTS
    if is_known and scan.following() not in ("(", "\\"):
        scan.add("NAME", Name(text))
    elif not _function(scan, text) and (is_known or not _operator(scan, text)):
        _name(scan, text)


def _own_function(scan: Scanner, text: str) -> bool:
    """Open the call of a function that the problem defines, or of a letter with a dot: `f.(x)`."""
    is_defined = function_key(text) in scan.names
    bracket = scan.ahead(_DOTTED_BRACKET) or (is_defined and scan.ahead(_CALL_BRACKET))
    if bracket:
        scan.end = bracket.end()
        scan.open("CALL", Function(text), "(", decimal_comma=False)
    return bool(bracket)


def in_module(scan: Scanner, text: str) -> None:
    """`np.log`, `sp.E`: in code a comma always separates."""
    member = text.rpartition(".")[2]
    scan.start = scan.end - len(member)
    depth = len(scan.outer)
    word(scan, "e" if member == "E" else member)
    if len(scan.outer) > depth:
        scan.bracket.decimal_comma = False


def other_symbol(scan: Scanner, symbol: str) -> None:
    r"""A word in other letters, such as `λ`, `\log` or `\hat{\Sigma}`; else a stray mark."""
    if found := names.stem_at(scan.text, scan.start):
        stem, scan.end = found
        if stem in GREEK and stem != "pi" and (script := scan.ahead(_ATTACHED)):  # λ1, ΣF
            joined = f"{stem}_{script[0]}"
            if script[0].isdigit() or (joined in scan.names and script[0] not in scan.names):
                stem, scan.end = joined, script.end()
        word(scan, stem)
    elif not _FONT.fullmatch(symbol):
        shown = symbol[:20] if symbol.isprintable() else f"U+{ord(symbol[-1]):04X}"
        raise scan.refusal(
            f"{shown} is not part of the notation here. Type an expression such as 2*sqrt(3)."
        )


def _with_subscripts(scan: Scanner, stem: str, script: str) -> str:
    power = script if script.startswith("^") else ""
    before = scan.end
    text, end = names.with_subscripts(stem, scan.text, before + len(power))
    scan.end = end - len(power)
    if power:  # \sigma^2_1 is \sigma_1^2
        scan.text = scan.text[: scan.end] + power + scan.text[end:]
    return text


def _refuse_two_readings(scan: Scanner, text: str) -> None:
    if text in ("e", "E") and scan.last.type == "NUMBER" and scan.ahead(_LOOSE_EXPONENT):
        raise scan.refusal("This can be read two ways. Type 2e-1 or 2*e - 1.")
    if not scan.text[scan.start - 1 : scan.start + 1].isalnum():
        return
    match [token for token in scan.tokens[-4:-1] if token.type != "_MINUS"]:
        case [*_, base, caret] if caret.type == "_CARET":
            if text != "I" and (base.type != "NAME" or base.value == Name("e")):  # p^2K is plain
                raise scan.refusal("It is unclear where the exponent ends. Type 2^(3*x) or 2^3*x.")


def _operator(scan: Scanner, text: str) -> bool:
    """Read a word such as `deg`, `is`, `or`, or the x of `8.67 x 10^1`."""
    if text[0] in "xX" and _is_factor_sign(scan, text):
        return True
    if text[0] in "xX" and scan.after_value and text[0] not in scan.names:
        if is_times := bool(_TIMES_SIGN.match(scan.text, scan.start)):
            scan.end = scan.start + 1
            scan.add("_TIMES")
        return is_times
    if scan.due and (root := _SPOKEN_ROOT.match(scan.text, scan.start)):
        scan.end = root.end()
        radical(scan, "cbrt" if (root[1] or "").lower() == "cube" else "sqrt")
        return True
    if text == "and" and scan.due == "vector":
        if scan.last.type != "_COMMA":
            scan.separate("_COMMA")
        return True
    reserved = RESERVED.get(text.lower())
    if not reserved or (scan.following() == "(" and not scan.after_value):  # not(a < b)
        return False
    scan.end += text == "approx" and scan.following() == "."
    reserved(scan, text.lower())
    return True


def _is_factor_sign(scan: Scanner, word: str) -> bool:
    """The x of `x2`, where no x is in scope and the answer has no other."""
    in_use = any(name[:1] in "xX" and not name[1:2].isalpha() for name in scan.names)
    if in_use or len(_LETTER_X.findall(scan.text)) > 1:
        return False
    end, scan.end = scan.end, scan.start + 1
    if not (is_sign := marks.passes_as_factor(scan, word[0])):
        scan.end = end
    return is_sign


def _refuse(scan: Scanner, symbol: str) -> None:
    raise scan.refusal(REFUSALS[symbol])


def _postfix(scan: Scanner, symbol: str) -> None:
    function = POSTFIXES[symbol]
    is_column = function == "transpose" and scan.due == "vector"
    scan.add("POSTFIX", Function("as column" if is_column else function))


# The symbols and words that mean the same wherever they stand.
RESERVED: dict[str, Callable[[Scanner, str], object]] = {
    **dict.fromkeys(OPERATORS, lambda scan, symbol: scan.add(OPERATORS[symbol])),
    **dict.fromkeys(RELATIONS, lambda scan, symbol: scan.relate(RELATIONS[symbol])),
    **dict.fromkeys(POSTFIXES, _postfix),
    **dict.fromkeys(REFUSALS, _refuse),
}


def _name(scan: Scanner, text: str) -> None:
    bracket = names.is_function_like(text) and scan.ahead(_CALL_BRACKET)
    if text in scan.names or text in names.CONSTANTS:
        is_called = len(text) > 3 and text.islower()  # volume(S), even after volume = 2
    else:
        is_word = bracket and names.is_lower_case_word(text)
        if not is_word and _other_spelling(scan, text):
            return
        is_called = True
    if bracket and is_called:
        if text == "sum":  # its index k is no slip for a K in scope
            scan.names |= set(_INDEX.findall(scan.text, scan.end))
        scan.end = bracket.end()
        scan.open("CALL", Function(text), "(", decimal_comma=False)
    else:
        scan.add("NAME", Name(text))


def _other_spelling(scan: Scanner, text: str) -> bool:
    """Read a word as what it stands for in scope: `sigma1` for Sigma_1, `Kp` for K times p."""
    is_short = len(text) <= 2 and text.isalpha()
    is_defined = is_short and scan.ahead(_EQUALS)  # d = 3 is new, though D is in scope
    if len(text) == 1 and is_defined:
        return False
    if _split(scan, text, scan.names):
        return True
    may_be_new = not scan.due or bool(scan.ahead(_EQUALS))  # in working, or as a label
    is_e = text == "E" and scan.due
    if meaning := Name("e") if is_e else names.resolve(text, scan.names, may_be_new):
        scan.add("NAME", meaning)
        scan.end += 2 * scan.text.startswith("()", scan.end)  # a spreadsheet's PI()
        return True
    # In a line of working λ₂ is an entry of the list λ; before an answer it is only a label.
    if not scan.due and (entry := names.list_entry(text, scan.names)) and not scan.ahead(_EQUALS):
        scan.add("NAME", entry)
        return True
    if not is_short or is_defined:
        return False
    other_case = {letter for letter in text if letter.swapcase() in scan.names}
    return bool(other_case) and _split(scan, text, scan.names | other_case)  # kp


def _split(scan: Scanner, text: str, in_scope: frozenset[str]) -> bool:
    """Read the first part of a run, and leave the scanner at the second."""
    part = names.first_of_run(text, in_scope)
    if not part or part == text or not scan.text.startswith(part, scan.start):
        return False
    scan.end = scan.start + len(part)
    word(scan, part)
    return True


def _function(scan: Scanner, text: str) -> bool:
    """Read a known function and its opening bracket, if the word is one and has an argument."""
    if not (function := _known_function(scan, text)):
        return False
    end, is_elementary = scan.end, function.name in ELEMENTARY.values()
    if function.name in ("sin", "cos", "tan") and (inverse := scan.ahead(_INVERSE)):
        function, end = Function(f"a{function.name}"), inverse.end()
    elif is_elementary and (power := scan.ahead(_FUNCTION_POWER)):  # ln^2 x
        exponent = exponent_of(power[power.lastindex or 0])
        function, end = Function(function.name, function.extra, exponent), power.end()
    opener = _OPENER.match(scan.text, end)
    is_called = opener and not (opener[1] == "[" and function.name in ("det", "tr"))  # det[2 1;
    if not (is_called or (is_elementary and _ARGUMENT.match(scan.text, end))):
        return False
    if scan.last.type == "SLASH":  # log 8/log 4 has one reading
        scan.last.type = "DIVIDE"
    if opener and is_called:
        scan.end = opener.end()
        _open_call(scan, function, opener[1], is_elementary)
    else:
        scan.end = end
        scan.add("RADICAL" if function.name in ("sqrt", "cbrt") else "FUNCTION", function)
    return True


def _open_call(scan: Scanner, function: Function, shape: str, is_elementary: bool) -> None:
    if shape == "[" and scan.text.startswith("\\sqrt", scan.start):
        if scan.following() == "]":  # an equation editor's empty degree
            scan.end += 1
            radical(scan, "sqrt")
        else:
            scan.open("INDEXED_ROOT", None, shape, decimal_comma=True)
        return
    decimal_comma = is_elementary or bool(scan.ahead(SEMICOLON_LIST))  # ln(1,25)
    if function == Function("log") and shape == "[":
        decimal_comma = not scan.text.startswith("Log[", scan.start)
        function = Function("bracketed log" if decimal_comma else "Wolfram log")
    elif function == Function("log") and _has_base(scan):
        decimal_comma = False
    elif function.name in ("matrix", "number", "fraction") and (quoted := scan.ahead(_QUOTED)):
        function = _unquote(scan, quoted, function)
    scan.open("CALL", function, shape, decimal_comma=decimal_comma)


def _has_base(scan: Scanner) -> bool:
    """`log(8,2)` and `log(5/4,10)` have a base, `log(1,25)` has decimals, `log(3,2)` has either."""
    if not (found := _BASE_OR_DECIMALS.match(scan.text, scan.start)):
        return False
    argument, base = found[1], int(found[2])
    if not argument.isdigit():
        if base in (2, 10) and not any(sign in argument for sign in "+-*"):
            return True
    elif base > 1 and int(argument) in (base**k for k in range(2, 100)):
        return True
    if base in (2, 10):
        advice = f"Type {argument}.{base} or log({argument}, {base})."
        raise scan.refusal(f"The comma could start decimals or a base. {advice}")
    return False


def _unquote(scan: Scanner, quoted: re.Match[str], function: Function) -> Function:
    """The string in `Decimal("0.1")` or `np.matrix("1 2; 3 4")` is read as our own notation."""
    is_matrix = function.name == "matrix"
    inside = f"[{quoted[2]}]" if is_matrix and "[" not in quoted[2] else f" {quoted[2]} "
    scan.text = scan.text[: scan.end] + inside + scan.text[quoted.end() :]
    return function if is_matrix else Function("number")


def radical(scan: Scanner, function: str) -> None:
    if degree := scan.ahead(_DEGREE_INSIDE):  # a word processor's √(3&24)
        scan.end = degree.end()
        scan.open("CALL", Function("root", extra=Number(degree[1])), "(", decimal_comma=True)
    elif opener := scan.ahead(_OPENER):
        scan.end = opener.end()
        scan.open("CALL", Function(function), opener[1], decimal_comma=True)
    else:
        scan.add("RADICAL", Function(function))


def _known_function(scan: Scanner, text: str) -> Function | None:
    if len(text) == 1:
        return _one_letter_function(scan, text) if scan.following() == "(" else None
    if name := FUNCTIONS.get(text.lower()):
        return Function("R diag" if name == "diag" and scan.due == "matrix" else name)
    # log2(8) and log2 8 have a base, but 10 log2 has an argument.
    if (found := _LOGARITHM.fullmatch(text)) and (found[1] or scan.ahead(_ARGUMENT_AFTER_BASE)):
        base = found[1] or found[2]
        return Function("log", extra=Number(base) if base.isdigit() else None)
    return None


def _one_letter_function(scan: Scanner, letter: str) -> Function | None:
    """The identity, R's `c(4, 1)` and `t(A)`, SymPy's `S(1)`, `C(p, 2)` and the likelihood in
    `log L(Σ)`. Other letters multiply."""
    if letter in ("I", "c"):
        return Function(letter)
    if letter in scan.names:
        return None
    if letter == "t":
        return Function("transpose")
    if letter == "S" and scan.ahead(_INTEGER):
        return Function("number")
    if letter == "C" and scan.ahead(_TWO_ARGUMENTS):
        return Function("choose")
    if letter == "L" and scan.last.type == "FUNCTION":
        return Function("L")
    return None
