"""Values that the checker finds for itself, where no formula gives them."""

import numpy as np
import pytest

import exactcov as ec
from exactcov import exact
from exactcov.claims import holds, value_of
from exactcov.claims.assuming import assumed
from exactcov.errors import NoValue, Undecided
from exactcov.notation import formula
from exactcov.tutor.problem.page import value

CUBIC = np.array([[4, 1, 0], [1, 3, 1], [0, 1, 7]])
SCATTERS = [
    [[30, 4, -6], [4, 12, 1], [-6, 1, 20]],
    [[9, -2, 1], [-2, 40, 7], [1, 7, 15]],
    [[22, 5, 3], [5, 8, -1], [3, -1, 31]],
]
SIZES = [7, 12, 9]
DATA = ", ".join(map(str, [SIZES, *SCATTERS]))


def floats(matrix):
    return np.array([[float(exact.decimal(x, 17)) for x in row] for row in matrix.rows])


def fitted(model):
    covariances = ec.fit(ec.Groups(SIZES, SCATTERS), model).exact.covariances
    return [floats(sigma) for sigma in covariances]


@pytest.mark.parametrize(
    "matrix", [CUBIC, np.kron(np.eye(2, dtype=int), CUBIC), np.eye(4, dtype=int) + 1]
)
def test_principal_axes_diagonalise_even_where_eigenvalues_repeat(matrix):
    D = floats(value(f"principal_axes({matrix.tolist()})", {}))
    assert np.allclose(D.T @ D, np.eye(len(matrix)))
    assert np.allclose(D.T @ matrix @ D, np.diag(np.linalg.eigvalsh(matrix)[::-1]))
    assert all(column[np.flatnonzero(column)[0]] > 0 for column in D.T)


def test_the_volumes_of_vee_are_found_again_from_four_digits():
    traces = np.array([np.trace(sigma) for sigma in fitted("VEE")])
    start = (traces / traces[0]).round(4).tolist()
    found = value(f"relative_volumes({start}, {DATA})", {})
    assert np.allclose(floats(found)[:, 0], traces / traces[0], rtol=1e-14, atol=0)
    assert len(exact.decimal(found[1, 0], 300)) > 300


@pytest.mark.parametrize("model", ["EVE", "VVE"])
def test_common_axes_are_found_again_from_four_digits(model):
    covariances = fitted(model)
    start = np.linalg.eigh(covariances[0])[1].round(4).tolist()
    D = floats(value(f"common_axes({model}, {start}, {DATA})", {}))
    for sigma in covariances:
        turned = D.T @ sigma @ D
        assert np.allclose(turned, np.diag(np.diag(turned)), atol=1e-13)


@pytest.mark.parametrize(
    "text",
    [
        f"relative_volumes([1, 5, 5], {DATA})",
        f"common_axes(VVE, I(3), {DATA})",
        "common_axes(VVE, I(2), [3, 3], I(2), 2*I(2))",  # every turn is a solution
        "common_axes(VVE, 0*I(2), [3, 3], diag(1, 2), diag(3, 1))",
    ],
)
def test_numbers_that_are_near_no_single_solution_prove_nothing(text):
    with pytest.raises(Undecided):
        value(text, {})


def test_a_wrong_last_digit_of_a_cubics_root_is_refuted():
    claim = f"eigenvalues({CUBIC.tolist()}) ≈ [7.25342, 4.51997, 2.2266%s]"
    assert [holds(formula(claim % digit)) for digit in "012"] == [False, True, False]


def test_large_eigenproblems_are_left_undecided():
    matrix = np.diag(np.arange(1, 9) ** 2) + 1
    with pytest.raises(Undecided):
        value_of(f"eigenvalues({matrix.tolist()})")


def test_claims_are_decided_under_assumptions():
    unknowns = {"r": exact.symbol("r")}
    claim = formula("sqrt(r^2) = -r")
    assert holds(claim, assumed(unknowns, ["-1 < r < 0"]))
    assert not holds(claim, assumed(unknowns, ["r < 1"]))
    with pytest.raises(NoValue):
        assumed(unknowns, ["r > 1", "r < 0"])
