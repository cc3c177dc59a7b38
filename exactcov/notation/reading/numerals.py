"""Numbers as people write them: with commas, in superscript, or as one character such as ½."""

import re
import unicodedata

from ..characters import THIN_SPACES, TO_BASELINE
from ..tree import Name, Neg, Node, Number, Quotient, Sum
from .calls import Function
from .scanner import Scanner

_EXPONENT = r"(?:[eE][-+]?\d+)?"
_LONE_POINT = r"\.(?:(?=[eE][-+]?\d)|(?![.*'(A-Za-z]))"  # as in NumPy's 4.
NUMERAL = rf"(?:\d+(?:\.\d+|{_LONE_POINT})?|\.\d+){_EXPONENT}"
VULGAR = r"[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+/[₀-₉]+"
_RAISED = r"[⁻⁺]?(?:[⁰¹²³⁴-⁹]+(?:[/ᐟ][⁰¹²³⁴-⁹]+)?|[ⁿᵖᵏ])"
SUPERSCRIPT = rf"{_RAISED}|⁽{_RAISED}⁾"

_MORE = re.compile(rf"\*\^|[,._'{{\\{THIN_SPACES}¼-¾⅐-⅞]| [\d¼-¾⅐-⅞]")
_MIXED = re.compile(rf"[ {THIN_SPACES}]?([¼-¾⅐-⅞])")
_RECURRING = re.compile(r"(\d{1,30})[.,](\d{0,30})\\(?:overline|bar|dot)(\d|\{\d{1,30}\})")
_WOLFRAM_EXPONENT = re.compile(r"\*\^(-?\d+)")
_SPACED_DIGITS = re.compile(r"\d(?: \d)+(?= ?\})")
_SPACED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?: \d{3}){2,}(?![\d.,])")
_MARK = rf"\{{,\}} ?|\\,|[{THIN_SPACES}._']"
_PUNCTUATED = re.compile(rf"\d+(?:(?:{_MARK})\d+)+{_EXPONENT}")
_PUNCTUATED_WITH_COMMAS = re.compile(rf"\d+(?:(?:{_MARK}|,)\d+)+{_EXPONENT}")
_TWO_WAYS = re.compile(r"[1-9]\d{0,2},\d{3}")
_DECIMAL = re.compile(r"\d+[,.](?:\d{3} )*\d+")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. ])\d{3}(?:\1\d{3})*(?:(?!\1)[,.]\d+)?")


def numeral(scan: Scanner, digits: str) -> None:
    if scan.bracket.tex_arguments and digits[0] != ".":  # \frac12
        scan.end = scan.start + 1
        scan.add("NUMBER", Number(digits[0]))
    else:
        scan.add("NUMBER", (scan.ahead(_MORE) and _longer(scan, digits)) or _literal(digits))


def _literal(text: str) -> Number:
    """The plain spelling: `.5` is 0.5, `4.` is 4 and `2E+3` is 2e3."""
    if text.isdigit():
        return Number(text)
    digits, e, exponent = text.lower().partition("e")
    digits = "0" + digits if digits[0] == "." else digits.removesuffix(".")
    return Number(digits + e + exponent.removeprefix("+"))


def _longer(scan: Scanner, digits: str) -> Node | None:
    """The number of which these digits are only the start, if there is one."""
    text, start = scan.text, scan.start
    marked = _PUNCTUATED_WITH_COMMAS if scan.bracket.decimal_comma else _PUNCTUATED
    value: Node
    if digits.isdigit() and (found := scan.ahead(_MIXED)):
        if found[0] != found[1] and scan.bracket.shape == "[":  # [2 ½; ½ 2]
            return None
        if scan.last.type in ("_CARET", "SLASH", "DIVIDE", "RADICAL", "FUNCTION"):
            raise scan.refusal("Put brackets around the mixed number, as in (2 + 1/2).")
        value = Sum((Number(digits), _fraction(found[1])))
    elif "e" not in digits.lower() and (found := scan.ahead(_WOLFRAM_EXPONENT)):
        value = _literal(f"{digits}e{found[1]}")
    elif _is_tex_group(scan) and (found := _SPACED_DIGITS.match(text, start)):
        value = _literal(found[0].replace(" ", ""))
    elif found := _RECURRING.match(text, start):
        whole, fixed, period = found[1], found[2], found[3].strip("{}")
        top = int(whole + fixed + period) - int(whole + fixed)
        value = Quotient(Number(str(top)), Number("9" * len(period) + "0" * len(fixed)))
    elif (scan.due == "number" and (found := _SPACED_THOUSANDS.match(text, start))) or (
        (found := marked.match(text, start)) and found.end() > scan.end
    ):
        value = _punctuated(scan, found[0])
    else:
        return None
    scan.end = found.end()
    return value


def _is_tex_group(scan: Scanner) -> bool:
    """TeX ignores spaces, so some editors write `^ { 1 0 }`."""
    is_first = scan.last is scan.bracket.opener and scan.bracket.shape == "{"
    return is_first and scan.bracket.decimal_comma and "\\" in scan.text


def _punctuated(scan: Scanner, text: str) -> Number:
    """A number with a decimal comma or grouped digits."""
    plain = re.sub(rf"\\,|[{THIN_SPACES}_']", " ", re.sub(r"\{,\} ?", ",", text))
    digits, e, exponent = plain.lower().partition("e")
    if _TWO_WAYS.fullmatch(digits) and not e:
        point, whole = digits.replace(",", "."), digits.replace(",", "")
        raise scan.refusal(f"{digits} can be read two ways. Type {point} or {whole}.")
    if _DECIMAL.fullmatch(digits):
        digits = digits.replace(" ", "")
    elif (grouped := _GROUPED.fullmatch(digits)) and (grouped[1] != "." or "," in digits):
        digits = digits.replace(grouped[1], "")
    else:
        raise scan.refusal("This is not one number. Type digits with one point, as in 3.16.")
    return _literal(digits.replace(",", ".") + e + exponent)


def _fraction(text: str) -> Quotient:
    top, bottom = re.split("[⁄/]", unicodedata.normalize("NFKC", text))
    return Quotient(Number(top), Number(bottom))


def vulgar(scan: Scanner, text: str) -> None:
    scan.add("NUMBER", _fraction(text))


def superscript(scan: Scanner, text: str) -> None:
    if not scan.after_value and scan.following() == "√":  # ³√24
        scan.end += 1
        scan.add("RADICAL", Function("root", extra=exponent_of(text)))
    elif scan.last.type == "NUMBER" and text in ("³", "⁴") and scan.following() == "√":
        raise scan.refusal("This can be read two ways. Type 2*3^(1/3) or 2^3*sqrt(3).")
    else:
        scan.add("SUPERSCRIPT", exponent_of(text))


def exponent_of(text: str) -> Node:
    plain = text.strip("⁽⁾").translate(TO_BASELINE)
    top, *bottom = re.split("[/ᐟ]", plain.lstrip("+-"))
    size: Node = Number(top) if top.isdigit() else Name(top)
    if bottom:
        size = Quotient(size, Number(bottom[0]))
    return Neg(size) if plain[0] == "-" else size
