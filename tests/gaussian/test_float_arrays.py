"""Computed arrays are symmetric only to within rounding; typed and exact matrices must be so."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import exactcov as ec

NOTE = "mean of it and its transpose"


def computed(seed, p, dtype=np.float64):
    draw = np.random.default_rng(seed)
    X = draw.normal(size=(3 * p, p)) @ draw.normal(size=(p, p)) * 10.0 ** draw.integers(-2, 3, p)
    Q = np.linalg.qr(draw.normal(size=(p, p)))[0].astype(dtype)
    turned = Q @ np.diag(np.arange(1, p + 1, dtype=dtype)) @ Q.T
    return [np.corrcoef(X.T, dtype=dtype), np.linalg.inv(np.cov(X.T)).astype(dtype), turned]


@pytest.mark.parametrize("p", [2, 3, 6])
@pytest.mark.parametrize("seed", range(6))
def test_a_computed_array_is_the_mean_of_itself_and_its_transpose(seed, p):
    for array in computed(seed, p):
        d = ec.decompose(array)
        mean = (Fraction(str(array[0, 1])) + Fraction(str(array[1, 0]))) / 2
        assert d.covariance[0, 1] == d.covariance[1, 0] == mean
        assert (NOTE in repr(d)) == bool(d.to_json()["notes"]) == (array != array.T).any()


def test_every_way_in_takes_one_and_says_so():
    array = np.array([[1, 0.3], [0.1 + 0.2, 4]])
    single = np.array([[1, 0.3], [np.nextafter(np.float32(0.3), 1), 4]], dtype=np.float32)
    for given in (array, array.tolist(), pd.DataFrame(array), single):
        mixture = ec.Mixture([1], [0], [given])
        results = ec.decompose(given), ec.shared([given]), mixture, mixture.observed([[1, 1]])
        assert all(NOTE in repr(result) for result in results)
        assert NOTE in ec.Groups([5], [given]).notes[0]
        assert float(ec.mahalanobis([1, 0], given, squared=True)) == pytest.approx(4 / 3.91)
        assert "<svg" in ec.plot(given).svg


@pytest.mark.parametrize(
    "matrix",
    [
        "[[1, 0.3], [0.30000000000000004, 4]]",
        [[1, Fraction(3, 10)], [Fraction(3, 10) + Fraction(1, 10**17), 4]],
        [[1, "0.3"], [0.1 + 0.2, 4]],
        np.array([[1, 0.3], [0.300000001, 4]]),
        np.array([[1, 0.3], [0.3001, 4]], dtype=np.float32),
        np.array([[1e20, 0, 0], [0, 1, 0.5], [0, 0.4, 1]]),
        np.array([[1, 1 - 1e-16], [0.9999, 1]]),
        np.array([[10**17, 10**16 + 1], [10**16, 10**17]]),
    ],
)
def test_any_other_asymmetry_is_refused(matrix):
    with pytest.raises(ec.ExactcovError, match="not symmetric"):
        ec.decompose(matrix)


@pytest.mark.parametrize("scales", [(1, 1000, 1), (1000, 1, 10), (1, 1, 1000)])
def test_a_pseudo_inverse_of_variables_in_different_units(scales):
    X = np.random.default_rng(0).normal(size=(40, 3)) @ np.triu(np.ones((3, 3)))
    precision = np.linalg.pinv(np.cov((X * scales).T))
    assert float(ec.decompose(precision).determinant) == pytest.approx(np.linalg.det(precision))
