"""What several covariances have in common, and the models that they therefore satisfy.

The tests are on the matrices themselves, never on a computed A or D, so they stay right when
eigenvalues repeat.
"""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from itertools import combinations, pairwise
from typing import Any

from exactcov import exact
from exactcov.errors import InputError
from exactcov.exact import Matrix
from exactcov.gaussian.covariance import as_covariance
from exactcov.gaussian.description import Described, Line
from exactcov.gaussian.models import is_nested, model_names
from exactcov.gaussian.spectrum import is_diagonal


@dataclass(frozen=True, repr=False)
class Shared(Described):
    """Shapes are compared in sorted order, and orientations as sets of axes in any order.

    So diag(4, 1) and diag(1, 4) share all three, and yet are not `proportional`.
    """

    volume: bool
    shape: bool
    orientation: bool
    proportional: bool
    models: tuple[str, ...]
    minimal_models: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def lines(self) -> list[Line]:
        parts = {"volume": self.volume, "shape": self.shape, "orientation": self.orientation}
        common = [name for name, is_shared in parts.items() if is_shared]
        different = [name for name in parts if name not in common]
        lines = [f"Shared: {', '.join(common) or 'nothing'}."]
        if different:
            lines.append(f"Different: {', '.join(different)}.")
        if self.shape and self.orientation and not self.proportional:
            lines.append("The covariances have the same axes, but rank them differently.")
        plural = "s" if len(self.minimal_models) > 1 else ""
        lines.append(f"Minimal model{plural}: {', '.join(self.minimal_models)}.")
        return [*map(Line, lines), Line(f"Models satisfied: {', '.join(self.models)}.")]


def shared(covariances: Iterable[object]) -> Shared:
    """Which of volume, shape and orientation the covariances share, and their models.

    >>> shared(["diag(4, 1)", "diag(6, 2/3)"]).minimal_models
    ('EVI',)
    """
    matrices = _covariances(covariances)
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
    return _all_equal([Matrix.column((matrix / matrix.trace()).charpoly()) for matrix in matrices])


def commute(matrices: Sequence[Matrix]) -> bool:
    """Whether one set of axes serves all. Every pair counts, for 2I commutes with everything."""
    return all(exact.equal(a * b, b * a) for a, b in combinations(matrices, 2))


def _covariances(values: Iterable[object]) -> list[Matrix]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InputError("Give the covariances as a list of matrices.")
    matrices = [as_covariance(value, f"matrix {i}") for i, value in enumerate(values, 1)]
    if not matrices:
        raise InputError("Give at least one covariance.")
    for number, matrix in enumerate(matrices, 1):
        if matrix.shape != matrices[0].shape:
            raise InputError(
                f"The covariances differ in size: matrix 1 has p = {matrices[0].shape[0]}, "
                f"and matrix {number} has p = {matrix.shape[0]}."
            )
    return matrices


def _all_equal(values: Sequence[exact.Value]) -> bool:
    return all(exact.equal(a, b) for a, b in pairwise(values))


def _minimal(models: list[str], p: int, count: int) -> tuple[str, ...]:
    """Those containing no other. Where models coincide, as with one group, the first is kept."""
    minimal: list[str] = []
    for model in models:
        if not any(is_nested(smaller, model, p, count) for smaller in minimal):
            minimal.append(model)
    return tuple(minimal)
