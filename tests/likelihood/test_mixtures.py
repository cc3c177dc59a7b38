import mpmath
import numpy as np
import pytest
import sympy as sp
from scipy.stats import multivariate_normal

import exactcov as ec

PROPORTIONS, MEANS = [0.3, 0.7], [[0, 0], [4, 1]]
COVARIANCES = [[[1, 0], [0, 4]], [[2, 1], [1, 2]]]
MIXTURE = ec.Mixture(PROPORTIONS, MEANS, COVARIANCES)
DATA, LABELS = [[0.5, -1], [3, 2], [3, 2], [2, 0.1]], [1, 2, 2, 1]


def test_both_likelihoods_agree_with_scipy():
    components = zip(PROPORTIONS, MEANS, COVARIANCES, strict=True)
    joint = np.array(
        [share * multivariate_normal(*normal).pdf(DATA) for share, *normal in components]
    )
    classified = np.log(joint[np.subtract(LABELS, 1), range(4)]).sum()
    assert float(MIXTURE.observed(DATA).loglik) == pytest.approx(np.log(joint.sum(0)).sum())
    assert float(MIXTURE.classified(DATA, LABELS).loglik) == pytest.approx(classified)


def test_a_point_whose_densities_underflow():
    loglik = ec.Mixture(["1/3", "2/3"], [0, "1/1000"], [1]).observed([1000]).loglik
    with mpmath.workdps(50):
        density = (mpmath.npdf(1000) + 2 * mpmath.npdf(1000, mpmath.mpf("0.001"))) / 3
        assert ec.decimal(loglik, 30) == mpmath.nstr(mpmath.log(density), 30)


def test_the_collapse_gains_without_bound():
    """Shrinking by 10^100 more gains (p/2) log 10^100, as the other component holds the rest."""
    first, second = (MIXTURE.collapsed(DATA[0], f"1e-{k}").observed(DATA) for k in (100, 200))
    assert ec.decimal(second.log_ratio(first), 30) == ec.decimal(100 * sp.log(10), 30)


def test_conventions_and_data_are_not_mixed():
    observed = MIXTURE.observed(DATA)
    assert observed.log_ratio(MIXTURE.observed(DATA)) == 0
    with pytest.raises(ec.ExactcovError, match="different conventions"):
        observed.log_ratio(MIXTURE.classified(DATA, LABELS))
    with pytest.raises(ec.ExactcovError, match="different data"):
        observed.log_ratio(MIXTURE.observed(DATA[:3]))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ec.Mixture([0.5, 0.6], MEANS, COVARIANCES), "add up to 11/10"),
        (lambda: ec.Mixture([0, 1], MEANS, COVARIANCES), "above 0"),
        (lambda: ec.Mixture(PROPORTIONS, MEANS[:1], COVARIANCES), "as many means"),
        (lambda: ec.Mixture(PROPORTIONS, MEANS, ["I(2)", "diag(1, 0)"]), "2 is not positive def"),
        (lambda: MIXTURE.observed([1, 2]), "2 variables, but the data have 1 column"),
        (lambda: MIXTURE.classified(DATA, [0, 1, 1, 0]), "'0' is not a component"),
        (lambda: MIXTURE.classified(DATA, None), "needs a label"),
        (lambda: MIXTURE.collapsed([0, 0], 0), "above 0"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ec.ExactcovError, match=cause):
        call()
