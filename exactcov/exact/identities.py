"""Identities in the parts of a decomposition, such as DᵀD = I and λDADᵀ = Σ, in any dimension.

A separation bound grows with the factorial of the degree. But each term of these identities is a
polynomial in one root, in two, or alike in all, and then polynomial arithmetic removes the roots.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from flint import fmpq, fmpq_mat, fmpq_poly

from exactcov.errors import Undecided
from exactcov.exact.budget import spend
from exactcov.exact.form import Form, Real, collect, contains, total
from exactcov.exact.isolation import Coefficients
from exactcov.exact.roots import Root
from exactcov.exact.terms import Monomial

_MAX_POWER = 100
_X = fmpq_poly([0, 1])

type _Powers = tuple[tuple[Coefficients, int], ...]  # a product of polynomials


class _Term(NamedTuple):
    """coefficient * rest * the product of each polynomial at its root."""

    coefficient: fmpq
    rest: Monomial
    polynomials: dict[Root, fmpq_poly]


def without_roots(x: Real) -> Real:
    """The same number with its `Root`s cancelled; x itself if they do not cancel in a known way.

    >>> from exactcov.exact import real_roots
    >>> without_roots(total(t * t for t in real_roots(fmpq_poly([-43, 42, -12, 1]))))
    60
    """
    if not (isinstance(x, Form) and contains(x, "root")):
        return x
    try:
        return _cancelled(x)
    except Undecided:
        return x


def _cancelled(x: Form) -> Real:
    alike: dict[tuple[Monomial, frozenset[Root]], list[_Term]] = defaultdict(list)
    for term in map(_term, x.terms, x.terms.values()):
        alike[term.rest, frozenset(term.polynomials)].append(term)
    parts = []
    summands: dict[tuple[Monomial, Coefficients], dict[Root, fmpq_poly]] = defaultdict(dict)
    for (rest, roots), terms in alike.items():
        if len(roots) == 1:
            [root] = roots
            summed = sum((t.polynomials[root] * t.coefficient for t in terms), fmpq_poly())
            summands[rest, root.minimal][root] = summed
        elif len(roots) != 2 or not _are_orthogonal(terms, *roots):
            parts += [{rest: t.coefficient * _norms(t.polynomials)} for t in terms]
    parts += [{rest: _trace(at_roots)} for (rest, _), at_roots in summands.items()]
    return total(map(collect, parts))


def _term(monomial: Monomial, coefficient: fmpq) -> _Term:
    """The whole powers of polynomials at roots are multiplied together; the others are left."""
    powers: dict[Root, list[tuple[Coefficients, int]]] = defaultdict(list)
    rest = dict(monomial.powers)
    for atom, exponent in monomial.powers.items():
        if isinstance(value := atom.constant, Root) and abs(exponent) <= _MAX_POWER:
            whole = int(exponent.ceil())
            spend((1 + abs(whole)) * value.degree**2)
            powers[Root(value.minimal, value.number)].append((value.polynomial, whole))
            rest[atom] -= whole
    polynomials = {root: _reduced(tuple(sorted(p)), root.minimal) for root, p in powers.items()}
    return _Term(coefficient, Monomial(rest.items()), polynomials)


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
    for modulus in {root.minimal for root in at_roots}:
        f, g = _common({r: g for r, g in at_roots.items() if r.minimal == modulus})
        norm *= (f / f[f.degree()]).resultant(g)
    return norm


def _common(at_roots: dict[Root, fmpq_poly]) -> tuple[fmpq_poly, fmpq_poly]:
    root, g = next(iter(at_roots.items()))
    f = fmpq_poly(list(root.minimal))
    _require(len(at_roots) == f.degree() and all(other == g for other in at_roots.values()))
    return f, g


def _are_orthogonal(terms: list[_Term], s: Root, t: Root) -> bool:
    """Whether P(s, t), the sum of these terms, is 0 because (s - t) P is 0 at all roots."""
    u = [term.polynomials[s] * term.coefficient for term in terms]
    v = [term.polynomials[t] for term in terms]
    left = _rows((g * _X for g in u), s).transpose() * _rows(v, t)
    return left == _rows(u, s).transpose() * _rows((g * _X for g in v), t)


def _rows(polynomials: Iterable[fmpq_poly], root: Root) -> fmpq_mat:
    f = fmpq_poly(list(root.minimal))
    remainders = (g % f for g in polynomials)
    return fmpq_mat([[g[k] for k in range(f.degree())] for g in remainders])


def _require(holds: bool) -> None:
    if not holds:
        raise Undecided("The roots do not cancel in a way that is known.")
