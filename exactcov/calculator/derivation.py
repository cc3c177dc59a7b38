"""A worked calculation: the engine supplies each value, and the checker decides each printed step.

A step is ticked only if its printed text, read again, was proved. Where a value has no formula, or
a proof is past the work limit, the engine's own result is quoted without a tick.
"""

from dataclasses import dataclass, field

import sympy as sp
from flint import fmpq

from exactcov import claims, symbolic
from exactcov.errors import InputError, Undecided, VerificationError
from exactcov.exact import Matrix, Value, work_limit
from exactcov.gaussian.description import quantity
from exactcov.notation import read, to_text
from exactcov.render.blocks import Block, Display, Heading, Note, Words, prose
from exactcov.render.outline import LEGEND

DIGITS = 6
LONGEST_ENTRY = 70  # characters; a longer closed form is shown as a decimal
QUOTED = Note(
    (
        Words(
            "A formula without a tick is the engine's result, with every digit proved, but no step "
            "here checks it again: it has no closed form, or its proof is too long."
        ),
    )
)


@dataclass(slots=True)
class Derivation:
    scope: dict[str, Value] = field(default_factory=dict)
    blocks: list[Block] = field(default_factory=list)

    def heading(self, text: str) -> None:
        self.blocks.append(Heading(text))

    def say(self, words: str) -> None:
        self.blocks += prose(words)

    def given(self, name: str, value: Value) -> None:
        self.scope[name] = _as_written(value)
        self.check("", f"{name} = {{{name}}}")

    def find(self, name: str, value: sp.Basic, method: str | None, why: str = "") -> None:
        """Print `name = method = value ≈ decimals`; with no method, just quote the value."""
        self.say(why)
        try:
            with work_limit():
                self.scope[name] = _as_written(symbolic.from_sympy(value))
                result = _result(name, self.scope[name])
        except (InputError, Undecided):
            method = None
        if method is None or not self._proved(f"{name} = {method}{result}"):
            self._quote(name, value)

    def check(self, why: str, template: str) -> None:
        """Print a statement about values already found, if it can be proved."""
        place = len(self.blocks)
        if self._proved(template):
            self.blocks[place:place] = prose(why)

    def finished(self) -> tuple[Block, ...]:
        quoted = any(isinstance(block, Display) and not block.checked for block in self.blocks)
        return *self.blocks, LEGEND, *([QUOTED] if quoted else [])

    def _quote(self, name: str, value: sp.Basic) -> None:
        if formula := quantity("", name, value, DIGITS).formula:
            self.blocks.append(Display(formula))

    def _proved(self, template: str) -> bool:
        try:
            with work_limit():
                text = to_text(claims.fill(template, self.scope))
                claim = read(text, frozenset(self.scope))
                true = claims.holds(claim, self.scope)
        except (InputError, Undecided):
            return False
        if not true:
            raise VerificationError(f"The step {text} is false. This is a fault in exactcov.")
        self.blocks.append(Display(claim, checked=True))
        return True


def _as_written(value: Value) -> Value:
    """In a formula, a 1 by 1 matrix is a number."""
    return claims.collapsed(value) if isinstance(value, Matrix) else value


def _result(name: str, value: Value) -> str:
    """The end of a chain: the exact value if it is short, and decimals unless it is plain."""
    entries = claims.entries(value)
    short = all(len(to_text(claims.express(entry))) <= LONGEST_ENTRY for entry in entries)
    plain = short and all(isinstance(entry, fmpq) and entry.q < 20 for entry in entries)
    return f" = {{{name}}}" * short + f" ≈ {{{name}:{DIGITS}}}" * (not plain)
