"""Likelihoods at parameters that are given and not fitted: of groups, and of mixtures."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from flint import fmpq

from exactcov import exact
from exactcov.exact import Matrix, Real, log_sum
from exactcov.gaussian.transforms import squared_distance


def loglik(
    sizes: Sequence[Real], scatters: Sequence[Matrix], covariances: Sequence[Matrix]
) -> Real:
    """-(np/2) log 2π - Σ [n_g log|Σ_g| + tr(W_g Σ_g⁻¹)]/2."""
    logs = [(2 * exact.PI, -exact.total(sizes) * covariances[0].shape[0] / 2)]
    logs += [(S.det(), -n / 2) for n, S in zip(sizes, covariances, strict=True)]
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
        heights = [
            share * exact.power_product([(sigma.det(), fmpq(-1, 2))])
            for share, sigma in zip(self.proportions, self.covariances, strict=True)
        ]
        logs = [(2 * exact.PI, fmpq(-points.total() * self.p, 2))]
        exponents: list[Real] = []
        for x, count in points.items():
            # The nearest component's exponent is taken out, which leaves a sum of modest size.
            distances = self._distances(x)
            nearest = min(distances, key=_roughly)
            terms = (h * _exp((nearest - d) / 2) for h, d in zip(heights, distances, strict=True))
            logs.append((exact.total(terms), fmpq(count)))
            exponents.append(nearest * fmpq(-count, 2))
        return log_sum(logs) + exact.total(exponents)

    def responsibilities(self, x: Matrix) -> list[Real]:
        """π_g N(x; μ_g, Σ_g) over the sum of these, each taken relative to the nearest one."""
        distances = self._distances(x)
        nearest = distances.index(least := min(distances, key=_roughly))
        pairs = zip(self._odds[nearest], distances, strict=True)
        terms = [odds * _exp((least - d) / 2) for odds, d in pairs]
        whole = exact.total(terms)
        scale = 1 / whole if isinstance(whole, fmpq) else exact.held_product([(whole, -1)])
        return [term * scale for term in terms]

    @cached_property
    def _odds(self) -> list[list[Real]]:
        """In row g, the height of each component's peak over that of component g."""
        peaks = [(w, S.det()) for w, S in zip(self.proportions, self.covariances, strict=True)]
        return [
            [v / w * exact.power_product([(a / b, fmpq(1, 2))]) for v, b in peaks] for w, a in peaks
        ]

    @cached_property
    def _precisions(self) -> list[Matrix]:
        return [sigma.inverse() for sigma in self.covariances]

    def _distances(self, x: Matrix) -> list[Real]:
        return list(map(squared_distance, (x - mean for mean in self.means), self._precisions))

    def classified(self, members: dict[int, tuple[int, Matrix]]) -> Real:
        """Σ log π_g N(x; μ_g, Σ_g), from the size and the scatter about μ_g of each g in use."""
        sizes, scatters = zip(*members.values(), strict=True)
        mixing = log_sum((self.proportions[g], size) for g, (size, _) in members.items())
        covariances = [self.covariances[g] for g in members]
        return loglik(list(map(fmpq, sizes)), scatters, covariances) + mixing


def _roughly(x: Real) -> fmpq:
    return x if isinstance(x, fmpq) else exact.enclose(x, 64).mid().fmpq()


def _exp(x: Real) -> Real:
    """Held, since a collapsing component puts points at any distance."""
    return exact.held_product([(exact.E, x)]) if isinstance(x, fmpq) else exact.exp(x)
