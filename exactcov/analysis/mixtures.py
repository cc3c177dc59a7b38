"""Gaussian mixtures at given parameters: their two likelihoods, and responsibilities."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any, Unpack

from exactcov import gaussian
from exactcov.analysis.distances import as_covariances
from exactcov.analysis.report import SHOWN_DIGITS, Report, quantity, sentences
from exactcov.analysis.samples import Sample, as_mean, read_sample
from exactcov.errors import InputError
from exactcov.exact import Matrix, Real, equal, sign, terms_of, total
from exactcov.interop import SympyMatrix, SympyNumber, as_number, listed, to_sympy
from exactcov.plurals import counted
from exactcov.render.blocks import Block
from exactcov.tables import TableOptions
from exactcov.writing import brief

_STOCK_ROWS = 50
_CONVENTIONS = {
    "labelled": "a likelihood given the labels, without mixing proportions",
    "classified": "a classified likelihood, with labels and mixing proportions",
    "observed": "an observed-data likelihood, which sums over the labels",
}


@dataclass(frozen=True, repr=False)
class Likelihood(Report):
    """A log-likelihood that remembers its convention and its data, so is not compared amiss."""

    exact: Real
    convention: str
    observations: Counter[Matrix] = field(hash=False)
    notes: tuple[str, ...] = field(compare=False)

    @cached_property
    def loglik(self) -> SympyNumber:
        return to_sympy(self.exact)

    def log_ratio(self, other: Likelihood) -> SympyNumber:
        """This log-likelihood minus another."""
        require_comparable(self, other)
        return to_sympy(self.exact - other.exact)

    def blocks(self) -> list[Block]:
        value = quantity("log-likelihood", "", self.exact, SHOWN_DIGITS)
        return [value, sentences(f"This is {_CONVENTIONS[self.convention]}.", *self.notes)]


def require_comparable(first: Any, second: Any) -> None:
    """Raise unless two fits or likelihoods have the same convention and the same data."""
    if not hasattr(second, "convention"):
        raise InputError("Compare two fits, or give the groups and the names of two models.")
    if first.convention != second.convention:
        raise InputError(
            f"These use different conventions and cannot be compared: one is "
            f"{_CONVENTIONS[first.convention]}, and the other {_CONVENTIONS[second.convention]}."
        )
    if isinstance(first, Likelihood):
        same_data = first.observations == second.observations
    elif first.groups.means != second.groups.means:
        raise InputError(
            "These fits use different conventions and cannot be compared: one has known means, "
            "and the other estimated means."
        )
    else:
        same_data = first.groups == second.groups
    if not same_data:
        raise InputError("These are likelihoods of different data, and cannot be compared.")


@dataclass(frozen=True, init=False, repr=False)
class Mixture(Report):
    """Components with these proportions, means and covariances (one each, or one for all).

    >>> mixture = Mixture(["1/2", "1/2"], means=[-1, 1], covariances=[1])
    >>> mixture.observed([0]).loglik
    -log(2*pi)/2 - 1/2
    """

    exact: gaussian.Mixture
    notes: tuple[str, ...] = field(compare=False)

    def __init__(self, proportions: object, means: object, covariances: object) -> None:
        shares, centres = _proportions(proportions), listed(means, "means")
        notes: list[str] = []
        matrices = as_covariances(covariances, len(shares), notes)
        if len(centres) != len(shares):
            raise InputError(f"There are {len(shares)} proportions, so give as many means.")
        columns = tuple(as_mean(centre, matrices[0].shape[0]) for centre in centres)
        vars(self).update(exact=gaussian.Mixture(shares, columns, matrices), notes=tuple(notes))

    def observed(
        self, data: object, *, columns: Sequence[Any] | None = None, **reading: Unpack[TableOptions]
    ) -> Likelihood:
        """Σ log Σ_g π_g N(x; μ_g, Σ_g), for observations whose components are not known."""
        points = _points(self.sample(data, None, columns, reading))
        return Likelihood(self.exact.observed(points), "observed", points, self.notes)

    def classified(
        self,
        data: object,
        labels: Sequence[int] | str,
        *,
        columns: Sequence[Any] | None = None,
        **reading: Unpack[TableOptions],
    ) -> Likelihood:
        """Σ log π_g N(x; μ_g, Σ_g), where each label numbers a component, from 1."""
        if labels is None:
            raise InputError("A classified likelihood needs a label for each observation.")
        sample = self.sample(data, labels, columns, reading)
        means = self.exact.means
        numbers = {str(g + 1): g for g in range(len(means))}
        members = {
            numbers[label]: (len(rows), sample.moments(rows, means[numbers[label]]).scatter)
            for label, rows in sample.members.items()
        }
        return Likelihood(self.exact.classified(members), "classified", _points(sample), self.notes)

    def responsibilities(
        self, data: object, *, columns: Sequence[Any] | None = None, **reading: Unpack[TableOptions]
    ) -> SympyMatrix:
        """The E step: in row i, each component's probability given observation i.

        >>> Mixture(["1/2", "1/2"], means=[1, 4], covariances=[2]).responsibilities([1])[0, 0]
        1/(exp(-9/4) + 1)
        """
        from exactcov.interop.symbolic import converted

        table = self.exact_responsibilities(data, columns=columns, **reading)
        is_small = table.shape[0] <= _STOCK_ROWS and all(map(_is_short, table.entries()))
        return converted(table, deferred=not is_small)

    def exact_responsibilities(
        self, data: object, *, columns: Sequence[Any] | None = None, **reading: Unpack[TableOptions]
    ) -> Matrix:
        sample = self.sample(data, None, columns, reading)
        points = map(sample.observation, range(sample.size))
        return Matrix(map(cache(self.exact.responsibilities), points))

    def collapsed(self, onto: object, scale: object, component: int = 1) -> Mixture:
        """The mixture with one component moved onto a point, and its covariance times `scale`.

        If the point is an observation, its density grows like scale^(-p/2) while the other
        components keep the rest from vanishing: the observed-data likelihood has no maximum.
        """
        if component not in range(1, len(self.exact.means) + 1):
            raise InputError(f"The components are numbered from 1 to {len(self.exact.means)}.")
        if sign(factor := as_number(scale)) <= 0:
            raise InputError("The scale must be above 0.")
        means, covariances = list(self.exact.means), list(self.exact.covariances)
        means[component - 1] = as_mean(onto, means[0].shape[0])
        covariances[component - 1] *= factor
        return Mixture(self.exact.proportions, means, covariances)

    def blocks(self) -> list[Block]:
        names = (("proportion", "pi"), ("mean", "mu"), ("covariance", "Sigma"))
        mixture = self.exact
        components = zip(mixture.proportions, mixture.means, mixture.covariances, strict=True)
        values = [
            quantity(f"{label} {g}", f"{name}_{g}", value, SHOWN_DIGITS)
            for g, component in enumerate(components, 1)
            for (label, name), value in zip(names, component, strict=True)
        ]
        return [*values, *map(sentences, self.notes)]

    def sample(
        self, data: object, labels: object, columns: Sequence[Any] | None, reading: TableOptions
    ) -> Sample:
        sample, p = read_sample(data, labels, columns, **reading), self.exact.p
        if len(sample.variables) != p:
            found = counted(len(sample.variables), "column")
            raise InputError(
                f"The mixture has {counted(p, 'variable')}, but the data have {found}."
            )
        if labels is None:  # a file's column of groups is then only left out
            return replace(sample, members={"1": list(range(sample.size))})
        numbers = {str(g + 1) for g in range(len(self.exact.means))}
        for label in sorted(sample.members.keys() - numbers):
            raise InputError(
                f"The label {label[:40]!r} is not a component's number, 1 to {len(numbers)}."
            )
        return sample


def _is_short(x: Real) -> bool:
    """Whether its exponents are such as an exercise has."""
    return all(e.height_bits() <= 12 for monomial in terms_of(x) for e in monomial.powers.values())


def _points(sample: Sample) -> Counter[Matrix]:
    return Counter(sample.observation(row) for rows in sample.members.values() for row in rows)


def _proportions(values: object) -> tuple[Real, ...]:
    shares = tuple(map(as_number, listed(values, "proportions")))
    if not shares or any(sign(share) <= 0 for share in shares):
        raise InputError("Each component needs a proportion above 0.")
    if not equal(whole := total(shares), 1):
        raise InputError(
            f"The proportions add up to {brief(whole)}, not 1. A third can be written as '1/3'."
        )
    return shares
