"""The precision at which a box that reads only decimals can mark an exact key."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from flint import fmpq

from exactcov.claims.rounding import LEAST_DIGITS
from exactcov.errors import ExactcovError
from exactcov.exact import Real, decimal, floor, is_zero, sign, symbols_in

USUAL_PLACES = 2
MOST_DIGITS = 9  # what a pocket calculator can be trusted with
LARGEST = fmpq(10**15)  # both LMSs hold numbers as doubles


class Unmarkable(ExactcovError):
    """A part that an LMS cannot mark. The message completes "..., because"."""


@dataclass(frozen=True, slots=True)
class Target:
    """What a box accepts: any number within `margin` of `centre`."""

    value: Real
    centre: Decimal
    margin: Decimal

    def excludes(self, other: Real) -> bool:
        """Whether `other` is refused, however it is rounded at this precision."""
        gap, unit = other - _rational(self.centre), 2 * _rational(self.margin)
        return sign(gap - unit) >= 0 or sign(gap + unit) <= 0


def rounded(value: Real, places: int) -> Decimal:
    """`value` to the nearest unit of the place, which may be left of the point."""
    return Decimal(f"{floor(value * fmpq(10) ** places + fmpq(1, 2))}e{-places}")


def fits_a_box(value: Real) -> bool:
    return sign(value - LARGEST) < 0 < sign(value + LARGEST)


def ends_by(value: Real, places: int) -> bool:
    return is_zero(value - _rational(rounded(value, places)))


def target(value: Real, places: int) -> Target:
    """Half a unit about the rounded value, which takes in every more precise rounding too.

    >>> found = target(fmpq(256, 81), 2)
    >>> print(found.centre, found.margin)
    3.16 0.005
    """
    margin = Decimal(f"5e{-places - 1}")
    centre = rounded(value, places)
    if is_zero(value - _rational(centre - margin)):  # a tie, which people round either way
        centre -= margin
    return Target(value, centre, margin)


def choose_places(key: Sequence[Real], slips: Sequence[Sequence[Real]], most_places: int) -> int:
    """The fewest decimal places that show the key well and tell it from each of its slips."""
    if any(map(symbols_in, key)):
        raise Unmarkable("its answer is a formula, not a number")
    if not all(map(fits_a_box, key)):
        raise Unmarkable("its answer is too large to type as a decimal")
    exponents = [Decimal(decimal(entry, 12)).adjusted() for entry in key if not is_zero(entry)]
    smallest, largest = min(exponents, default=0), max(exponents, default=0)
    if smallest < -most_places:
        raise Unmarkable(f"its answer is too small to show in {most_places} decimal places")

    most = min(most_places, MOST_DIGITS - 1 - largest)
    fewest = max(USUAL_PLACES, LEAST_DIGITS - 1 - smallest)
    for places in range(min(fewest, most), most + 1):
        targets = [target(entry, places) for entry in key]
        if all(any(map(Target.excludes, targets, slip)) for slip in slips):
            return places
    raise Unmarkable("a known slip is too close to its answer for a decimal box to tell apart")


def _rational(number: Decimal) -> fmpq:
    return fmpq(*number.as_integer_ratio())
