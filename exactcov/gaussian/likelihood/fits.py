"""One model fitted to groups."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

import sympy as sp
from flint import fmpq

from exactcov import symbolic
from exactcov.gaussian import models
from exactcov.gaussian.description import (
    SHOWN_DIGITS,
    Described,
    Line,
    quantity,
)
from exactcov.gaussian.likelihood.estimate import Estimate, Proof, as_sympy
from exactcov.gaussian.likelihood.groups import Groups, require_groups
from exactcov.gaussian.likelihood.maxima import maximise
from exactcov.plurals import counted
from exactcov.symbolic import log_sum, matrix_json, number_json

PROOFS = {
    "exact": "the maximum, in closed form",
    "global": "the maximum, certified",
    "local": "a certified stationary point, the best found",
}
_ROW_WIDTH = 40  # characters in a row of exact entries


def fit(groups: Groups, model: str) -> Fit:
    """The maximum-likelihood covariances under a model.

    >>> fit(Groups(sizes=[10, 10], scatters=[8, 32]), "V").covariances
    (Matrix([[4/5]]), Matrix([[16/5]]))
    """
    require_groups(groups)
    name = models.model_name(model, groups.p, groups.K)
    return Fit(groups, name, maximise(groups, name))


@dataclass(frozen=True, repr=False)
class Fit(Described):
    """Made by `fit`. Its SymPy values are built when first asked for, and then kept."""

    groups: Groups
    model: str
    estimate: Estimate = field(compare=False)

    convention: ClassVar[str] = "labelled"

    @property
    def proof(self) -> Proof:
        return self.estimate.proof

    @property
    def note(self) -> str | None:
        """Why other covariances fit as well, where that is known."""
        return self.estimate.note

    @property
    def covariances(self) -> tuple[sp.ImmutableMatrix, ...]:
        return self.estimate.covariances

    @property
    def cov_params(self) -> int:
        return models.cov_params(self.model, self.groups.p, self.groups.K)

    @property
    def params(self) -> int:
        """The k of AIC and BIC: the covariance parameters, and the means if they are estimated."""
        groups = self.groups
        return self.cov_params + (groups.K * groups.p if groups.means == "estimated" else 0)

    @cached_property
    def loglik(self) -> sp.Expr:
        """-(np/2)(1 + log 2π) - Σ (n_g/2) log|Σ_g|, as the traces at a maximum add up to np."""
        half = fmpq(self.groups.n * self.groups.p, 2)
        pairs = zip(self.estimate.determinants, self.groups.sizes, strict=True)
        terms = [(as_sympy(determinant), fmpq(-size, 2)) for determinant, size in pairs]
        return log_sum([(2 * sp.pi, -half), *terms]) - symbolic.rational(half)

    @cached_property
    def aic(self) -> sp.Expr:
        return 2 * self.params - 2 * self.loglik

    @cached_property
    def bic(self) -> sp.Expr:
        return log_sum([(self.groups.n, self.params)]) - 2 * self.loglik

    def to_json(self, digits: int = 30) -> dict[str, Any]:
        covariances = {sigma: matrix_json(sigma, digits) for sigma in set(self.covariances)}
        return {
            "model": self.model,
            "cov_params": self.cov_params,
            "params": self.params,
            "loglik": number_json(self.loglik, digits),
            "aic": number_json(self.aic, digits),
            "bic": number_json(self.bic, digits),
            "covariances": [covariances[sigma] for sigma in self.covariances],
            "proof": self.proof,
            "note": self.note,
        }

    def lines(self, digits: int | None = None) -> list[Line]:
        digits = digits or SHOWN_DIGITS
        return [
            *self.covariance_lines(digits),
            quantity("log-likelihood", "", self.loglik, digits),
            quantity("AIC", "", self.aic, digits),
            quantity("BIC", "", self.bic, digits),
            Line(f"{self.model} has {counted(self.cov_params, 'covariance parameter')}."),
            Line(f"Proof: {self.proof} ({PROOFS[self.proof]})."),
            *([Line(self.note)] if self.note else []),
        ]

    def covariance_lines(self, digits: int) -> list[Line]:
        headings = [(self.groups.quoted(g), f"Sigma_{g + 1}") for g in range(self.groups.K)]
        if len(set(self.covariances)) == 1:
            headings = [("covariance", "Sigma")]
        p = self.groups.p
        return [
            quantity(f"{self.model} {words}", name, S if p > 1 else S[0], digits, _ROW_WIDTH // p)
            for (words, name), S in zip(headings, self.covariances, strict=False)
        ]
