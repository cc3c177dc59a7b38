"""Exact values as SymPy objects: stock when they are small, and otherwise our `nodes`.

Surds are assembled directly in the form that SymPy's own arithmetic would reach. Letting it
evaluate them costs ten times more, and its roots of large integers can hang or raise.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cmp_to_key
from math import lcm
from typing import Any

import sympy as sp
from flint import fmpq
from sympy.polys.domains import EXRAW
from sympy.polys.matrices import DomainMatrix

from exactcov import exact
from exactcov.exact import Atom, Form, Matrix, Monomial, Real, Value
from exactcov.exact.held import (
    EXPANDED_BITS,
    MAX_INDEX,
    SHORT_BITS,
    expanded_bits,
    is_short_surd,
    length,
)
from exactcov.interop.symbolic.incoming import Exact
from exactcov.interop.symbolic.nodes import (
    Certified,
    Component,
    Enclosed,
    Root,
    Unexpanded,
)

_ONE, _HALF = fmpq(1), fmpq(1, 2)
_SYMPY_ORDER = cmp_to_key(sp.Basic.compare)


class PowerProduct(Unexpanded):
    """A product of powers that is too large to multiply out."""

    __slots__ = ()
    is_positive = True
    precedence = 50  # a product's

    def definition(self) -> sp.Expr:
        [monomial] = self.value.terms
        powers = [(_number(atom.argument), _rational(e)) for atom, e in monomial.powers.items()]
        factors = (base if e == 1 else sp.Pow(base, e, evaluate=False) for base, e in powers)
        return sp.Mul(*factors, evaluate=False)

    def _eval_power(self, exponent: sp.Expr) -> sp.Expr | None:
        if not exponent.is_Rational:
            return None
        [monomial], power = self.value.terms, fmpq(exponent.p, exponent.q)
        pairs = ((atom.argument, e * power) for atom, e in monomial.powers.items())
        return converted(exact.held_product(pairs))


class LogSum(Unexpanded):
    """A sum of multiples of logarithms, which `simplify` would turn into one enormous power."""

    __slots__ = ()
    precedence = 40  # a sum's

    def definition(self) -> sp.Expr:
        return sp.Add(
            *(_rational(n) * sp.log(_number(b), evaluate=False) for b, n in _logarithms(self.value))
        )

    def _latex(self, printer: Any) -> str:
        return rf"\left({super()._latex(printer)}\right)"  # SymPy would put a bare minus before it


class Deferred(Unexpanded):
    """Any formula, which is assembled in SymPy only if it is printed."""

    __slots__ = ()
    precedence = 40  # a sum's, to be safe

    def definition(self) -> sp.Expr:
        return _number(self.value)


def converted(value: Value, *, deferred: bool = False) -> sp.Expr:
    """`deferred` suits a matrix of many formulas, which SymPy would take long to build.

    >>> converted(exact.held_product([(fmpq(4, 3), 4)])), converted(exact.log_sum([(2, 10**6)]))
    (256/81, 1000000*log(2))
    """
    if not isinstance(value, Matrix):
        return _number(value)
    known: dict[Real, sp.Expr] = {}

    def number(x: Real) -> sp.Expr:
        if isinstance(x, fmpq):
            return _rational(x)
        if deferred:
            return Deferred(Exact(x))
        return known[x] if x in known else known.setdefault(x, _number(x))

    # The constructor of a SymPy matrix would inspect each entry, slowly, and `to_Matrix` copies.
    rows = ({j: number(x) for j, x in enumerate(row) if x} for row in value.rows)
    entries = {i: row for i, row in enumerate(rows) if row}
    return sp.ImmutableMatrix._fromrep(DomainMatrix(entries, value.shape, EXRAW))


def in_own_symbols(value: sp.Expr, symbols: Mapping[str, sp.Symbol | None]) -> sp.Expr:
    return value.xreplace(
        {sp.Symbol(name): own for name, own in symbols.items() if own is not None}
    )


def equation(left: Real, right: Real, centre: Mapping[str, Real]) -> sp.Eq:
    """left = right for a polynomial, with each of its symbols measured from its centre."""
    offsets = {sp.Symbol(x): sp.Symbol(x) - _number(middle) for x, middle in centre.items()}
    coefficients: dict[Monomial, Real] = defaultdict(fmpq)
    for monomial, c in exact.terms_of(left).items():
        own = Monomial(power for power in monomial.powers.items() if power[0].name in centre)
        coefficients[own] += Form({monomial: c}) / Form({own: _ONE})
    terms = (_number(c) * _monomial(own).xreplace(offsets) for own, c in coefficients.items())
    return sp.Eq(sp.Add(*terms), _number(right), evaluate=False)


def _number(x: Real) -> sp.Expr:
    if isinstance(x, fmpq):
        return _rational(x)
    if exact.contains(x, "enclosed") and not x.symbols:  # its parts would show nothing more
        return Enclosed(Exact(x))
    if len(x.terms) == 1:
        return _term(x)
    surds: dict[int, fmpq] = {}
    logs: dict[Monomial, fmpq] = {}
    others = []
    for monomial, coefficient in x.terms.items():
        if k := _short_radicand(monomial):
            surds[k] = coefficient
        elif _is_logarithm(monomial):
            logs[monomial] = coefficient
        else:
            others.append(_term(Form({monomial: coefficient})))
    if not (logs or others):
        return _surd_sum(surds)
    return sp.Add(_surd_sum(surds), _log_sum(Form(logs)) if logs else 0, *others)


def _term(x: Form) -> sp.Expr:
    [(monomial, coefficient)] = x.terms.items()
    if k := _short_radicand(monomial):
        return _surd(coefficient, k)
    if coefficient == 1 and [atom.kind for atom in monomial.powers] == ["root", "root"]:
        return Component(Exact(x))
    return _log_sum(x) if _is_logarithm(monomial) else _scaled(coefficient, _monomial(monomial))


def _is_logarithm(monomial: Monomial) -> bool:
    return [(atom.kind, e) for atom, e in monomial.powers.items()] == [("log", _ONE)]


def _monomial(monomial: Monomial) -> sp.Expr:
    integers, sums, factors = [], [], []
    for atom, exponent in monomial.powers.items():
        if atom.kind == "integer":
            integers.append((atom, exponent))
        elif atom.kind == "held" and atom.argument == exact.E:
            factors.append(sp.exp(_rational(exponent)))
        elif atom.kind in ("sum", "held") and not atom.symbols:
            sums.append((atom, exponent))
        else:
            factors.append(_power(atom, exponent))
    if len(monomial.powers) in (len(integers), len(sums)):
        return _product(monomial)
    factors += [_product(Monomial(powers)) for powers in (integers, sums) if powers]
    return factors[0] if len(factors) == 1 else sp.Mul(*factors)


def _power(atom: Atom, exponent: fmpq) -> sp.Expr:
    """exp(n*log(x)) is written x**n."""
    if atom.kind == "exp" and isinstance(atom.argument, Form):
        for log in atom.argument.atoms:
            multiple = atom.argument * _alone([(log, -_ONE)])
            if log.kind == "log" and not exact.contains(multiple, "log"):
                return _number(log.argument) ** _number(multiple * exponent)
    return _atom(atom) if exponent == 1 else _atom(atom) ** _rational(exponent)


def _atom(atom: Atom) -> sp.Expr:
    match atom.kind, atom.constant:
        case "pi", _:
            return sp.pi
        case "symbol", _:
            return sp.Symbol(atom.name, positive=True)
        case "real symbol", _:
            return sp.Symbol(atom.name)
        case "sum" | "held", _:
            return _number(atom.argument)
        case "enclosed", _:
            return Enclosed(Exact(_alone([(atom, _ONE)])))
        case "root", exact.Root(polynomial=(0, 1)):
            return Root(Exact(_alone([(atom, _ONE)])))
        case "root", _:
            return Component(Exact(_alone([(atom, _ONE)])))
    return getattr(sp, atom.kind)(_number(atom.argument))


def _alone(powers: Iterable[tuple[Atom, fmpq]]) -> Form:
    return Form({Monomial(powers): _ONE})


@sp.cacheit  # type: ignore[untyped-decorator]
def _product(monomial: Monomial) -> sp.Expr:
    """Cached, as the entries of a shape or of an estimate share one such factor."""
    stock = _stock_product([(atom.argument, e) for atom, e in monomial.powers.items()])
    if stock is None:
        return PowerProduct(Exact(Form({monomial: _ONE})))
    return stock


def _stock_product(pairs: Sequence[tuple[Real, fmpq]]) -> sp.Expr | None:
    if len(pairs) == 1 and pairs[0][0] == exact.E:
        return sp.exp(_rational(pairs[0][1]))
    if len(pairs) == 1 and pairs[0][1] == 1:
        return _number(pairs[0][0])
    if len(pairs) == 1 and pairs[0][1] == _HALF and _is_nested_root(pairs[0][0]):
        return sp.Pow(_number(pairs[0][0]), sp.S.Half, evaluate=False)
    if (bases := _stock_bases(pairs)) is None or lcm(*(int(e.q) for _, e in pairs)) > MAX_INDEX:
        return None
    if sum(length(base) for base, exponent in pairs if exponent.q > 1) <= SHORT_BITS:
        return sp.Mul(*(base ** _rational(e) for base, (_, e) in zip(bases, pairs, strict=True)))
    if not all(isinstance(base, fmpq) for base, _ in pairs):
        return None
    plain = exact.unfolded(exact.held_product(pairs))  # whole roots may come out, and leave little
    left = plain.atoms if isinstance(plain, Form) else []
    return _number(plain) if sum(length(atom.argument) for atom in left) <= SHORT_BITS else None


def _is_nested_root(radicand: Real) -> bool:
    return len(exact.terms_of(radicand)) > 1 and is_short_surd(radicand)


def _stock_bases(pairs: Sequence[tuple[Real, fmpq]]) -> list[sp.Expr] | None:
    """None if SymPy could not be trusted to multiply their powers out."""
    if expanded_bits(pairs) > EXPANDED_BITS:
        return None
    bases = [_number(base) for base, _ in pairs]
    return None if any(not b.is_Rational and b.has(Certified) for b in bases) else bases


def _log_sum(logs: Form) -> sp.Expr:
    pairs = _logarithms(logs)
    # SymPy is slow on sums of exponentials, and misjudges the sign of a logarithm very near 0.
    if logs.symbols:
        return sp.Add(*(_rational(n) * sp.log(_number(x)) for x, n in pairs))
    if not any(exact.contains(x, "exp", "enclosed") for x, _ in pairs):
        bases = _stock_bases(pairs)
        if bases and not any(abs(exact.enclose(x - 1, 64)) < 1e-6 for x, _ in pairs):
            terms = zip(bases, pairs, strict=True)
            return sp.Add(*(_rational(n) * sp.log(base) for base, (_, n) in terms))
    return LogSum(Exact(logs))


def _logarithms(logs: Form) -> list[tuple[Real, fmpq]]:
    """The pairs (x, n) of a sum of n*log(x), with x no longer held."""

    def released(x: Real) -> Real:
        held = (atom for atom in x.atoms if atom.kind == "held") if isinstance(x, Form) else ()
        return next((atom.argument for atom in held if x == _alone([(atom, _ONE)])), x)

    return [(released(a.argument), n) for m, n in logs.terms.items() for a in m.powers]


def _rational(x: fmpq) -> sp.Rational:
    return sp.Rational.from_coprime_ints(int(x.p), int(x.q))


def _scaled(coefficient: fmpq, factor: sp.Expr) -> sp.Expr:
    if coefficient == 1:
        return factor
    if factor.is_Pow:  # as it stands, which SymPy would take long to confirm
        return _as_it_stands(sp.Mul, _rational(coefficient), factor)
    return _rational(coefficient) * factor


def _short_radicand(monomial: Monomial) -> int | None:
    k = monomial.radicand
    return k if k and k.bit_length() <= SHORT_BITS else None


def _surd_sum(coefficients: Mapping[int, fmpq]) -> sp.Expr:
    """The sum of c*sqrt(k) over the items (k, c), where k is squarefree."""
    terms = [_surd(c, k) for k, c in coefficients.items() if k != 1]
    terms.sort(key=_SYMPY_ORDER)
    if 1 in coefficients:
        terms.insert(0, _rational(coefficients[1]))
    return _as_it_stands(sp.Add, *terms)


def _surd(coefficient: fmpq, radicand: int) -> sp.Expr:
    root = sp.Pow(sp.Integer(radicand), sp.S.Half, evaluate=False)
    return root if coefficient == 1 else _as_it_stands(sp.Mul, _rational(coefficient), root)


def _as_it_stands(operation: type[sp.Add | sp.Mul], *operands: sp.Expr) -> sp.Expr:
    """As with `evaluate=False`, which would first hash and sympify each operand."""
    return operation._from_args(operands, is_commutative=True)
