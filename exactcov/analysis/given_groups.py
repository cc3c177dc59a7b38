"""Groups as users give them: by sizes and scatters, or by observations."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import repeat
from typing import Any, Unpack

from flint import fmpq

from exactcov import exact, gaussian
from exactcov.analysis.report import sentences
from exactcov.analysis.samples import Sample, read_sample, refuse_table_options
from exactcov.analysis.weighted_samples import grouped, weight_columns
from exactcov.errors import InputError, TooLarge
from exactcov.exact import Real
from exactcov.gaussian import Means
from exactcov.gaussian.likelihood.groups import group_name, size_text, whole
from exactcov.interop import (
    Symbols,
    SympyMatrix,
    SympyNumber,
    as_number,
    as_symmetric,
    has_decimals,
    listed,
    number_json,
    to_sympy,
)
from exactcov.plurals import counted
from exactcov.render.blocks import Block
from exactcov.tables import TableOptions
from exactcov.writing import brief

MAX_GROUPS = 1000
MAX_GROUPS_OF_SYMBOLS = 12
MAX_SIZE = 10**30

type Size = int | SympyNumber


class Groups(gaussian.Groups):
    """K groups in p dimensions. A scatter is the sum of (x - mean)(x - mean)^T over a group.

    Give `sizes` and `scatters`, or `data`: an array, a data frame or the path of a table, with one
    observation in each row. `labels` then gives each row's group, or names the column that does,
    and `columns` picks the variables. `known_mean` is one mean for all, or one for each group.
    `weights` has a row for each observation and a column for each group, as responsibilities do.
    Sizes and scatters may hold symbols, about which `where` makes assumptions.
    `merge_labels` says whether Setosa and setosa are one group.
    A file also takes the other options in `tables.TableOptions`, such as `encoding` and `header`.

    >>> Groups(sizes=[8], scatters=[[[16, 8], [8, 16]]], means="known")
    8 observations of 2 variables in 1 group, with a known mean
    >>> Groups(data=[[10**15 + k] for k in range(4)]).scatters
    (Matrix([[5]]),)
    """

    reading_notes: tuple[str, ...]
    symbols: Symbols | None
    sample: Sample | None = None  # the observations and their weights by group, for pictures
    weights: dict[str, list[Real]] | None = None

    def __init__(
        self,
        sizes: Any = None,
        scatters: Any = None,
        means: Means | None = None,
        *,
        data: object = None,
        labels: Any = None,
        weights: object = None,
        known_mean: object = None,
        columns: Sequence[Any] | None = None,
        where: object = None,
        **reading: Unpack[TableOptions],
    ) -> None:
        _require_one_source(data, sizes, scatters, known_mean, weights)
        means = _convention(means, data is not None, known_mean is not None)
        symbols, assumptions = Symbols(), None
        if data is not None:
            sample = read_sample(data, labels, columns, **reading)
            _require_count(len(sample.members))
            given = None if weights is None else weight_columns(sample, weights, data, labels)
            _require_count(len(given or sample.members))
            labels, moments, weighting = grouped(sample, given, known_mean)
            counts, centres, matrices = zip(*moments, strict=True)
            columns, notes = sample.columns, list(sample.notes)
            vars(self).update(sample=sample, weights=given)
        else:
            refuse_table_options(reading)
            sizes, scatters = listed(sizes, "sizes"), listed(scatters, "scatters")
            labels = _labels(labels, len(sizes), len(scatters))
            names, notes, centres, weighting = list(map(group_name, labels)), [], None, None
            counts, matrices = (
                tuple(map(_size, sizes, names, repeat(symbols))),
                _scatters(scatters, names, notes, symbols),
            )
        columns = _columns(columns, matrices[0].shape[0])
        if symbols.found or where is not None:
            assumptions = _assumptions(counts, matrices, labels, symbols.assumptions(where))
        super().__init__(
            counts, matrices, means, tuple(labels), columns, centres, weighting, assumptions
        )
        vars(self).update(reading_notes=tuple(notes), symbols=symbols if symbols.found else None)
        vars(self)["_written"] = scatters if self.p * self.K <= 100 else None

    @property
    def in_decimals(self) -> bool:
        """Whether the scatters were written so."""
        return has_decimals(vars(self)["_written"])

    @cached_property
    def sizes(self) -> tuple[Size, ...]:
        """Each is an int if it is whole, and otherwise a SymPy number."""
        return tuple(whole(x) or to_sympy(x, self.symbols) for x in self.counts)

    @cached_property
    def n(self) -> Size:
        return whole(self.total) or to_sympy(self.total, self.symbols)

    @cached_property
    def proportions(self) -> tuple[SympyNumber, ...]:
        return tuple(to_sympy(x, self.symbols) for x in self.shares)

    @cached_property
    def scatters(self) -> tuple[SympyMatrix, ...]:
        return tuple(to_sympy(W, self.symbols) for W in self.matrices)

    @property
    def notes(self) -> tuple[str, ...]:
        """How a file was read, and what looks amiss. A rank too high for a group's size is only
        remarked on, because exercises choose small sizes for the sake of easy numbers."""
        lone = [self.name(g) for g in range(self.K) if self.observations(g) == 1 < self.K]
        too_high = [g for g in range(self.K) if self.highest_rank(g) < self.p]
        return (
            *self.reading_notes,
            *(f"There is one observation in {name}: is the label mistyped?" for name in lone[:5]),
            *(
                f"No {self.counts[g]} observations can give {self.name(g)} a nonsingular scatter."
                for g in too_high
                if g not in self.singular
            ),
        )

    def to_json(self, digits: int = 30) -> dict[str, Any]:
        """An account of the data, without the scatters."""
        n, *sizes = (whole(x) or number_json(x, digits) for x in (self.total, *self.counts))
        rest = {name: getattr(self, name) for name in ("means", "labels", "columns", "notes")}
        return {"n": n, "p": self.p, "K": self.K, "sizes": sizes, **rest}

    def blocks(self) -> list[Block]:
        """What was fitted, for the head of a report."""
        sizes = [f"{_size_text(n)} in {self.name(g)}" for g, n in enumerate(self.counts[:12])]
        listing = [f"Sizes: {', '.join(sizes)}{', ...' * (self.K > 12)}."] if self.K > 1 else []
        return [sentences(f"{self!r}.", *listing, *self.notes)]

    def __repr__(self) -> str:
        means = f"{self.means} means"
        if self.K == 1:
            means = "a known mean" if self.means == "known" else "an estimated mean"
        amount = counted(whole(self.total) or 0, "observation")
        if exact.symbols_in(self.total):
            amount = f"{brief(self.total)} observations"
        elif self.is_weighted:
            amount = f"{size_text(self.total)} weighted observations"
        return (
            f"{amount} of {counted(self.p, 'variable')} in {counted(self.K, 'group')}, with {means}"
        )


def require_groups(groups: object) -> None:
    if not isinstance(groups, Groups):
        raise InputError("The data go in a Groups: Groups(data=..., labels=...), for example.")


def _require_one_source(
    data: object, sizes: object, scatters: object, known_mean: object, weights: object
) -> None:
    if data is not None and (sizes is not None or scatters is not None):
        raise InputError("Give either the data, or sizes and scatters, but not both.")
    if data is None and weights is not None:
        raise InputError("Weights apply to observations, which go in data=.")
    if data is None and (sizes is None or scatters is None):
        raise InputError("Groups need both sizes= and scatters=, or observations as data=.")
    if data is None and known_mean is not None:
        raise InputError(
            "A known mean applies to observations. For scatters that were taken about known "
            "means, set means to 'known'."
        )


def _convention(means: object, has_data: bool, has_mean: bool) -> Means:
    if means is None:
        return "known" if has_mean else "estimated"
    means = means.strip().lower() if isinstance(means, str) else ""
    if means not in ("known", "estimated"):
        raise InputError("Means are 'known' or 'estimated'; their values go in known_mean.")
    if has_data and has_mean != (means == "known"):
        raise InputError("With data, the means are 'known' exactly when known_mean is given.")
    return "known" if means == "known" else "estimated"


def _require_count(K: int) -> None:
    if K == 0:
        raise InputError("At least one group is needed.")
    if K > MAX_GROUPS:
        raise TooLarge(f"There are {K:,} groups, and the limit is {MAX_GROUPS:,}.")


def _labels(labels: object, K: int, scatters: int) -> tuple[str, ...]:
    if scatters != K:
        raise InputError(
            f"Each group needs a size and a scatter, but {counted(K, 'size')} came with "
            f"{counted(scatters, 'scatter')}. Both are lists, even for one group."
        )
    _require_count(K)
    names = tuple(map(str, range(1, K + 1) if labels is None else listed(labels, "labels")))
    if len(set(names)) != K or len(names) != K:
        raise InputError(f"With sizes and scatters, give {counted(K, 'label')}, all different.")
    return names


def _columns(columns: object, p: int) -> tuple[str, ...] | None:
    names = None if columns is None else tuple(map(str, listed(columns, "columns")))
    if names is not None and len(names) != p:
        raise InputError(f"The scatters are {p} by {p}, so {counted(p, 'column')} must be named.")
    return names


def _assumptions(
    sizes: Sequence[Real],
    scatters: Sequence[exact.Matrix],
    labels: Sequence[str],
    given: exact.Assumptions,
) -> exact.Assumptions:
    if len(sizes) > MAX_GROUPS_OF_SYMBOLS:
        raise TooLarge(f"With symbols, the limit is {MAX_GROUPS_OF_SYMBOLS} groups.")
    return gaussian.possible(sizes, scatters, list(map(group_name, labels)), given)


def _size_text(size: Real) -> str:
    return brief(size) if exact.symbols_in(size) else size_text(size)


def _size(value: object, name: str, symbols: Symbols) -> Real:
    if type(value) is int and 0 < value <= MAX_SIZE:
        return fmpq(value)
    try:
        size = as_number(value, symbols)
    except InputError as error:
        is_a_row = isinstance(value, Iterable) and not isinstance(value, str)
        hint = " Observations go in data=, and their groups in labels=." if is_a_row else ""
        raise InputError(f"The size of {name}: {error}{hint}") from None
    if exact.symbols_in(size):
        return size
    if not isinstance(size, fmpq) or size <= 0:
        raise InputError(f"The size of {name} must be a decimal or a fraction above 0.")
    if size > MAX_SIZE:
        raise TooLarge(f"The size of {name} is past the limit of {MAX_SIZE:.0e}.")
    return size


def _scatters(
    values: list[Any], names: list[str], notes: list[str], symbols: Symbols
) -> tuple[exact.Matrix, ...]:
    matrices = tuple(
        as_symmetric(value, f"scatter of {name}", notes, symbols)
        for value, name in zip(values, names, strict=True)
    )
    for matrix, name in zip(matrices, names, strict=True):
        if matrix.shape != matrices[0].shape:
            p, q = matrices[0].shape[0], matrix.shape[0]
            raise InputError(
                f"The scatter of {name} is {q} by {q}, but that of {names[0]} is {p} by {p}."
            )
    return matrices
