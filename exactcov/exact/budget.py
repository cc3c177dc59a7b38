"""Limits on size and work, counted rather than timed so that a verdict never depends on a clock.

A unit of work is about a microsecond on a laptop. It is charged before the work is done.
"""

from collections.abc import Callable, Hashable
from contextvars import Context, ContextVar
from dataclasses import dataclass
from functools import lru_cache, wraps
from math import isqrt

from exactcov.errors import TooLarge

WORK = 300_000
MAX_EXPONENT = 10**9  # of pi, e, a symbol or a sum: such powers are never multiplied out


@dataclass(frozen=True, slots=True)
class Limits:
    digits: int  # of a numerator or denominator
    products: int  # of terms, in one multiplication
    precision: int  # in bits, of an enclosure


UNTRUSTED = Limits(digits=100_000, products=20_000, precision=2**16)
TRUSTED = Limits(digits=20_000_000, products=2_000_000, precision=2**19)


@dataclass(slots=True)
class _Account:
    remaining: int = WORK


_account: ContextVar[_Account | None] = ContextVar("work", default=None)


class work_limit:
    """Bound the work of this thread on untrusted input. An inner limit shares the outer one.

    >>> from exactcov.exact import power
    >>> with work_limit():
    ...     power(9, 9**9)
    Traceback (most recent call last):
    exactcov.errors.TooLarge: This needs a number of more than 100,000 digits.
    """

    def __enter__(self) -> None:
        self._account = _account.get() or _Account()
        self._token = _account.set(self._account)

    def __exit__(self, *error: object) -> None:
        _account.reset(self._token)

    @property
    def used(self) -> float:
        """The share of the limit that has been spent."""
        return min(1, 1 - self._account.remaining / WORK)


def tabulated[T](price: int, entries: int) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Remember a function whose cost is bounded, as a table of logarithms does.

    Looking it up has one price whether or not the entry was there, so no verdict depends on that.
    """

    def tabulate(function: Callable[..., T]) -> Callable[..., T]:
        table = lru_cache(entries)(lambda *arguments: Context().run(function, *arguments))

        @wraps(function)
        def looked_up(*arguments: Hashable) -> T:
            spend(price)
            return table(*arguments)

        return looked_up

    return tabulate


def limits() -> Limits:
    return TRUSTED if _account.get() is None else UNTRUSTED


def spend(units: int) -> None:
    account = _account.get()
    if account is not None:
        account.remaining -= units
        if account.remaining < 0:
            raise TooLarge("This takes more work than is allowed for one answer.")


def afford(bits: int, operations: int = 1) -> None:
    """Pay for arithmetic on fractions of this size, or refuse it."""
    if bits > 300:
        digits = limits().digits
        if 3 * bits > 10 * digits:
            raise TooLarge(f"This needs a number of more than {digits:,} digits.")
        operations *= cost(bits)
    spend(operations)


def cost(bits: int) -> int:
    """Of one operation on fractions of this size, which is mostly that of a gcd."""
    return 1 + bits * isqrt(bits) // 8000
