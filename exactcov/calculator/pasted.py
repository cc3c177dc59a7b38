"""From the text of the calculator's forms. What is too large is refused before any work is done."""

from collections.abc import Sequence

from exactcov import interop
from exactcov.analysis import Groups, compare, decompose
from exactcov.calculator.worked_results import require_small, worked
from exactcov.errors import InputError
from exactcov.exact import Matrix
from exactcov.gaussian import Means
from exactcov.problems import Problem


def pasted_decomposition(text: str) -> Problem:
    return worked(decompose(_matrix(text)))


def pasted_comparison(
    sizes: Sequence[str], scatters: Sequence[str], means: Means, restricted: str, full: str
) -> Problem:
    require_small(K=max(len(sizes), len(scatters)))
    matrices = [_scatter(text, g) for g, text in enumerate(scatters, 1)]
    groups = Groups(sizes=sizes, scatters=matrices, means=means)
    require_small(n=groups.n)
    return worked(compare(groups, restricted, full))


def _scatter(text: str, g: int) -> Matrix:
    try:
        return _matrix(text)
    except InputError as error:
        raise InputError(f"The scatter of group {g}: {error}") from None


def _matrix(text: str) -> Matrix:
    matrix = interop.as_matrix(text)
    require_small(p=max(matrix.shape))
    return matrix
