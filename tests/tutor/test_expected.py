"""A key is taken as the value that it is, whatever it prints as."""

from decimal import Decimal

import numpy as np
import pytest
import sympy as sp

import exactcov as ec

SIGMA = [[4, 1, 0], [1, 3, 1], [0, 1, 5]]
PARTS = ec.decompose(SIGMA)
LARGEST = PARTS.eigenvalues[0]  # 4 + 2*cos(40°)


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("5.532", "rounded"),
        ("5.53208888624", "rounded"),
        ("5.533", "incorrect"),
        ("sqrt(5.53208888624)", "incorrect"),
        ("553208888624/10^11", "incorrect"),
    ],
)
def test_a_root_of_a_cubic(answer, verdict):
    assert ec.check(answer, LARGEST).verdict == verdict


def test_matrices_and_lists_of_roots():
    values, vectors = np.linalg.eigh(SIGMA)
    assert ec.check(str(values[::-1].round(4).tolist()), PARTS.eigenvalues).verdict == "rounded"
    assert ec.check(str(values.round(4).tolist()), PARTS.eigenvalues).verdict == "incorrect"
    axis = vectors[:, -1] * np.sign(vectors[0, -1])
    assert ec.check(str(axis.round(5).tolist()), PARTS.orientation[:, 0]).verdict == "rounded"
    assert ec.check("12", sum(PARTS.eigenvalues)).verdict == "correct"


def test_a_long_quadratic_root_equals_its_formula():
    key = ec.decompose([[10**20, 1], [1, 1]]).eigenvalues[1]
    assert ec.check("(10^20 + 1 - sqrt((10^20 - 1)^2 + 4))/2", key).verdict == "correct"
    assert ec.check("1", key).verdict == "incorrect"


def test_unexpanded_powers_and_logarithms():
    c = ec.compare(ec.Groups([20_000], [[[2, 1], [1, 2]]]), "diagonal", "full")
    assert ec.check("(16/9)^5000", c.ratio).verdict == "correct"
    assert ec.check("(4/3)^10001", c.ratio).verdict == "incorrect"
    assert ec.check("20000 log 2 - 10000 log 3", c.log_ratio).verdict == "correct"


def test_a_value_that_is_only_enclosed_is_never_called_equal():
    key = ec.compare(ec.Groups([8], [[[2, 1], [1, 2]]]), "diagonal", "full").p_value
    assert ec.check("0.129", key).verdict == "rounded"
    assert ec.check(ec.decimal(key, 12), key).verdict == "rounded"
    assert ec.check("0.2", key).verdict == "incorrect"


@pytest.mark.parametrize(
    ("answer", "key"),
    [
        ("p(p+1)/2", sp.Symbol("p") * (sp.Symbol("p") + 1) / 2),
        ("(a, 2b)", [sp.Symbol("a"), "2*b"]),
        ("e^2", sp.exp(2)),
        ("1/10", np.float32(0.1)),
        ("1/10", Decimal("0.10")),
        ("I(2)", np.eye(2)),
        ("sqrt(2)", sp.CRootOf(sp.Symbol("x") ** 2 - 2, 1)),
    ],
)
def test_other_kinds_of_key(answer, key):
    assert ec.check(answer, key).verdict == "correct"
