"""What fits or a mixture give to a picture: which variables, which observations, and the words."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from flint import fmpq

from exactcov import exact, gaussian
from exactcov.analysis.fit_table import Fits
from exactcov.analysis.samples import Sample, column_position
from exactcov.errors import InputError, TooLarge
from exactcov.exact import Matrix, Real
from exactcov.gaussian.likelihood.groups import size_text
from exactcov.interop import listed
from exactcov.render.picture.chart import MOST_CLUSTERS, Chart, Cluster, Panel, Position, rational

MOST_DRAWN = 3000  # observations in a panel, or a third as many among three panels or more
_FEWEST_DRAWN = 20  # of a group that has so many
_CELLS = 24  # each way, in the grid by which outliers are found


@dataclass(frozen=True)
class Clustering:
    """In all its variables. The panels hold covariances, which `chart` turns into contours."""

    columns: Sequence[str]
    groups: dict[str, str]  # the size of each, in words
    means: Sequence[Matrix] | None
    spread: Matrix  # within the groups, up to a factor
    panels: Sequence[Panel]
    sample: Sample | None
    weights: Callable[[int], Sequence[Real]] | None = None  # of a row; else its label decides
    remarks: Sequence[str] = ()

    def __post_init__(self) -> None:
        if (K := len(self.groups)) > MOST_CLUSTERS:
            raise TooLarge(f"There are {K:,} groups, and a picture holds at most {MOST_CLUSTERS}.")

    def axes(self, variables: object) -> list[int]:
        """Those named, or else the two that best separate the means, each taken alone."""
        if variables is None:
            return sorted(sorted(range(len(self.columns)), key=self._overlap)[:2])
        is_list = isinstance(variables, Iterable) and not isinstance(variables, str)
        names = listed(variables, "variables") if is_list else [variables]
        axes = [column_position(name, list(self.columns)) for name in names]
        if len(axes) not in (1, 2) or len(set(axes)) < len(axes):
            raise InputError("A picture shows one variable, or two different ones.")
        return axes

    def _overlap(self, axis: int) -> fmpq:
        means = [rational(mean[axis, 0]) for mean in self.means or ()]
        between = sum(((a - b) ** 2 for a in means for b in means), fmpq(0))
        within = rational(self.spread[axis, axis])
        return within / (within + between) if between else fmpq(1)

    def chart(self, axes: Sequence[int], level: Real, meaning: str) -> Chart:
        def contour(sigma: Matrix) -> Matrix:
            return Matrix([rational(sigma[i, j]) for j in axes] for i in axes) * rational(level)

        means = self.means or [Matrix.column([0] * len(self.columns))] * len(self.groups)
        clusters = [
            Cluster(name, size, tuple(rational(mean[axis, 0]) for axis in axes), points)
            for (name, size), mean, points in zip(
                self.groups.items(), means, self._points(axes), strict=True
            )
        ]
        panels = [replace(p, contours=list(map(contour, p.contours))) for p in self.panels]
        names = [f"variable {c}" if c.isdecimal() else c for c in (self.columns[j] for j in axes)]
        drawn = sum(len(cluster.points) for cluster in clusters)
        return Chart(names, clusters, panels, [meaning, *self._caption(len(axes), drawn)])

    def _points(self, axes: Sequence[int]) -> list[list[Position]]:
        points: list[list[Position]] = [[] for _ in self.groups]
        if self.sample is None:
            return points
        variables = [self.sample.variables[axis] for axis in axes]
        most = MOST_DRAWN if len(self.panels) <= 2 else MOST_DRAWN // 3
        members = self.sample.members
        numbers = {label: g for g, label in enumerate(self.groups)}
        for row, label in _chosen([v.numerators for v in variables], members, most).items():
            g = _heaviest(self.weights(row)) if self.weights else numbers[label]
            points[g].append(tuple(fmpq(v.numerators[row], v.denominator) for v in variables))
        return points

    def _caption(self, shown: int, drawn: int) -> Iterator[str]:
        if self.means is None:
            yield "The groups were given by their scatters, so every mean is drawn at zero."
        else:
            yield "Outlined markers are the means."
        if shown < len(self.columns):
            yield (
                f"This is the marginal distribution of {shown} of the {len(self.columns)} "
                "variables, which need not show what a model makes equal."
            )
        if self.sample and drawn < (n := sum(map(len, self.sample.members.values()))):
            yield f"Of {n:,} observations, {drawn:,} are drawn: a random sample, and outliers."
        yield from self.remarks


def _chosen(
    variables: Sequence[Sequence[int]], members: dict[str, list[int]], most: int
) -> dict[int, str]:
    """The rows to draw, with their labels: a seeded sample, and one from each cell it misses."""
    labels = {row: label for label, rows in members.items() for row in rows}
    if (n := len(labels)) <= most:
        return labels
    draw, chosen = random.Random(0), list[int]()
    for rows in members.values():
        chosen += draw.sample(rows, min(len(rows), max(len(rows) * most // n, _FEWEST_DRAWN)))
    bands = (_bands([values[row] for row in labels]) for values in variables)
    cells = dict(zip(labels, zip(*bands, strict=True), strict=True))
    one_from_each = {cells[row]: row for row in [*labels, *chosen]}
    return {row: labels[row] for row in sorted({*chosen, *one_from_each.values()})}


def _bands(values: Sequence[int]) -> list[int]:
    low, high = min(values), max(values)
    return [(x - low) * _CELLS // (high - low + 1) for x in values]


def _heaviest(weights: Sequence[Real]) -> int:
    """The first of the largest, as far as enclosures tell them apart."""
    balls = [exact.enclose(weight, 128) for weight in weights]
    return next(g for g, ball in enumerate(balls) if not any(other > ball for other in balls))


def of_fits(fits: Fits) -> Clustering:
    groups = fits.groups
    if groups.symbols:
        raise InputError("Symbols cannot be drawn. Give them values first.")
    if not fits:
        raise next(iter(fits.failures.values()), InputError("There is no fit to draw."))
    names = [*fits, *fits.failures]
    best = fits.best("bic") if len(fits) > 1 else ()
    if len(names) == len(gaussian.MODELS):
        names = list(gaussian.MODELS)
    remarks = [f"The smallest BIC is in bold: {', '.join(best)}."] if best else []
    if local := [name for name, fit in fits.items() if fit.proof == "local"]:
        remarks.append(f"Certified as stationary points only: {', '.join(local)}.")
    sizes = (f"n = {size_text(count)}".replace("= about", "≈") for count in groups.counts)
    clustering = Clustering(
        groups.columns or _numbered(groups.p),
        dict(zip(groups.labels, sizes, strict=True)),
        groups.centres,
        groups.pooled,
        [_panel(fits, name, is_best=name in best) for name in names],
        groups.sample,
        remarks=remarks,
    )
    if groups.sample is None or groups.weights is None:
        return clustering
    weights = list(zip(*groups.weights.values(), strict=True))
    members = {
        label: [row for row in rows if any(weights[row])]
        for label, rows in groups.sample.members.items()
    }
    remark = "Each observation of positive weight is drawn in the group where that is largest."
    return replace(
        clustering,
        sample=replace(groups.sample, members=members),
        weights=weights.__getitem__,
        remarks=[remark, *clustering.remarks],
    )


def _panel(fits: Fits, model: str, *, is_best: bool) -> Panel:
    family = "spherical" if model.endswith("II") else model[-1]
    panel = Panel((), model, _constraints(model), "no fit", is_best, family)
    if model in fits.failures:
        return panel
    fit = fits[model].exact
    score = f"BIC {exact.decimal(fit.bic, 6)}".replace("-", "−")
    return replace(panel, contours=fit.covariances, score=score)


def _constraints(model: str) -> str:
    """
    >>> _constraints("EEV"), _constraints("VEI"), _constraints("VVV")
    ('same volume and shape', 'diagonal, same shape', 'nothing shared')
    """
    if len(model) == 1:
        return "same variance" if model == "E" else "nothing shared"
    aspects = zip(model, ("volume", "shape", "axes"), strict=True)
    shared = [aspect for letter, aspect in aspects if letter == "E"]
    same = "same " + " and ".join(shared).replace(" and", ",", len(shared) == 3) if shared else ""
    kind = "spherical" if model.endswith("II") else "diagonal" if model.endswith("I") else ""
    return ", ".join(filter(None, [kind, same])) or "nothing shared"


def of_mixture(
    mixture: gaussian.Mixture, sample: Sample | None, *, is_labelled: bool
) -> Clustering:
    shares = (f"proportion {exact.decimal(share, 3)}" for share in mixture.proportions)
    clustering = Clustering(
        sample.columns if sample else _numbered(mixture.p),
        dict(zip(_numbered(len(mixture.means)), shares, strict=True)),
        mixture.means,
        sum(mixture.covariances[1:], mixture.covariances[0]),
        [Panel(mixture.covariances)],
        sample,
    )
    if sample is None or is_labelled:
        return clustering
    return replace(
        clustering,
        weights=lambda row: mixture.responsibilities(sample.observation(row)),
        remarks=["Each observation is drawn in its most probable component."],
    )


def _numbered(count: int) -> list[str]:
    return [str(number) for number in range(1, count + 1)]
