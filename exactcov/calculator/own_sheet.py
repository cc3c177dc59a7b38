"""A sheet for numbers that nobody chose to be pleasant."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any, override

from flint import fmpq

from exactcov.author import Sheet
from exactcov.claims import entries
from exactcov.claims.arithmetic import has_symbols
from exactcov.errors import InputError, Undecided
from exactcov.exact import Real
from exactcov.notation import (
    Chain,
    Grid,
    Node,
    Number,
    Vector,
    children,
    formula,
    names_in,
    to_text,
)
from exactcov.writing import express, express_rounded

DIGITS = 6
PLAIN_DENOMINATOR = 20  # a fraction with one this large is easier to read as a decimal
LONGEST_ENTRY = 70  # characters; a longer closed form is shown as a decimal
UNCHECKABLE = InputError, Undecided

_ASSERTED = re.compile(r"\$([^$]*)\$")


class OwnSheet(Sheet):
    """Its steps lose what is too long to read, and end in decimals unless they are plain."""

    def __init__(self) -> None:
        super().__init__({}, pinned=True)  # so a slip that gives the key skips nothing

    @override
    def step(self, claim: str, /, *, why: str, **values: object) -> None:
        super().step(claim, why=why, **values)
        step = self.steps[-1]
        why = _ASSERTED.sub(lambda found: f"${self._readable(found[1], rounded=False)}$", step.why)
        self.steps[-1] = replace(
            step, claim=self._readable(step.claim or "", rounded=True), why=why
        )

    @override
    def slip(self, *arguments: Any, **values: Any) -> None:
        """A wrong answer too large to work out is no reason to withhold the right one."""
        with suppress(*UNCHECKABLE):
            super().slip(*arguments, **values)

    def _readable(self, text: str, *, rounded: bool) -> str:
        chain = None if text.startswith("?") else formula(text)
        if not isinstance(chain, Chain) or set(chain.relations) != {"="}:
            return text
        first, *others = chain.terms
        if names_in(others[-1]) - {"pi"} or has_symbols(value := self.value(to_text(first))):
            return text
        terms = [first, *(term for term in others if names_in(term) - {"pi"} or is_short(term))]
        exact = " = ".join(map(to_text, terms))
        if terms[-1] == others[-1] and (not rounded or all(map(_is_plain, entries(value)))):
            return exact
        return f"{exact} ≈ {to_text(express_rounded(value, DIGITS))}"


def is_short(node: Node) -> bool:
    if isinstance(node, Grid | Vector) or any(isinstance(n, Grid | Vector) for n in children(node)):
        return all(map(is_short, children(node)))
    return len(to_text(node)) <= LONGEST_ENTRY


def _is_plain(x: Real) -> bool:
    if not isinstance(x, fmpq):
        return False
    written = express(abs(x))
    return x.q < PLAIN_DENOMINATOR or (
        isinstance(written, Number) and len(written.text) <= 2 * DIGITS
    )
