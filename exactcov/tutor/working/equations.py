"""Equations that a student poses and solves, such as det(Sigma - t*I) = 0."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from flint import fmpq

from exactcov import exact
from exactcov.claims import CONSTANTS, Scope, evaluate, same_value
from exactcov.claims.arithmetic import number
from exactcov.claims.rounding import TOLERANCE, careful_slack, has_rounded_literal
from exactcov.errors import NoValue
from exactcov.exact import Matrix, Real, Value
from exactcov.notation import (
    Call,
    Chain,
    Name,
    Neg,
    Node,
    Number,
    Product,
    Sum,
    names_in,
    to_unicode,
)
from exactcov.tutor.marking.verdict import Finding

ZERO = Number("0")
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
        """Whether a root is within the rounding of a decimal, or 0.5% of a formula with one."""
        if not has_rounded_literal(term):
            return False
        literal, centre = term.operand if isinstance(term, Neg) else term, number(evaluate(term))
        slack = isinstance(literal, Number) and careful_slack(literal, alone=True)
        span = slack or centre * TOLERANCE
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

    def follows_from(self, earlier: Equation) -> bool | None:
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


@dataclass(slots=True)
class Equations:
    """The equations posed so far in a page of working."""

    posed: dict[str, Equation] = field(default_factory=dict)  # the latest in each unknown
    solved: set[str] = field(default_factory=set)
    variables: set[str] = field(default_factory=set)  # unknowns of equations that are not followed

    def solved_by(self, name: str) -> Equation | None:
        """The equation in t that a value of t, t1 or t_max claims to solve."""
        unknown = name.partition("_")[0].rstrip("0123456789")
        if unknown in self.posed:
            self.solved.add(unknown)
        return self.posed.get(unknown)

    def pose(
        self,
        link: Chain,
        unknowns: set[str],
        scope: Scope,
        line: int,
        spectra: Callable[[], list[Matrix]],
    ) -> Finding:
        """A link that is no identity is a new equation, or must follow from the one before. It may
        be meant as the characteristic equation of one of the `spectra`."""
        (left, right), (unknown, *others) = link.terms, unknowns
        equation = Equation(left, right, unknown, dict(scope), line)
        if others or link.relations != ("=",) or not (polynomial := equation.polynomial()):
            self.variables |= unknowns
            return "equation", ""
        if len(polynomial) == 1:
            if unknown not in names_in(left) & names_in(right):  # as in f(0) = 1
                return "equation", ""
            return "false", f"{to_unicode(link)} does not hold for any {to_unicode(Name(unknown))}."
        sides = [Equation(side, ZERO, unknown, scope, line) for side in link.terms]
        if all(len(side.polynomial() or []) > 2 for side in sides):
            return "false", f"{to_unicode(left)} does not expand to {to_unicode(right)}."
        earlier = self.posed.get(unknown)
        follows = earlier and equation.follows_from(earlier)
        if follows:
            return "true", f"This follows from the equation of line {earlier and earlier.line}."
        is_from_data = bool(names_in(link) - unknowns - CONSTANTS.keys())
        is_next = is_from_data or (unknown in self.solved and len(polynomial) > 2)
        if earlier and follows is False and not is_next:
            return "false", f"This equation does not follow from that of line {earlier.line}."
        self.posed[unknown] = equation
        self.solved.discard(unknown)
        is_written_out = not is_from_data and len(polynomial) > 2
        return (
            _characteristic(equation, len(polynomial) - 1, spectra())
            if is_written_out
            else ("equation", "")
        )


def _characteristic(equation: Equation, degree: int, matrices: list[Matrix]) -> Finding:
    """A quadratic that holds a matrix's trace or determinant is meant for its eigenvalues."""
    meant = False
    for matrix in (x for x in matrices if x.shape[0] == degree):
        scope = {"#matrix": matrix}
        shifted = Sum((Name("#matrix"), Neg(Product(Name(equation.unknown), Name("I")))))
        true = Equation(Call("det", (shifted,)), ZERO, equation.unknown, scope, 0)
        if equation.follows_from(true):
            return "true", "This is the equation for the eigenvalues."
        if degree == 2 and (written := equation.polynomial()):
            constant, linear = (
                exact.divide(2 * x, written[2]) for x in (written[0], written[1] - written[2] / 2)
            )
            pairs = ((linear, matrix.trace()), (constant, matrix.det()))
            meant |= not exact.is_zero(linear) and any(exact.equal(a * a, b * b) for a, b in pairs)
    if meant:
        return (
            "false",
            "This is not the equation for the eigenvalues, t² - (trace)t + (determinant) = 0.",
        )
    return "equation", ""
