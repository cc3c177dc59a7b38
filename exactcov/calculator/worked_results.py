"""From a result of the engine to the problem that it answers."""

from exactcov.analysis import Comparison, Decomposition, Fit
from exactcov.calculator.worked_decomposition import decomposition_plan
from exactcov.calculator.worked_likelihood import comparison_plan, fit_plan
from exactcov.errors import InputError, TooLarge
from exactcov.problems import Problem

# No more than can be read on a page, and worked out in seconds.
MAX_DIMENSION = 6
MAX_GROUPS = 6
MAX_OBSERVATIONS = 1_000_000


def worked(result: Decomposition | Fit | Comparison) -> Problem:
    """The question that a result answers, with its parts, hints and checked solution.

    >>> from exactcov.analysis import decompose
    >>> [part.answer for part in worked(decompose("[[5/2, 3/2], [3/2, 5/2]]")).parts[:3]]
    ['2', '[4, 1]', 'diag(2, 1/2)']
    """
    match result:
        case Fit(groups=groups) | Comparison(full=Fit(groups=groups)) if groups.is_enclosed:
            raise InputError("Steps are not worked for irrational weights. Round them first.")
        case Decomposition():
            require_small(p=result.p)
            return decomposition_plan(result).problem()
        case Fit(groups=groups):
            require_small(p=groups.p, K=groups.K, n=groups.n)
            return fit_plan(result).problem()
        case Comparison(full=Fit(groups=groups)):
            require_small(p=groups.p, K=groups.K, n=groups.n)
            return comparison_plan(result).problem()
    raise InputError("Steps are worked for the result of decompose, fit or compare.")


def require_small(*, p: int = 1, K: int = 1, n: int = 1) -> None:
    if p > MAX_DIMENSION:
        raise TooLarge(
            f"The calculator takes matrices up to {MAX_DIMENSION} by {MAX_DIMENSION}. "
            "For larger ones, use the commands `exactcov decompose` and `exactcov compare`."
        )
    if K > MAX_GROUPS:
        raise TooLarge(f"The calculator takes up to {MAX_GROUPS} groups.")
    if n > MAX_OBSERVATIONS:
        raise TooLarge(f"The calculator takes up to {MAX_OBSERVATIONS:,} observations.")
