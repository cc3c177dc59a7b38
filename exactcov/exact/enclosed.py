"""Numbers with no closed form, known by balls that shrink as the precision grows."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial

from flint import arb, fmpq

from exactcov.exact.balls import enclose
from exactcov.exact.budget import tabulated
from exactcov.exact.form import Real, from_atom
from exactcov.exact.terms import Atom, checksum


@dataclass(frozen=True, slots=True)
class Enclosed:
    source: Callable[[int], arb] = field(compare=False, repr=False)
    identity: tuple[Hashable, ...] = field(repr=False)  # which may hold others, many deep
    checksum: int

    def enclosure(self, bits: int) -> arb:
        return self.source(bits)


def enclosed(source: Callable[[int], arb], *identity: Hashable) -> Real:
    """The number in `source(bits)`, which is called at that precision and must pickle.

    Numbers with one identity are the same number.
    """
    return from_atom(Atom("enclosed", constant=Enclosed(source, identity, checksum(*identity))))


def sealed(x: Real) -> Real:
    """x as one enclosed number, so that what is built on it stays short, and is soon enclosed."""
    if isinstance(x, fmpq) or (x.atoms[0].kind == "enclosed" and x == from_atom(x.atoms[0])):
        return x
    return enclosed(partial(_sealed_ball, x), "sealed", x.checksum, _Unprinted(x))


def few_sizes(bits: int) -> int:
    """At least so many bits, rounded up so that one enclosure serves many requests."""
    return 1 << max(bits - 1, 255).bit_length()


@dataclass(frozen=True, slots=True)
class _Unprinted:
    x: Real = field(repr=False)


def _sealed_ball(x: Real, bits: int) -> arb:
    return _remembered_ball(x, few_sizes(bits))


_remembered_ball = tabulated(price=1, entries=4096)(enclose)
