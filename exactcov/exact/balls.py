"""Rigorous enclosures of forms, in Arb's ball arithmetic."""

from collections.abc import Iterator, Mapping
from math import isqrt
from threading import RLock
from zlib import crc32

from flint import arb, ctx, fmpq

from exactcov.errors import NoValue
from exactcov.exact.budget import limits, spend
from exactcov.exact.form import HALF, Form, Operand, Real, contains, real
from exactcov.exact.terms import Atom

Point = Mapping[Atom, fmpq]

# Bits beyond the first try. A root is slow to refine further, and a fitted value slower still.
_ROOT_REACH, _ENCLOSED_REACH = 2**15, 2**12

_arb_lock = RLock()


class precision:
    """Work with Arb at this many bits. Its precision is process-wide, so this holds a lock.

    >>> with precision(30):
    ...     print(arb(2).sqrt().str(5, radius=False))
    1.4142
    """

    def __init__(self, bits: int) -> None:
        self.bits = bits

    def __enter__(self) -> None:
        _arb_lock.acquire()
        self.previous, ctx.prec = ctx.prec, max(2, self.bits)

    def __exit__(self, *error: object) -> None:
        ctx.prec = self.previous
        _arb_lock.release()


def precisions(start: int = 128, x: Operand = 0) -> Iterator[int]:
    """Rising numbers of bits, as far as the limit allows and as is worth trying for x."""
    yield start
    most = max(limits().precision, 4 * start)
    if contains(x, "root", "enclosed"):
        most = start + (_ENCLOSED_REACH if contains(x, "enclosed") else _ROOT_REACH)
    start *= 4
    while start < most:
        yield start
        start *= 4
    yield most


def enclose(x: Operand, bits: int) -> arb:
    """A ball that contains x, computed at this working precision.

    >>> from exactcov.exact import log
    >>> print(enclose(4 * log(fmpq(4, 3)), 64).str(5, radius=False))
    1.1507
    """
    if isinstance(x, Form) and x.symbols:
        raise NoValue("A formula in symbols has no numerical value.")
    return enclose_at(real(x), bits, {})


def enclose_at(x: Real, bits: int, point: Point) -> arb:
    """The same at values of the symbols. Where x has no value the ball is not finite."""
    with precision(bits):
        return _Encloser(bits, point).value(x)


class _Encloser:
    def __init__(self, bits: int, point: Point) -> None:
        self.bits = bits
        self.known = {atom: arb(value) for atom, value in point.items()}
        self.product_cost = 2 + bits * isqrt(bits) // 100_000
        self.function_cost = 5 + bits * isqrt(bits) // 1500

    def value(self, x: Real) -> arb:
        if isinstance(x, fmpq):
            return arb(x)
        result = arb(0)
        for monomial, coefficient in x.terms.items():
            spend(self.product_cost * (2 + len(monomial.powers)) + coefficient.height_bits() // 999)
            term = arb(coefficient)
            for atom, exponent in monomial.powers.items():
                term *= self.power(self.atom(atom), exponent)
            result += term
        return result

    def atom(self, atom: Atom) -> arb:
        if atom not in self.known:
            self.known[atom] = self.new_atom(atom)
        return self.known[atom]

    def new_atom(self, atom: Atom) -> arb:
        if atom.kind in ("integer", "sum", "held"):
            return self.value(atom.argument)
        if atom.kind == "pi":
            return arb.pi()
        spend(self.function_cost)
        if atom.constant:
            return atom.constant.enclosure(self.bits)
        ball = self.value(atom.argument)
        # Arb bounds the sine of anything, even of what has no value.
        return getattr(ball, atom.kind)() if ball.is_finite() else arb.nan()

    def power(self, base: arb, exponent: fmpq) -> arb:
        p, q = exponent.p, exponent.q
        if q <= 2:
            spend(self.product_cost * (q.bit_length() + p.bit_length()))
            root = base if q == 1 else base.sqrt()
            return root if p == 1 else root**p
        spend(2 * self.function_cost)
        if q % 2 and base < 0:
            return (-base) ** arb(exponent) * (-1 if p % 2 else 1)
        return base ** arb(exponent)


def sample_points(x: Form, count: int = 12) -> Iterator[Point]:
    """Fixed, scattered values for the symbols: near 1, large and small, of each sign allowed."""
    symbols = x.symbols
    for trial in range(count if symbols else 1):
        yield {atom: _sample(atom, trial) for atom in symbols}


def _sample(atom: Atom, trial: int) -> fmpq:
    noise = crc32(f"{trial}{atom.name * (trial + 1)}".encode()) * 2654435761 >> 16
    size = fmpq(1009 + noise % 2003, 997) * fmpq(2 + trial**2) ** (noise // 2003 % 3 - 1)
    return size if atom.positive or noise // 6009 % 2 else -size


def midpoint(ball: arb) -> fmpq:
    """The centre of a finite ball, exactly. Its size must be known to be modest."""
    mantissa, exponent = ball.mid().man_exp()
    return mantissa * fmpq(2) ** int(exponent)


def nearest_integer(ball: arb) -> int:
    """To the centre of a finite ball of modest size."""
    return 0 if abs(ball.mid()) < 0.25 else int((midpoint(ball) + HALF).floor())


def ball_sign(ball: arb) -> int:
    """1 or -1 when the whole ball is on that side of 0; otherwise 0."""
    return 1 if ball > 0 else -1 if ball < 0 else 0
