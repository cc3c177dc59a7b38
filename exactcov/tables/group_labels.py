"""The group of each observation. Two spellings of one label are never silently two groups."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction

from exactcov.errors import InputError
from exactcov.tables.columns import Column
from exactcov.tables.numbers import exact_ratio
from exactcov.tables.options import option, two_ways
from exactcov.tables.reading import Row, unsaved_formula
from exactcov.tables.workbooks import UnsavedFormula

_MISSING = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "<NA>", "NULL", "?", "."}
# What parts words, but not a sign as in A- or -1, nor what parts two numbers.
_GAPS = re.compile(
    r"(?<=[^\W\d_])[-\s_.]+(?=\w)|(?<=\w)[-\s_.]+(?=[^\W\d_])|(?<!\d)\s|\s(?!\d)|\.$"
)


def read_labels(
    source: str, column: Column, body: tuple[Row, ...], merge: bool | None
) -> tuple[tuple[str, ...], list[str]]:
    """Each row's label, and a note of any that were merged."""
    for row, label in zip(body, column.cells, strict=True):
        if label in _MISSING or isinstance(label, UnsavedFormula):
            raise _no_label(f"{source}, row {row.number}, column {column}", label, row)
    return one_spelling(
        column.cells, merge, lambda i: f"{source}, row {body[i].number}, column {column}"
    )


def one_spelling(
    labels: Sequence[str], merge: bool | None, place: Callable[[int], str]
) -> tuple[tuple[str, ...], list[str]]:
    """The labels, once it is settled whether `Setosa` is `setosa`, and a note of any merged."""
    usual: dict[object, str] = {}
    merged = {x: usual.setdefault(_key(x), x) for x, _ in Counter(labels).most_common()}
    strays = [label for label in merged if merged[label] != label]
    if not strays or merge is False:
        return tuple(labels), []
    if merge:
        changes = ", ".join(f"{label[:40]!r} as {merged[label][:40]!r}" for label in strays[:10])
        return tuple(map(merged.__getitem__, labels)), [f"Labels were merged: {changes}."]
    stray = strays[0]
    raise two_ways(
        f"{place(labels.index(stray))}: "
        f"{stray[:40]!r} may be another spelling of {merged[stray][:40]!r}.",
        ("If such labels mean one group", option(merge_labels=True)),
        ("If they are different groups", option(merge_labels=False)),
    )


def _no_label(place: str, label: str, row: Row) -> InputError:
    if isinstance(label, UnsavedFormula):
        return unsaved_formula(place, label)
    return InputError(
        f"{place}: the group is missing. Give every row its label, or leave this one out with "
        f"{option(skip_rows=str(row.number))}. For a single group, give --columns "
        "(columns=) alone."
    )


def _key(label: str) -> object:
    """A label without its case, accents, spacing and invisible characters; a number's value."""
    with suppress(InputError):
        return Fraction(*exact_ratio(label))
    letters = unicodedata.normalize("NFKD", label.casefold())
    visible = (
        c for c in letters if unicodedata.category(c) != "Cf" and not "\u0300" <= c <= "\u036f"
    )
    return " ".join(_GAPS.sub("", "".join(visible)[:200]).strip("'\"").split())
