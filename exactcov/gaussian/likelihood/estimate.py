"""A maximum of the likelihood: covariances, exactly or by enclosures, and what was proved."""

import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from hashlib import sha256
from typing import Literal

import sympy as sp
from flint import arb, arb_mat, fmpq

from exactcov import exact
from exactcov.exact import Matrix, Real
from exactcov.gaussian.likelihood.balls import enclose_matrix
from exactcov.symbolic import Enclosed, sympy_matrix, to_sympy

type Proof = Literal["exact", "global", "local"]
type Quantity = Real | sp.Expr
# Given bits, and called at that precision: a matrix of balls for each group. It must pickle.
type Enclosures = Callable[[int], list[arb_mat]]
type Matrices = Sequence[Matrix] | Enclosures


@dataclass(frozen=True, eq=False)
class Estimate:
    """The determinants settle the likelihood, so the covariances are only built on request."""

    proof: Proof
    determinants: tuple[Quantity, ...]
    build: Callable[[], tuple[sp.ImmutableMatrix, ...]]
    note: str | None = None

    @cached_property
    def covariances(self) -> tuple[sp.ImmutableMatrix, ...]:
        return self.build()


def exact_estimate(
    scales: Sequence[Quantity],
    matrices: Sequence[Matrix],
    proof: Proof,
    determinants: Sequence[Quantity],
) -> Estimate:
    """The covariances scale * matrix, which have these determinants."""
    return Estimate(proof, tuple(determinants), partial(_scaled, scales, matrices))


def estimate_from(
    covariances: Matrices, K: int, proof: Proof, determinants: Sequence[Quantity] | None = None
) -> Estimate:
    if callable(covariances):
        # The same computation gives the same numbers, so fits of equal data have equal values.
        name = sha256(pickle.dumps(covariances)).hexdigest()
        enclosed = (Enclosed(partial(_determinant, covariances, g), name, g) for g in range(K))
        build = partial(_enclosed, covariances, name)
        return Estimate(proof, tuple(determinants or enclosed), build)
    determinants = determinants or [sigma.det() for sigma in covariances]
    return exact_estimate([fmpq(1)] * K, covariances, proof, determinants)


def enclosures_of(matrices: Matrices) -> Enclosures:
    if callable(matrices):
        return matrices
    return partial(_computed, partial(_enclose_all, matrices))


def as_sympy(number: Quantity) -> sp.Expr:
    return number if isinstance(number, sp.Expr) else to_sympy(number)


def _scaled(
    scales: Sequence[Quantity], matrices: Sequence[Matrix]
) -> tuple[sp.ImmutableMatrix, ...]:
    return tuple(
        to_sympy(M) * c if isinstance(c, sp.Expr) else to_sympy(M * c)
        for c, M in zip(scales, matrices, strict=True)
    )


def _enclosed(source: Enclosures, name: str) -> tuple[sp.ImmutableMatrix, ...]:
    return tuple(_symmetric(source, name, g, balls) for g, balls in enumerate(_balls(source, 1)))


def _symmetric(source: Enclosures, name: str, g: int, balls: arb_mat) -> sp.ImmutableMatrix:
    def entry(i: int, j: int) -> sp.Expr:
        if balls[i, j].is_zero():
            return sp.S.Zero
        return Enclosed(partial(_entry, source, g, i, j), name, g, i, j)

    axes = range(balls.nrows())
    return sympy_matrix([entry(min(i, j), max(i, j)) for j in axes] for i in axes)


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
