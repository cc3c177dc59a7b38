"""Whether a model's likelihood has a maximum when scatters are singular, decided by exact ranks."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice
from operator import add

from flint import fmpq, fmpq_mat, fmpz_mat

from exactcov import exact
from exactcov.errors import Undecided
from exactcov.exact import Matrix
from exactcov.gaussian.likelihood.closed_forms import restricted_to
from exactcov.gaussian.likelihood.groups import Groups, size_text
from exactcov.plurals import counted

_MAX_SUBSPACES = 500  # past these, finding the stationary point is left to prove that it exists


def rational_matrix(scatter: Matrix) -> fmpq_mat:
    if not scatter.is_rational:
        raise Undecided("the ranks of scatters with irrational entries are not worked out")
    return fmpq_mat(*scatter.shape, [x for x in scatter.entries() if isinstance(x, fmpq)])


def why_no_maximum(groups: Groups, model: str) -> str | None:
    """The cause, which names the group responsible; None if ranks show no obstacle."""
    seen = [restricted_to(model[1:], W) for W in groups.spans]
    singular = [g for g in groups.singular if exact.is_zero(seen[g].det())]
    zero = [g for g in singular if exact.is_zero(seen[g].trace())]
    everywhere = len(singular) == groups.K
    if not singular:
        return None
    if model in ("VII", "VVI", "VVE", "VVV") or groups.K == 1:
        return _unbounded(_fault(groups, singular[0], model))
    if everywhere and exact.is_zero(reduce(add, seen).det()):
        return _unbounded(f"{_fault(groups, 0, model)}, and the pooled scatter is singular too")
    if model in ("VEI", "VEE", "VEV"):
        return _unbounded(_fault(groups, zero[0], model)) if zero else _crowded(groups, model, seen)
    if everywhere and (model in ("EEV", "EVI", "EVV") or (model == "EVE" and _null_axes(seen))):
        return _unbounded(f"{_fault(groups, 0, model)}, and every other scatter is singular too")
    if model in ("EVI", "EVV") and len(zero) < len(singular):
        fault = _fault(groups, min(set(singular) - set(zero)), model)
        return f"{fault}, so the likelihood keeps rising as that group's shape flattens"
    return None


def _unbounded(cause: str) -> str:
    return f"{cause}, so the likelihood is unbounded"


def _fault(groups: Groups, g: int, model: str) -> str:
    scatter, name, rows = groups.spans[g], groups.name(g), groups.observations(g)
    constant = [j for j, x in enumerate(scatter.diagonal()) if exact.is_zero(x)]
    if len(constant) == groups.p:
        cause = "it is zero"
    elif constant and (model.endswith("I") or groups.highest_rank(g) == groups.p):
        column = groups.columns[constant[0]] if groups.columns else str(constant[0] + 1)
        cause = f"variable {column if column.isdecimal() else repr(column)} does not vary"
    elif rows and groups.highest_rank(g) < groups.p:
        cause = f"only {counted(rows, 'observation')} of {groups.p} variables"
    else:
        cause = "its variables are linearly dependent"
    return f"the scatter of {name} is singular ({cause})"


def _crowded(groups: Groups, model: str, seen: Sequence[Matrix]) -> str | None:
    """A shared shape collapses if d dimensions hold more than d/p of the observations."""
    singular = {g: rational_matrix(seen[g]) for g in groups.singular}
    subspaces = _by_rank(singular) if model == "VEV" else _by_range(singular, groups.p)
    borderline = None
    for dimension, inside in islice(subspaces, _MAX_SUBSPACES):
        held, n = exact.total(groups.counts[g] for g in inside), groups.total
        if dimension == groups.p or (excess := exact.sign(held * groups.p - n * dimension)) < 0:
            continue
        cause = (
            f"{_fault(groups, min(inside), model)}, and {size_text(held)} of the {size_text(n)} "
            f"observations vary in only {dimension} of the {groups.p} dimensions"
        )
        if excess:
            return _unbounded(cause)
        borderline = f"{cause}, so the likelihood's supremum is not attained at a single point"
    return borderline


def _by_rank(scatters: dict[int, fmpq_mat]) -> Iterator[tuple[int, frozenset[int]]]:
    ranks = {g: W.rank() for g, W in scatters.items()}
    for dimension in sorted(set(ranks.values())):
        yield dimension, frozenset(g for g, rank in ranks.items() if rank <= dimension)


def _by_range(scatters: dict[int, fmpq_mat], p: int) -> Iterator[tuple[int, frozenset[int]]]:
    """The subspaces spanned by some of the scatters, each with all the groups that it holds."""
    known: set[frozenset[int]] = set()
    queue = [(fmpq_mat(p, p), frozenset[int]())]
    for span, inside in queue:
        for g in sorted(scatters.keys() - inside):
            wider = span + scatters[g]  # for scatters, the range of a sum is the sum of the ranges
            if (dimension := wider.rank()) == p:
                continue
            normal = null_space([wider]).transpose()
            held = frozenset(h for h, W in scatters.items() if not any((normal * W).entries()))
            if held not in known:
                known.add(held)
                queue.append((wider, held))
            yield dimension, held


def _null_axes(scatters: Sequence[Matrix]) -> bool:
    """Whether orthogonal axes were found that put one in the null space of every scatter."""
    axes: list[fmpq_mat] = []
    waiting = sorted(map(rational_matrix, scatters), key=lambda W: -W.rank())
    while waiting:
        # The next axis serves the most demanding scatter, and as many others as it can.
        normals = [*axes, waiting.pop(0)]
        if null_space(normals).ncols() == 0:
            return False
        for W in waiting:
            normals += [W] if null_space([*normals, W]).ncols() else []
        axes.append(fmpq_mat([null_space(normals).transpose().tolist()[0]]))
        waiting = [W for W in waiting if any((axes[-1] * W).entries())]
    return True


def null_space(blocks: Iterable[fmpq_mat]) -> fmpq_mat:
    """Columns that span the vectors which all these matrices send to zero."""
    rows = [row for block in blocks for row in block.numer_denom()[0].tolist()]
    kernel, nullity = fmpz_mat(rows).nullspace()
    entries = [entry for row in kernel.tolist() for entry in row[:nullity]]
    return fmpq_mat(kernel.nrows(), nullity, entries)
