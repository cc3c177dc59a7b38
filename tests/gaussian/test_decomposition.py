import json
import pickle
from dataclasses import replace
from pathlib import Path

import mpmath
import numpy as np
import pytest
import sympy as sp
from flint import fmpq, fmpq_mat, fmpz_poly
from hypothesis import given, settings
from hypothesis import strategies as st

import exactcov as ec
from exactcov.errors import InputError, TooLarge, VerificationError
from exactcov.exact import Matrix
from exactcov.gaussian import eigenvectors, spectrum

R = sp.Rational
CASES = json.loads((Path(__file__).parents[1] / "data" / "matrices.json").read_text())["cases"]
CUBIC = [[4, 1, 2], [1, 3, 0], [2, 0, 5]]


def numeric(matrix):
    return mpmath.matrix([[mpmath.mpf(ec.decimal(x, 60)) for x in row] for row in matrix.tolist()])


def assert_decomposes(d):
    """mpmath multiplies the digits back, and every value survives a pickle."""
    with mpmath.workdps(70):
        sigma, a, rotation = map(numeric, (d.covariance, d.shape, d.orientation))
        product = mpmath.mpf(ec.decimal(d.volume, 60)) * rotation * a * rotation.T
        assert mpmath.mnorm(product - sigma) < 1e-55 * mpmath.mnorm(sigma)
        assert mpmath.mnorm(rotation.T * rotation - mpmath.eye(d.p)) < 1e-55
        assert abs(mpmath.det(rotation) - 1) < 1e-55
        shape = [a[i, i] for i in range(d.p)]
        assert abs(mpmath.fprod(shape) - 1) < 1e-55
        assert shape == sorted(shape, reverse=True)
    values = d.volume, d.eigenvalues, d.shape, d.orientation, d.semiaxes(2), d.axis_ratio, d.angle
    assert pickle.loads(pickle.dumps(values)) == values


def squares(p, entries):
    rows = st.lists(st.lists(entries, min_size=p, max_size=p), min_size=p, max_size=p)
    return rows.map(sp.Matrix)


def covariances(p):
    entries = st.builds(R, st.integers(-5, 5), st.sampled_from([1, 1, 2, 7]))
    return squares(p, entries).map(lambda m: m * m.T + sp.eye(p))


def rotations(p):
    """Rational ones, by Cayley's transform."""
    skews = squares(p, st.integers(-2, 2)).map(lambda m: m - m.T)
    return skews.map(lambda s: (sp.eye(p) - s).inv() * (sp.eye(p) + s))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_reference_matrices(case):
    d = ec.decompose(case["matrix"])
    found = [R(ec.decimal(value, 30)) for value in (d.volume, *d.eigenvalues)]
    assert found == [R(text) for text in (case["volume"], *case["eigenvalues"])]
    assert_decomposes(d)


def test_the_lessons_turned_ellipse():
    d = ec.decompose("[[5/2, 3/2], [3/2, 5/2]]")
    assert (d.volume, d.eigenvalues, d.angle, d.axis_ratio) == (2, (4, 1), 45, 2)
    assert d.shape == sp.diag(2, R(1, 2))
    assert d.orientation == sp.Matrix([[1, -1], [1, 1]]) / sp.sqrt(2)
    assert (d.semiaxes(), d.semiaxes(c=4), d.ellipsoid_volume(3)) == ((2, 1), (4, 2), 6 * sp.pi)
    assert d.volume * d.orientation * d.shape * d.orientation.T == d.covariance
    assert pickle.loads(pickle.dumps(d)) == d


def test_sympy_itself_multiplies_surds_back():
    d = ec.decompose([[2, 1], [1, 1]])
    residual = d.volume * d.orientation * d.shape * d.orientation.T - d.covariance
    assert sp.simplify(residual).is_zero_matrix


def test_diagonal_matrices_of_any_exact_entries():
    assert ec.decompose("diag(6, 2/3)").orientation == sp.eye(2)
    assert ec.decompose("diag(1, 4)").angle == 90
    d = ec.decompose("diag(log(3), sqrt(2) + sqrt(3), pi, sqrt(5 + 2*sqrt(6)))")
    assert (d.multiplicities, d.eigenvalues[2:]) == ((2, 1, 1), (sp.pi, sp.log(3)))
    assert_decomposes(d)


@pytest.mark.parametrize(
    "matrix",
    [
        "[[pi, 1], [1, e]]",
        "[[10^30*sqrt(2), 1], [1, 3]]",
        "[[1e-300, 1e-301], [1e-301, 1e300]]",
        "[[9, sqrt(2), sqrt(3)], [sqrt(2), 8, sqrt(5)], [sqrt(3), sqrt(5), 7 + sqrt(6)]]",
        "[[3, sqrt(2), 0, 0], [sqrt(2), 4, 0, 0], [0, 0, 3, -sqrt(2)], [0, 0, -sqrt(2), 4]]",
        "[[2 - sqrt(2), 0, 0], [0, 2, sqrt(2)], [0, sqrt(2), 2]]",
        [[0.3, 0.123456789012345], [0.123456789012345, 0.7]],
        np.eye(12) + np.fromfunction(lambda i, j: (i * j % 7) * 1e-15, (12, 12)),
        7,
    ],
)
def test_awkward_matrices(matrix):
    assert_decomposes(ec.decompose(matrix))


@given(st.integers(2, 4).flatmap(covariances))
@settings(max_examples=30)
def test_random_matrices_against_mpmath(sigma):
    d = ec.decompose(sigma)
    assert_decomposes(d)
    with mpmath.workdps(70):
        expected = sorted(mpmath.eigsy(numeric(sigma), eigvals_only=True), reverse=True)
        assert mpmath.norm(numeric(sp.Matrix(d.eigenvalues)) - mpmath.matrix(expected)) < 1e-50


@given(covariances(3), rotations(3), st.integers(2, 9))
@settings(max_examples=15)
def test_turning_keeps_the_eigenvalues_and_scaling_the_shape(sigma, turn, k):
    d, scaled = ec.decompose(sigma), ec.decompose(k * sigma)
    assert ec.decompose(turn * sigma * turn.T).eigenvalues == d.eigenvalues
    assert ec.decimal(scaled.volume) == ec.decimal(k * d.volume)
    assert numeric(scaled.shape) == numeric(d.shape)


@given(covariances(2), rotations(5))
@settings(max_examples=10)
def test_repeated_eigenvalues_get_orthogonal_axes(block, turn):
    d = ec.decompose(turn * sp.diag(block, block, 1000) * turn.T)
    assert d.multiplicities in [(1, 2, 2), (1, 4)]
    assert not d.orientation_unique
    assert_decomposes(d)


def test_the_result_says_why_the_orientation_is_not_unique():
    assert "signs" in ec.decompose(CUBIC).orientation_note
    assert "all eigenvalues are equal" in ec.decompose("4*I(3)").orientation_note
    assert "columns 2 to 4" in ec.decompose(np.eye(4) + 1).orientation_note


def test_fifty_dimensions():
    # The covariance of a random walk, whose eigenvalues are known in closed form.
    d = ec.decompose(np.minimum.outer(range(1, 51), range(1, 51)))
    expected = [1 / (2 * sp.sin((2 * k - 1) * sp.pi / 202)) ** 2 for k in range(1, 51)]
    assert list(map(ec.decimal, d.eigenvalues)) == list(map(ec.decimal, expected))
    assert ec.decimal(d.orientation[0, 0]) == ec.decimal(2 * sp.sin(sp.pi / 101) / sp.sqrt(101))
    assert d.volume == 1
    assert len(repr(d)) < 5000


def test_identities_between_roots_are_exact_zeros():
    d = ec.decompose(CUBIC)
    residual = d.volume * d.orientation * d.shape * d.orientation.T - d.covariance
    assert {ec.decimal(entry) for entry in residual} == {"0"}


@pytest.mark.parametrize("matrix", [CUBIC, [[10**36 + 7, 1], [1, 7]], [[4, 2], [2, 3]]])
def test_stock_sympy_reads_the_exact_text(matrix):
    report = ec.decompose(matrix).to_json()
    for number in report["volume"], report["eigenvalues"][0], report["orientation"][0][1]:
        value = sp.sympify(number["exact"]).evalf(40)
        assert abs(value / R(number["decimal"]) - 1) < 1e-28


def test_the_volume_of_a_ball():
    assert ec.decompose("4*I(3)").ellipsoid_volume() == 32 * sp.pi / 3
    assert ec.decompose(9).ellipsoid_volume(c=4) == 12


def test_results_display_decimals_above_degree_two():
    assert "≈ [6.66908, 3.47602, 1.85490]" in repr(ec.decompose(CUBIC))
    assert r"$\lambda = \sqrt{3} \approx 1.73205$" in ec.decompose("2 1; 1 2")._repr_markdown_()


@pytest.mark.parametrize(
    ("matrix", "cause"),
    [
        ([[1, 2, 3], [2, 5, 6]], "not square: it has 2 rows and 3 columns"),
        ([[1, 2], [3, 4]], r"entry \[1,2\] is 2, but entry \[2,1\] is 3"),
        ("[[1, 0.3], [0.30000000000000004, 4]]", "rounding error"),
        ([[-1, 0], [0, -4]], r"entry \[1,1\] is -1"),
        ([[1, 2], [2, 4]], "2 by 2 minor is 0"),
        (np.diag([1, 1, -1, -1]), "3 by 3 minor is -1"),
        ("[[2, sqrt(2)*sqrt(3)], [sqrt(6), 3]]", "2 by 2 minor is 0"),
        ("[[pi, 1, 0], [1, 2, 0], [0, 0, 1]]", r"entry \[1,1\] is neither"),
    ],
)
def test_a_matrix_that_cannot_be_decomposed_says_why(matrix, cause):
    with pytest.raises(InputError, match=cause):
        ec.decompose(matrix)


@pytest.mark.parametrize(
    "matrix",
    [
        np.eye(51),
        [[10**9000, 1], [1, 1]],
        sp.Matrix(4, 4, lambda i, j: 99 if i == j else sp.sqrt(sp.prime(i + j))),
    ],
    ids=["rows", "digits", "roots"],
)
def test_limits(matrix):
    with pytest.raises(TooLarge, match="limit"):
        ec.decompose(matrix)


def first_changed(basis, **changes):
    return [replace(basis[0], **changes), *basis[1:]]


CORRUPTIONS = {
    "eigenvector": lambda b: first_changed(b, entries=(b[0].entries[0] + 1, *b[0].entries[1:])),
    "is an eigenvector": lambda b: first_changed(b, factor=b[0].factor + 1),
    "zero": lambda b: first_changed(b, entries=(fmpz_poly(),) * 4),
    "irreducible": lambda b: first_changed(b, factor=fmpz_poly([-1, 0, 1])),
    "p axes": lambda b: b[:1],
    "orthogonal": lambda b: [b[0], b[0]],
}


@pytest.mark.parametrize("claim", CORRUPTIONS)
def test_a_corrupted_result_is_never_returned(claim, monkeypatch):
    search = eigenvectors._search
    monkeypatch.setattr(eigenvectors, "_search", lambda *given: CORRUPTIONS[claim](search(*given)))
    with pytest.raises(VerificationError, match=claim):
        ec.decompose(np.kron(np.eye(2), [[4, 2], [2, 3]]))


def test_the_proof_needs_symmetry():
    with pytest.raises(VerificationError, match="symmetric"):
        eigenvectors.eigenvectors(fmpq_mat([[1, 0], [1, 2]]), [1, 1])


@pytest.mark.parametrize(
    ("values", "cos_squared", "cos_sin"),
    [((3, 2), "1/2", "1/2"), ((3, 1), "1/2", "-1/2"), ((4, 0), "1/2", "1/4")],
)
def test_a_wrong_plane_fails_its_proof(values, cos_squared, cos_sin):
    with pytest.raises(VerificationError):
        spectrum.prove_plane(Matrix([[2, 1], [1, 2]]), values, fmpq(cos_squared), fmpq(cos_sin))
