"""A sample as groups: by its labels, or by a weight for each observation in each group."""

from typing import Any, NamedTuple

from flint import fmpq, fmpq_mat

from exactcov import exact
from exactcov.analysis.samples import Sample
from exactcov.errors import InputError
from exactcov.exact import Real
from exactcov.gaussian.likelihood.groups import Weighting, group_name
from exactcov.gaussian.likelihood.weighted_sums import Moments, weighted_moments
from exactcov.interop import as_matrix, column_names
from exactcov.plurals import counted
from exactcov.writing import brief


class Grouped(NamedTuple):
    labels: list[str]
    moments: list[Moments]
    weighting: Weighting | None = None


def weight_columns(
    sample: Sample, weights: Any, data: Any, labels: object
) -> dict[str, list[Real]]:
    """By group. A single column weighs the observations within the groups of their labels."""
    if hasattr(weights, "iloc") and hasattr(data, "iloc"):
        rows, weighed = data.index, weights.index
        if not rows.equals(weighed) and set(rows) == set(weighed):
            raise InputError(
                "The weights and the data have the same index in different orders. Give "
                "weights.loc[data.index] to match them by index, or weights.values by position."
            )
    matrix = as_matrix(weights, name="weights")
    n, K = matrix.shape
    if n != sample.size:
        raise InputError(
            f"The data have {counted(sample.size, 'row')}, but the weights have {n:,}. "
            "They need a row for each observation, and a column for each group."
        )
    columns = [[_weight(x, i, j) for i, x in enumerate(xs)] for j, xs in enumerate(matrix.T.rows)]
    if K == 1:
        return {name: _only(columns[0], set(rows)) for name, rows in sample.members.items()}
    if labels is not None:
        raise InputError(
            f"The {K} columns of weights are the groups, so no labels are needed. "
            "columns= picks the variables."
        )
    names = [name for name in column_names(weights) if isinstance(name, str)]
    return dict(
        zip(names if len(set(names)) == K else map(str, range(1, K + 1)), columns, strict=True)
    )


def grouped(sample: Sample, weights: dict[str, list[Real]] | None, known_mean: object) -> Grouped:
    labels = list(weights or sample.members)
    means = sample.known_means(known_mean, labels)
    if weights is None:
        return Grouped(labels, list(map(sample.moments, sample.members.values(), means)))
    for label, column in weights.items():
        if not any(column):
            raise InputError(f"Every weight in {group_name(label)} is 0, so it cannot be fitted.")
    variables = [[fmpq(x, v.denominator) for x in v.numerators] for v in sample.variables]
    points = fmpq_mat(variables).transpose()
    return Grouped(labels, *weighted_moments(points, list(weights.values()), means))


def _weight(x: Real, row: int, column: int) -> Real:
    """Ranks depend on which weights are zero, so none may be zero in disguise."""
    if (side := exact.sign(x)) < 0:
        raise InputError(
            f"Row {row + 1}, column {column + 1} of the weights is negative: {brief(x)}."
        )
    return x if side else fmpq(0)


def _only(column: list[Real], rows: set[int]) -> list[Real]:
    return [weight if row in rows else fmpq(0) for row, weight in enumerate(column)]
