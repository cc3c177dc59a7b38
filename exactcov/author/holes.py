"""From a family's Python values to the holes of its templates."""

import re
from collections.abc import Callable, Iterable, Mapping

from flint import fmpq

from exactcov.author.keywords import KeywordUse, authors_line
from exactcov.author.provenance import Filling, Provenance
from exactcov.claims import Scope, collapsed
from exactcov.errors import FamilyError
from exactcov.exact import Form, Matrix, Real, Value, unfolded
from exactcov.interop import as_matrix, as_number
from exactcov.notation import Sum, to_text
from exactcov.writing import express, fill_prose, fill_text
from exactcov.writing.templates import names_shown

type Keywords = Mapping[str, object]

_FORMULA = r"(?<!\\)\$[^$]*\$"
MATHEMATICS = re.compile(rf"{_FORMULA}|\{{[^{{}}]*\}}")  # in prose: a formula, or a hole


def exact_value(value: object) -> Value:
    """A number, vector or matrix of any kind that the engine returns or accepts."""
    if isinstance(value, fmpq | Form):
        return unfolded(value)
    if isinstance(value, int):
        return fmpq(value)
    if isinstance(value, float):
        raise FamilyError(f"{value} is a float, which is not exact. Divide with fraction(a, b).")
    if isinstance(value, Matrix | list | tuple) or getattr(value, "is_Matrix", False):
        return collapsed(matrix(value))
    return number(value)


def number(value: object) -> Real:
    """An exact number, from an integer or from text such as "3/2" or "sqrt(3)/2"."""
    return unfolded(as_number(value))


def matrix(rows: object) -> Matrix:
    """An exact matrix; a flat list is a column."""
    found = as_matrix(rows)
    return found if found.is_rational else found.map(unfolded)


def diag(*entries: object) -> Matrix:
    return Matrix.diag([number(entry) for entry in entries])


def product(factors: Iterable[object]) -> str:
    """A piece of a formula that shows its numbers one by one: `4*(2/3)*6`."""
    return "*".join(f"({to_text(express(exact_value(x)))})" for x in factors)


def total(terms: Iterable[object]) -> str:
    """A piece of a formula that shows its numbers one by one: `4 + 9 - 1`."""
    return to_text(Sum(tuple(express(exact_value(x)) for x in terms)))


class Values:
    """Fills holes. A keyword outranks a name on the page, which outranks the grid point."""

    def __init__(self, point: Keywords) -> None:
        self._numbers = {k: exact_value(v) for k, v in point.items() if isinstance(v, int | fmpq)}
        self._fragments = {k: v for k, v in point.items() if isinstance(v, str)}
        self.functions: list[str] = []  # the names of the problem's own
        self.keywords = KeywordUse()
        self.provenance = Provenance()

    def let(self, keywords: Keywords) -> None:
        self.keywords.let(keywords)
        self._numbers, self._fragments = self._in_reach({}, keywords)

    def formula(self, template: str, page: Scope, keywords: Keywords) -> str:
        return self._filled(fill_text, template, page, keywords)

    def prose(self, template: str, page: Scope, keywords: Keywords) -> str:
        return self._filled(fill_prose, template, page, keywords)

    def shown(self, template: str, keywords: Keywords) -> set[str]:
        """The names that a text shows, itself or through its fragments, noted as used."""
        names, waiting = set[str](), [template] if _has_holes(template) else []
        while waiting:
            names |= (new := names_shown(waiting.pop()) - names)
            texts = (keywords.get(name, self._fragments.get(name)) for name in new)
            waiting += (text for text in texts if isinstance(text, str))
        self.keywords.note(keywords, names)
        return names

    def with_calls(self, text: str, *, is_prose: bool) -> str:
        """With a dot in each call of the problem's own functions, lest f(x) be f times x."""
        if not self.functions:
            return text
        if is_prose:
            return MATHEMATICS.sub(lambda found: self.with_calls(found[0], is_prose=False), text)
        return re.sub(rf"(?<![A-Za-z_])({'|'.join(self.functions)})\(", r"\1.(", text)

    def _filled(
        self, fill: Callable[..., str], template: str, page: Scope, keywords: Keywords
    ) -> str:
        shown = self.shown(template, keywords)
        template = self.with_calls(template, is_prose=fill is fill_prose)
        record = self.provenance.prose if fill is fill_prose else self.provenance.formulas
        if not shown:
            record[template] = Filling(template, template, authors_line())
            return template
        numbers, fragments = self._in_reach(page, {k: keywords[k] for k in keywords if k in shown})
        if self.functions:
            for name in shown & fragments.keys():
                is_words = "$" in fragments[name] or _is_among_words(name, template, fill)
                fragments[name] = self.with_calls(fragments[name], is_prose=is_words)
        text = fill(template, numbers, fragments)
        record[text] = Filling(template, text, authors_line(), numbers, fragments)
        return text

    def _in_reach(self, page: Scope, keywords: Keywords) -> tuple[dict[str, Value], dict[str, str]]:
        numbers = {**self._numbers, **page}
        fragments = {k: text for k, text in self._fragments.items() if k not in page}
        for name, value in keywords.items():
            if isinstance(value, str):
                fragments[name] = value
            else:
                numbers[name] = exact_value(value)
                fragments.pop(name, None)
        return numbers, fragments


def _is_among_words(name: str, template: str, fill: Callable[..., str]) -> bool:
    return fill is fill_prose and f"{{{name}}}" in re.sub(_FORMULA, "", template)


def _has_holes(template: object) -> bool:
    if not isinstance(template, str):
        raise FamilyError(f"Text in quotation marks is needed here, not {template!r}.")
    if not template.isprintable() and not template.replace("\n", "").isprintable():
        raise FamilyError("A backslash became a control character. Write rho, say, not \\rho.")
    return "{" in template
