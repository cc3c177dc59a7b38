"""Likelihoods at parameters that are given and not fitted: of groups, and of mixtures."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from flint import fmpq

from exactcov import exact
from exactcov.exact import Matrix, Real, log_sum
from exactcov.gaussian.transforms import squared_distance


def loglik(sizes: Sequence[int], scatters: Sequence[Matrix], covariances: Sequence[Matrix]) -> Real:
    """-(np/2) log 2π - Σ [n_g log|Σ_g| + tr(W_g Σ_g⁻¹)]/2."""
    logs = [(2 * exact.PI, fmpq(-sum(sizes) * covariances[0].shape[0], 2))]
    logs += [(S.det(), fmpq(-n, 2)) for n, S in zip(sizes, covariances, strict=True)]
    traces = ((W * S.inverse()).trace() for W, S in zip(scatters, covariances, strict=True))
    return log_sum(logs) - exact.total(traces) / 2


@dataclass(frozen=True)
class Mixture:
    proportions: tuple[Real, ...]
    means: tuple[Matrix, ...]  # columns
    covariances: tuple[Matrix, ...]

    @property
    def p(self) -> int:
        return self.means[0].shape[0]

    def observed(self, points: Counter[Matrix]) -> Real:
        """Σ log Σ_g π_g N(x; μ_g, Σ_g)."""
        precisions = [sigma.inverse() for sigma in self.covariances]
        heights = [
            share * exact.power_product([(sigma.det(), fmpq(-1, 2))])
            for share, sigma in zip(self.proportions, self.covariances, strict=True)
        ]
        logs = [(2 * exact.PI, fmpq(-points.total() * self.p, 2))]
        exponents: list[Real] = []
        for x, count in points.items():
            # The nearest component's exponent is taken out, which leaves a sum of modest size.
            distances = list(map(squared_distance, (x - mean for mean in self.means), precisions))
            nearest = min(distances, key=lambda d: exact.enclose(d, 64).mid())
            terms = (h * _exp((nearest - d) / 2) for h, d in zip(heights, distances, strict=True))
            logs.append((exact.total(terms), fmpq(count)))
            exponents.append(nearest * fmpq(-count, 2))
        return log_sum(logs) + exact.total(exponents)

    def classified(self, members: dict[int, tuple[int, Matrix]]) -> Real:
        """Σ log π_g N(x; μ_g, Σ_g), from the size and the scatter about μ_g of each g in use."""
        sizes, scatters = zip(*members.values(), strict=True)
        mixing = log_sum((self.proportions[g], size) for g, (size, _) in members.items())
        return loglik(sizes, scatters, [self.covariances[g] for g in members]) + mixing


def _exp(x: Real) -> Real:
    """Held, since a collapsing component puts points at any distance."""
    return exact.held_product([(exact.E, x)]) if isinstance(x, fmpq) else exact.exp(x)
