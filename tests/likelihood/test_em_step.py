"""One EM step, against mpmath at 80 digits and against scikit-learn."""

import json
import pickle
from fractions import Fraction
from pathlib import Path

import mpmath as mp
import numpy as np
import pandas as pd
import pytest
import sympy as sp

import exactcov as ec
from exactcov import testing
from exactcov.calculator import worked

MODELS = "EII VII EEI VEI EVI VVI EEE VEE EVE VVE EEV VEV EVV VVV".split()  # noqa: SIM905
IRIS = Path(__file__).parents[1] / "data" / "iris.csv"
HALVES = ["1/2", "1/2"]
X = (np.random.default_rng(3).normal(size=(24, 3)) * [4, 8, 12]).round().astype(int).tolist()
START = {
    "proportions": [0.5, 0.25, 0.25],
    "means": [[0, 0, 0], [3, 4, 0], [-2, 1, 9]],
    "covariances": [[[16 * g, 4, 0], [4, 64, -8], [0, -8, 200 // g]] for g in (1, 2, 4)],
}


@pytest.fixture(autouse=True)
def _eighty_digits():
    with mp.workdps(80):
        yield


def digits(value):
    if getattr(value, "is_Matrix", False):
        return mp.matrix([[digits(x) for x in row] for row in value.tolist()])
    return mp.mpf(ec.decimal(value, 50))


def near(a, b):
    gap, size = (mp.mnorm(x, 1) if isinstance(x, mp.matrix) else abs(x) for x in (a - b, b))
    return gap <= 1e-40 * size


def e_step(data, proportions, means, covariances):
    def height(x, share, mean, sigma):
        d, sigma = mp.matrix(x) - mp.matrix(mean), mp.matrix(sigma)
        return share * mp.exp(-(d.T * sigma**-1 * d)[0] / 2) / mp.sqrt(mp.det(sigma))

    rows = [
        [height(x, *c) for c in zip(proportions, means, covariances, strict=True)] for x in data
    ]
    return [[h / sum(row) for h in row] for row in rows]


def moments(data, weights, known=None):
    for column in zip(*weights, strict=True):
        pairs = [(w, mp.matrix(x)) for w, x in zip(column, data, strict=True)]
        n = sum(column)
        mean = mp.matrix(known) if known else sum(w * x for w, x in pairs) / n
        yield n, mean, sum(w * (x - mean) * (x - mean).T for w, x in pairs)


def check_m_step(fit, sums):
    """The likelihood by its definition, and the same fit of those sums written as decimals."""
    n, p, loglik = sum(size for size, _, _ in sums), fit.groups.p, 0
    fields = zip(sums, fit.proportions, fit.means, fit.covariances, strict=True)
    for (size, mean, W), share, centre, sigma in fields:
        assert near(digits(share), size / n) and near(digits(centre), mean)
        S = digits(sigma)
        trace = sum((W * S**-1)[j, j] for j in range(p))
        loglik -= (size * (p * mp.log(2 * mp.pi) + mp.log(mp.det(S))) + trace) / 2
    assert near(digits(fit.loglik), loglik)
    assert near(digits(fit.bic), fit.params * mp.log(n) - 2 * loglik)
    # Scaling all weights moves no maximum, so whole sizes give a fit that takes no weights.
    scale = 10**28 / n
    sizes = [int(mp.nint(size * scale)) for size, _, _ in sums]
    scatters = [
        [[int(x) for x in row] for row in ((W + W.T) * scale / 2).tolist()] for *_, W in sums
    ]
    plain = ec.fit(ec.Groups(sizes, scatters), fit.model)
    for ours, theirs in zip(fit.covariances, plain.covariances, strict=True):
        assert mp.mnorm(digits(ours) - digits(theirs), 1) < 1e-18


@pytest.fixture(scope="module")
def soft():
    return ec.Groups(data=X, weights=ec.Mixture(**START).responsibilities(X))


@pytest.mark.parametrize("case", testing.cases("e-step"), ids=str)
def test_responsibilities_agree_with_mpmath_entry_by_entry(case):
    start = dict(case.inputs)
    data = start.pop("data")
    found, true = ec.Mixture(**start).responsibilities(data), e_step(data, **start)
    for i, g in np.ndindex(found.shape):
        assert near(digits(found[i, g]), true[i][g])
        assert case.expected["responsibilities"][i][g].double == float(true[i][g])


def test_a_few_responsibilities_are_plain_sympy():
    Z = ec.Mixture(HALVES, [1, 4], [2]).responsibilities([1, "5/2", 1])
    assert sp.simplify(Z[0, 0] - 1 / (1 + sp.exp(sp.Rational(-9, 4)))) == 0
    assert sp.simplify(sum(Z.row(0))) == 1 and list(Z.row(1)) == [sp.S.Half] * 2
    assert Z.row(2) == Z.row(0)


@pytest.mark.parametrize("model", MODELS)
def test_every_model_on_exact_responsibilities(soft, model):
    assert soft.n == 24
    check_m_step(ec.fit(soft, model), list(moments(X, e_step(X, **START))))


@pytest.mark.parametrize("model", MODELS)
def test_every_model_on_float_weights(model):
    weights = np.random.default_rng(1).dirichlet([0.2] * 3, 24)
    weights[0] = 1, 1e-300, 0
    written = [[mp.mpf(str(w)) for w in row] for row in weights]
    fit = ec.fit(ec.Groups(data=X, weights=weights), model)
    check_m_step(fit, list(moments(X, written)))
    if model in ("EII", "VII", "EEI", "VVI", "EEE", "VVV"):
        assert all(x.is_Rational for S in (*fit.covariances, *fit.means) for x in S)


def test_known_means_with_exact_responsibilities():
    Z = ec.Mixture(**START).responsibilities(X)
    fit = ec.fit(ec.Groups(data=X, weights=Z, known_mean=[1, 2, 3]), "VEE")
    check_m_step(fit, list(moments(X, e_step(X, **START), known=[1, 2, 3])))


@pytest.mark.parametrize(
    "case", [c for c in testing.cases() if c.id.endswith("VVV") and "m-step" in c.kind], ids=str
)
def test_hard_m_steps_agree_with_mpmath(case):
    start = {name: x for name, x in case.inputs.items() if name not in ("data", "model")}
    data = case.inputs["data"]
    weights = mp.matrix(start["weights"]).tolist() if "weights" in start else e_step(data, **start)
    for g, (size, mean, W) in enumerate(moments(data, weights)):
        found = {name: case.expected[name][g] for name in ("proportions", "means", "covariances")}
        assert near(digits(found["proportions"].value), size / len(data))
        assert near(mp.matrix([digits(x.value) for x in found["means"]]), mean)
        assert near(
            mp.matrix([[digits(x.value) for x in r] for r in found["covariances"]]), W / size
        )


@pytest.mark.filterwarnings("ignore:Best performing initialization")
def test_one_iteration_of_scikit_learn_on_iris():
    from sklearn.mixture import GaussianMixture

    data = pd.read_csv(IRIS).iloc[:, :4].to_numpy()
    shares, means = [0.25, 0.25, 0.5], data[[0, 60, 120]]
    theirs = GaussianMixture(
        3,
        max_iter=1,
        reg_covar=0,
        weights_init=shares,
        means_init=means,
        precisions_init=[np.eye(4)] * 3,
    ).fit(data)
    Z = ec.Mixture(shares, means, ["I(4)"]).responsibilities(IRIS)
    fits = ec.fit_all(ec.Groups(data=IRIS, weights=Z))
    assert not fits.failures and fits.groups.n == 150
    ours = fits["VVV"]
    testing.assert_close(theirs.weights_, ours.proportions, 500)
    testing.assert_close(theirs.means_, ours.means, 500)
    testing.assert_close(theirs.covariances_, ours.covariances, 500, normwise=True)
    assert testing.ulps(theirs.covariances_, fits["VEV"]) > 1e10
    with pytest.raises(ec.ExactcovError, match="comes second"):
        testing.ulps(ours.covariances, theirs.covariances_)


def test_whole_weights_are_labels_and_repeats():
    labels = [i % 2 for i in range(24)]
    assert ec.Groups(data=X, weights=np.eye(2)[labels]) == ec.Groups(data=X, labels=labels)
    twice = ec.Groups(data=X, labels=labels, weights=[2] + [1] * 23)
    assert twice == ec.Groups(data=[X[0], *X], labels=[0, *labels]) and twice.sizes == (13, 12)
    assert ec.compare(twice, "EEE", "VVV").p_value is not None


def test_symmetries_of_the_data_are_exact():
    grid = [[x, y] for x in (-2, -1, 1, 2) for y in (-1, 1)]
    Z = ec.Mixture(HALVES, [[-1, 0], [1, 0]], ["I(2)"]).responsibilities(grid)
    fits = ec.fit_all(groups := ec.Groups(data=grid, weights=Z))
    first, second = fits["VVV"].covariances
    assert not fits.failures and groups.sizes == (4, 4)
    assert first == second and first[0, 1] == 0 == fits["VVV"].means[0][1]
    check_m_step(
        fits["VVE"], list(moments(grid, e_step(grid, [1, 1], [[-1, 0], [1, 0]], [mp.eye(2)] * 2)))
    )


@pytest.mark.parametrize("seed", range(25))
def test_near_symmetries_are_not_taken_for_symmetries(seed):
    """Few values, so that weights and partial sums often coincide."""
    draw = np.random.default_rng(seed)
    half = draw.integers(-2, 3, size=(3, 2))
    data = np.vstack([half, half * draw.choice([-1, 1], 2), draw.integers(-1, 2, (seed % 2, 2))])
    data, means = data.tolist(), [[-1, 0], [1, 0]]
    groups = ec.Groups(
        data=data, weights=ec.Mixture(HALVES, means, ["I(2)"]).responsibilities(data)
    )
    true = moments(data, e_step(data, [1, 1], means, [mp.eye(2)] * 2))
    for size, W, (n, _, scatter) in zip(groups.sizes, groups.scatters, true, strict=True):
        assert near(digits(size), n) and mp.mnorm(digits(W) - scatter, 1) < 1e-40


def test_ranks_are_exact_under_irrational_weights():
    flat = [[x, y, x + y] for x, y, _ in X]
    fits = ec.fit_all(ec.Groups(data=flat, weights=ec.Mixture(**START).responsibilities(flat)))
    assert list(fits) == MODELS[:6]
    assert all(isinstance(error, ec.NoMaximum) for error in fits.failures.values())


def test_a_collapsed_component_has_covariances_but_may_have_no_likelihood():
    Z = ec.Mixture(**START).collapsed(X[0], "1e-5").responsibilities(X)
    groups = ec.Groups(data=X, weights=Z)
    assert 0 < digits(ec.fit(groups, "VVV").covariances[0][0, 0]) < mp.mpf(10) ** -2000
    fits = ec.fit_all(groups, ["EEE", "VVV", "VEE"])
    assert list(fits) == ["EEE"] and all(
        isinstance(e, ec.Undecided) for e in fits.failures.values()
    )


def test_comparing_m_steps(soft):
    c = ec.compare(soft, "EEV", "VVV")
    assert near(digits(c.log_ratio), digits(c.full.loglik) - digits(c.restricted.loglik))
    assert near(digits(c.ratio), mp.exp(digits(c.log_ratio))) and c.p_value is None
    assert near(
        digits(ec.loglik(soft, [sp.eye(3)])),
        digits(pickle.loads(pickle.dumps(ec.loglik(soft, ["I(3)"])))),
    )
    with pytest.raises(ec.ExactcovError, match="weights"):
        worked(c)


def test_fractional_sizes_in_a_file(run):
    Path("sizes.json").write_text('{"sizes": ["5/2", 7.123456789], "scatters": [2, 32]}')
    found = json.loads(run("compare", "sizes.json", "E", "V", "--json").stdout)
    a, b = mp.mpf(2.5), mp.mpf("7.123456789")
    ratio = (34 / (a + b)) ** ((a + b) / 2) / (2 / a) ** (a / 2) / (32 / b) ** (b / 2)
    assert abs(mp.mpf(found["ratio"]["decimal"]) / ratio - 1) < 1e-29
    assert abs(mp.mpf(sp.sympify(found["ratio"]["exact"]).evalf(40)) / ratio - 1) < 1e-35
    assert found["groups"]["sizes"][0]["exact"] == "5/2" and found["full"]["means"] is None
    assert ec.Groups([Fraction(5, 2)], [2]).sizes == (sp.Rational(5, 2),)


def test_weights_in_a_file(run):
    Path("m.json").write_text('{"data": [0, 2, 6], "weights": [[1, 0], [0.5, "1/2"], [0, 1]]}')
    [fit] = json.loads(run("fit", "m.json", "--model", "V", "--json").stdout)["fits"]
    assert [mean[0]["exact"] for mean in fit["means"]] == ["2/3", "14/3"]
    assert [share["exact"] for share in fit["proportions"]] == ["1/2", "1/2"]
    assert [S[0][0]["exact"] for S in fit["covariances"]] == ["8/9", "32/9"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"weights": [[1, 0], [0, 1]]}, "3 rows, but the weights have 2"),
        ({"weights": [[1, 0], [2, -1], [0, 1]]}, "Row 2, column 2 of the weights is negative"),
        ({"weights": [[1, 0], [1, np.nan], [0, 1]]}, "Row 2, column 2 of the weights"),
        ({"weights": [[1, 0]] * 3}, "Every weight in group 2 is 0"),
        ({"weights": [[1, 1]] * 3, "labels": [1, 1, 2]}, "no labels are needed"),
        ({"weights": [1, "a", 1]}, "Row 2, column 1 of the weights"),
        ({"weights": [1], "data": None, "sizes": [1], "scatters": [1]}, "go in data="),
        ({"data": pd.Series([1, 2]), "weights": pd.Series([1, 2], [1, 0])}, "different orders"),
    ],
)
def test_bad_weights_name_their_cause(arguments, cause):
    with pytest.raises(ec.ExactcovError, match=cause):
        ec.Groups(**{"data": [0, 2, 6], **arguments})
