"""Identities in the parts of a decomposition, such as DᵀD = I and λDADᵀ = Σ, in any dimension.

A separation bound grows with the factorial of the degree. But each term of these identities is a
polynomial in one root, in two, or alike in all, and then polynomial arithmetic removes the roots.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

import sympy as sp
from flint import fmpq, fmpq_mat, fmpq_poly

from exactcov.errors import Undecided
from exactcov.symbolic.isolation import Coefficients
from exactcov.symbolic.roots import Component, Root
from exactcov.symbolic.stock import fraction, rational

_MAX_TERMS = 3000
_MAX_POWER = 100
_X = fmpq_poly([0, 1])

type _Powers = tuple[tuple[Coefficients, int], ...]  # a product of polynomials


class _Term(NamedTuple):
    """coefficient * rest * the product of each polynomial at its root."""

    coefficient: fmpq
    rest: sp.Expr
    polynomials: dict[Root, fmpq_poly]


def without_roots(value: sp.Expr) -> sp.Expr:
    """The same number with its `Root`s and `Component`s cancelled, or `Undecided`.

    >>> without_roots(sum(Root((-43, 42, -12, 1), index) ** 2 for index in range(3)))
    60
    """
    alike: dict[tuple[sp.Expr, frozenset[Root]], list[_Term]] = defaultdict(list)
    for term in map(_term, _expanded(value)):
        alike[term.rest, frozenset(term.polynomials)].append(term)
    parts = []
    summands: dict[tuple[sp.Expr, Coefficients], dict[Root, fmpq_poly]] = defaultdict(dict)
    for (rest, roots), terms in alike.items():
        if len(roots) == 1:
            [root] = roots
            total = sum((t.polynomials[root] * t.coefficient for t in terms), fmpq_poly())
            summands[rest, root.coefficients][root] = total
        elif len(roots) != 2 or not _are_orthogonal(terms, *roots):
            parts += [rest * rational(t.coefficient * _norms(t.polynomials)) for t in terms]
    parts += [rest * rational(_trace(at_roots)) for (rest, _), at_roots in summands.items()]
    return sp.Add(*parts)


def _expanded(value: sp.Expr) -> list[sp.Expr]:
    """The terms, with products of sums multiplied out as long as they are few."""
    if value.is_Add:
        return [term for part in value.args for term in _expanded(part)]
    if value.is_Mul:
        factors = list(map(_expanded, value.args))
    elif value.is_Pow and value.base.is_Add and _is_modest(value.exp) and value.exp > 0:
        factors = [_expanded(value.base)] * int(value.exp)
    else:
        return [value]
    _require(prod(map(len, factors)) <= _MAX_TERMS)
    return [sp.Mul(*choice) for choice in product(*factors)]


def _is_modest(exponent: sp.Expr) -> bool:
    return bool(exponent.is_Integer and abs(exponent.p) <= _MAX_POWER)


def _term(value: sp.Expr) -> _Term:
    coefficient, rest = value.as_coeff_Mul(rational=True)
    powers: dict[Root, list[tuple[Coefficients, int]]] = defaultdict(list)
    lengths: dict[tuple[Coefficients, Root], int] = defaultdict(int)
    others = []
    for factor in sp.Mul.make_args(rest):
        base, exponent = factor.as_base_exp()
        if not (isinstance(base, Root | Component) and _is_modest(exponent)):
            others.append(factor)
        elif isinstance(base, Root):
            powers[base].append(((0, 1), int(exponent)))
        else:
            powers[base.root].append((base.entry, int(exponent)))
            lengths[base.squared_length, base.root] += int(exponent)
    for (squared_length, root), count in lengths.items():
        powers[root].append((squared_length, -(count // 2)))
        others += [Component((1,), squared_length, root)] * (count % 2)
    polynomials = {root: _reduced(tuple(p), root.coefficients) for root, p in powers.items()}
    return _Term(fraction(coefficient), sp.Mul(*others), polynomials)


@lru_cache(maxsize=64)  # the terms of one sum mostly differ in their root alone
def _reduced(powers: _Powers, modulus: Coefficients) -> fmpq_poly:
    """The polynomial of least degree that equals this product at the roots of the modulus."""
    f, result = fmpq_poly(list(modulus)), fmpq_poly([1])
    for polynomial, exponent in powers:
        base = _inverse(polynomial, modulus) if exponent < 0 else fmpq_poly(list(polynomial))
        for _ in range(abs(exponent)):
            result = result * base % f
    return result


@lru_cache(maxsize=16)
def _inverse(polynomial: Coefficients, modulus: Coefficients) -> fmpq_poly:
    return fmpq_poly(list(polynomial)).xgcd(fmpq_poly(list(modulus)))[1]


def _trace(at_roots: dict[Root, fmpq_poly]) -> fmpq:
    """The sum of polynomials at roots of one f, if but for their constants they are one g at all.

    By Lagrange's interpolation, the sum of g is the top coefficient of g f' mod f, over that of f.
    """
    constants = sum((g[0] for g in at_roots.values()), fmpq(0))
    varying = {root: g - g[0] for root, g in at_roots.items() if g.degree() > 0}
    if not varying:
        return constants
    f, g = _common(varying)
    return constants + (g * f.derivative() % f)[f.degree() - 1] / f[f.degree()]


def _norms(at_roots: dict[Root, fmpq_poly]) -> fmpq:
    """The product of polynomials at roots, if each f has one g at all its roots: by resultants."""
    norm = fmpq(1)
    for modulus in {root.coefficients for root in at_roots}:
        f, g = _common({r: g for r, g in at_roots.items() if r.coefficients == modulus})
        norm *= (f / f[f.degree()]).resultant(g)
    return norm


def _common(at_roots: dict[Root, fmpq_poly]) -> tuple[fmpq_poly, fmpq_poly]:
    root, g = next(iter(at_roots.items()))
    f = fmpq_poly(list(root.coefficients))
    _require(len(at_roots) == f.degree() and all(other == g for other in at_roots.values()))
    return f, g


def _are_orthogonal(terms: list[_Term], s: Root, t: Root) -> bool:
    """Whether P(s, t), the sum of these terms, is 0 because (s - t) P is 0 at all roots."""
    u = [term.polynomials[s] * term.coefficient for term in terms]
    v = [term.polynomials[t] for term in terms]
    left = _rows((g * _X for g in u), s).transpose() * _rows(v, t)
    return left == _rows(u, s).transpose() * _rows((g * _X for g in v), t)


def _rows(polynomials: Iterable[fmpq_poly], root: Root) -> fmpq_mat:
    f = fmpq_poly(list(root.coefficients))
    remainders = (g % f for g in polynomials)
    return fmpq_mat([[g[k] for k in range(f.degree())] for g in remainders])


def _require(holds: bool) -> None:
    if not holds:
        raise Undecided("The roots do not cancel in a way that is known.")
