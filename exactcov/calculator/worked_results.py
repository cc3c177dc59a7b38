"""From a result of the engine to the problem that it answers."""

from exactcov.analysis import Comparison, Decomposition, Fit, Groups
from exactcov.calculator.worked_decomposition import decomposition_plan
from exactcov.calculator.worked_likelihood import comparison_plan, fit_plan
from exactcov.errors import InputError, TooLarge, require_type
from exactcov.exact import Form, Real
from exactcov.problems import Problem, ProblemSet
from exactcov.tutor import StudentSheet
from exactcov.tutor.problem import page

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
        case Decomposition():
            require_small(p=result.p)
            return decomposition_plan(result).problem()
        case Fit(groups=groups):
            _require_workable(groups)
            return fit_plan(result).problem()
        case Comparison(full=Fit(groups=groups)):
            _require_workable(groups)
            return comparison_plan(result).problem()
    raise InputError("Steps are worked for the result of decompose, fit or compare.")


def as_set(problem: Problem, *others: Problem) -> ProblemSet:
    """One sheet of these problems, to save, render or export."""
    for each in (problems := (problem, *others)):
        require_type(each, Problem, "Give problems, as worked and generate return")
    numbered = tuple(page.numbered(each, k) for k, each in enumerate(problems, 1))
    return ProblemSet(
        title="Worked examples" if others else "A worked example",
        sheets=(StudentSheet(None, numbered),),
    )


def _require_workable(groups: Groups) -> None:
    if groups.is_enclosed and not groups.symbols:
        raise InputError(
            "Steps need sizes and scatters that can be written down, and irrational weights leave "
            "none. Round the weights to decimals first."
        )
    require_small(p=groups.p, K=groups.K, n=groups.total)


def require_small(*, p: int = 1, K: int = 1, n: Real | int = 1) -> None:
    if p > MAX_DIMENSION:
        raise TooLarge(
            f"Steps are worked for matrices up to {MAX_DIMENSION} by {MAX_DIMENSION}. For the "
            "results alone, use `exactcov decompose`, `fit` or `compare` without --steps."
        )
    if K > MAX_GROUPS:
        raise TooLarge(f"Steps are worked for up to {MAX_GROUPS} groups.")
    if not isinstance(n, Form) and n > MAX_OBSERVATIONS:
        raise TooLarge(f"Steps are worked for up to {MAX_OBSERVATIONS:,} observations.")
