"""Equations that a student poses and solves, such as det(Sigma - t*I) = 0."""

from dataclasses import dataclass
from itertools import pairwise

from flint import fmpq

from exactcov import exact
from exactcov.claims import Scope, evaluate, same_value
from exactcov.claims.arithmetic import number
from exactcov.claims.rounding import careful_slack
from exactcov.errors import NoValue
from exactcov.exact import Real, Value
from exactcov.notation import Neg, Node, Number, Sum

_MOST_DEGREE = 4


@dataclass(frozen=True, slots=True)
class Equation:
    """`left = right` in one unknown. It is a question, not a claim, so it is never false."""

    left: Node
    right: Node
    unknown: str
    scope: Scope
    line: int

    def residual(self, value: Value) -> Real:
        difference = Sum((self.left, Neg(self.right)))
        return number(evaluate(difference, {**self.scope, self.unknown: value}))

    def is_solved_by(self, value: Value) -> bool:
        return exact.is_zero(self.residual(value))

    def changes_sign_near(self, term: Node) -> bool:
        """Whether a decimal of three digits or more is the rounding of a root."""
        literal = term.operand if isinstance(term, Neg) else term
        if not (isinstance(literal, Number) and (span := careful_slack(literal, alone=True))):
            return False
        centre = number(evaluate(term))
        return exact.sign(self.residual(centre - span) * self.residual(centre + span)) <= 0

    def polynomial(self) -> list[Real] | None:
        """Its coefficients in Newton's basis, up to the last that is not 0; None if it has none."""
        try:
            differences = [self.residual(fmpq(k)) for k in range(_MOST_DEGREE + 1)]
        except NoValue:
            return None
        t = exact.symbol(self.unknown)
        coefficients: list[Real] = []
        interpolant: Real = fmpq(0)
        basis: Real = fmpq(1)
        for k in range(_MOST_DEGREE + 1):
            coefficients.append(differences[0])
            interpolant, basis = interpolant + basis * differences[0], basis * (t - k) / (k + 1)
            differences = [b - a for a, b in pairwise(differences)]
        while coefficients and exact.is_zero(coefficients[-1]):
            coefficients.pop()
        return coefficients if same_value(interpolant, self.residual(t)) else None

    def follows_from(self, earlier: "Equation") -> bool | None:
        """True for a multiple of the earlier equation or one of its linear factors, False for
        another polynomial of the same kind, and None where that cannot be told."""
        new, old = self.polynomial(), earlier.polynomial()
        if not new or not old:
            return None
        if len(new) == 2:
            return earlier.is_solved_by(exact.divide(-new[0], new[1]))
        if len(new) != len(old):
            return None
        return all(exact.equal(a * old[-1], b * new[-1]) for a, b in zip(new, old, strict=True))
