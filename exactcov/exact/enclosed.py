"""Numbers with no closed form, known by balls that shrink as the precision grows."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from flint import arb

from exactcov.exact.form import Real, from_atom
from exactcov.exact.terms import Atom, checksum


@dataclass(frozen=True, slots=True)
class Enclosed:
    source: Callable[[int], arb] = field(compare=False, repr=False)
    identity: tuple[Hashable, ...]

    @property
    def checksum(self) -> int:
        return checksum(*self.identity)

    def enclosure(self, bits: int) -> arb:
        return self.source(bits)


def enclosed(source: Callable[[int], arb], *identity: Hashable) -> Real:
    """The number in `source(bits)`, which is called at that precision and must pickle.

    Numbers with one identity are the same number.
    """
    return from_atom(Atom("enclosed", constant=Enclosed(source, identity)))
