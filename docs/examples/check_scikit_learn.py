"""Measure scikit-learn's Gaussian log-densities, estimates and EM steps against exact values.

Run it with `python check_scikit_learn.py`.
"""

import numpy as np
import sklearn
from scipy.linalg import cholesky, solve_triangular
from sklearn.covariance import empirical_covariance
from sklearn.mixture import GaussianMixture

from exactcov import testing

ACCURATE = 100  # ulps: about the last two of a double's sixteen digits
COVARIANCE_TYPES = {"VVV": "full", "EEE": "tied", "VVI": "diag", "VII": "spherical"}


def given_mixture(proportions, means, covariances):
    """Its parameters are set and not fitted."""
    mixture = GaussianMixture(len(proportions))
    mixture.weights_, mixture.means_ = np.array(proportions), np.array(means, dtype=float)
    factors = [cholesky(np.array(sigma, dtype=float), lower=True) for sigma in covariances]
    inverses = [solve_triangular(L, np.eye(len(L)), lower=True).T for L in factors]
    mixture.precisions_cholesky_ = np.array(inverses)
    return mixture


def log_densities(mean, covariance, points):
    return given_mixture([1.0], [mean], [covariance]).score_samples(np.array(points, dtype=float))


def e_step(data, **parameters):
    return given_mixture(**parameters).predict_proba(np.array(data, dtype=float))


def m_step(data, weights, model):
    """No public method takes weights, so this calls the step that `fit` calls."""
    kind, data = COVARIANCE_TYPES[model], np.array(data, dtype=float)
    mixture = GaussianMixture(len(weights[0]), covariance_type=kind, reg_covar=0)
    with np.errstate(divide="ignore"):
        mixture._m_step(data, np.log(weights))
    fitted = [mixture.covariances_] * len(weights[0]) if kind == "tied" else mixture.covariances_
    return [S if kind in ("full", "tied") else S * np.eye(data.shape[1]) for S in fitted]


def em_step(data, model, **parameters):
    return m_step(data, e_step(data, **parameters), model)


def split(data, labels):
    rows, labels = np.array(data, dtype=float), np.array(labels)
    return [rows[labels == label] for label in dict.fromkeys(labels)]


def mixture_covariances(data, labels, model):
    """One component for each group, with no regularisation; a tied estimate is then pooled."""
    groups, kind = split(data, labels), COVARIANCE_TYPES[model]
    fits = [GaussianMixture(covariance_type=kind, reg_covar=0).fit(rows) for rows in groups]
    p = groups[0].shape[1]
    if kind == "tied":
        pooled = np.average([f.covariances_ for f in fits], 0, [len(rows) for rows in groups])
        return [pooled] * len(groups)
    return [f.covariances_[0] * (1 if kind == "full" else np.eye(p)) for f in fits]


def empirical_covariances(data, labels, model):
    return [empirical_covariance(rows) for rows in split(data, labels)]


def checks():
    for case in testing.cases("density"):
        yield case, "score_samples", log_densities, "log_densities"
    for case in testing.cases("fit"):
        if "data" in case.inputs and case.inputs["model"] in COVARIANCE_TYPES:
            yield case, "GaussianMixture.fit", mixture_covariances, "covariances"
        if "data" in case.inputs and case.inputs["model"] in ("V", "VVV"):
            yield case, "empirical_covariance", empirical_covariances, "covariances"
    for case in testing.cases("e-step"):
        yield case, "predict_proba", e_step, "responsibilities"
    for kind, label, step in (("m-step", "M step", m_step), ("em-step", "E and M steps", em_step)):
        for case in testing.cases(kind):
            if case.inputs["model"] in COVARIANCE_TYPES:
                yield case, label, step, "covariances"


def finding(case, function, name):
    try:
        actual = function(**case.inputs)
    except ValueError as error:  # such as a covariance that came out not positive definite
        return f"{'':14}  raises {type(error).__name__}"
    error = testing.ulps(actual, case.expected[name], normwise=True)
    verdict = "accurate" if error <= ACCURATE else f"loses {min(np.log10(error), 16):.0f} digits"
    return f"{error:9.2g} ulps  {verdict}"


if __name__ == "__main__":
    print(f"scikit-learn {sklearn.__version__}")
    for case, label, function, name in checks():
        print(f"{case.id:27}{label:22}{finding(case, function, name)}")
