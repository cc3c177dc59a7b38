"""One model fitted to groups."""

from dataclasses import dataclass, field
from functools import cached_property

from exactcov import exact
from exactcov.exact import NO_ASSUMPTIONS, Assumptions, Matrix, Real, log_sum
from exactcov.gaussian import models
from exactcov.gaussian.likelihood.estimate import Estimate, Proof
from exactcov.gaussian.likelihood.groups import Groups
from exactcov.gaussian.likelihood.maxima import maximise


def fit(groups: Groups, model: str) -> Fit:
    """The maximum-likelihood covariances under a model, which may be named by an alias."""
    name = models.model_name(model, groups.p, groups.K)
    return Fit(groups, name, maximise(groups, name))


@dataclass(frozen=True)
class Fit:
    groups: Groups
    model: str
    estimate: Estimate = field(compare=False, repr=False)
    assumptions: Assumptions = NO_ASSUMPTIONS  # about the symbols of the groups

    @property
    def proof(self) -> Proof:
        return self.estimate.proof

    @property
    def note(self) -> str | None:
        return self.estimate.note

    @property
    def covariances(self) -> tuple[Matrix, ...]:
        return self.estimate.covariances

    @property
    def means(self) -> tuple[Matrix, ...] | None:
        return self.groups.centres

    @property
    def proportions(self) -> tuple[Real, ...]:
        return self.groups.shares

    @property
    def cov_params(self) -> int:
        return models.cov_params(self.model, self.groups.p, self.groups.K)

    @property
    def params(self) -> int:
        groups = self.groups
        return self.cov_params + (groups.K * groups.p if groups.means == "estimated" else 0)

    @cached_property
    def loglik(self) -> Real:
        """-(np/2)(1 + log 2π) - Σ (n_g/2) log|Σ_g|, as the traces at a maximum add up to np."""
        half = self.groups.total * self.groups.p / 2
        pairs = zip(self.estimate.determinants, self.groups.counts, strict=True)
        terms = [(determinant, -size / 2) for determinant, size in pairs]
        return log_sum([(2 * exact.PI, -half), *terms]) - half

    @cached_property
    def aic(self) -> Real:
        return 2 * self.params - 2 * self.loglik

    @cached_property
    def bic(self) -> Real:
        return log_sum([(self.groups.total, self.params)]) - 2 * self.loglik
