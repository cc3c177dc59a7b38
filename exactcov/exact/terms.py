"""Atoms, the numbers and symbols that are not broken down further, and products of their powers.

Both are interned, so that comparing two takes one step however deeply they nest.
"""

from collections import deque
from collections.abc import Iterable, Mapping
from threading import Lock
from typing import TYPE_CHECKING, Any, Literal, Protocol, get_args
from weakref import WeakValueDictionary
from zlib import crc32

from flint import arb, fmpq

from exactcov.errors import TooLarge
from exactcov.exact.budget import MAX_EXPONENT, cost

if TYPE_CHECKING:
    from exactcov.exact.form import Real

type AtomKind = Literal[
    "integer", "pi", "symbol", "real symbol", "sum", "exp", "log", "sin", "cos", "atan",
    "held", "root", "enclosed",
]  # fmt: skip
type Order = tuple[int, str, fmpq]
_RANK = {kind: rank for rank, kind in enumerate(get_args(AtomKind.__value__))}
_ALONE = {kind: frozenset([kind]) for kind in _RANK}
MAX_DEPTH = 40
SMALL = 40  # the size of the largest monomial that a cache may keep alive
_MODULUS = 2**61 - 1
_NOTHING = fmpq(0)

_atoms: WeakValueDictionary[object, Atom] = WeakValueDictionary()
_monomials: WeakValueDictionary[object, Monomial] = WeakValueDictionary()
_interning = Lock()
_recent: deque[Monomial] = deque(maxlen=2000)  # kept alive, as most are soon wanted again


class Constant(Protocol):
    """A number with no formula, which can enclose itself."""

    @property
    def checksum(self) -> int: ...

    def enclosure(self, bits: int) -> arb: ...


class Atom:
    """One base of a power.

    `integer` and `sum` stand for their argument, and `exp` to `atan` for that function of it.
    A `symbol` is positive and a `real symbol` is any real number; both have a name.
    `held` is its positive argument too, kept whole: it is never factored or multiplied out.
    `root` and `enclosed` stand for their constant.
    """

    __slots__ = (
        *("kind", "argument", "name", "constant"),
        *("symbols", "kinds", "algebraic", "positive", "depth", "size", "order", "__weakref__"),
    )
    kind: AtomKind
    argument: Real
    name: str
    constant: Constant | None
    symbols: frozenset[Atom]
    kinds: frozenset[AtomKind]  # its own, and those of all the atoms inside it
    algebraic: bool  # made from integers by arithmetic and roots alone
    positive: bool  # evidently so
    depth: int
    size: int  # in words of memory, roughly, with everything inside it
    order: Order  # the same in every process

    def __new__(
        cls,
        kind: AtomKind,
        argument: Real = _NOTHING,
        name: str = "",
        constant: Constant | None = None,
    ) -> Atom:
        inside = constant or ((argument.p, argument.q) if isinstance(argument, fmpq) else argument)
        atom = _atoms.get(key := (kind, inside, name))
        if atom is None:
            atom = super().__new__(cls)
            atom.kind, atom.argument, atom.name, atom.constant = kind, argument, name, constant
            atom._describe()
            with _interning:
                atom = _atoms.setdefault(key, atom)
        return atom

    def _describe(self) -> None:
        kind, argument = self.kind, self.argument
        if isinstance(argument, fmpq):
            self.symbols, self.kinds = frozenset([self] if self.name else []), _ALONE[kind]
            self.algebraic = kind in ("integer", "held", "root")
            self.positive = kind in ("integer", "pi", "symbol", "exp", "log", "held")
            self.depth, self.size, place = 1, words(argument), argument
            if self.constant:  # it may refer to much data, which no cache should keep
                self.size, place = SMALL + 1, fmpq(self.constant.checksum)
        else:
            self.symbols, self.kinds = argument.symbols, argument.kinds | _ALONE[kind]
            self.algebraic = kind in ("sum", "held") and argument.algebraic
            self.positive = kind in ("exp", "held") or (
                kind == "sum" and (not self.symbols or argument.evidently_positive)
            )
            self.depth = 1 + max(atom.depth for atom in argument.atoms)
            self.size, place = argument.size, fmpq(argument.checksum)
        if self.depth > MAX_DEPTH:
            raise TooLarge(f"Roots and functions are nested more than {MAX_DEPTH} deep.")
        self.order = (_RANK[kind], self.name, place)

    def __reduce__(self) -> tuple[Any, ...]:
        return Atom, (self.kind, self.argument, self.name, self.constant)

    def __repr__(self) -> str:
        if self.name or self.constant or self.kind == "pi":
            return self.name or str(self.constant or "pi")
        return f"{'' if self.kind in ('integer', 'sum') else self.kind}({self.argument})"


class Monomial:
    """A product of atoms, each to a rational power other than 0."""

    __slots__ = ("__weakref__", "powers", "size", "weight")
    powers: Mapping[Atom, fmpq]  # in the atoms' order
    size: int  # as for an atom
    weight: int  # the cost of adding to all its exponents

    def __new__(cls, powers: Iterable[tuple[Atom, fmpq]] = ()) -> Monomial:
        pairs = [pair for pair in powers if pair[1]]
        if len(pairs) > 1:
            pairs.sort(key=lambda pair: pair[0].order)
        key = tuple([(atom, int(e.p), int(e.q)) for atom, e in pairs])
        monomial = _monomials.get(key)
        if monomial is None:
            monomial = super().__new__(cls)
            monomial.powers, monomial.weight, monomial.size = dict(pairs), 0, 0
            for atom, p, q in key:
                if abs(p) > MAX_EXPONENT * q and atom.kind != "held":
                    raise TooLarge(f"An exponent is above {MAX_EXPONENT:,}.")
                monomial.weight += cost(q.bit_length())
                monomial.size += atom.size + 1 + max(p.bit_length(), q.bit_length()) // 64
            with _interning:
                monomial = _monomials.setdefault(key, monomial)
            if monomial.size <= SMALL:
                _recent.append(monomial)
        return monomial

    @property
    def order(self) -> list[tuple[Order, fmpq]]:
        return [(atom.order, exponent) for atom, exponent in self.powers.items()]

    def checksum(self, coefficient: fmpq) -> int:
        """Of the term with this coefficient."""
        powers = [(*order[:2], _residues(order[2]), _residues(e)) for order, e in self.order]
        return checksum(checksum(powers), _residues(coefficient))

    @property
    def positive(self) -> bool:
        return all(atom.positive for atom in self.powers)

    @property
    def nonnegative(self) -> bool:
        """An even power is never negative, and nor is an even root where it exists."""
        return all(a.positive or e.p * e.q % 2 == 0 for a, e in self.powers.items())

    @property
    def radicand(self) -> int | None:
        """k, if this is the square root of an integer k."""
        k = 1
        for atom, exponent in self.powers.items():
            if atom.kind != "integer" or exponent.q != 2 or not isinstance(atom.argument, fmpq):
                return None
            k *= int(atom.argument.p)
        return k

    def __reduce__(self) -> tuple[Any, ...]:
        return Monomial, (tuple(self.powers.items()),)

    def __repr__(self) -> str:
        return "*".join(f"{a}" if e == 1 else f"{a}^({e})" for a, e in self.powers.items()) or "1"


def words(x: fmpq) -> int:
    return 1 + x.height_bits() // 64


def _residues(x: fmpq) -> tuple[int, int]:
    return int(x.p % _MODULUS), int(x.q % _MODULUS)


def checksum(*parts: object) -> int:
    """It only puts atoms in order, so a collision could cost a proof but never make one."""
    return crc32(repr(parts).encode())


UNIT = Monomial()
