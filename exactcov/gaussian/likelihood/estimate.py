"""A maximum of the likelihood: covariances, exactly or by enclosures, and what was proved."""

import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from hashlib import sha256
from typing import Literal

from flint import arb, arb_mat, fmpq

from exactcov import exact
from exactcov.exact import Matrix, Real
from exactcov.gaussian.likelihood.ball_matrices import enclose_matrix

type Proof = Literal["exact", "global", "local"]
# Given bits, and called at that precision: a matrix of balls for each group. It must pickle.
type Enclosures = Callable[[int], list[arb_mat]]
type Matrices = Sequence[Matrix] | Enclosures


@dataclass(frozen=True, eq=False)
class Estimate:
    """The determinants settle the likelihood, so the covariances are only built on request."""

    proof: Proof
    determinants: tuple[Real, ...]
    build: Callable[[], tuple[Matrix, ...]]
    note: str | None = None

    @cached_property
    def covariances(self) -> tuple[Matrix, ...]:
        return self.build()


def exact_estimate(
    scales: Sequence[Real],
    matrices: Sequence[Matrix],
    proof: Proof,
    determinants: Sequence[Real],
) -> Estimate:
    """The covariances scale * matrix, which have these determinants."""
    return Estimate(proof, tuple(determinants), partial(_scaled, scales, matrices))


def estimate_from(
    covariances: Matrices, K: int, proof: Proof, determinants: Sequence[Real] | None = None
) -> Estimate:
    if callable(covariances):
        # The same computation gives the same numbers, so fits of equal data have equal values.
        name = sha256(pickle.dumps(covariances)).hexdigest()
        enclosed = (
            exact.enclosed(partial(_determinant, covariances, g), name, g) for g in range(K)
        )
        build = partial(_enclosed, covariances, name)
        return Estimate(proof, tuple(determinants or enclosed), build)
    determinants = determinants or [sigma.det() for sigma in covariances]
    return exact_estimate([fmpq(1)] * K, covariances, proof, determinants)


def enclosures_of(matrices: Matrices) -> Enclosures:
    if callable(matrices):
        return matrices
    return partial(_computed, partial(_enclose_all, matrices))


def _scaled(scales: Sequence[Real], matrices: Sequence[Matrix]) -> tuple[Matrix, ...]:
    return tuple(M * c for c, M in zip(scales, matrices, strict=True))


def _enclosed(source: Enclosures, name: str) -> tuple[Matrix, ...]:
    return tuple(_symmetric(source, name, g, balls) for g, balls in enumerate(_balls(source, 1)))


def _symmetric(source: Enclosures, name: str, g: int, balls: arb_mat) -> Matrix:
    def entry(i: int, j: int) -> Real:
        if balls[i, j].is_zero():
            return fmpq(0)
        return exact.enclosed(partial(_entry, source, g, i, j), name, g, i, j)

    axes = range(balls.nrows())
    return Matrix([entry(min(i, j), max(i, j)) for j in axes] for i in axes)


def _entry(source: Enclosures, g: int, i: int, j: int, bits: int) -> arb:
    return _balls(source, bits)[g][i, j]


def _determinant(source: Enclosures, g: int, bits: int) -> arb:
    return _balls(source, bits)[g].det()


def _balls(source: Enclosures, bits: int) -> list[arb_mat]:
    return _computed(source, 1 << max(bits - 1, 255).bit_length())  # few sizes: entries share them


@lru_cache(maxsize=64)
def _computed(source: Enclosures, bits: int) -> list[arb_mat]:
    with exact.precision(bits):
        return source(bits)


def _enclose_all(matrices: Sequence[Matrix], bits: int) -> list[arb_mat]:
    return [enclose_matrix(matrix, bits) for matrix in matrices]
