"""What a part is worth. Marks are in hundredths, which a gradebook and an LMS hold exactly."""

from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import TYPE_CHECKING

from exactcov.errors import InputError

if TYPE_CHECKING:
    type Marks = int | Fraction
else:
    Marks = Rational  # msgspec reads no union with a Fraction in it

MAX_MARKS = 1000  # for one part


def as_marks(number: object) -> Marks:
    """The marks of one part, from any kind of number. A float is the decimal written.

    >>> as_marks(0.1), as_marks(2.0)
    (Fraction(1, 10), 2)
    """
    if type(number) is int and 0 <= number <= MAX_MARKS:
        return number
    with suppress(ValueError):
        if not isinstance(number, str):
            marks = Fraction(str(number))
            if 0 <= marks <= MAX_MARKS and 100 % marks.denominator == 0:
                return total_marks([marks])
    raise InputError(
        f"A part cannot be worth {repr(number)[:40]} marks. Give a positive number up to "
        f"{MAX_MARKS} with at most two decimal places, such as 2 or 0.25."
    )


def total_marks(marks: Iterable[Marks]) -> Marks:
    total = sum(marks)
    return total.numerator if total.denominator == 1 else total


def shown(score: Marks) -> Decimal:
    """Marks or a score, to at most four decimal places.

    >>> print(shown(Fraction(5, 2)), shown(10), shown(Fraction(2, 3)))
    2.5 10 0.6667
    """
    rounded = round(Fraction(score), 4)
    return Decimal(rounded.numerator) / rounded.denominator


def in_json(score: Marks) -> float:
    """JSON writes a float by its shortest digits, which for hundredths are the exact ones."""
    return score.numerator if score.denominator == 1 else float(score)
