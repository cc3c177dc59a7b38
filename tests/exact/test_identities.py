"""Roots cancel from true identities in any dimension, and the cancelling never changes a value."""

import numpy as np
import pytest
import sympy as sp

import exactcov as ec
from exactcov import exact
from exactcov.exact.identities import without_roots
from exactcov.interop import as_number


def covariance(p):
    X = sp.Matrix(np.random.default_rng(p).integers(-9, 10, (p + 2, p)))
    return X.T * X / 10


def mirrored(*blocks):
    matrix = sp.diag(*blocks)
    mirror = sp.eye(matrix.rows) - 2 * sp.ones(matrix.rows) / matrix.rows
    return mirror * matrix * mirror


MATRICES = {
    "cubic": covariance(3),
    "degree 7": covariance(7),
    "every root twice": mirrored(covariance(5), covariance(5)),
    "three factors": mirrored(covariance(5), covariance(2), 3),
}
each_matrix = pytest.mark.parametrize("sigma", MATRICES.values(), ids=MATRICES)


@each_matrix
def test_the_parts_multiply_back(sigma):
    d = ec.decompose(sigma)
    D, A = d.orientation, d.shape
    assert ec.to_stock(d.volume * D[:2, :] * A * D.T) == sigma[:2, :]
    assert ec.to_stock(D[:, :3].T * D[:, :3]) == sp.eye(3)
    assert ec.to_stock(sp.prod(A.diagonal())) == 1
    assert ec.to_stock(sum(1 / t for t in d.eigenvalues)) == sigma.inv().trace()
    assert set(map(ec.decimal, sigma * D[:, 0] - d.eigenvalues[0] * D[:, 0])) == {"0"}


@each_matrix
def test_the_parts_compose_at_another_volume(sigma):
    d = ec.decompose(sigma)
    assert ec.compose(3 * d.volume, d.shape, d.orientation) == 3 * sigma
    assert ec.decimal(ec.compose(1, d.shape, d.orientation)[0, 0] * d.volume - sigma[0, 0]) == "0"
    with pytest.raises(ec.ExactcovError, match="volume must be above 0"):
        ec.compose(-1, d.shape, d.orientation)


def test_a_near_identity_is_not_taken_for_one():
    d = ec.decompose(MATRICES["degree 7"])
    D, tiny = d.orientation, sp.Rational(1, 10**700)
    assert ec.decimal(D[:, 0].dot(D[:, 1]) + tiny, 2) == "1.0e-700"
    assert not ec.to_stock(sum(d.eigenvalues) + tiny * d.eigenvalues[0]).is_Rational


def test_cancelling_keeps_the_value_or_gives_up():
    d = ec.decompose(MATRICES["cubic"])
    D, (r, s, t) = d.orientation, d.eigenvalues
    rows, columns = [D[i, :] for i in range(3)], [D[:, j] for j in range(3)]
    known = [r**-2 + s**-2 + t**-2, (r + 1) * (s + 1) * (t + 1) - r * s - r * t - s * t]
    known += [sp.prod(rows[1]) ** 2, sum(x**-2 for x in rows[2]), columns[0].dot(columns[0]) * 5]
    others = [r + s, r + s + 2 * t, r * s * t**2, sum(rows[0]), D[0, 0] * D[0, 1], r * s]
    for value in map(as_number, known + others):
        assert exact.enclose(value - without_roots(value), 500).contains(0)
    assert not any(exact.contains(without_roots(as_number(x)), "root") for x in known)
