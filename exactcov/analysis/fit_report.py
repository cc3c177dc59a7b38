"""One model fitted to groups."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

from exactcov import gaussian
from exactcov.analysis.given_groups import Groups, require_groups
from exactcov.analysis.report import SHOWN_DIGITS, quantity, sentences
from exactcov.analysis.validity import Conditional, asking_for_order
from exactcov.interop import InSympy, Symbols, SympyMatrix, SympyNumber, matrix_json, number_json
from exactcov.plurals import counted
from exactcov.render.blocks import Block

if TYPE_CHECKING:
    pass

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
    if not groups.symbols:
        return Fit(gaussian.fit(groups, model))
    with asking_for_order():
        return Fit(gaussian.fit_in_general(groups, model), groups.symbols)


@dataclass(frozen=True, repr=False)
class Fit(Conditional):
    """Made by `fit`."""

    exact: gaussian.Fit
    symbols: Symbols | None = field(default=None, compare=False)

    convention: ClassVar[str] = "labelled"
    groups = InSympy[Groups]()
    model = InSympy[str]()
    proof = InSympy[gaussian.Proof]()
    note = InSympy[str | None]("Why other covariances fit as well, where that is known.")
    covariances = InSympy[tuple[SympyMatrix, ...]]()
    means = InSympy[tuple[SympyMatrix, ...] | None]("Columns; None if no observations were given.")
    proportions = InSympy[tuple[SympyNumber, ...]]("Each group's share of the total size.")
    cov_params = InSympy[int]()
    params = InSympy[int]("The k of AIC and BIC: `cov_params`, and the means if estimated.")
    loglik = InSympy[SympyNumber]()
    aic = InSympy[SympyNumber]()
    bic = InSympy[SympyNumber]()

    def to_json(self, digits: int = 30) -> dict[str, Any]:
        fitted = self.exact
        covariances = {sigma: matrix_json(sigma, digits) for sigma in set(fitted.covariances)}
        return {
            "model": fitted.model,
            "cov_params": fitted.cov_params,
            "params": fitted.params,
            "loglik": number_json(fitted.loglik, digits),
            "aic": number_json(fitted.aic, digits),
            "bic": number_json(fitted.bic, digits),
            "covariances": [covariances[sigma] for sigma in fitted.covariances],
            "means": fitted.means and [matrix_json(mean.T, digits)[0] for mean in fitted.means],
            "proportions": [number_json(share, digits) for share in fitted.proportions],
            "proof": fitted.proof,
            "note": fitted.note,
            "conditions": self.where,
        }

    def blocks(self, digits: int | None = None) -> list[Block]:
        digits = digits or SHOWN_DIGITS
        return [
            *(self._mixture_blocks(digits) if self.groups.is_weighted else []),
            *self.covariance_blocks(digits),
            quantity("log-likelihood", "", self.exact.loglik, digits),
            quantity("AIC", "", self.exact.aic, digits),
            quantity("BIC", "", self.exact.bic, digits),
            sentences(
                f"{self.model} has {counted(self.cov_params, 'covariance parameter')}.",
                f"Proof: {self.proof} ({PROOFS[self.proof]}).",
                *filter(None, [self.note]),
                *self.holding(),
            ),
        ]

    def _mixture_blocks(self, digits: int) -> list[Block]:
        """The rest of an M step."""
        width = _ROW_WIDTH // self.groups.p
        return [
            quantity(
                "proportions", "", self.exact.proportions, digits, _ROW_WIDTH // self.groups.K
            ),
            *(
                quantity(f"mean of {self.groups.quoted(g)}", f"mu_{g + 1}", mean, digits, width)
                for g, mean in enumerate(self.exact.means or ())
            ),
        ]

    def covariance_blocks(self, digits: int) -> list[Block]:
        headings = [(self.groups.quoted(g), f"Sigma_{g + 1}") for g in range(self.groups.K)]
        if len(set(self.exact.covariances)) == 1:
            headings = [("covariance", "Sigma")]
        p = self.groups.p
        return [
            quantity(
                f"{self.model} {whose}", name, S if p > 1 else S[0, 0], digits, _ROW_WIDTH // p
            )
            for (whose, name), S in zip(headings, self.exact.covariances, strict=False)
        ]
