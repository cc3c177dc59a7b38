"""Matrices, against mpmath and against the identities that define each operation."""

import pytest
from flint import fmpq
from formulas import mp
from hypothesis import given
from hypothesis import strategies as st

from exactcov import exact
from exactcov.errors import NoValue, TooLarge
from exactcov.exact import Matrix, equal, sqrt


@st.composite
def squares(draw):
    p = draw(st.integers(1, 5))
    units = draw(st.sampled_from([[1], [1, fmpq(1, 3)], [1, sqrt(2), sqrt(3)]]))
    entry = st.builds(lambda n, unit: n * unit, st.integers(-4, 4), st.sampled_from(units))
    return Matrix([[draw(entry) for _ in range(p)] for _ in range(p)])


def approximate(m):
    return mp.matrix([[mp.mpf(exact.decimal(x, 50)) for x in row] for row in m.rows])


@given(squares())
def test_determinant_inverse_and_characteristic_polynomial(m):
    p = m.shape[0]
    identity = Matrix.identity(p)
    assert abs(mp.det(approximate(m)) - mp.mpf(exact.decimal(m.det(), 50))) < 1e-40
    horner = identity * 0
    for coefficient in m.charpoly():
        horner = horner * m + identity * coefficient
    assert equal(horner, identity * 0)
    if exact.is_zero(m.det()):
        with pytest.raises(NoValue, match="singular"):
            m.inverse()
    else:
        assert equal(m.power(-2) * m.power(3), m)


@given(squares(), st.integers(0, 3))
def test_positive_definite_means_positive_eigenvalues(m, shift):
    symmetric = m * m.T - Matrix.identity(m.shape[0]) * shift
    least = min(mp.eigsy(approximate(symmetric), eigvals_only=True))
    assert symmetric.is_positive_definite() == (least > 1e-30)


def test_eigenvalues():
    assert Matrix([[2, 1], [1, 1]]).eigenvalues() == ((3 + sqrt(5)) / 2, (3 - sqrt(5)) / 2)
    assert Matrix([[2, 1, 1], [1, 2, 1], [1, 1, 2]]).eigenvalues() == (4, 1, 1)
    assert Matrix([[2, 1, 0], [1, 2, 1], [0, 1, 2]]).eigenvalues() == (2 + sqrt(2), 2, 2 - sqrt(2))
    assert Matrix.diag([3, exact.PI, sqrt(10)]).eigenvalues() == (sqrt(10), exact.PI, 3)
    cubic = Matrix([[4, 1, 0], [1, 3, 1], [0, 1, 7]]).eigenvalues()
    assert [exact.decimal(t, 6) for t in cubic] == ["7.25342", "4.51997", "2.22661"]
    with pytest.raises(NoValue, match="not real"):
        Matrix([[0, 1, 0], [0, 0, 1], [2, 0, 0]]).eigenvalues()
    with pytest.raises(NoValue, match="not real"):
        Matrix([[0, -1], [1, 0]]).eigenvalues()


@pytest.mark.parametrize("p", [2, 3])
def test_a_general_rotation_keeps_the_volume(p):
    def entry(i, j):
        return exact.symbol(f"t{min(i, j)}{max(i, j)}") * ((i > j) - (i < j))

    skew, identity = Matrix([entry(i, j) for j in range(p)] for i in range(p)), Matrix.identity(p)
    rotation = (identity - skew) * (identity + skew).inverse()
    assert equal(rotation.T * rotation, identity)
    assert equal(rotation.det(), 1)
    assert not equal(rotation.T, rotation)


def test_a_general_covariance():
    def entry(i, j):
        return exact.symbol(f"l{i}{j}") if i > j else int(i == j)

    a, b, c, k = (exact.symbol(name, positive=True) for name in "abck")
    lower = Matrix([entry(i, j) for j in range(3)] for i in range(3))
    with exact.work_limit():
        u = lower * Matrix.diag([a, b, c]) * lower.T
        assert u.is_positive_definite()
        assert not (-u).is_positive_definite()
        assert equal((k * u).inverse(), u.inverse() / k)
        assert equal(exact.power((k * u).det(), fmpq(1, 3)), k * exact.power(a * b * c, fmpq(1, 3)))


@pytest.mark.parametrize(
    "attempt",
    [
        lambda m: m + m.T,
        lambda m: m + 1,
        lambda m: m * m,
        lambda m: 1 / m,
        lambda m: m / 0,
        Matrix.det,
        Matrix.trace,
        lambda m: Matrix([[1, 2], [3]]),
        lambda m: Matrix([]),
    ],
)
def test_shapes_that_do_not_fit(attempt):
    with pytest.raises(NoValue):
        attempt(Matrix([[1, 2, 3], [4, 5, 6]]))


def test_an_enormous_power_is_refused():
    with exact.work_limit(), pytest.raises(TooLarge):
        Matrix([[2, 1], [1, 2]]).power(10**12)
