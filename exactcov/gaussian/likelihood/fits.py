"""A model fitted to groups, and the table of several models."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, cmp_to_key
from typing import Any, ClassVar

import sympy as sp
from flint import fmpq

from exactcov import symbolic
from exactcov.errors import ExactcovError, InputError, Undecided
from exactcov.gaussian import models
from exactcov.gaussian.description import (
    SHOWN_DIGITS,
    Described,
    Line,
    counted,
    quantity,
    to_markdown,
)
from exactcov.gaussian.likelihood.estimate import Estimate, Proof, as_sympy
from exactcov.gaussian.likelihood.groups import Groups
from exactcov.gaussian.likelihood.maxima import maximise
from exactcov.symbolic import log_sum, matrix_json, number_json, proved_sign

PROOFS = {
    "exact": "the maximum, in closed form",
    "global": "the maximum, certified",
    "local": "a certified stationary point, the best found",
}
TABLE_DIGITS = 8
_ROW_WIDTH = 40  # characters in a row of exact entries


def fit(groups: Groups, model: str) -> "Fit":
    """The maximum-likelihood covariances under a model.

    >>> fit(Groups(sizes=[10, 10], scatters=[8, 32]), "V").covariances
    (Matrix([[4/5]]), Matrix([[16/5]]))
    """
    require_groups(groups)
    name = models.model_name(model, groups.p, groups.K)
    return Fit(groups, name, maximise(groups, name))


def fit_all(groups: Groups, names: Iterable[str] | None = None) -> "Fits":
    """Every model, or those named. One that has no maximum does not stop the others.

    >>> fit_all(Groups(sizes=[10, 10], scatters=[8, 32])).best("bic")
    ('V',)
    """
    require_groups(groups)
    fits: dict[str, Fit] = {}
    failures: dict[str, ExactcovError] = {}
    for model in models.model_names(groups.p) if names is None else names:
        name = models.model_name(model, groups.p, groups.K)
        try:
            fits[name] = fit(groups, name)
        except (InputError, Undecided) as error:
            failures[name] = error
    return Fits(groups, fits, failures)


def require_groups(groups: object) -> None:
    if not isinstance(groups, Groups):
        raise InputError("The data go in a Groups: Groups(data=..., labels=...), for example.")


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


@dataclass(frozen=True, repr=False, eq=False)
class Fits(Mapping[str, Fit]):
    """Fits by model name. `failures` holds the error of each model that has none."""

    groups: Groups
    fits: dict[str, Fit]
    failures: dict[str, ExactcovError]

    HEADINGS: ClassVar = ("model", "parameters", "log-likelihood", "AIC", "BIC", "proof")

    def __getitem__(self, model: str) -> Fit:
        return self.fits[model]

    def __iter__(self) -> Iterator[str]:
        return iter(self.fits)

    def __len__(self) -> int:
        return len(self.fits)

    def best(self, criterion: str) -> tuple[str, ...]:
        """The models with the smallest "aic" or "bic": several if none is proved the smaller."""
        if criterion not in ("aic", "bic"):
            raise InputError("The criterion is 'aic' or 'bic'.")
        scores = {name: getattr(fit, criterion) for name, fit in self.fits.items()}
        least = min(scores.values(), key=cmp_to_key(_order), default=None)
        return tuple(name for name, score in scores.items() if _order(score, least) == 0)

    def to_json(self, digits: int = 30) -> dict[str, Any]:
        return {
            "fits": [fit.to_json(digits) for fit in self.fits.values()],
            "failures": [{"model": m, "reason": str(error)} for m, error in self.failures.items()],
            "best": {criterion: list(self.best(criterion)) for criterion in ("aic", "bic")},
            "groups": self.groups.to_json(),
        }

    def rows(self, digits: int | None = None) -> list[Sequence[str]]:
        """The cells under `HEADINGS`."""
        return [
            (
                name,
                str(fit.cov_params),
                *(
                    symbolic.decimal(value, digits or TABLE_DIGITS)
                    for value in (fit.loglik, fit.aic, fit.bic)
                ),
                fit.proof,
            )
            for name, fit in self.fits.items()
        ]

    def remarks(self) -> list[Line]:
        used = {fit.proof for fit in self.fits.values()}
        aic, bic = (", ".join(self.best(criterion)) for criterion in ("aic", "bic"))
        sentences = [
            *([f"Smallest AIC: {aic}. Smallest BIC: {bic}."] if len(self) > 1 else []),
            *(f"{proof}: {meaning}." for proof, meaning in PROOFS.items() if proof in used),
            *map(str, self.failures.values()),
        ]
        return [Line(sentence) for sentence in sentences]

    def to_markdown(self, digits: int | None = None) -> str:
        alignment = ("---", "--:", "--:", "--:", "--:", "---")
        table = (f"| {' | '.join(row)} |" for row in (self.HEADINGS, alignment, *self.rows(digits)))
        return "\n".join([*table, "", to_markdown(self.remarks())])

    _repr_markdown_ = to_markdown

    def __repr__(self) -> str:
        rows = [self.HEADINGS, *self.rows()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        table = ("  ".join(map(str.rjust, row, widths)) for row in rows)
        return "\n".join([*table, *(remark.words for remark in self.remarks())])


def _order(a: sp.Expr, b: sp.Expr) -> int:
    return proved_sign(a - b) or 0
