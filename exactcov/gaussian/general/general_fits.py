"""The closed-form fits, and their likelihood ratios, for sizes and scatters that hold symbols."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import add

from flint import fmpq

from exactcov import exact
from exactcov.errors import InputError, TooLarge
from exactcov.exact import Assumptions, Fact, Matrix, Real
from exactcov.gaussian import models
from exactcov.gaussian.general.factoring import has_roots, in_factors, merged, within_reach
from exactcov.gaussian.general.general_spectrum import (
    decompose_in_general,
    require_positive_definite,
)
from exactcov.gaussian.general.splitting import Subspace, determinant, pieces_of
from exactcov.gaussian.likelihood.closed_forms import restricted_to
from exactcov.gaussian.likelihood.comparison import FAVOURED, Comparison, Favoured
from exactcov.gaussian.likelihood.estimate import exact_estimate
from exactcov.gaussian.likelihood.fits import Fit
from exactcov.gaussian.likelihood.groups import Groups

type _Solution = tuple[list[Matrix], list[Real]]  # covariances, and their determinants in factors


def possible(
    sizes: Sequence[Real], scatters: Sequence[Matrix], names: Sequence[str], given: Assumptions
) -> Assumptions:
    """With whatever makes the sizes positive and the scatters positive definite."""
    for size, W, name in zip(sizes, scatters, names, strict=True):
        with within_reach():
            known = given.assuming(Fact(size))
        if known is None:
            raise InputError(f"The size of {name} must be above 0.")
        given = require_positive_definite(W, _pieces(W), known, f"scatter of {name}")
    return given


@dataclass(frozen=True)
class GeneralFit(Fit):
    factors: tuple[Real, ...] = field(compare=False, kw_only=True)  # of the determinants


def fit_in_general(groups: Groups, model: str) -> GeneralFit:
    name = models.model_name(model, groups.p, groups.K)
    simplest, given = (
        models.simplest_equivalent(name, groups.p, groups.K),
        groups.assumptions or Assumptions(),
    )
    seen = [restricted_to(simplest[1:], W) for W in groups.matrices]
    match simplest:
        case "EII" | "EEI" | "EEE":
            solution = _averaged([reduce(add, seen)] * groups.K, [groups.total] * groups.K, given)
        case "VII" | "VVI" | "VVV":
            solution = _averaged(seen, groups.counts, given)
        case "EVI" | "EVV":
            solution = _equal_volumes(seen, groups.total, given)
        case "EEV":
            solution, given = _equal_spectra(groups, given)
        case _:
            raise InputError(f"Model {name} has no closed form, so it needs numbers, not symbols.")
    covariances, determinants = solution
    estimate = exact_estimate(
        [fmpq(1)] * groups.K, covariances, "exact", list(map(merged, determinants))
    )
    return GeneralFit(groups, name, estimate, given, factors=tuple(determinants))


def _pieces(scatter: Matrix) -> list[Subspace] | None:
    """They keep the determinant of a large matrix short. That of a small one already is."""
    return pieces_of(scatter) if scatter.shape[0] > 2 else None


def _averaged(scatters: Sequence[Matrix], sizes: Sequence[Real], given: Assumptions) -> _Solution:
    solved = {}
    for W, size in dict.fromkeys(zip(scatters, sizes, strict=True)):
        scale = exact.power(in_factors(size, given, positive=True), -1)
        scaled = determinant(W, _pieces(W), given) * exact.power(scale, W.shape[0])
        solved[W, size] = _times(W, scale, given), scaled
    pairs = [solved[pair] for pair in zip(scatters, sizes, strict=True)]
    return [sigma for sigma, _ in pairs], [det for _, det in pairs]


def _equal_volumes(scatters: Sequence[Matrix], n: Real, given: Assumptions) -> _Solution:
    p = scatters[0].shape[0]
    own = [exact.power_product([(determinant(W, _pieces(W), given), fmpq(1, p))]) for W in scatters]
    volume = _mean(own, n, given)
    covariances = [
        _times(W, exact.divide(volume, r), given) for W, r in zip(scatters, own, strict=True)
    ]
    return covariances, [exact.power(volume, p)] * len(scatters)


def _equal_spectra(groups: Groups, given: Assumptions) -> tuple[_Solution, Assumptions]:
    parts = []
    for g, W in enumerate(groups.matrices):
        parts.append(decompose_in_general(W, given, f"scatter of {groups.name(g)}"))
        given = parts[-1].assumptions
    variances = [
        _mean(same, groups.total, given)
        for same in zip(*(d.eigenvalues for d in parts), strict=True)
    ]
    with within_reach():
        turned = (d.orientation * Matrix.diag(variances) * d.orientation.T for d in parts)
        covariances = [sigma.map(lambda x: _tidy(x, given)) for sigma in turned]
    return (covariances, [reduce(exact.times, variances)] * groups.K), given


def _mean(values: Sequence[Real], n: Real, given: Assumptions) -> Real:
    """The sum of positive values over n, in factors."""
    with within_reach():
        total = exact.total(map(merged, values))
        if not has_roots(total):
            total = in_factors(exact.unfolded(total), given, positive=True)
        elif len(exact.terms_of(total)) > 1:
            total = exact.held_product([(total, 1)])
        return exact.divide(total, in_factors(n, given, positive=True))


def _tidy(x: Real, given: Assumptions) -> Real:
    return merged(x if has_roots(x) else in_factors(exact.unfolded(x), given))


def _times(scatter: Matrix, scale: Real, given: Assumptions) -> Matrix:
    with within_reach():
        entries = {x: merged(in_factors(x, given) * scale) for x in set(scatter.entries())}
    return Matrix([entries[x] for x in row] for row in scatter.rows)


@dataclass(frozen=True)
class GeneralComparison(Comparison):
    restricted: GeneralFit
    full: GeneralFit

    @cached_property
    def general_powers(self) -> list[tuple[Real, Real]]:
        """(|Σ_R|/|Σ_F|)^(n_g/2) for each size of group. A reciprocal is turned over."""
        determinants = self.restricted.factors, self.full.factors
        quotients: dict[Real, Real] = {}
        for size, R, F in zip(self.full.groups.counts, *determinants, strict=True):
            quotients[size] = quotients.get(size, fmpq(1)) * exact.divide(R, F)
        powers = [(merged(q), size * fmpq(1, 2)) for size, q in quotients.items() if q != 1]
        return [(1 / q, -e) if _is_reciprocal(q) else (q, e) for q, e in powers]

    @cached_property
    def log_ratio(self) -> Real:
        return exact.log_sum(self.general_powers)

    @cached_property
    def ratio(self) -> Real:
        factors = (
            exact.held_product([(q, e)])
            if isinstance(e, fmpq)
            else exact.exp(exact.log_sum([(q, e)]))
            for q, e in self.general_powers
        )
        return reduce(exact.times, factors, exact.total([1]))

    def _favoured(self, change: Real) -> Favoured:
        with suppress(TooLarge), within_reach():
            return FAVOURED[self.assumptions.side(exact.unfolded(change))]
        return "undecided"

    @cached_property
    def why_no_p_value(self) -> str | None:
        return "the data hold symbols"


def _is_reciprocal(x: Real) -> bool:
    terms = exact.terms_of(x).items()
    return all(c == 1 and all(e < 0 for e in monomial.powers.values()) for monomial, c in terms)
