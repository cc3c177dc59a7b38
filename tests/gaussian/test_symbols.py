"""Decompositions in symbols, against the numeric engine and NumPy at rational values."""

import pickle
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

import exactcov as ec
from exactcov import claims, exact
from exactcov.errors import InputError, TooLarge
from exactcov.exact import Assumptions, Fact
from exactcov.interop import as_number
from exactcov.writing import express

rho, n, sigma = sp.symbols("rho n sigma", positive=True)
R = sp.Matrix([[1, rho], [rho, 1]])


def equicorrelation(p, r=rho):
    return sp.Matrix(p, p, lambda i, j: 1 if i == j else r)


CASES = [
    (R, "0 < rho < 1"),
    (sigma**2 * R, None),
    ("σ²[[1, ρ], [ρ, 1]]", "ρ < 0"),
    ("diag(a, b)", "a > b"),
    ("diag(a, b, a, 2*b)", "b > a"),
    ("[[a, b], [b, c]]", None),
    ("[[a, b], [b, c]]", "a > c"),
    ("[[a, b], [b, c]]", "b < 0"),
    ("[[a, b], [b, a]]", "b >= 0"),
    ("[[s^2, r*s*t], [r*s*t, t^2]]", "s, t > 0 and |r| < 1"),
    ("[[a, r*sqrt(a*b)], [r*sqrt(a*b), b]]", None),
    ("[[1 + a^2, a*b], [a*b, 1 + b^2]]", None),
    ("rotation(30°)*diag(a, b)*rotation(30°)^T", "b > a"),
    ("rotation(t)*diag(4, 1)*rotation(t)^T", None),
    ("v*diag(r, 1/r)", "0 < r < 1"),
    (equicorrelation(3), None),
    (equicorrelation(5, sp.Symbol("r")), "r < 0"),
    ("[[1, r, r^2], [r, 1, r], [r^2, r, 1]]", "0 < r < 1"),
    ("[[1, r, 0], [r, 1, r], [0, r, 1]]", "r > 0"),
    ("[[4, 0, r], [0, 9, 0], [r, 0, 1]]", None),
    ("k*[[4, 1, 2], [1, 3, 0], [2, 0, 5]]", None),
    ("a", None),
]


def points(d, count=3):
    """Rational values of the symbols that meet the result's conditions."""
    draw, symbols = np.random.default_rng(0), sorted(d.covariance.free_symbols, key=str)
    for _ in range(3000):
        point = {x: sp.Rational(int(draw.integers(-40, 41)), 23) for x in symbols}
        if all(condition.xreplace(point) is sp.true for condition in d.conditions):
            yield point
            if not (count := count - 1):
                return
    pytest.fail("Too few points meet the conditions.")


def floats(value, point):
    return np.array(sp.Matrix(value).subs(point).evalf(20), dtype=float)


@pytest.mark.parametrize(("matrix", "where"), CASES, ids=str)
def test_a_result_is_right_wherever_its_conditions_hold(matrix, where):
    d = ec.decompose(matrix, where=where)
    for point in points(d):
        numeric = ec.decompose(d.covariance.subs(point))
        for field in (
            lambda x: x.eigenvalues,
            lambda x: x.shape,
            lambda x: x.semiaxes(2),
            lambda x: [x.volume, x.determinant, x.axis_ratio, x.ellipsoid_volume(3), x.angle or 0],
        ):
            assert floats(field(d), point) == pytest.approx(floats(field(numeric), {}))
        D, variances = floats(d.orientation, point), floats(d.eigenvalues, point).ravel()
        assert D @ np.diag(variances) @ D.T == pytest.approx(floats(d.covariance, point))
        assert pytest.approx(np.eye(d.p)) == D.T @ D and np.linalg.det(D) == pytest.approx(1)
        assert d.multiplicities == numeric.multiplicities
    assert "This holds where" in repr(d) and pickle.loads(pickle.dumps(d)).shape == d.shape


def test_results_are_plain_sympy_in_the_users_own_symbols():
    d = ec.decompose(sigma**2 * R, where="0 < rho < 1")
    assert d.eigenvalues == (sigma**2 * (1 + rho), sigma**2 * (1 - rho))
    assert (d.volume, d.angle) == (sigma**2 * sp.sqrt(1 - rho**2), 45)
    assert list(map(str, d.conditions)) == ["sigma > 0", "rho > 0", "rho < 1"]
    assert sp.simplify(d.volume * d.orientation * d.shape * d.orientation.T) == sigma**2 * R
    assert sp.diff(d.determinant, rho) == -2 * rho * sigma**4
    assert sp.lambdify((sigma, rho), d.volume)(2, 0.6) == pytest.approx(3.2)
    assert d.contour().lhs.subs({"x": sigma, "y": sigma * rho}).simplify() == 1
    assert ec.decompose([[2, 1], [1, 2]]).conditions == ()


def test_equicorrelation_in_fifty_dimensions():
    d = ec.decompose(equicorrelation(50))
    assert d.eigenvalues == (1 + 49 * rho, *[1 - rho] * 49)
    assert d.determinant == (1 + 49 * rho) * (1 - rho) ** 49


def test_where_takes_sympys_inequalities():
    a, b = sp.symbols("a b")
    for where in (a > b, [a > b, "b > 0"], sp.And(a > b, b > 0)):
        assert ec.decompose(sp.diag(b, a), where=where).eigenvalues == (a, b)


def test_json_has_formulas_that_sympy_reads_and_no_decimals():
    report = ec.decompose("lambda*diag(gamma, 1)", where="gamma > 1").to_json()
    largest = report["eigenvalues"][0]
    assert sp.sympify(largest["exact"]) == sp.Symbol("lambda") * sp.Symbol("gamma")
    assert (largest["decimal"], report["conditions"]) == (None, ["gamma > 1", "lambda > 0"])


@pytest.mark.parametrize(
    ("matrix", "where", "cause"),
    [
        ("[[1, rho], [rho, 1]]", None, 'larger depends on the symbols.*"rho > 0"'),
        ("diag(a, b)", "a, b > 0", '"a > b"'),
        ("[[1, rho], [rho, 1]]", "rho > 1", "not positive definite for any"),
        ("[[a, 2*a], [2*a, a]]", None, "not positive definite for any"),
        ("diag(a, b)", "a > b, b > a", "No values"),
        ("diag(a, b)", "a = b", "inequalities"),
        ("diag(a, b)", "a", "inequalities"),
        ("diag(a, b)", "a >", "cannot be read"),
        ("diag(alpha, b)", "alpah > b", "no symbol named 'alpah'.*'alpha'"),
        ("diag(2, 1)", "a > 0", "there are none"),
        ("[[a, b], [c, a]]", None, "not symmetric"),
        ("[[a, b, c], [b, d, f], [c, f, g]]", None, "No formula"),
        (sp.diag(rho, sp.Symbol("rho")), None, "both called rho"),
        (sp.diag(sp.Symbol("z", imaginary=True), 1), None, "must be real"),
        (sp.diag(sp.Symbol("<b>"), 1), None, "another name"),
    ],
)
def test_what_cannot_be_decomposed_says_why(matrix, where, cause):
    with pytest.raises(InputError, match=cause):
        ec.decompose(matrix, where=where)


def test_long_algebra_is_refused():
    x = sum(sp.symbols("a b c d f g h"))
    with pytest.raises(TooLarge):
        ec.decompose(sp.Matrix([[x**2 * (x + 1) ** 2, x**2], [x**2, x**2 * (x + 2) ** 2]]))


FORMULAS = ["a", "b", "a - b", "1 - a", "a + b - 1", "1 - a^2", "a*b - 1", "a*b", "a^2 - b"]
FORMULAS += ["a^2*(b + 1)", "2 - b", "(a - b)^2", "a - sqrt(b^2 + 1)", "a^2 + b^2 - 1", "a^2*b"]
signed = st.tuples(st.sampled_from(FORMULAS), st.sampled_from([1, -1]))
GRID = [Fraction(k, 2) for k in range(-5, 6)]


@given(
    st.lists(st.tuples(signed, st.sampled_from([">", ">=", "!="])), min_size=1, max_size=3), signed
)
def test_a_sign_that_is_deduced_is_true_at_every_point_assumed(assumed, asked):
    def value(formula, a, b):
        return claims.value_of(formula[0], {"a": a, "b": b}) * formula[1]

    def general(formula):
        return value(formula, exact.symbol("a"), exact.symbol("b"))

    known = Assumptions().assuming(*(Fact(general(x), relation) for x, relation in assumed))
    found = known and known.bound(general(asked))
    allowed = {">": {1}, ">=": {0, 1}, "!=": {1, -1}}
    for a, b in ((as_number(a), as_number(b)) for a in GRID for b in GRID):
        if all(exact.sign(value(x, a, b)) in allowed[relation] for x, relation in assumed):
            assert known is not None
            if found:
                side = exact.sign(value(asked, a, b))
                assert side == found.side or (side == 0 and not found.strict)
        elif known:
            at = {x: as_number(y) for x, y in zip("ab", (a, b), strict=True)}
            signs = (exact.sign(claims.evaluate(express(x), at)) for x, _ in known.facts)
            assert not all(
                s in allowed[f.relation] for s, f in zip(signs, known.facts, strict=True)
            )
