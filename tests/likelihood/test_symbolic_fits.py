"""Fits and ratios in symbols, against the numeric engine at rational values."""

import json

import numpy as np
import pytest
import sympy as sp

import exactcov as ec

rho, n = sp.symbols("rho n", positive=True)
R = sp.Matrix([[1, rho], [rho, 1]])
CLOSED = ["EII", "VII", "EEI", "EVI", "VVI", "EEE", "EEV", "EVV", "VVV"]
DATA = {
    "diagonal": (["m", "n"], ["diag(a, b)", "diag(c, d)"], "a > b, d > c"),
    "general": (["m", 7], ["[[a, b], [b, c]]", "[[4, 1], [1, 3]]"], None),
    "two general": ([5, 6], ["[[a, b], [b, c]]", "[[d, f], [f, g]]"], None),
    "multiples": (["m", "m"], ["m*[[1, r], [r, 1]]", "k*m*[[1, -r], [-r, 1]]"], "r > 0"),
    "three": (["m", "2*m"], ["[[1, r, r], [r, 1, r], [r, r, 1]]", "diag(3, 2, a)"], "r > 0, a < 2"),
}


def point_in(result):
    draw = np.random.default_rng(1)
    symbols = sorted(set().union(*(c.free_symbols for c in result.conditions)), key=str)
    points = ({x: sp.Rational(int(draw.integers(-3, 31)), 7) for x in symbols} for _ in range(9999))
    return next(x for x in points if all(c.xreplace(x) is sp.true for c in result.conditions))


@pytest.mark.parametrize("model", CLOSED)
@pytest.mark.parametrize("data", DATA)
def test_a_comparison_is_the_numeric_one_at_any_point(data, model):
    sizes, scatters, where = DATA[data]
    groups = ec.Groups(sizes, scatters, where=where)
    c = ec.compare(groups, "EEI", model)
    at = point_in(c)
    numbers = ec.Groups(sp.Tuple(*groups.sizes).subs(at), [W.subs(at) for W in groups.scatters])
    numeric = ec.compare(numbers, "EEI", model)
    for field in ("ratio", "log_ratio", "delta_aic", "delta_bic"):
        assert float(getattr(c, field).subs(at)) == pytest.approx(float(getattr(numeric, field)))
    assert float(c.full.loglik.subs(at)) == pytest.approx(float(numeric.full.loglik))
    for ours, theirs in zip(c.full.covariances, numeric.full.covariances, strict=True):
        assert np.array(ours.subs(at), dtype=float) == pytest.approx(np.array(theirs, dtype=float))
    assert "This holds where" in repr(c) and json.dumps(c.to_json())


def test_the_lessons_ratios_in_general():
    groups = ec.Groups([n], [n * R], means="known", where="0 < rho < 1")
    c = ec.compare(groups, "diagonal", "full")
    assert (groups.n, c.full.covariances, c.p_value) == (n, (R,), None)
    assert c.ratio == (1 - rho**2) ** (-n / 2)
    assert c.ratio.subs({rho: sp.Rational(1, 2), n: 8}) == sp.Rational(256, 81)
    assert sp.simplify(sp.diff(c.log_ratio, rho) - n * rho / (1 - rho**2)) == 0
    variances = ec.compare(ec.Groups(["m", "m"], ["m*a", "m*b"]), "E", "V")
    assert str(variances.ratio) == "((a + b)**2/(4*a*b))**(m/2)"


def test_a_criterion_is_settled_only_for_all_values():
    groups = ec.Groups([n], [n * R])
    assert ec.compare(groups, "spherical", "diagonal").aic_favours == "restricted"
    assert ec.compare(groups, "diagonal", "full").aic_favours == "undecided"


def test_models_without_a_formula_are_refused_and_the_rest_fitted():
    fits = ec.fit_all(ec.Groups(["m", "m"], ["diag(a, 1)", "I(2)"], where="a > 1"))
    assert sorted(fits) == sorted(CLOSED)
    assert all("no closed form" in str(error) for error in fits.failures.values())
    assert "log(a" in repr(fits) and "Smallest" not in repr(fits)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"sizes": ["-n^2"], "scatters": [1]}, "above 0"),
        ({"sizes": ["n"], "scatters": ["[[1, 2], [2, 1]]"]}, "not positive definite"),
        ({"sizes": [5], "scatters": [1], "where": "a > 0"}, "there are none"),
        ({"sizes": ["n"] * 13, "scatters": [1] * 13}, "limit"),
    ],
)
def test_bad_groups_of_symbols(arguments, cause):
    with pytest.raises(ec.ExactcovError, match=cause):
        ec.Groups(**arguments)


def test_where_on_the_command_line_adds_to_the_files(run, tmp_path):
    data = {"sizes": ["n", "n"], "scatters": ["diag(a, 1)", "diag(b, 1)"], "where": "a > 1"}
    (tmp_path / "groups.json").write_text(json.dumps(data))
    assert '"b > 1"' in run("fit", "groups.json", "--model", "EEV").stderr
    report = json.loads(run("fit", "groups.json", "--model=EEV", "--where=b<1", "--json").stdout)
    [[first, _], _] = report["fits"][0]["covariances"][0]
    assert sp.sympify(first["exact"]) == sp.sympify("(a + 1)/(2*n)")
