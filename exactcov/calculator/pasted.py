"""From the text of the calculator's forms. What is too large is refused before any work is done."""

from collections.abc import Sequence

from exactcov import interop
from exactcov.analysis import Groups, compare, decompose
from exactcov.calculator.worked_results import require_small, worked
from exactcov.errors import InputError
from exactcov.gaussian import Means
from exactcov.problems import Problem


def pasted_decomposition(text: str) -> Problem:
    _require_small(text)
    return worked(decompose(text))


def pasted_comparison(
    sizes: Sequence[str], scatters: Sequence[str], means: Means, restricted: str, full: str
) -> Problem:
    require_small(K=max(len(sizes), len(scatters)))
    for g, text in enumerate(scatters, 1):
        try:
            _require_small(text)
        except InputError as error:
            raise InputError(f"The scatter of group {g}: {error}") from None
    groups = Groups(sizes=sizes, scatters=scatters, means=means)
    require_small(n=groups.total)
    return worked(compare(groups, restricted, full))


def _require_small(text: str) -> None:
    require_small(p=max(interop.as_matrix(text).shape))
