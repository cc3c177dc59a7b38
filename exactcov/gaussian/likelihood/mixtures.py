"""Gaussian mixtures at given parameters: the classified and the observed-data likelihood."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Unpack

import sympy as sp
from flint import fmpq

from exactcov import exact
from exactcov.errors import InputError
from exactcov.exact import Matrix, Real
from exactcov.gaussian.description import SHOWN_DIGITS, Described, Line, quantity
from exactcov.gaussian.likelihood.densities import as_covariances, gaussian_loglik
from exactcov.gaussian.likelihood.groups import listed
from exactcov.gaussian.likelihood.samples import Sample, as_mean, read_sample
from exactcov.plurals import counted
from exactcov.symbolic import LogSum, as_number, brief, log_sum, power_product, to_sympy
from exactcov.tables import TableOptions

_CONVENTIONS = {
    "labelled": "a likelihood given the labels, without mixing proportions",
    "classified": "a classified likelihood, with labels and mixing proportions",
    "observed": "an observed-data likelihood, which sums over the labels",
}


@dataclass(frozen=True, repr=False)
class Likelihood(Described):
    """A log-likelihood that remembers its convention and its data, so is not compared amiss."""

    loglik: sp.Expr
    convention: str
    observations: Counter[Matrix] = field(hash=False)

    def log_ratio(self, other: Likelihood) -> sp.Expr:
        """This log-likelihood minus another."""
        require_comparable(self, other)
        return self.loglik - other.loglik

    def lines(self) -> list[Line]:
        value = quantity("log-likelihood", "", self.loglik, SHOWN_DIGITS)
        return [value, Line(f"This is {_CONVENTIONS[self.convention]}.")]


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
class Mixture(Described):
    """Components with these proportions, means and covariances (one each, or one for all).

    >>> mixture = Mixture(["1/2", "1/2"], means=[-1, 1], covariances=[1])
    >>> mixture.observed([0]).loglik
    -log(2*pi)/2 - 1/2
    """

    _proportions: tuple[Real, ...]
    _means: tuple[Matrix, ...]
    _covariances: tuple[Matrix, ...]

    def __init__(self, proportions: object, means: object, covariances: object) -> None:
        shares, centres = _proportions(proportions), listed(means, "means")
        matrices = as_covariances(covariances, len(shares))
        if len(centres) != len(shares):
            raise InputError(f"There are {len(shares)} proportions, so give as many means.")
        columns = tuple(as_mean(centre, matrices[0].shape[0]) for centre in centres)
        vars(self).update(_proportions=shares, _means=columns, _covariances=matrices)

    def observed(
        self, data: object, *, columns: Sequence[Any] | None = None, **reading: Unpack[TableOptions]
    ) -> Likelihood:
        """Σ log Σ_g π_g N(x; μ_g, Σ_g), for observations whose components are not known."""
        points = _points(self._sample(data, None, columns, reading))
        components = [
            (mean, sigma.inverse(), to_sympy(share), to_sympy(sigma.det()))
            for share, mean, sigma in self._components()
        ]
        logs = [(2 * sp.pi, fmpq(-points.total() * self._means[0].shape[0], 2))]
        exponents: list[Real] = []
        for x, count in points.items():
            # The nearest component's exponent is taken out, which leaves a sum of modest size.
            distances = [
                ((x - mean).T * inverse * (x - mean))[0, 0] for mean, inverse, *_ in components
            ]
            nearest = min(distances, key=lambda d: exact.enclose(d, 64).mid())
            terms = (
                _term(share, determinant, to_sympy(nearest - distance) / 2)
                for (_, _, share, determinant), distance in zip(components, distances, strict=True)
            )
            logs.append((sp.Add(*terms), fmpq(count)))
            exponents.append(nearest * fmpq(-count, 2))
        return Likelihood(LogSum(logs) + to_sympy(exact.total(exponents)), "observed", points)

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
        sample = self._sample(data, labels, columns, reading)
        components = {str(g): component for g, component in enumerate(self._components(), 1)}
        for label in sorted(sample.members.keys() - components.keys()):
            raise InputError(
                f"The label {label[:40]!r} is not a component's number, 1 to {len(components)}."
            )
        shares, means, covariances = zip(*(components[g] for g in sample.members), strict=True)
        sizes = list(map(len, sample.members.values()))
        scatters = list(map(sample.scatter, sample.members.values(), means))
        mixing = log_sum(zip(map(to_sympy, shares), sizes, strict=True))
        value = gaussian_loglik(sizes, scatters, covariances) + mixing
        return Likelihood(value, "classified", _points(sample))

    def collapsed(self, onto: object, scale: object, component: int = 1) -> Mixture:
        """The mixture with one component moved onto a point, and its covariance times `scale`.

        If the point is an observation, its density grows like scale^(-p/2) while the other
        components keep the rest from vanishing: the observed-data likelihood has no maximum.
        """
        if component not in range(1, len(self._means) + 1):
            raise InputError(f"The components are numbered from 1 to {len(self._means)}.")
        if exact.sign(factor := as_number(scale)) <= 0:
            raise InputError("The scale must be above 0.")
        means, covariances = list(self._means), list(self._covariances)
        means[component - 1] = as_mean(onto, means[0].shape[0])
        covariances[component - 1] *= factor
        return Mixture(self._proportions, means, covariances)

    def lines(self) -> list[Line]:
        names = (("proportion", "pi"), ("mean", "mu"), ("covariance", "Sigma"))
        return [
            quantity(f"{words} {g}", f"{name}_{g}", to_sympy(value), SHOWN_DIGITS)
            for g, component in enumerate(self._components(), 1)
            for (words, name), value in zip(names, component, strict=True)
        ]

    def _components(self) -> list[tuple[Real, Matrix, Matrix]]:
        return list(zip(self._proportions, self._means, self._covariances, strict=True))

    def _sample(
        self, data: object, labels: object, columns: Sequence[Any] | None, reading: TableOptions
    ) -> Sample:
        sample, p = read_sample(data, labels, columns, **reading), self._means[0].shape[0]
        if len(sample.variables) != p:
            found = counted(len(sample.variables), "column")
            raise InputError(
                f"The mixture has {counted(p, 'variable')}, but the data have {found}."
            )
        return sample


def _term(share: sp.Expr, determinant: sp.Expr, exponent: sp.Expr) -> sp.Expr:
    return share * power_product([(determinant, fmpq(-1, 2))]) * sp.exp(exponent)


def _points(sample: Sample) -> Counter[Matrix]:
    return Counter(sample.observation(row) for rows in sample.members.values() for row in rows)


def _proportions(values: object) -> tuple[Real, ...]:
    shares = tuple(map(as_number, listed(values, "proportions")))
    if not shares or any(exact.sign(share) <= 0 for share in shares):
        raise InputError("Each component needs a proportion above 0.")
    if not exact.equal(total := exact.total(shares), 1):
        raise InputError(
            f"The proportions add up to {brief(total)}, not 1. A third can be written as '1/3'."
        )
    return shares
