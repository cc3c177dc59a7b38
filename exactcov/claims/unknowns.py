"""Unknowns: "any covariance" is a matrix of symbols, so an identity in it is a proof."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

from flint import fmpq

from exactcov import exact
from exactcov.claims.arithmetic import is_diagonal, matrix
from exactcov.claims.definitions import geometry
from exactcov.errors import NoValue, unknown_name
from exactcov.exact import Matrix, Real, Value

MAX_DIMENSION = 4


def _positives(name: str, count: int) -> list[Real]:
    return [exact.symbol(f"{name}_d{i + 1}", positive=True) for i in range(count)]


def _below_diagonal(name: str, p: int) -> Matrix:
    rows = range(1, p + 1)
    return Matrix(
        [[exact.symbol(f"{name}_{i}{j}") if j < i else fmpq(0) for j in rows] for i in rows]
    )


def _vector(name: str, p: int) -> Matrix:
    return Matrix.column([exact.symbol(f"{name}_{i + 1}") for i in range(p)])


def _diagonal(name: str, p: int) -> Matrix:
    return Matrix.diag(_positives(name, p))


def _shape(name: str, p: int) -> Matrix:
    free = _positives(name, p - 1)
    return Matrix.diag([*free, exact.divide(fmpq(1), Matrix.diag(free).det())])


def _covariance(name: str, p: int) -> Matrix:
    """Every positive-definite matrix is L·diag(d)·Lᵀ with L unit triangular and d positive."""
    lower = _below_diagonal(name, p) + Matrix.identity(p)
    return lower * _diagonal(name, p) * lower.T


def _orthogonal(name: str, p: int) -> Matrix:
    """Every orthogonal matrix is a turn in each coordinate plane, with or without a reflection."""
    s = exact.symbol(f"{name}_s")
    result = Matrix.diag([*[fmpq(1)] * (p - 1), exact.divide(exact.sqrt(s * s), s)])
    for i, j in combinations(range(p), 2):
        rows = [list(row) for row in Matrix.identity(p).rows]
        turn = geometry.rotation(exact.symbol(f"{name}_{i + 1}{j + 1}"))
        (rows[i][i], rows[i][j]), (rows[j][i], rows[j][j]) = turn.rows
        result = Matrix(rows) * result
    return result


def _is_diagonal_covariance(m: Matrix) -> bool:
    return is_diagonal(m) and geometry.is_covariance(m)


@dataclass(frozen=True, slots=True)
class Domain:
    general_member: Callable[[str, int], Value]
    contains: Callable[[Matrix], bool]
    square: bool = True


NUMBERS = {
    "real": Domain(lambda name, _: exact.symbol(name), lambda _: True),
    "positive": Domain(lambda name, _: exact.symbol(name, positive=True), geometry.is_covariance),
}
MATRICES = {
    "vector": Domain(_vector, lambda _: True, square=False),
    "diagonal": Domain(_diagonal, _is_diagonal_covariance),
    "shape": Domain(_shape, lambda m: _is_diagonal_covariance(m) and exact.equal(m.det(), fmpq(1))),
    "covariance": Domain(_covariance, geometry.is_covariance),
    "orthogonal": Domain(_orthogonal, geometry.is_orthogonal),
}


def _domain(text: str) -> tuple[Domain, int]:
    if text in NUMBERS:
        return NUMBERS[text], 1
    written = re.fullmatch(r"(\w+)\(([0-9])\)", text)
    if not written or written[1] not in MATRICES:
        raise unknown_name("domain", text, [*NUMBERS, *(f"{name}(2)" for name in MATRICES)])
    if not 2 <= (p := int(written[2])) <= MAX_DIMENSION:
        raise NoValue(f"An unknown matrix has a dimension from 2 to {MAX_DIMENSION}.")
    return MATRICES[written[1]], p


@exact.tabulated(price=5000, entries=128)
def general_member(name: str, domain: str) -> Value:
    """A value in symbols that ranges over the whole of a domain such as `covariance(2)`."""
    members, p = _domain(domain)
    return members.general_member(name, p)


def belongs(value: Value, domain: str) -> bool:
    members, p = _domain(domain)
    return matrix(value).shape == (p, p if members.square else 1) and members.contains(
        matrix(value)
    )
