"""Two fits of the same data: the likelihood ratio, and what it costs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from itertools import starmap
from operator import mul
from typing import Literal

from flint import arb, fmpq

from exactcov import exact
from exactcov.exact import Assumptions, Real, log_sum, proved_sign
from exactcov.gaussian.likelihood import calibration
from exactcov.gaussian.likelihood.fits import Fit
from exactcov.gaussian.models import is_nested

type Favoured = Literal["restricted", "full", "tie", "undecided"]
FAVOURED: dict[int | None, Favoured] = {1: "restricted", -1: "full", 0: "tie", None: "undecided"}


@dataclass(frozen=True)
class Comparison:
    """Ratios are full over restricted; differences, full minus restricted."""

    restricted: Fit
    full: Fit

    @cached_property
    def powers(self) -> Sequence[tuple[Real, fmpq]]:
        """The ratio is the product of (|Σ_R|/|Σ_F|)^(n_g/2), as the trace terms cancel."""
        counts = self.full.groups.counts
        determinants = self.restricted.estimate.determinants, self.full.estimate.determinants
        quotients = list(map(exact.divide, *determinants))
        rationals = [q for q in quotients if isinstance(q, fmpq)]
        sizes = [n for n in counts if isinstance(n, fmpq)]
        if len(rationals) == len(sizes) == len(counts):
            return _rational_powers(rationals, sizes)
        # Roots can hide a factor, or a whole ratio, of exactly 1.
        ones = {q for q in set(quotients) if proved_sign(q - 1) == 0}
        powers = [(q, n / 2) for q, n in zip(quotients, counts, strict=True) if q not in ones]
        return [] if proved_sign(log_sum(powers)) == 0 else list(starmap(_rational_power, powers))

    @cached_property
    def ratio(self) -> Real:
        return exact.power_product(self.powers)

    @cached_property
    def log_ratio(self) -> Real:
        return log_sum(self.powers)

    @property
    def added_params(self) -> int:
        return self.full.cov_params - self.restricted.cov_params

    @cached_property
    def delta_aic(self) -> Real:
        return 2 * self.added_params - 2 * self.log_ratio

    @cached_property
    def delta_bic(self) -> Real:
        return log_sum([(self.full.groups.total, self.added_params)]) - 2 * self.log_ratio

    @property
    def aic_favours(self) -> Favoured:
        return self._favoured(self.delta_aic)

    @property
    def bic_favours(self) -> Favoured:
        return self._favoured(self.delta_bic)

    def _favoured(self, change: Real) -> Favoured:
        return FAVOURED[proved_sign(change)]

    @cached_property
    def assumptions(self) -> Assumptions:
        """Of both fits. Each starts from those of the groups, and only EEV adds any."""
        return max(self.restricted.assumptions, self.full.assumptions, key=lambda x: len(x.facts))

    @property
    def nested(self) -> bool:
        groups = self.full.groups
        return is_nested(self.restricted.model, self.full.model, groups.p, groups.K)

    @cached_property
    def why_no_p_value(self) -> str | None:
        return calibration.why_not_chi_square(self.restricted, self.full)

    @cached_property
    def p_value(self) -> Real | None:
        if self.why_no_p_value:
            return None
        return calibration.chi_square_tail(self.log_ratio, self.added_params)


def _rational_power(base: Real, exponent: Real) -> tuple[Real, fmpq]:
    """The same power with a rational exponent, which is all that a held product takes."""
    if isinstance(exponent, fmpq):
        return base, exponent
    return exact.enclosed(partial(_power_ball, base, exponent), "power", base, exponent), fmpq(1)


def _power_ball(base: Real, exponent: Real, bits: int) -> arb:
    return exact.enclose(base, bits) ** exact.enclose(exponent, bits)


def _rational_powers(quotients: list[fmpq], sizes: list[fmpq]) -> list[tuple[fmpq, fmpq]]:
    """Groups of one size give one power: of the geometric mean, if that is rational."""
    if min(sizes) != max(sizes):
        return [(q, size / 2) for q, size in zip(quotients, sizes, strict=True)]
    product, K = reduce(mul, quotients), len(quotients)
    mean = fmpq(product.p.root(K), product.q.root(K))
    return [(mean, K * sizes[0] / 2) if mean**K == product else (product, sizes[0] / 2)]
