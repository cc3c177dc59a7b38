"""Exact values to SymPy and back."""

from collections.abc import Callable, Iterable
from functools import reduce

import sympy as sp
from flint import fmpq
from sympy.polys.domains import EXRAW
from sympy.polys.matrices import DomainMatrix

from exactcov import exact
from exactcov.errors import InputError, NoValue
from exactcov.exact import Atom, Matrix, Monomial, Real, Value
from exactcov.symbolic.arithmetic import times
from exactcov.symbolic.balls import Certified, not_a_number
from exactcov.symbolic.nodes import LogSum, PowerProduct, log_sum, power_product
from exactcov.symbolic.roots import Root
from exactcov.symbolic.stock import MAX_RADICAND_BITS, Surds, fraction, rational, surd_sum

_CONSTANTS = {sp.pi: exact.PI, sp.E: exact.E}
_FUNCTIONS: dict[type, Callable[[Real], Real]] = {
    sp.log: exact.log,
    sp.exp: exact.exp,
    sp.sin: exact.sin,
    sp.cos: exact.cos,
    sp.tan: lambda x: exact.divide(exact.sin(x), exact.cos(x)),
    sp.atan: exact.atan,
    sp.Abs: lambda x: exact.sign(x) * x,
}


class NoRadicals(InputError):
    """A number, such as a root of a cubic, that only SymPy expressions can hold."""


def to_sympy(value: Value | int) -> sp.Expr:
    """A number or matrix in SymPy: stock when it is small.

    >>> to_sympy(exact.sqrt(fmpq(1, 2)))
    sqrt(2)/2
    """
    if isinstance(value, Matrix):
        return sympy_matrix(map(to_sympy, row) for row in value.rows)
    return rational(value) if isinstance(value, int) else _expression(value)


def sympy_matrix(rows: Iterable[Iterable[sp.Expr]]) -> sp.ImmutableMatrix:
    """The matrix of these SymPy numbers, without the constructor's slow inspection of each."""
    table = [list(row) for row in rows]
    entries = {
        i: non_zero
        for i, row in enumerate(table)
        if (non_zero := {j: x for j, x in enumerate(row) if x is not sp.S.Zero})
    }
    return DomainMatrix(entries, (len(table), len(table[0])), EXRAW).to_Matrix().as_immutable()


def from_sympy(value: sp.Basic) -> Value:
    """The exact value of a SymPy number or matrix.

    >>> from_sympy(sp.Rational(5, 2))
    5/2
    """
    if isinstance(value, sp.MatrixBase):
        return Matrix([[_number(entry) for entry in row] for row in value.tolist()])
    return _number(value)


def _number(value: sp.Basic) -> Real:
    if value.is_Rational or value.is_Float:
        return fraction(value)
    if value.is_Add:
        return exact.total(map(_number, value.args))
    if value.is_Mul:
        return reduce(exact.times, map(_number, value.args))
    if value.is_Pow:
        return _power(_number(value.base), _number(value.exp))
    if value in _CONSTANTS:
        return _CONSTANTS[value]
    if isinstance(value, sp.log) and isinstance(value.args[0], PowerProduct):
        return _number(LogSum(value.args[0].pairs))  # so that the power is not multiplied out
    if type(value) in _FUNCTIONS:
        return _FUNCTIONS[type(value)](_number(value.args[0]))
    if isinstance(value, Root) and len(value.coefficients) == 3:
        c, b, a = value.coefficients
        side = 1 if value.index else -1
        return fmpq(-b, 2 * a) + side * exact.sqrt(fmpq(b * b - 4 * a * c, 4 * a * a))
    if isinstance(value, Certified):
        is_root = isinstance(value, Root)
        if is_root or (definition := value.definition()) is None:
            raise NoRadicals(
                "A number with no formula in radicals cannot be used here. "
                "Round it first, as with .evalf(30)."
            )
        return _number(definition)
    raise not_a_number(value)


def _power(base: Real, exponent: Real) -> Real:
    if not (isinstance(exponent, fmpq) and exponent.q == 1) and exact.sign(base) < 0:
        raise NoValue("A real number is needed, not a complex one.")  # SymPy takes that root
    return exact.power(base, exponent)


def _expression(value: Real) -> sp.Expr:
    if isinstance(value, fmpq):
        return rational(value)
    surds: Surds = {}
    logs, others = [], []
    for monomial, coefficient in value.terms.items():
        powers = list(monomial.powers.items())
        if (radicand := _small_radicand(monomial)) is not None:
            surds[radicand] = coefficient
        elif len(powers) == 1 and powers[0][0].kind == "log" and powers[0][1] == 1:
            logs.append((_expression(powers[0][0].argument), coefficient))
        else:
            others.append(times(rational(coefficient), _monomial(monomial)))
    return sp.Add(surd_sum(surds), log_sum(logs), *others) if logs or others else surd_sum(surds)


def _small_radicand(monomial: Monomial) -> int | None:
    """k, if the monomial is sqrt(k) for a small squarefree k."""
    radicand = fmpq(1)
    for atom, exponent in monomial.powers.items():
        if atom.kind != "integer" or 2 * exponent != 1 or not isinstance(atom.argument, fmpq):
            return None
        radicand *= atom.argument
    return int(radicand.p) if radicand.p.bit_length() <= MAX_RADICAND_BITS else None


def _monomial(monomial: Monomial) -> sp.Expr:
    roots, factors = [], []
    for atom, exponent in monomial.powers.items():
        if atom.kind == "integer":
            roots.append((_expression(atom.argument), exponent))
        elif atom.kind == "sum" and not atom.symbols:
            factors.append(power_product([(_expression(atom.argument), exponent)]))
        else:
            factors.append(_atom(atom) ** rational(exponent))
    return sp.Mul(power_product(roots), *factors)


def _atom(atom: Atom) -> sp.Expr:
    match atom.kind:
        case "pi":
            return sp.pi
        case "symbol":
            return sp.Symbol(atom.name, positive=True)
        case "real symbol":
            return sp.Symbol(atom.name, real=True)
        case "sum":
            return _expression(atom.argument)
    return getattr(sp, atom.kind)(_expression(atom.argument))
