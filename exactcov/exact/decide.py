"""Zero, sign and floor: proved, refuted by an enclosure, or Undecided. Never a guess."""

from collections.abc import Iterable
from contextlib import suppress

from flint import arb, fmpq

from exactcov.errors import NoValue, TooLarge, Undecided
from exactcov.exact import inequalities, proofs
from exactcov.exact.balls import (
    ball_sign,
    enclose,
    enclose_at,
    nearest_integer,
    precision,
    precisions,
    sample_points,
)
from exactcov.exact.form import Form, Operand, from_atom, total
from exactcov.exact.terms import Atom

_UNSETTLED = "This was neither proved nor refuted within the work limit."


def is_zero(x: Operand) -> bool:
    """Whether x is zero. With symbols: True wherever it has a value, or False at some point.

    >>> from exactcov.exact import log, sqrt
    >>> is_zero(log(3 + sqrt(2)) + log(3 - sqrt(2)) - log(7))
    True
    """
    if not isinstance(x, Form):
        return not x
    if x.evidently_positive or _refuted(x, [128, 1024], points=1):
        return False
    with suppress(TooLarge):
        with suppress(NoValue, TooLarge, Undecided):
            if proofs.proves_zero(x):
                return True
        if _refuted(x, [256], points=12) or _refuted(x, precisions(4096, x), points=1):
            return False
    raise Undecided(_UNSETTLED)


def _refuted(x: Form, ladder: Iterable[int], points: int) -> bool:
    return any(
        ball_sign(enclose_at(x, bits, point))
        for bits in ladder
        for point in sample_points(x, points)
    )


def same(a: Operand, b: Operand) -> bool:
    if isinstance(a, Form) or isinstance(b, Form):
        return a == b or is_zero(total((a, -b)))
    return a == b


def all_same(first: Iterable[Operand], second: Iterable[Operand]) -> bool:
    doubt = None
    for a, b in zip(first, second, strict=True):
        try:
            if not same(a, b):
                return False
        except Undecided as error:  # a later pair may still differ
            doubt = error
    if doubt:
        raise doubt
    return True


def sign(x: Operand) -> int:
    """-1, 0 or 1. With symbols, only if it is the same for all their values.

    >>> from exactcov.exact import log
    >>> sign(2 - 20 * log(fmpq(5, 4)))
    -1
    """
    if not isinstance(x, Form):
        return (x > 0) - (x < 0)
    if x.evidently_positive:
        return 1
    if x.symbols:
        if is_zero(x):
            return 0
        if (bound := inequalities.bound(x)) and bound.strict:
            return bound.side
        raise Undecided("The sign of this formula was not proved for all values of its symbols.")
    for attempt, bits in enumerate(precisions(128, x)):
        if side := ball_sign(enclose_at(x, bits, {})):
            return side
        if attempt == 0 and is_zero(x):
            return 0
    raise Undecided(_UNSETTLED)


def proved_sign(x: Operand) -> int | None:
    """The `sign`, or None if it is undecided."""
    try:
        return sign(x)
    except Undecided:
        return None


def sign_of_atom(atom: Atom) -> int:
    """The sign of an atom that is not zero, or 0 if it has symbols and may have either."""
    if not atom.symbols:
        return sign(from_atom(atom))
    bound = inequalities.bound_of_atom(atom)
    return bound.side if bound and bound.strict else 0


def is_nonnegative(x: Operand) -> bool:
    """Whether x >= 0 for all values of its symbols. False means that it is negative somewhere.

    >>> from exactcov.exact import symbol
    >>> b = symbol("b", positive=True)
    >>> is_nonnegative(b + 1 / b - 2), is_nonnegative(b - 1)
    (True, False)
    """
    if not (isinstance(x, Form) and x.symbols):
        return sign(x) >= 0
    if any(ball_sign(enclose_at(x, 128, point)) < 0 for point in sample_points(x)):
        return False
    if is_zero(x) or ((bound := inequalities.bound(x)) and bound.side > 0):
        return True
    raise Undecided("This inequality was not proved for all values of its symbols.")


def is_positive(x: Operand) -> bool:
    """With symbols, False means that it is negative somewhere."""
    if isinstance(x, Form) and x.symbols and not (x.evidently_positive or is_nonnegative(x)):
        return False
    return sign(x) > 0


def floor(x: Operand) -> int:
    """The largest integer that is not above x.

    >>> from exactcov.exact import PI
    >>> floor(100 * PI)
    314
    """
    if not isinstance(x, Form):
        return int(fmpq(x).floor())
    if x.symbols:
        raise NoValue("A formula in symbols has no whole part.")
    for bits in precisions(128, x):
        ball = enclose(x, bits)
        with precision(bits):
            sharp = ball.rad() < 0.25 and abs(ball) < arb(2) ** bits
            nearest = nearest_integer(ball) if sharp else None
        if nearest is not None:  # x is less than 1 away from it
            return nearest - (sign(x - nearest) < 0)
    raise TooLarge("This number has too many digits to round.")
