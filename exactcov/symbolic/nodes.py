"""Numbers that are too large to expand, or known only by their enclosures."""

from collections.abc import Callable, Hashable, Iterable
from math import lcm, prod
from typing import Any, Self

import sympy as sp
from flint import arb, fmpq

from exactcov.symbolic.balls import Certified, enclose, has_closed_form, power_ball
from exactcov.symbolic.stock import MAX_RADICAND_BITS, fraction, rational, split_root, surd

MAX_EXPANDED_BITS = 13_000  # under the 4300 digits past which Python refuses to print an integer
_MAX_INDEX = 100

type Pairs = Iterable[tuple[sp.Expr | fmpq | int, sp.Rational | fmpq | int]]
type _Merged = tuple[tuple[sp.Expr, sp.Rational], ...]


class _Powers(Certified):
    """A number built from `pairs` of a positive base and a rational exponent."""

    __slots__ = ("pairs",)
    pairs: _Merged

    def __new__(cls, pairs: Pairs) -> Self:
        self: Self = super().__new__(cls)
        self.pairs = _merged(pairs)
        return self

    def __getnewargs__(self) -> tuple[Any, ...]:
        return (self.pairs,)

    def _hashable_content(self) -> tuple[sp.Expr, ...]:
        return tuple(part for pair in self.pairs for part in pair)

    def definition(self) -> sp.Expr:
        raise NotImplementedError

    @property
    def has_closed_form(self) -> bool:
        return all(has_closed_form(base) for base, _ in self.pairs)

    def _is_printable(self) -> bool:
        return all(_height(base) <= MAX_EXPANDED_BITS for base, _ in self.pairs)

    def _sympystr(self, printer: Any) -> Any:
        show = self._is_printable()
        return printer._print(self.definition()) if show else super()._sympystr(printer)

    def _latex(self, printer: Any) -> Any:
        show = self._is_printable()
        return printer._print(self.definition()) if show else super()._latex(printer)


class PowerProduct(_Powers):
    """The product of base**exponent, never expanded: an exponent of 10^6 costs no more than 4.

    >>> PowerProduct([(sp.Rational(4, 3), 4)])
    (4/3)**4
    """

    __slots__ = ()
    is_positive = True
    precedence = 50  # a product's

    def enclosure(self, bits: int) -> arb:
        return prod((power_ball(*pair, bits) for pair in self.pairs), start=arb(1))

    def definition(self) -> sp.Expr:
        is_alone = len(self.pairs) == 1  # a lone sum keeps its exponent 1, and so its brackets
        factors = (
            base
            if power == 1 and not (is_alone and base.is_Add)
            else sp.Pow(base, power, evaluate=False)
            for base, power in self.pairs
        )
        return sp.Mul(*factors, evaluate=False)

    def _eval_power(self, exponent: sp.Expr) -> sp.Expr | None:
        if not exponent.is_Rational:
            return None
        return power_product((base, power * exponent) for base, power in self.pairs)


class LogSum(_Powers):
    """The sum of n*log(base) over pairs (base, n), which `simplify` cannot turn into one power.

    >>> LogSum([(sp.Rational(4, 3), 500_000)])
    500000*log(4/3)
    """

    __slots__ = ()
    precedence = 40  # a sum's

    def enclosure(self, bits: int) -> arb:
        return sum((fraction(n) * enclose(base, bits).log() for base, n in self.pairs), arb(0))

    def definition(self) -> sp.Expr:
        return sp.Add(*(n * sp.log(base, evaluate=False) for base, n in self.pairs))

    def _latex(self, printer: Any) -> str:
        return rf"\left({super()._latex(printer)}\right)"  # SymPy would put a bare minus before it


class Enclosed(Certified):
    """A number with no closed form, known by `source(bits)`: a ball that shrinks as bits grow.

    The source must be picklable. A name and its details tell one such number from another.
    """

    __slots__ = ("identity", "source")
    has_closed_form = False
    source: Callable[[int], arb]
    identity: tuple[Hashable, ...]

    def __new__(cls, source: Callable[[int], arb], name: str, *details: Hashable) -> Self:
        self: Self = super().__new__(cls)
        self.source, self.identity = source, (name, *details)
        return self

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.source, *self.identity

    def _hashable_content(self) -> tuple[Hashable, ...]:
        return self.identity

    def enclosure(self, bits: int) -> arb:
        return self.source(bits)

    def definition(self) -> None:
        return None


def power_product(pairs: Pairs) -> sp.Expr:
    """The product of base**exponent: stock SymPy when that is small, else a `PowerProduct`.

    >>> power_product([(sp.Rational(4, 3), 4)])
    256/81
    """
    product = PowerProduct(pairs)
    stock = _stock_product(product.pairs)
    return product if stock is None else stock


def log_sum(pairs: Pairs) -> sp.Expr:
    """The sum of n*log(base) over pairs (base, n): stock SymPy when small, else a `LogSum`.

    >>> log_sum([(sp.Rational(4, 3), 4)])
    4*log(4/3)
    """
    total = LogSum(pairs)
    if not _is_small(total.pairs):
        return total
    # SymPy misjudges the sign of the logarithm of a number very near 1, so those stay ours too.
    if any(abs(enclose(base, 64) - 1) < 1e-6 for base, _ in total.pairs):
        return total
    return sp.Add(*(n * sp.log(base) for base, n in total.pairs))


def _stock_product(powers: _Merged) -> sp.Expr | None:
    if len(powers) == 1 and powers[0][1] is sp.S.One and not powers[0][0].is_Rational:
        return powers[0][0]
    if not _is_small(powers):
        return None
    index = lcm(*[power.q for _, power in powers])
    if index > _MAX_INDEX:
        return None
    is_rational = all(base.is_Rational for base, _ in powers)
    if index > 2 or not is_rational:
        if sum(_height(base) for base, power in powers if power.q > 1) <= MAX_RADICAND_BITS:
            return sp.Mul(*(base**power for base, power in powers))
        if not is_rational:
            return None
    whole, radicand = fmpq(1), fmpq(1)
    for base, power in powers:
        value, (quotient, remainder) = fraction(base), divmod(power.p, power.q)
        whole *= value**quotient
        radicand *= value ** (remainder * index // power.q)
    if (split := split_root(radicand, index)) is None:
        return None
    outside, inside = split
    if index <= 2:
        return surd(whole * outside, inside)
    return rational(whole * outside) * sp.root(inside, index)


def _merged(pairs: Pairs) -> _Merged:
    """With each base once, and without the factors that are 1."""
    powers = [(_in_sympy(base), _in_sympy(exponent)) for base, exponent in pairs]
    if len(powers) > 1:  # SymPy's hashes are slow, and most ratios are a single power
        exponents: dict[sp.Expr, sp.Rational] = {}
        for base, exponent in powers:
            exponents[base] = exponents[base] + exponent if base in exponents else exponent
        powers = list(exponents.items())
    return tuple([(b, e) for b, e in powers if b is not sp.S.One and e is not sp.S.Zero])


def _in_sympy(number: sp.Expr | fmpq | int) -> sp.Expr:
    return number if isinstance(number, sp.Expr) else rational(number)


def _height(base: sp.Expr) -> int:
    """Roughly the bits needed to write the base."""
    if base.is_Rational:
        return int(base.p.bit_length() + base.q.bit_length() - 1)
    return sum(map(_height, base.atoms(sp.Rational)))


def expanded_bits(powers: _Merged) -> int:
    """Roughly the bits that the product would take if it were multiplied out."""
    return sum([_height(base) * (abs(power.p) // power.q + 1) for base, power in powers])


def _is_small(powers: _Merged) -> bool:
    return expanded_bits(powers) <= MAX_EXPANDED_BITS and not any(
        not base.is_Rational and base.has(Certified) for base, _ in powers
    )
