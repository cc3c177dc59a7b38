"""Numbers as people write them: with commas, in superscript, or as one character such as ½."""

import re
import unicodedata

from exactcov.errors import Unreadable

from .characters import THIN_SPACES, TO_BASELINE
from .tree import Name, Neg, Node, Number, Quotient

_EXPONENT = r"(?:[eE][-+]?\d+)?"
NUMERAL = rf"(?:\d+(?:\.\d+|\.(?![.*'A-Za-z]))?|\.\d+|\d+\.(?=[eE][-+]?\d)){_EXPONENT}"
VULGAR = r"[¼-¾⅐-⅞]|\d+⁄\d+|[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+"
SUPERSCRIPT = r"[⁻⁺]?(?:[⁰¹²³⁴-⁹]+(?:[/⁄ᐟ][⁰¹²³⁴-⁹]+)?|[ⁿᵖᵏ])"

_MARK = rf"\{{,\}} ?|\\,|[{THIN_SPACES}.]"
_PUNCTUATED = {
    True: re.compile(rf"\d+(?:(?:{_MARK}|,)\d+)+{_EXPONENT}"),
    False: re.compile(rf"\d+(?:(?:{_MARK})\d+)+{_EXPONENT}"),
}
_SPACE = re.compile(rf"\\,|[{THIN_SPACES}]")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. ])\d{3}(?:\1\d{3})*(?:(?!\1)[,.]\d+)?")
_DECIMAL = re.compile(r"\d+[,.](?:\d{3} )*\d+")
_TWO_WAYS = re.compile(r"[1-9]\d{0,2},\d{3}")


def number(numeral: str) -> Number:
    """The literal in its plain spelling: `.5` is 0.5, `4.` is 4 and `2E+3` is 2e3."""
    if numeral.isdigit():
        return Number(numeral)
    digits, e, exponent = numeral.lower().partition("e")
    digits = "0" + digits if digits[0] == "." else digits.removesuffix(".")
    return Number(digits + e + exponent.removeprefix("+"))


def punctuated(text: str, start: int, *, commas: bool) -> tuple[Number, int] | None:
    """A number with a decimal comma or grouped digits, and its end. `commas` admits a bare comma."""
    if not (found := _PUNCTUATED[commas].match(text, start)):
        return None
    marked = _SPACE.sub(" ", re.sub(r"\{,\} ?", ",", found[0]))
    digits, e, exponent = marked.lower().partition("e")
    if _TWO_WAYS.fullmatch(digits) and not e:
        point, whole = digits.replace(",", "."), digits.replace(",", "")
        raise Unreadable(f"{digits} can be read two ways. Type {point} or {whole}.", start)
    grouped = _GROUPED.fullmatch(digits)
    if _DECIMAL.fullmatch(digits):
        digits = digits.replace(" ", "")
    elif grouped and (grouped[1] != "." or "," in digits):
        digits = digits.replace(grouped[1], "")
    else:
        raise Unreadable("This is not one number. Type digits with one point, as in 3.16.", start)
    return number(digits.replace(",", ".") + e + exponent), found.end()


def vulgar_fraction(text: str) -> Quotient:
    top, bottom = re.split("[⁄/]", unicodedata.normalize("NFKC", text))
    return Quotient(Number(top), Number(bottom))


def superscript(text: str) -> Node:
    plain = text.translate(TO_BASELINE)
    top, *bottom = re.split("[/⁄ᐟ]", plain.lstrip("+-"))
    size: Node = Number(top) if top.isdigit() else Name(top)
    if bottom:
        size = Quotient(size, Number(bottom[0]))
    return Neg(size) if plain[0] == "-" else size
