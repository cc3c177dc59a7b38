"""What several covariances have in common, and the models that they therefore satisfy."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any

from exactcov import gaussian
from exactcov.analysis.report import Report, sentences
from exactcov.errors import InputError
from exactcov.exact import Matrix
from exactcov.interop import as_covariance
from exactcov.render.blocks import Block


def shared(covariances: Iterable[object]) -> Shared:
    """Which of volume, shape and orientation the covariances share, and their models.

    >>> shared(["diag(4, 1)", "diag(6, 2/3)"]).minimal_models
    ('EVI',)
    """
    notes: list[str] = []
    found = gaussian.shared(_covariances(covariances, notes))
    return Shared(**asdict(found), notes=tuple(notes))


@dataclass(frozen=True, repr=False)
class Shared(Report, gaussian.Shared):
    """Made by `shared`."""

    notes: tuple[str, ...] = field(default=(), compare=False)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def blocks(self) -> list[Block]:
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
        return [sentences(*lines, f"Models satisfied: {', '.join(self.models)}.", *self.notes)]


def _covariances(values: Iterable[object], notes: list[str]) -> list[Matrix]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InputError("Give the covariances as a list of matrices.")
    matrices = [as_covariance(value, f"matrix {i}", notes) for i, value in enumerate(values, 1)]
    if not matrices:
        raise InputError("Give at least one covariance.")
    for number, matrix in enumerate(matrices, 1):
        if matrix.shape != matrices[0].shape:
            raise InputError(
                f"The covariances differ in size: matrix 1 has p = {matrices[0].shape[0]}, "
                f"and matrix {number} has p = {matrix.shape[0]}."
            )
    return matrices
