"""Powers and logarithms of numbers that are held whole: an exponent of 10^30 costs no more than 4.

A held number also keeps its look: log(4/3) does not become 2*log(2) - log(3).
"""

from collections.abc import Iterable, Sequence
from functools import reduce

from flint import fmpq

from exactcov.exact import functions
from exactcov.exact.form import (
    HALF,
    ONE,
    ZERO,
    Form,
    Operand,
    Real,
    collect,
    from_atom,
    real,
    terms_of,
    times,
    total,
)
from exactcov.exact.terms import Atom, Monomial

EXPANDED_BITS = 13_000  # under the 4300 digits past which Python refuses to print an integer
SHORT_BITS = 60  # up to here factoring takes microseconds
MAX_INDEX = 100  # of a root that is worth taking

type Pairs = Iterable[tuple[Operand, fmpq | int]]  # of a positive base and its exponent


def held_product(pairs: Pairs) -> Real:
    """The product of base^exponent, with nothing multiplied out.

    >>> held_product([(fmpq(4, 3), 4)])
    held(4/3)^(4)
    """
    monomial = Monomial(_exponents(pairs).items())
    return Form({monomial: ONE}) if monomial.powers else ONE


def log_sum(pairs: Iterable[tuple[Operand, Real | int]]) -> Real:
    """The logarithm of that product, as the sum of exponent*log(base), for any real exponents."""
    given = list(pairs)
    rational = _exponents((base, n) for base, n in given if not isinstance(n, Form))
    logs = {Monomial([(Atom("log", from_atom(atom)), ONE)]): n for atom, n in rational.items()}
    others = [n * log_sum([(base, 1)]) for base, n in given if isinstance(n, Form)]
    return total([collect(logs), *others]) if others else collect(logs)


def is_whole_of_parts(x: Real) -> bool:
    """Whether x is evidently 1: each term of a held sum, over that sum.

    >>> from exactcov.exact import PI
    >>> is_whole_of_parts((1 + PI) * held_product([(1 + PI, -1)]))
    True
    """
    wholes = [atom for atom in x.atoms if atom.kind == "held"] if isinstance(x, Form) else []
    return any(x * from_atom(a) == a.argument for a in wholes if len(terms_of(a.argument)) > 1)


def power_product(pairs: Sequence[tuple[Real, fmpq]]) -> Real:
    """The same product, multiplied out if that gives a fraction or square roots of modest size.

    >>> power_product([(fmpq(4, 3), fmpq(4))]), power_product([(fmpq(8), fmpq(1, 3))])
    (256/81, 2)
    """
    match pairs:
        case [(fmpq() as base, e)] if e.q <= 2 and base.height_bits() * abs(e.p) <= SHORT_BITS // 2:
            return functions.power(base, e)  # as in most exercises
    powers = [_simplified(*pair) for pair in pairs]
    if any(_is_product_of_symbols(base) for base, _ in powers):
        factors = [
            functions.power(x, e) if _is_product_of_symbols(x) else power_product([(x, e)])
            for x, e in powers
        ]
        return reduce(times, factors)
    if expanded_bits(powers) <= EXPANDED_BITS and all(_is_short(*pair) for pair in powers):
        return reduce(times, [functions.power(*pair) for pair in powers] or [ONE])
    return held_product(powers)


def is_short_surd(x: Real) -> bool:
    """Whether x is a sum of square roots, with small numbers under them and beside them."""
    return all(
        (k := monomial.radicand) and max(k.bit_length(), c.height_bits()) <= SHORT_BITS
        for monomial, c in terms_of(x).items()
    )


def expanded_bits(powers: Sequence[tuple[Real, fmpq]]) -> int:
    """Roughly the bits that the product would take if it were multiplied out."""
    return sum([length(base) * (int(abs(e)) + 1) for base, e in powers])


def length(x: Real) -> int:
    """Roughly the bits needed to write x."""
    if isinstance(x, fmpq):
        return x.p.bit_length() + x.q.bit_length() - 1
    if x.size > EXPANDED_BITS // 64:
        return 64 * x.size
    return sum(map(length, (*x.terms.values(), *(atom.argument for atom in x.atoms))))


def _exponents(pairs: Pairs) -> dict[Atom, fmpq]:
    exponents: dict[Atom, fmpq] = {}
    for base, exponent in pairs:
        if base != 1:
            atom = Atom("held", real(base))
            exponents[atom] = exponents.get(atom, ZERO) + exponent
    return exponents


def _simplified(base: Real, exponent: fmpq) -> tuple[Real, fmpq]:
    """8^(1/3) as 2^1, 25^(1/4) as 5^(1/2), and (3 + 2*sqrt(2))^(1/2) as (1 + sqrt(2))^1."""
    index = int(exponent.q)
    if isinstance(base, fmpq) and 1 < index <= MAX_INDEX:
        for k in (index,) if index % 2 else (index, index // 2):
            if (root := fmpq(base.p.root(k), base.q.root(k))) ** k == base:
                return root, exponent * k
    is_nested = isinstance(base, Form) and abs(exponent) == HALF and is_short_surd(base)
    if is_nested and (surd := functions.denested(base)) is not None:
        return surd, 2 * exponent
    return base, exponent


def _is_product_of_symbols(x: Real) -> bool:
    """Of positive factors, each of which can take the exponent for itself."""
    return isinstance(x, Form) and len(x.terms) == 1 and x.evidently_positive and bool(x.symbols)


def _is_short(base: Real, exponent: fmpq) -> bool:
    if isinstance(base, fmpq):
        return exponent.q == 1 or (exponent.q == 2 and length(base) <= SHORT_BITS)
    return abs(exponent) == 1 and is_short_surd(base)
