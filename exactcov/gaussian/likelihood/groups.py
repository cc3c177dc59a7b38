"""Labelled groups, reduced to all that their likelihood depends on: sizes and scatter matrices."""

from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import add
from typing import Literal

from exactcov import exact
from exactcov.errors import InputError
from exactcov.gaussian.likelihood.estimate import Estimate

type Means = Literal["known", "estimated"]


@dataclass(frozen=True)
class Groups:
    """K groups in p dimensions. A scatter is the sum of (x - mean)(x - mean)^T over a group."""

    sizes: tuple[int, ...]
    matrices: tuple[exact.Matrix, ...]  # the scatters: symmetric, and of one size
    means: Means
    labels: tuple[str, ...] = field(compare=False)
    columns: tuple[str, ...] | None = field(compare=False)
    n: int = field(init=False)
    p: int = field(init=False)
    K: int = field(init=False)
    singular: tuple[int, ...] = field(init=False, compare=False)  # those groups, from 0
    estimates: dict[str, Estimate] = field(init=False, compare=False)  # by model, once found

    def __post_init__(self) -> None:
        singular = [g for g, W in enumerate(self.matrices) if self._is_singular(W, g)]
        n, p, K = sum(self.sizes), self.matrices[0].shape[0], len(self.sizes)
        vars(self).update(n=n, p=p, K=K, singular=tuple(singular), estimates={})

    @property
    def pooled(self) -> exact.Matrix:
        """The sum of the scatters."""
        return reduce(add, self.matrices)

    @cached_property
    def height(self) -> int:
        """The bits that the longest number in a scatter takes: a guide to working precision."""
        entries = (x for W in self.matrices for x in W.entries())
        return max(
            (c.height_bits() for x in entries for c in exact.terms_of(x).values()), default=1
        )

    def name(self, g: int) -> str:
        """Group `g`, counted from 0, as a sentence names it."""
        return group_name(self.labels[g])

    def quoted(self, g: int) -> str:
        """The same in few characters: a label in words needs no "group" before it."""
        return self.name(g) if self.labels[g].isdecimal() else self.name(g).removeprefix("group ")

    def highest_rank(self, g: int) -> int:
        """The rank that so many observations can give a scatter."""
        return min(self.p, self.sizes[g] - (self.means == "estimated"))

    def _is_singular(self, scatter: exact.Matrix, g: int) -> bool:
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


def group_name(label: str) -> str:
    return f"group {label[:60] if label.isdecimal() else repr(label[:60])}"
