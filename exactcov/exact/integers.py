"""Splitting integers as far as is cheap. Nothing here factors a large number."""

from collections.abc import Iterable
from functools import lru_cache
from math import prod

from flint import fmpz

from exactcov.exact.budget import afford, spend

_SMALL_PRIMES = fmpz(prod(n for n in range(1000) if fmpz(n).is_prime()))
_FACTORED_BITS = 50


def split(n: fmpz) -> tuple[tuple[fmpz, int], ...]:
    """Coprime bases and their exponents: primes, and perhaps one large cofactor."""
    if n.bit_length() <= _FACTORED_BITS:
        spend(5 if n.bit_length() <= 24 else 300)
        return _primes(int(n))
    afford(n.bit_length())
    spend(30)
    factors = []
    for prime, _ in _primes(int(n.gcd(_SMALL_PRIMES))):
        n, count = remove(n, prime)
        factors.append((prime, count))
    root, degree = _perfect_power(n)
    rest = split(root) if root.bit_length() <= _FACTORED_BITS else [(root, 1)]
    return (*factors, *((base, count * degree) for base, count in rest))


@lru_cache(maxsize=1024)
def _primes(n: int) -> tuple[tuple[fmpz, int], ...]:
    return tuple((prime, int(count)) for prime, count in fmpz(n).factor())


def remove(n: fmpz, base: fmpz) -> tuple[fmpz, int]:
    """n without its factors `base`, and their number, found by repeated squaring."""
    spend(1 + n.bit_length() // 2000 * (1 + base.bit_length() // 2000))
    if n % base:
        return n, 0
    n, squares = remove(n // base, base * base)
    return (n, 2 * squares + 1) if n % base else (n // base, 2 * squares + 2)


def _perfect_power(n: fmpz) -> tuple[fmpz, int]:
    """A root of n and its degree. Only low degrees are tried: a proof can do without the rest."""
    degree = 1
    for trial in (2, 3, 5, 7):
        while n > 1 and (root := n.root(trial)) ** trial == n:
            n, degree = root, degree * trial
    return n, degree


def coprime_basis(numbers: Iterable[fmpz]) -> list[fmpz]:
    """Pairwise coprime integers of whose powers each of the numbers is a product."""
    basis: list[fmpz] = []
    waiting = list(numbers)
    while waiting:
        n = waiting.pop()
        afford(n.bit_length(), 1 + len(basis))
        other = next((base for base in basis if base.gcd(n) > 1), None)
        if other is not None:
            basis.remove(other)
            common = other.gcd(n)
            waiting += [common, remove(other, common)[0], remove(n, common)[0]]
        elif n > 1:
            basis.append(n)
    return basis
