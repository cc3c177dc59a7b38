"""A reference case, and how the engine computes each kind from its inputs alone."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from exactcov import analysis
from exactcov.exact import log_sum
from exactcov.reference.value import Expected, Reference, references


@dataclass(frozen=True, eq=False)
class Case:
    """`trap` names what goes wrong in floating point, and is None for an ordinary case."""

    id: str
    kind: str
    trap: str | None
    inputs: dict[str, Any] = field(repr=False)

    @cached_property
    def _answers(self) -> dict[str, Any]:
        return KINDS[self.kind](**self.inputs)

    @property
    def proof(self) -> str:
        return str(self._answers.get("proof", "exact"))

    @cached_property
    def expected(self) -> dict[str, Expected]:
        return {name: references(x) for name, x in self._answers.items() if name != "proof"}

    def to_json(self, digits: int = 30) -> dict[str, Any]:
        expected = {name: _json(value, digits) for name, value in self.expected.items()}
        names = ("id", "kind", "trap", "proof", "inputs")
        return {name: getattr(self, name) for name in names} | {"expected": expected}

    def __str__(self) -> str:
        return self.id


def _json(expected: Expected, digits: int) -> object:
    if isinstance(expected, Reference):
        return expected.to_json(digits)
    return [_json(part, digits) for part in expected]


def _fields(result: object, *names: str) -> dict[str, Any]:
    return {name: getattr(result, name) for name in names}


def _fit(model: str, **groups: Any) -> dict[str, Any]:
    fit = analysis.fit(analysis.Groups(**groups), model).exact
    return _fields(fit, "proof", "cov_params", "loglik", "aic", "bic", "covariances")


def _comparison(restricted: str, full: str, **groups: Any) -> dict[str, Any]:
    comparison = analysis.compare(analysis.Groups(**groups), restricted, full).exact
    return _fields(comparison, "ratio", "log_ratio", "added_params", "delta_aic", "delta_bic")


def _decomposition(covariance: Any) -> dict[str, Any]:
    parts = analysis.decompose(covariance).exact
    logarithm = {"log_determinant": log_sum([(parts.determinant, 1)])}
    return _fields(parts, "eigenvalues", "volume", "determinant") | logarithm


def _density(mean: Any, covariance: Any, points: Any) -> dict[str, Any]:
    singletons = (analysis.Groups(data=[point], known_mean=mean) for point in points)
    return {"log_densities": [analysis.exact_loglik(x, [covariance]) for x in singletons]}


def _mixture(data: Any, labels: Any, **parameters: Any) -> dict[str, Any]:
    mixture = analysis.Mixture(**parameters)
    return {
        "observed_loglik": mixture.observed(data).exact,
        "classified_loglik": mixture.classified(data, labels).exact,
    }


def _e_step(data: Any, **parameters: Any) -> dict[str, Any]:
    table = analysis.Mixture(**parameters).exact_responsibilities(data)
    logs = table.map(lambda x: log_sum([(x, 1)]))
    return {"responsibilities": table, "log_responsibilities": logs}


def _m_step(model: str, data: Any, weights: Any) -> dict[str, Any]:
    fit = analysis.fit(analysis.Groups(data=data, weights=weights), model).exact
    means = {"means": [list(mean.entries()) for mean in fit.means or ()]}
    return _fields(fit, "proof", "proportions") | means | _fields(fit, "covariances", "loglik")


def _em_step(model: str, data: Any, **parameters: Any) -> dict[str, Any]:
    return _m_step(model, data, analysis.Mixture(**parameters).exact_responsibilities(data))


KINDS: dict[str, Callable[..., dict[str, Any]]] = {
    "fit": _fit,
    "comparison": _comparison,
    "decomposition": _decomposition,
    "density": _density,
    "mixture": _mixture,
    "e-step": _e_step,
    "m-step": _m_step,
    "em-step": _em_step,
}
