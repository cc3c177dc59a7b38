"""The maxima, against stored values, other numerical methods and their own invariances."""

import json
import pickle
from fractions import Fraction
from itertools import permutations

import mpmath
import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.linalg import expm
from scipy.optimize import minimize
from scipy.stats import multivariate_normal

import exactcov as ec
from exactcov.errors import NoMaximum, Undecided
from exactcov.interop import as_matrix, matrix_json

A, B = sp.Matrix([[3, 1], [1, 2]]), sp.Matrix([[1, -2], [-2, 7]])
C = sp.Matrix([[4, 1, 2], [1, 3, 0], [2, 0, 5]])
TINY = sp.Rational(1, 10**30)
NORMAL = sp.Matrix([1, 2, 3, 1])
MIRROR = sp.eye(4) - NORMAL * NORMAL.T * sp.Rational(2, 15)
PROOFS = {"VEI": "global", "VEE": "global", "VEV": "global", "EVE": "local", "VVE": "local"}


@pytest.fixture(scope="module")
def iris(data):
    return ec.fit_all(ec.Groups(data=data / "iris.csv", labels="group"))


@pytest.mark.parametrize("model", ec.MODELS)
def test_iris(iris, data, model):
    stored, fit = json.loads((data / "iris_fits.json").read_text())["models"][model], iris[model]
    assert ec.decimal(fit.loglik, 30) == stored["loglik"]
    assert (fit.cov_params, fit.proof) == (stored["cov_params"], PROOFS.get(model, "exact"))
    X = np.loadtxt(data / "iris.csv", delimiter=",", skiprows=1, usecols=range(4)).reshape(3, 50, 4)
    fitted = zip(X, (np.array(sigma, dtype=float) for sigma in fit.covariances), strict=True)
    loglik = sum(multivariate_normal(x.mean(0), sigma).logpdf(x).sum() for x, sigma in fitted)
    k = fit.cov_params + 12
    assert float(fit.loglik) == pytest.approx(loglik)
    assert float(fit.aic) == pytest.approx(2 * k - 2 * loglik)
    assert float(fit.bic) == pytest.approx(k * np.log(150) - 2 * loglik)


def test_the_best_of_several_local_optima_is_found(data):
    for case in json.loads((data / "local_optima.json").read_text())["cases"]:
        fit = ec.fit(ec.Groups(case["sizes"], case["scatters"], "known"), case["model"])
        assert ec.decimal(fit.loglik, 30) == case["loglik"], case["id"]


def precise(value, digits=150):
    if isinstance(value, sp.MatrixBase):
        numbers = matrix_json(as_matrix(value), digits)
        return mpmath.matrix([[x["decimal"] for x in row] for row in numbers])
    return mpmath.mpf(ec.decimal(value, digits))


def trace(matrix):
    return sum(matrix[j, j] for j in range(matrix.rows))


def assert_is_stationary(fit):
    """In mpmath: the covariances are in the model, have that likelihood and solve its equations."""
    groups, model, p = fit.groups, fit.model, fit.groups.p
    with mpmath.workdps(150):
        sigmas, scatters = [precise(S) for S in fit.covariances], map(precise, groups.scatters)
        ratios = [S**-1 * W for S, W in zip(sigmas, scatters, strict=True)]
        logs = [mpmath.log(mpmath.det(S * 2 * mpmath.pi)) for S in sigmas]
        loglik = -(mpmath.fdot(groups.sizes, logs) + sum(map(trace, ratios))) / 2
        zeros = [loglik / precise(fit.loglik) - 1, sum(map(trace, ratios)) / (groups.n * p) - 1]
        shapes = [S / trace(S) for S in sigmas]
        for n, ratio, log, shape in zip(groups.sizes, ratios, logs, shapes, strict=True):
            zeros.append(log - logs[0] if model[0] == "E" else trace(ratio) / (n * p) - 1)
            if model[1] == "E":
                zeros += [trace(shape**k - shapes[0] ** k) for k in range(2, p + 1)]
            if model[2] == "E":
                zeros += [x for other in shapes for x in shape * other - other * shape]
        torques = [(ratio - ratio.T) / groups.n for ratio in ratios]
        zeros += {"I": [], "E": list(sum(torques)), "V": [x for t in torques for x in t]}[model[2]]
        assert max(map(abs, zeros)) < 1e-70, model


DEGENERATE = {
    "turned by 45 degrees": ([10, 12], ["diag(4, 1)", [[5, 3], [3, 5]]]),
    "mirror images": ([9, 9, 7], [[[2, 1], [1, 3]], [[2, -1], [-1, 3]], "diag(5, 1)"]),
    "one spherical": ([5, 6, 7], ["2*I(2)", A, B]),
    "a circle of optima": ([5, 6], [sp.diag(2, 2, A), sp.diag(5, 5, B)]),
    "a torus of optima": ([5, 6], [MIRROR * sp.diag(M, M) * MIRROR for M in (A, B)]),
    "repeated eigenvalues": ([9, 9], [sp.ones(3) + sp.eye(3), "diag(1, 1, 3)"]),
    "commuting, irrational axes": ([5, 6], [C, C.inv()]),
    "nearly singular": ([5, 6], [[[1, 1], [1, 1 + TINY]], B]),
    "nearly spherical": ([5, 6], [sp.eye(2) + TINY * A, sp.eye(2) + TINY * B]),
    "huge and tiny": ([5, 6], [A / TINY, B * TINY]),
    "very unequal": ([3, 10**12], [A, B]),
    "square roots": ([5, 6], ["[[7/4, sqrt(3)/4], [sqrt(3)/4, 5/4]]", "diag(3, 1)"]),
}


@pytest.mark.parametrize("name", DEGENERATE)
def test_degenerate_inputs_are_certified(name):
    fits = ec.fit_all(ec.Groups(*DEGENERATE[name]))
    assert not fits.failures
    for model in ("VEI", "VEE", "EVE", "VVE", "EEV", "VEV", "EVV"):
        assert_is_stationary(fits[model])


def test_optima_closer_than_doubles_can_rank():
    """Two axes tie exactly; a nudge of 10^-30 in either direction must pick the right one."""
    for nudge, off_diagonal in ((TINY, 1), (-TINY, 0)):
        groups = ec.Groups([10, 10], ["diag(8, 2)", [[5, 3 + nudge], [3 + nudge, 5]]])
        assert bool(ec.fit(groups, "VVE").covariances[1][0, 1]) == off_diagonal


def scipy_maximum(groups, model):
    """A general optimiser on lambda, A and D, each shared or not as the letters say."""
    p, K, scatters = groups.p, groups.K, np.array(groups.scatters, dtype=float)
    copies = [{"I": 0, "E": 1, "V": K}[letter] for letter in model]
    ends = np.cumsum(np.multiply(copies, [1, p - 1, p * (p - 1) // 2]))

    def misfit(x):
        parts = [
            np.resize(part, (K, w)) for part, w in zip(np.split(x, ends), widths, strict=False)
        ]
        total = groups.n * p * np.log(2 * np.pi)
        for n, W, volume, shape, angles in zip(groups.sizes, scatters, *parts, strict=True):
            skew = np.zeros((p, p))
            skew[np.triu_indices(p, 1)] = angles
            D, logs = expm(skew - skew.T), volume + np.append(shape, -shape.sum())
            total += n * logs.sum() + np.diag(D.T @ W @ D) @ np.exp(-logs)
        return total / 2

    widths = [1, p - 1, p * (p - 1) // 2]
    starts = np.random.default_rng(1).normal(size=(3, ends[-1])) / 2
    return -min(minimize(misfit, start).fun for start in starts)


@pytest.mark.parametrize("model", ec.MODELS)
def test_a_general_optimiser_reaches_the_same_maximum(model):
    groups = ec.Groups([7, 9], [4 * A, [[9, -2], [-2, 14]]])
    assert float(ec.fit(groups, model).loglik) == pytest.approx(scipy_maximum(groups, model))


@st.composite
def three_by_three(draw):
    entries = st.lists(st.integers(-4, 4), min_size=9, max_size=9)
    factors = [sp.Matrix(3, 3, x) for x in draw(st.lists(entries, min_size=2, max_size=3))]
    return [draw(st.integers(4, 30)) for _ in factors], [F * F.T + sp.eye(3) for F in factors]


def logliks(sizes, scatters):
    fits = ec.fit_all(ec.Groups(sizes, scatters))
    return {model: Fraction(ec.decimal(fits[model].loglik, 40)) for model in ec.MODELS}


@settings(max_examples=8)
@given(three_by_three())
def test_nesting_and_invariance(groups):
    sizes, scatters = groups
    plain, close = logliks(sizes, scatters), Fraction(1, 10**30)
    for inner, outer in permutations(ec.MODELS, 2):
        assert plain[inner] <= plain[outer] or not ec.is_nested(inner, outer, 3, len(sizes))
    turn = sp.Matrix([[1, 2, 2], [2, 1, -2], [2, -2, 1]])  # three times an orthogonal matrix
    shift = Fraction(ec.decimal(3 * sum(sizes) * sp.log(3), 40))
    turned = logliks(sizes[::-1], [turn * W * turn for W in scatters[::-1]])
    for model in ec.MODELS:
        if model[1:] not in ("EI", "VI"):
            assert abs(turned[model] + shift - plain[model]) < close, model


@pytest.mark.parametrize(
    ("scatters", "model", "covariances"),
    [
        ([A, 3 * A], "VEE", [A / 5, 3 * A / 5]),
        ([A, A * A], "VVE", [A / 5, A * A / 5]),
        ([A, A * A], "EEV", [(A + A * A) / 10] * 2),
        (["diag(4, 1)", "diag(1, 4)"], "EVE", [sp.diag(4, 1) / 5, sp.diag(1, 4) / 5]),
        ([A, A[::-1, ::-1]], "VEV", [A / 5, A[::-1, ::-1] / 5]),
        (["diag(8, 2)", "diag(1, 3)"], "EEV", [sp.diag(11, 3) / 10, sp.diag(3, 11) / 10]),
    ],
)
def test_models_that_collapse_are_exact(scatters, model, covariances):
    fit = ec.fit(ec.Groups([5, 5], scatters), model)
    assert (list(fit.covariances), fit.proof) == (covariances, "exact")


def test_one_group_or_one_variable():
    assert {fit.proof for fit in ec.fit_all(ec.Groups([9], [C])).values()} == {"exact"}
    assert list(ec.fit_all(ec.Groups([4, 5], [2, 3]))) == ["E", "V"]
    assert ec.fit(ec.Groups([4, 5], [2, 3]), "EVE").covariances[0][0] == sp.Rational(5, 9)


def test_zeros_between_blocks_are_exact():
    sigma = ec.fit(ec.Groups([5, 6], [sp.diag(2, A), sp.diag(5, B)]), "VVE").covariances[0]
    assert sigma[0, 1] == sigma[0, 2] == 0 != sigma[1, 2]


def test_an_entry_that_cannot_be_told_from_zero_gets_no_digits():
    fit = ec.fit(ec.Groups(*DEGENERATE["mirror images"]), "VEE")
    entry = fit.to_json()["covariances"][0][0][1]
    assert entry["exact"] is None and entry["decimal"].startswith("0e-")
    assert ", 0]" in repr(fit)
    sigma = fit.covariances[0]
    assert ec.decimal(sigma[0, 1]) == entry["decimal"] and float(sigma[0, 1]) == 0
    assert "Enclosed(~0)" in repr(sigma)


def test_an_entry_that_cannot_be_told_from_a_tie_gets_one_more_digit():
    groups = ec.Groups([80, 6], [sp.diag(101, A), sp.diag(5, B)])
    variance = ec.fit(groups, "VVE").covariances[0][0, 0]  # 101/80
    assert [ec.decimal(variance, digits) for digits in (3, 4, 5)] == ["1.26", "1.2625", "1.2625"]


def test_fits_of_the_same_data_are_equal():
    first, second = (ec.Groups([5, 6], [A, B]) for _ in range(2))
    assert ec.fit(first, "VVE") == ec.fit(second, "VVE") != ec.fit(second, "VVV")
    assert ec.fit(first, "VVE").covariances == ec.fit(second, "VVE").covariances
    assert ec.compare(first, "EVE", "VVE").p_value == ec.compare(second, "EVE", "VVE").p_value
    assert ec.fit(first, "VVE").loglik == ec.fit(second, "VVE").loglik
    nudged = ec.fit(ec.Groups([5, 6], [A, B + TINY**20 * sp.eye(2)]), "VVE")
    assert nudged.covariances[0][0] != ec.fit(first, "VVE").covariances[0][0]


def test_fits_pickle_and_give_more_digits(iris):
    for model in ("EVE", "VEV", "EEV"):
        copy = pickle.loads(pickle.dumps(iris[model].covariances[1][0, 2]))
        assert copy == iris[model].covariances[1][0, 2]
        assert ec.decimal(copy, 400)[:29] == ec.decimal(copy, 40)[:29]


def test_every_likelihood_equals_its_pickle(iris):
    for fit in iris.values():
        for value in (fit.loglik, ec.compare(iris["EII"], fit).ratio):
            assert pickle.loads(pickle.dumps(value)) == value, fit.model


def test_exact_text_is_read_by_plain_sympy(iris):
    for model in ("EVI", "EVV", "VVV"):
        report = iris[model].to_json()
        for number in (report["loglik"], report["bic"], report["covariances"][2][1][1]):
            value = sp.sympify(number["exact"]).evalf(40)
            assert abs(value / sp.Float(number["decimal"], 40) - 1) < 1e-28


LINE, OTHER_LINE, ZERO = [[1, 1], [1, 1]], [[1, -1], [-1, 1]], [[0, 0], [0, 0]]


@pytest.mark.parametrize(
    ("sizes", "scatters", "failing"),
    [
        ([2, 10], [LINE, B], "VVE EVV VVV"),
        ([2, 10], [LINE, B / 100], "EVE? VVE EVV VVV"),
        ([12, 10], [LINE, B], "VEE VVE VEV EVV VVV"),
        ([10, 10], [LINE, B], "VEE VVE VEV EVV VVV"),
        ([5, 9], ["diag(1, 0)", B], "EVI VVI VVE EVV VVV"),
        ([2, 9], ["diag(1, 0)", "diag(1, 2)"], "EVI VVI EVE VVE EVV VVV"),
        ([1, 9, 5], [ZERO, A, B], "VII VEI VVI VEE VVE VEV VVV"),
        ([4, 4], [LINE, OTHER_LINE], "VEE EVE VVE EEV VEV EVV VVV"),
        ([4, 4], [LINE, LINE], "EEE VEE EVE VVE EEV VEV EVV VVV"),
        ([3, 3, 3], [LINE, OTHER_LINE, [[1, 2], [2, 4]]], "EVE? VVE EEV VEV EVV VVV"),
    ],
)
def test_singular_scatters(sizes, scatters, failing):
    fits = ec.fit_all(ec.Groups(sizes, scatters, labels=["thin", "b", "c"][: len(sizes)]))
    kinds = {NoMaximum: "", Undecided: "?"}
    assert " ".join(m + kinds[type(error)] for m, error in fits.failures.items()) == failing
    assert "group 'thin'" in str(fits.failures["VVV"]) in repr(fits)
    with pytest.raises(KeyError, match="VVV has no maximum"):
        fits["VVV"]
    for model, error in fits.failures.items():
        assert str(error).startswith(f"Model {model} ") and "group '" in str(error)
    for fit in fits.values():
        assert_is_stationary(fit)


def test_groups_that_crowd_a_subspace_only_together():
    scatters = ["diag(1, 0, 0)", "diag(0, 1, 0)", [[1, 1, 0], [1, 1, 0], [0, 0, 0]], C]
    assert ec.fit(ec.Groups([2, 2, 2, 4], scatters), "VEE").proof == "global"
    with pytest.raises(NoMaximum, match="9 of the 13 observations vary in only 2"):
        ec.fit(ec.Groups([3, 3, 3, 4], scatters), "VEE")


def test_the_likelihood_at_given_covariances():
    groups = ec.Groups([10, 10], ["10*I(2)", "40*I(2)"])
    assert ec.loglik(groups, ["5/2*I(2)"]) == ec.fit(groups, "EEE").loglik
    assert ec.loglik(groups, ["I(2)", "I(2)"]) == -20 * sp.log(2 * sp.pi) - 50
    with pytest.raises(ec.ExactcovError, match="3 by 3, but there are 2"):
        ec.loglik(groups, [C])
    with pytest.raises(ec.ExactcovError, match="to share one"):
        ec.loglik(groups, A.tolist())


def test_one_axis_can_flatten_several_groups():
    lines = [sp.Matrix(v) * sp.Matrix(v).T for v in ([1, 2, 3], [2, -1, 1], [1, 1, -4])]
    with pytest.raises(NoMaximum, match="unbounded"):
        ec.fit(ec.Groups([2, 2, 2], lines), "EVE")


def test_groups_that_are_nearly_flat_in_different_directions():
    planes = (
        [[1, 2, 1, -1], [3, 0, -1, -2]],
        [[-2, 1, 2, -1], [1, 3, -2, -2]],
        [[0, 0, -1, -1], [-3, 1, 3, -2]],
    )
    scatters = [X.T * X * 10**16 + sp.eye(4) for X in map(sp.Matrix, planes)]
    fit = ec.fit(ec.Groups([10, 11, 12], scatters), "EVE")
    with mpmath.workdps(150):
        pairs = zip(map(precise, fit.covariances), map(precise, scatters), strict=True)
        torque = sum((S**-1 * W - W * S**-1 for S, W in pairs), mpmath.zeros(4))
        assert mpmath.norm(torque) < 1e-100
