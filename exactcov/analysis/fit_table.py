"""Several models fitted to the same groups, side by side."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cmp_to_key
from typing import Any, ClassVar

from flint import fmpq

from exactcov.analysis.fit_report import PROOFS, Fit, fit
from exactcov.analysis.given_groups import Groups, require_groups
from exactcov.analysis.report import sentences
from exactcov.errors import ExactcovError, InputError, Undecided
from exactcov.exact import Real, accurate, decimal, proved_sign, symbols_in
from exactcov.gaussian import models
from exactcov.render.markdown import blocks_markdown
from exactcov.writing import brief

TABLE_DIGITS = 8


def fit_all(groups: Groups, names: str | Iterable[str] | None = None) -> Fits:
    """Every model, or those named. One that has no maximum does not stop the others.

    >>> fit_all(Groups(sizes=[10, 10], scatters=[8, 32])).best("bic")
    ('V',)
    """
    require_groups(groups)
    if isinstance(names, str) or not isinstance(names, Iterable | None):
        names = [names]
    fits: dict[str, Fit] = {}
    failures: dict[str, ExactcovError] = {}
    for model in models.model_names(groups.p) if names is None else names:
        name = models.model_name(model, groups.p, groups.K)
        try:
            fits[name] = _with_digits(fit(groups, name))
        except (InputError, Undecided) as error:
            failures[name] = error
    return Fits(groups, fits, failures)


@dataclass(frozen=True, repr=False, eq=False)
class Fits(Mapping[str, Fit]):
    """Fits by model name. `failures` holds the error of each model that has none."""

    groups: Groups
    fits: dict[str, Fit]
    failures: dict[str, ExactcovError]

    HEADINGS: ClassVar = ("model", "parameters", "log-likelihood", "AIC", "BIC", "proof")

    def __getitem__(self, model: str) -> Fit:
        if model in self.failures:
            raise KeyError(str(self.failures[model]))
        return self.fits[model]

    def __iter__(self) -> Iterator[str]:
        return iter(self.fits)

    def __len__(self) -> int:
        return len(self.fits)

    def best(self, criterion: str) -> tuple[str, ...]:
        """The models with the smallest "aic" or "bic": several if none is proved the smaller."""
        if criterion not in ("aic", "bic"):
            raise InputError("The criterion is 'aic' or 'bic'.")
        if self.groups.symbols:
            return tuple(self.fits)
        scores = {name: getattr(fit.exact, criterion) for name, fit in self.fits.items()}
        least = min(scores.values(), key=cmp_to_key(_order), default=fmpq(0))
        return tuple(name for name, score in scores.items() if _order(score, least) == 0)

    def to_json(self, digits: int = 30) -> dict[str, Any]:
        return {
            "fits": [fit.to_json(digits) for fit in self.fits.values()],
            "failures": [{"model": m, "reason": str(error)} for m, error in self.failures.items()],
            "best": {criterion: list(self.best(criterion)) for criterion in ("aic", "bic")},
            "groups": self.groups.to_json(digits),
        }

    def rows(self, digits: int | None = None) -> list[Sequence[str]]:
        """The cells under `HEADINGS`."""
        return [
            (
                name,
                str(fit.cov_params),
                *(
                    _cell(value, digits or TABLE_DIGITS)
                    for value in (fit.exact.loglik, fit.exact.aic, fit.exact.bic)
                ),
                fit.proof,
            )
            for name, fit in self.fits.items()
        ]

    def remarks(self) -> list[str]:
        strictest = max(self.values(), key=lambda x: len(x.exact.assumptions.facts), default=None)
        used = {fit.proof for fit in self.fits.values()}
        aic, bic = (", ".join(self.best(criterion)) for criterion in ("aic", "bic"))
        return [
            *(
                [f"Smallest AIC: {aic}. Smallest BIC: {bic}."]
                if len(self) > 1 and not self.groups.symbols
                else []
            ),
            *(f"{proof}: {meaning}." for proof, meaning in PROOFS.items() if proof in used),
            *map(str, self.failures.values()),
            *(strictest.holding() if strictest else ()),
        ]

    def to_markdown(self, digits: int | None = None) -> str:
        alignment = ("---", "--:", "--:", "--:", "--:", "---")
        table = (f"| {' | '.join(row)} |" for row in (self.HEADINGS, alignment, *self.rows(digits)))
        return "\n".join([*table, "", blocks_markdown([sentences(*self.remarks())])])

    _repr_markdown_ = to_markdown

    def table(self, digits: int | None = None) -> str:
        rows = [self.HEADINGS, *self.rows(digits)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.rjust, row, widths)) for row in rows)

    def __repr__(self) -> str:
        return "\n".join([self.table(), *self.remarks()])


def _cell(value: Real, digits: int) -> str:
    return brief(value) if symbols_in(value) else decimal(value, digits)


def _with_digits(fitted: Fit) -> Fit:
    """A collapsed component can leave a determinant that is positive, but too small to enclose."""
    if fitted.groups.is_enclosed:
        try:
            accurate(fitted.exact.loglik, 128)
        except Undecided:
            raise Undecided(
                f"Model {fitted.model} is undecided: a scatter is too nearly singular "
                "for its log-likelihood to be enclosed."
            ) from None
    return fitted


def _order(a: Real, b: Real) -> int:
    return proved_sign(a - b) or 0
