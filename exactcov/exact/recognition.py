"""Fractions in disguise. An enclosure suggests one, and then it has to be proved."""

from fractions import Fraction

from flint import arb, fmpq

from exactcov.exact.balls import enclose, precision
from exactcov.exact.decide import proved_sign
from exactcov.exact.form import Real


def simple_fraction(ball: arb, bits: int) -> fmpq | None:
    """A fraction much nearer to the ball than its height explains. It is only a guess."""
    if not abs(ball) < 2**bits:
        return None
    middle = fmpq(0) if abs(ball) * 2**bits < 1 else ball.mid().fmpq()
    nearest = Fraction(int(middle.p), int(middle.q)).limit_denominator(2 ** (bits // 4))
    guess = fmpq(nearest.numerator, nearest.denominator)
    return guess if abs(guess - middle) * 2 ** (5 * bits // 8) < 1 + abs(guess) else None


def suspected_fraction(x: Real, bits: int = 2048) -> fmpq | None:
    """A `simple_fraction` that agrees with x to most of these bits."""
    with precision(bits):
        return simple_fraction(enclose(x, bits), bits)


def simplest(x: Real) -> Real:
    """x as a fraction, if it can be proved to be one.

    >>> from exactcov.exact import sqrt
    >>> simplest(sqrt(2 + sqrt(2)) * sqrt(2 - sqrt(2)) * sqrt(2))
    2
    """
    guess = None if isinstance(x, fmpq) or x.square_roots_only else suspected_fraction(x)
    return guess if guess is not None and proved_sign(x - guess) == 0 else x
