"""What several covariances have in common, and the models that they therefore satisfy.

The tests are on the matrices themselves, never on a computed A or D, so they stay right when
eigenvalues repeat.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from exactcov import exact
from exactcov.exact import Matrix
from exactcov.gaussian.models import is_nested, model_names
from exactcov.gaussian.spectrum import is_diagonal


@dataclass(frozen=True)
class Shared:
    """Shapes are compared in sorted order, and orientations as sets of axes in any order.

    So diag(4, 1) and diag(1, 4) share all three, and yet are not `proportional`.
    """

    volume: bool
    shape: bool
    orientation: bool
    proportional: bool
    models: tuple[str, ...]
    minimal_models: tuple[str, ...]


def shared(matrices: Sequence[Matrix]) -> Shared:
    """Which of volume, shape and orientation the covariances share, and their models.

    >>> shared([Matrix.diag([4, 1]), Matrix.diag([8, 2])]).minimal_models
    ('VEI',)
    """
    p, count = matrices[0].shape[0], len(matrices)
    volume = _all_equal([matrix.det() for matrix in matrices])
    shape, proportional = same_shape(matrices), are_proportional(matrices)
    diagonal = all(map(is_diagonal, matrices))
    commuting = diagonal or commute(matrices)
    structures = {
        "II": diagonal and all(_all_equal(matrix.diagonal()) for matrix in matrices),
        "EI": diagonal and proportional,
        "VI": diagonal,
        "EE": proportional,
        "VE": commuting,
        "EV": shape,
        "VV": True,
    }
    models = [m for m in model_names(p) if (volume or m[0] == "V") and structures[m[1:] or "II"]]
    return Shared(volume, shape, commuting, proportional, tuple(models), _minimal(models, p, count))


def are_proportional(matrices: Sequence[Matrix]) -> bool:
    return _all_equal([matrix / matrix.trace() for matrix in matrices])


def same_shape(matrices: Sequence[Matrix]) -> bool:
    """Whether the spectra are proportional."""
    polynomials = [(matrix / matrix.trace()).charpoly()[2:] for matrix in matrices]  # after 1, -1
    return not polynomials[0] or _all_equal(list(map(Matrix.column, polynomials)))


def commute(matrices: Sequence[Matrix]) -> bool:
    """Whether one set of axes serves all. Every pair counts, for 2I commutes with everything."""
    return all(exact.equal(a * b, b * a) for a, b in combinations(matrices, 2))


def _all_equal(values: Sequence[exact.Value]) -> bool:
    return all(exact.equal(a, b) for a, b in pairwise(values))


def _minimal(models: list[str], p: int, count: int) -> tuple[str, ...]:
    """Those containing no other. Where models coincide, as with one group, the first is kept."""
    minimal: list[str] = []
    for model in models:
        if not any(is_nested(smaller, model, p, count) for smaller in minimal):
            minimal.append(model)
    return tuple(minimal)
