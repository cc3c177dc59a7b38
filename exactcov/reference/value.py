"""An exact number, with its digits and the double nearest to it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flint import arb, fmpq

from exactcov import interop
from exactcov.errors import Undecided
from exactcov.exact import Matrix, Real, enclose, precision
from exactcov.interop import SympyNumber


@dataclass(frozen=True, repr=False)
class Reference:
    """
    >>> third = Reference(fmpq(1, 3))
    >>> third.double, third.decimal(5)
    (0.3333333333333333, '0.33333')
    """

    exact: Real

    @cached_property
    def value(self) -> SympyNumber:
        return interop.to_sympy(self.exact)

    def decimal(self, digits: int = 30) -> str:
        return interop.decimal(self.exact, digits)

    @cached_property
    def double(self) -> float | None:
        """Correctly rounded; None if the value is too large for a double."""
        if isinstance(self.exact, fmpq):
            return _rounded(self.exact)
        for bits in (128, 1024, 8192):
            with precision(bits):
                ball = enclose(self.exact, bits)
                if abs(ball) > arb(2) ** 1024:
                    return None
                if abs(ball) < arb(2) ** -1076:  # its ends could be too long to write out
                    return 0.0
                ends = {_rounded(end.fmpq()) for end in (ball.lower(), ball.upper())}
            if len(ends) == 1:
                return ends.pop()
        raise Undecided("A value could not be rounded to a double within the work limit.")

    def to_json(self, digits: int = 30) -> dict[str, Any]:
        return {**interop.number_json(self.exact, digits), "double": self.double}

    def __repr__(self) -> str:
        return f"Reference({self.decimal(20)})"


type Expected = Reference | list[Expected]


def references(values: object) -> Expected:
    """A number, a matrix or a list of them, with a `Reference` in place of each number."""
    if isinstance(values, Matrix):
        return references(values.rows)
    if isinstance(values, list | tuple):
        return [references(value) for value in values]
    return Reference(interop.as_number(values))


def _rounded(fraction: fmpq) -> float | None:
    try:
        return int(fraction.p) / int(fraction.q)  # Python rounds this quotient correctly
    except OverflowError:
        return None
