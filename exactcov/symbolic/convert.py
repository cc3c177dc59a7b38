"""Exact values to SymPy and back."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import add, mul

import sympy as sp
from flint import fmpq

from exactcov import claims, exact
from exactcov.errors import InputError
from exactcov.exact import Matrix, Real, Value
from exactcov.notation import Call, Name, Neg, Node, Number, Power, Product, Quotient, Sum
from exactcov.symbolic.balls import Certified, not_a_number
from exactcov.symbolic.nodes import log_sum, power_product
from exactcov.symbolic.roots import Root
from exactcov.symbolic.stock import fraction, rational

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


def to_sympy(value: Value | int) -> sp.Expr:
    """A number or matrix in SymPy: stock when it is small.

    >>> to_sympy(exact.sqrt(fmpq(1, 2)))
    sqrt(2)/2
    """
    if isinstance(value, Matrix):
        return sympy_matrix(map(to_sympy, row) for row in value.rows)
    if isinstance(value, fmpq | int):
        return rational(value)
    return _from_tree(claims.express(value))


def sympy_matrix(rows: Iterable[Iterable[sp.Expr]]) -> sp.ImmutableMatrix:
    return sp.ImmutableMatrix([list(row) for row in rows])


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
    if value.is_Add or value.is_Mul:
        return reduce(add if value.is_Add else mul, map(_number, value.args))
    if value.is_Pow:
        return exact.power(_number(value.base), _number(value.exp))
    if value in _CONSTANTS:
        return _CONSTANTS[value]
    if type(value) in _FUNCTIONS:
        return _FUNCTIONS[type(value)](_number(value.args[0]))
    if isinstance(value, Root) and len(value.coefficients) == 3:
        c, b, a = value.coefficients
        side = 1 if value.index else -1
        return fmpq(-b, 2 * a) + side * exact.sqrt(fmpq(b * b - 4 * a * c, 4 * a * a))
    if isinstance(value, Certified):
        is_root = isinstance(value, Root)
        if is_root or (definition := value.definition()) is None:
            raise InputError("A number with no formula in radicals cannot be used here.")
        return _number(definition)
    raise not_a_number(value)


def _from_tree(node: Node) -> sp.Expr:
    match node:
        case Number():
            return rational(claims.literal_value(node))
        case Name(text):
            return {"pi": sp.pi, "e": sp.E}.get(text) or sp.Symbol(text)
        case Neg(operand):
            return -_from_tree(operand)
        case Sum(terms):
            return sp.Add(*map(_from_tree, terms))
        case Product(left, right):
            return _from_tree(left) * _from_tree(right)
        case Quotient(numerator, denominator):
            return _from_tree(numerator) / _from_tree(denominator)
        case Power(base, exponent):
            return _power(_from_tree(base), _from_tree(exponent))
        case Call("sqrt", (radicand,)):
            return _power(_from_tree(radicand), sp.S.Half)
        case Call("log", (argument,)):
            return log_sum([(_from_tree(argument), 1)])
        case Call(function, arguments):
            return getattr(sp, function)(*map(_from_tree, arguments))
    raise TypeError(node)


def _power(base: sp.Expr, exponent: sp.Expr) -> sp.Expr:
    if base.is_Rational and base.p > 0 and exponent.is_Rational:
        return power_product([(base, exponent)])
    return base**exponent
