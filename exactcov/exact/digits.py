"""Decimals in which every digit is right. A tie is rounded away from zero, as at school."""

from flint import arb, fmpq, fmpz

from exactcov.errors import InputError, TooLarge, Undecided
from exactcov.exact import decide
from exactcov.exact.balls import enclose, midpoint, precision, precisions
from exactcov.exact.form import HALF, Form, Operand, contains, real, times, whole_power

MAX_DIGITS = 100_000
MAX_EXPONENT = 10**1000  # in bits; a ratio at n = 10^30 has some 10^29 digits
_TEN = fmpq(10)

Rounded = tuple[fmpz, int]  # signed digits, and the power of ten of the first of them


def decimal(x: Operand, digits: int) -> str:
    """x to this many significant digits.

    A number that is only enclosed can be exactly zero, or exactly a tie, which no enclosure proves.
    It is then written to the places that are known, as in `0e-1200`, or with one more digit.

    >>> decimal(fmpq(256, 81), 5)
    '3.1605'
    """
    _check(digits)
    if not isinstance(x, Form):
        return _text(_rounded(fmpq(x), digits), digits) if x else "0"
    try:
        return _text(_certified(x, digits), digits)
    except Undecided:
        if not contains(x, "enclosed"):
            raise
    if places := _zero_places(x):
        return f"0e-{places}"
    return _text(_certified(x, digits + 1), digits + 1)


def accurate(x: Operand, bits: int) -> arb:
    """A ball around x with so many correct leading bits; 0 if `decimal` would write a zero."""
    for working in precisions(bits + 32, x):
        if (ball := enclose(x, working)).rel_accuracy_bits() >= bits:
            return ball
    if _zero_places(x) if contains(x, "enclosed") else decide.is_zero(x):
        return arb(0)
    raise Undecided("A value could not be told from zero within the work limit.")


def _zero_places(x: Operand) -> int | None:
    """The decimal places that are known to be zero, if x cannot be told from zero."""
    ball = enclose(x, 4096)
    if ball.is_zero() or not (ball.contains(0) and abs(ball) < 1e-100):
        return None
    with precision(64):
        return int((-ball.abs_upper().log_base(10)).lower().fmpq().floor()) - 1


def decimal_places(x: Operand, places: int) -> str:
    """x to this many places after the point.

    >>> decimal_places(fmpq(256, 81), 2)
    '3.16'
    """
    side = decide.sign(x)
    units = decide.floor(times(real(x), side * whole_power(_TEN, places)) + HALF)
    figures = str(fmpz(units)).zfill(places + 1)
    text = f"{figures[:-places]}.{figures[-places:]}" if places else figures
    return f"-{text}" if side < 0 and units else text


def _check(digits: int) -> None:
    if not 1 <= digits <= MAX_DIGITS:
        raise InputError(f"The number of digits must be from 1 to {MAX_DIGITS:,}, not {digits}.")


def _certified(x: Form, digits: int) -> Rounded:
    for attempt, bits in enumerate(precisions(digits * 10 // 3 + 40, x)):
        ball = enclose(x, bits)
        if ball.rel_accuracy_bits() < 4 or ball.is_zero():
            if ball.is_zero() or (attempt == 0 and decide.is_zero(x)):
                return fmpz(0), 0
            continue
        with precision(bits):
            if shift := _distance_from_one(ball, bits):
                ball *= arb(10) ** -shift
            ends = midpoint(ball.lower()), midpoint(ball.upper())
        low, high = (_rounded(end, digits) for end in ends)
        if low == high:
            return low[0], low[1] + shift
        if ball.rel_accuracy_bits() > 4 * digits + 100:
            tie = (_value(low, digits) + _value(high, digits)) / 2
            if decide.same(x, tie * whole_power(_TEN, shift)):
                figures, first = _rounded(tie, digits)
                return figures, first + shift
    raise Undecided(f"{digits} digits of this number could not be certified within the limit.")


def _distance_from_one(ball: arb, bits: int) -> int:
    """The power of ten to divide out, if the ball's ends would be very long as fractions."""
    mantissa, exponent = ball.mid().man_exp()
    size = exponent + mantissa.bit_length()
    if abs(size) <= 4 * bits:
        return 0
    if abs(size) > MAX_EXPONENT:
        raise TooLarge("This number is too far from 1 to be written as a decimal.")
    with precision(size.bit_length() + 64):
        return int(midpoint(size / arb(10).log_base(2)).floor())


def _value(rounded: Rounded, digits: int) -> fmpq:
    return rounded[0] * _TEN ** (rounded[1] - digits + 1)


def _rounded(x: fmpq, digits: int) -> Rounded:
    top, bottom = abs(x.p), x.q
    first = (top.bit_length() - bottom.bit_length() - 1) * 30102999566 // 10**11 - 1  # too low
    shift = digits - first
    figures = top * fmpz(10) ** max(shift, 0) // (bottom * fmpz(10) ** max(-shift, 0))
    extra = len(str(figures)) - digits
    figures = (figures // fmpz(10) ** (extra - 1) + 5) // 10
    first += extra - 1
    if len(str(figures)) > digits:
        figures, first = figures // 10, first + 1
    return figures if x > 0 else -figures, first


def _text(rounded: Rounded, digits: int) -> str:
    signed, first = rounded
    if not signed:
        return "0"
    minus, figures = "-" if signed < 0 else "", str(abs(signed))
    if -6 <= first < 0:
        return f"{minus}0.{'0' * (-first - 1)}{figures}"
    whole, suffix = (first + 1, "") if 0 <= first < digits else (1, f"e{first:+}")
    return f"{minus}{figures[:whole]}.{figures[whole:]}".rstrip(".") + suffix
