"""Labelled groups, reduced to all that their likelihood depends on: sizes and scatter matrices."""

from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import add
from typing import Literal, NamedTuple

from flint import fmpq

from exactcov import exact
from exactcov.errors import InputError
from exactcov.exact import Assumptions, Matrix, Real
from exactcov.gaussian.likelihood.conditioning import bits_at_risk
from exactcov.gaussian.likelihood.estimate import Estimate

type Means = Literal["known", "estimated"]


class Support(NamedTuple):
    """A group's observations of positive weight. Their plain scatter is rational, and has the same
    range as the weighted one, so it settles every question of rank."""

    rows: int
    scatter: Matrix


class Weighting(NamedTuple):
    supports: tuple[Support, ...]
    total: Real  # of all the weights, which can be rational though no group's share is


@dataclass(frozen=True)
class Groups:
    """K groups in p dimensions. A scatter is the sum of (x - mean)(x - mean)^T over a group."""

    counts: tuple[Real, ...]  # the sizes: sums of weights, so not always whole
    matrices: tuple[Matrix, ...]  # the scatters: symmetric, and of one size
    means: Means
    labels: tuple[str, ...] = field(compare=False)
    columns: tuple[str, ...] | None = field(compare=False)
    centres: tuple[Matrix, ...] | None = field(compare=False)  # the means, given observations
    weighting: Weighting | None = field(compare=False)  # unless the weights are whole numbers
    assumptions: Assumptions | None = None  # given symbols: enough to make every scatter definite
    total: Real = field(init=False)  # n
    p: int = field(init=False)
    K: int = field(init=False)
    singular: tuple[int, ...] = field(init=False, compare=False)  # those groups, from 0
    estimates: dict[str, Estimate] = field(init=False, compare=False)  # by model, once found

    def __post_init__(self) -> None:
        singular = [
            g
            for g, W in enumerate(() if self.assumptions else self.spans)
            if self._is_singular(W, g)
        ]
        total = self.weighting.total if self.weighting else reduce(add, self.counts)
        p, K = self.matrices[0].shape[0], len(self.counts)
        vars(self).update(total=total, p=p, K=K, singular=tuple(singular), estimates={})

    @property
    def pooled(self) -> Matrix:
        """The sum of the scatters."""
        return reduce(add, self.matrices)

    @property
    def spans(self) -> tuple[Matrix, ...]:
        """Matrices with the ranges of the scatters, whose ranks can be found exactly."""
        return (
            tuple(s.scatter for s in self.weighting.supports) if self.weighting else self.matrices
        )

    @cached_property
    def shares(self) -> tuple[Real, ...]:
        """The mixing proportions."""
        return tuple(exact.divide(count, self.total) for count in self.counts)

    @cached_property
    def is_enclosed(self) -> bool:
        """Whether irrational weights have left sizes or scatters known by enclosures alone."""
        return any(M.is_enclosed for M in (Matrix.column(self.counts), *self.matrices))

    @cached_property
    def is_weighted(self) -> bool:
        """Whether observations count in fractions."""
        numbers = (count for count in self.counts if not exact.symbols_in(count))
        return bool(self.weighting) or None in map(whole, numbers)

    @cached_property
    def height(self) -> int:
        """A guide to working precision: the bits that the longest number in a scatter takes."""
        if self.weighting:  # the length of a weight says nothing of how hard the fit is
            return bits_at_risk(self.counts, self.matrices, self.singular)
        entries = [x for W in self.matrices for x in W.entries()]
        entries += self.counts if self.is_weighted else ()
        return max(
            (c.height_bits() for x in entries for c in exact.terms_of(x).values()), default=1
        )

    def name(self, g: int) -> str:
        """Group `g`, counted from 0, as a sentence names it."""
        return group_name(self.labels[g])

    def quoted(self, g: int) -> str:
        """The same in few characters: a label in words needs no "group" before it."""
        return self.name(g) if self.labels[g].isdecimal() else self.name(g).removeprefix("group ")

    def observations(self, g: int) -> int | None:
        """How many count towards a group. A fractional size does not say."""
        if self.weighting:
            return self.weighting.supports[g].rows
        return None if self.is_weighted else whole(self.counts[g])

    def highest_rank(self, g: int) -> int:
        """The rank that so many observations can give a scatter."""
        rows = self.observations(g)
        return self.p if rows is None else min(self.p, rows - (self.means == "estimated"))

    def _is_singular(self, scatter: Matrix, g: int) -> bool:
        """No eigenvalue is negative just when the characteristic polynomial's signs alternate."""
        if scatter.shape == (2, 2) and exact.sign(scatter.det()) == 1 == exact.sign(scatter[0, 0]):
            return False  # as in nearly every exercise, so it is settled at once
        signs = [exact.sign(c) * (-1) ** k for k, c in enumerate(scatter.charpoly())]
        if -1 in signs:
            raise InputError(
                f"The scatter of {self.name(g)} is not positive semidefinite: its principal minors "
                f"of order {signs.index(-1)} have a negative sum, which no observations can give."
            )
        return not signs[-1]


def whole(x: Real) -> int | None:
    return int(x.p) if isinstance(x, fmpq) and x.q == 1 else None


def size_text(size: Real) -> str:
    """For a sentence: 1,200, 5/2 or about 49.9871."""
    if (count := whole(size)) is not None:
        return f"{count:,}"
    is_short = isinstance(size, fmpq) and size.height_bits() < 14
    return str(size) if is_short else f"about {exact.decimal(size, 6)}"


def group_name(label: str) -> str:
    return f"group {label[:60] if label.isdecimal() else repr(label[:60])}"
