"""Atoms, the numbers and symbols that are not broken down further, and products of their powers.

Both are interned, so that comparing two takes one step however deeply they nest.
"""

from collections import deque
from collections.abc import Iterable, Mapping
from threading import Lock
from typing import TYPE_CHECKING, Any, Literal, get_args
from weakref import WeakValueDictionary
from zlib import crc32

from flint import fmpq

from exactcov.errors import TooLarge
from exactcov.exact.budget import MAX_EXPONENT, cost

if TYPE_CHECKING:
    from exactcov.exact.form import Real

type Kind = Literal[
    "integer", "pi", "symbol", "real symbol", "sum", "exp", "log", "sin", "cos", "atan"
]
type Order = tuple[int, str, fmpq]
_RANK = {kind: rank for rank, kind in enumerate(get_args(Kind.__value__))}
MAX_DEPTH = 40
SMALL = 40  # the size of the largest monomial that a cache may keep alive
_MODULUS = 2**61 - 1

_atoms: WeakValueDictionary[object, Atom] = WeakValueDictionary()
_monomials: WeakValueDictionary[object, Monomial] = WeakValueDictionary()
_interning = Lock()
_recent: deque[Monomial] = deque(maxlen=2000)  # kept alive, as most are soon wanted again


class Atom:
    """One base of a power.

    `integer` and `sum` stand for their argument, and `exp` to `atan` for that function of it.
    A `symbol` is positive and a `real symbol` is any real number; both have a name.
    """

    __slots__ = (
        *("kind", "argument", "name"),
        *("symbols", "algebraic", "positive", "depth", "size", "order", "__weakref__"),
    )
    kind: Kind
    argument: Real
    name: str
    symbols: frozenset[Atom]
    algebraic: bool  # made from integers by arithmetic and roots alone
    positive: bool  # evidently so
    depth: int
    size: int  # in words of memory, roughly, with everything inside it
    order: Order  # the same in every process

    def __new__(cls, kind: Kind, argument: Real = fmpq(0), name: str = "") -> Atom:  # noqa: B008
        key = (kind, (argument.p, argument.q) if isinstance(argument, fmpq) else argument, name)
        atom = _atoms.get(key)
        if atom is None:
            atom = super().__new__(cls)
            atom.kind, atom.argument, atom.name = kind, argument, name
            atom._describe()
            with _interning:
                atom = _atoms.setdefault(key, atom)
        return atom

    def _describe(self) -> None:
        kind, argument = self.kind, self.argument
        if isinstance(argument, fmpq):
            self.symbols = frozenset([self] if self.name else [])
            self.algebraic = kind == "integer"
            self.positive = kind in ("integer", "pi", "symbol", "exp", "log")
            self.depth, self.size, place = 1, _words(argument), argument
        else:
            self.symbols = argument.symbols
            self.algebraic = kind == "sum" and argument.algebraic
            self.positive = kind == "exp" or (
                kind == "sum" and (not self.symbols or argument.evidently_positive)
            )
            self.depth = 1 + max(atom.depth for atom in argument.atoms)
            terms = argument.terms.items()
            self.size = sum(m.size + _words(c) for m, c in terms)
            place = fmpq(sum(_checksum(m.checksum, _hash(c)) for m, c in terms))
        if self.depth > MAX_DEPTH:
            raise TooLarge(f"Roots and functions are nested more than {MAX_DEPTH} deep.")
        self.order = (_RANK[kind], self.name, place)

    def __reduce__(self) -> tuple[Any, ...]:
        return Atom, (self.kind, self.argument, self.name)

    def __repr__(self) -> str:
        if self.name or self.kind == "pi":
            return self.name or "pi"
        return f"{'' if self.kind in ('integer', 'sum') else self.kind}({self.argument})"


class Monomial:
    """A product of atoms, each to a rational power other than 0."""

    __slots__ = ("__weakref__", "powers", "size", "weight")
    powers: Mapping[Atom, fmpq]  # in the atoms' order
    size: int  # as for an atom
    weight: int  # the cost of adding to all its exponents

    def __new__(cls, powers: Iterable[tuple[Atom, fmpq]] = ()) -> Monomial:
        pairs = sorted((pair for pair in powers if pair[1]), key=lambda pair: pair[0].order)
        key = tuple((atom, int(e.p), int(e.q)) for atom, e in pairs)
        monomial = _monomials.get(key)
        if monomial is None:
            if any(abs(p) > MAX_EXPONENT * q for _, p, q in key):
                raise TooLarge(f"An exponent is above {MAX_EXPONENT:,}.")
            monomial = super().__new__(cls)
            monomial.powers = dict(pairs)
            monomial.weight = sum(cost(q.bit_length()) for _, _, q in key)
            monomial.size = sum(atom.size + _words(e) for atom, e in pairs)
            with _interning:
                monomial = _monomials.setdefault(key, monomial)
            if monomial.size <= SMALL:
                _recent.append(monomial)
        return monomial

    @property
    def order(self) -> list[tuple[Order, fmpq]]:
        return [(atom.order, exponent) for atom, exponent in self.powers.items()]

    @property
    def checksum(self) -> int:
        return _checksum([(*order[:2], _hash(order[2]), _hash(e)) for order, e in self.order])

    @property
    def positive(self) -> bool:
        return all(atom.positive for atom in self.powers)

    @property
    def nonnegative(self) -> bool:
        """An even power is never negative, and nor is an even root where it exists."""
        return all(a.positive or e.p * e.q % 2 == 0 for a, e in self.powers.items())

    def __reduce__(self) -> tuple[Any, ...]:
        return Monomial, (tuple(self.powers.items()),)

    def __repr__(self) -> str:
        return "*".join(f"{a}" if e == 1 else f"{a}^({e})" for a, e in self.powers.items()) or "1"


def _words(x: fmpq) -> int:
    return 1 + x.height_bits() // 64


def _hash(x: fmpq) -> tuple[int, int]:
    return int(x.p % _MODULUS), int(x.q % _MODULUS)


def _checksum(*parts: object) -> int:
    """It only puts atoms in order, so a collision could cost a proof but never make one."""
    return crc32(repr(parts).encode())


UNIT = Monomial()
