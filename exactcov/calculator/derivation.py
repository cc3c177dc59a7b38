"""A worked calculation: the engine supplies each value, and the checker decides each printed step.

A step is ticked only if its printed text, read again, was proved. Where a value has no formula, or
a proof is past the work limit, the engine's own result is quoted without a tick.
"""

from contextlib import suppress
from dataclasses import dataclass, field

from flint import fmpq

from exactcov import claims, writing
from exactcov.analysis.report import Reported, value_chain
from exactcov.errors import InputError, Undecided, VerificationError
from exactcov.exact import Matrix, Real, Value, contains, decimal_places, unfolded, work_limit
from exactcov.notation import Node, read, to_text
from exactcov.render.blocks import Block, Display, Heading, Note, Tick, Words, prose

DIGITS = 6
PLAIN_DENOMINATOR = 20  # a fraction with one this large is easier to read as a decimal
MOST_PLACES = 20
LONGEST_ENTRY = 70  # characters; a longer closed form is shown as a decimal
CHECKED = (
    Words("Formulas marked "),
    Tick(),
    Words(" were proved in exact arithmetic, independently of the engine that found them."),
    Words(" The words around them were not."),
)
QUOTED = Words(
    "A result without a tick is the engine's alone. Its digits are certified, but it could not be "
    "checked again here: it has no simple formula, or the proof is too long."
)


@dataclass(slots=True)
class Derivation:
    scope: dict[str, Value] = field(default_factory=dict)
    blocks: list[Block] = field(default_factory=list)

    def heading(self, text: str) -> None:
        self.blocks.append(Heading(text))

    def say(self, words: str) -> None:
        self.blocks += prose(words)

    def given(self, template: str, **values: Value) -> None:
        """Name some values, and say so in prose whose `{holes}` show them."""
        self.scope |= {name: _as_written(value) for name, value in values.items()}
        decimals = {name: text for name in values if (text := _in_decimals(self.scope[name]))}
        self.blocks += prose(writing.fill_prose(template, self.scope, decimals))

    def find(
        self, name: str, value: Value, method: str | None, why: str = "", provided: str = ""
    ) -> None:
        """Print `name = method = value ≈ decimals`; with no method, just quote the value.

        If the method does not itself define the value, the claim `provided` must.
        """
        self.say(why)
        with suppress(InputError, Undecided), work_limit():
            self.scope[name] = _as_written(_in_radicals(value))
            if provided:
                self._proved(provided)
            if method is not None:
                claim = self._proved(f"{name} = {method}{_result(name, self.scope[name])}")
                self.blocks.append(Display(claim, checked=True))
                return
        self.blocks.append(Display(value_chain(name, _flat(value), DIGITS)))

    def check(self, why: str, template: str) -> None:
        """Print a statement about values already found, if it can be proved."""
        with suppress(InputError, Undecided), work_limit():
            self.blocks += *prose(why), Display(self._proved(template), checked=True)

    def finished(self) -> tuple[Block, ...]:
        quoted = any(isinstance(block, Display) and not block.checked for block in self.blocks)
        return *self.blocks, Note(CHECKED), *([Note((QUOTED,))] if quoted else [])

    def _proved(self, template: str) -> Node:
        text = to_text(writing.fill(template, self.scope))
        claim = read(text, frozenset(self.scope))
        if not claims.holds(claim, self.scope):
            raise VerificationError(f"The step {text} is false. This is a fault in exactcov.")
        return claim


def _in_radicals(value: Value) -> Value:
    value = value.map(unfolded) if isinstance(value, Matrix) else unfolded(value)
    if any(contains(x, "root", "enclosed", "held") for x in claims.entries(value)):
        raise Undecided("This value has no short formula.")
    return value


def _flat(value: Value) -> Reported:
    return tuple(value.entries()) if isinstance(value, Matrix) and value.shape[1] == 1 else value


def _as_written(value: Value) -> Value:
    """In a formula, a 1 by 1 matrix is a number."""
    return claims.collapsed(value) if isinstance(value, Matrix) else value


def _in_decimals(value: Value) -> str | None:
    """Measured data, written exactly: 0.6857 is easier to recognise than 6857/10000."""
    entries = claims.entries(value)
    denominators = [x.q for x in entries if isinstance(x, fmpq) and 10**MOST_PLACES % x.q == 0]
    if len(denominators) < len(entries) or max(denominators) < PLAIN_DENOMINATOR:
        return None

    def written(entry: Real) -> str:
        return decimal_places(entry, MOST_PLACES).rstrip("0").rstrip(".")

    if not isinstance(value, Matrix):
        return written(value)
    return "[" + ", ".join(f"[{', '.join(map(written, row))}]" for row in value.rows) + "]"


def _result(name: str, value: Value) -> str:
    """The end of a chain: the exact value if it is short, and decimals unless it is plain."""
    entries = claims.entries(value)
    short = all(len(to_text(writing.express(entry))) <= LONGEST_ENTRY for entry in entries)
    plain = short and all(
        isinstance(entry, fmpq) and entry.q < PLAIN_DENOMINATOR for entry in entries
    )
    return f" = {{{name}}}" * short + f" ≈ {{{name}:{DIGITS}}}" * (not plain)
