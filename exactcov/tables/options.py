"""The options that settle how a table of observations is read, and how messages name them."""

import re
import shlex
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import TypedDict

from exactcov.errors import InputError, require_type, unknown_name

type RowNumbers = int | str | Iterable[int | str]  # such as 7, [7, 9] or "7,9-12"

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "none": "\0"}
DECIMALS = {"point": ".", "comma": ","}

_RANGE = re.compile(r"([1-9][0-9]{0,6})(?:-([1-9][0-9]{0,6}))?")


class TableOptions(TypedDict, total=False):
    """A clean table needs none of these. One that could be meant in two ways asks for them."""

    encoding: str | None
    separator: str | None  # a name in SEPARATORS, or its character
    decimal: str | None  # a name in DECIMALS, or its character
    header: bool | None  # whether the first row holds headings
    skip_rows: RowNumbers | None  # rows to leave out, numbered as a spreadsheet shows them
    keep_rows: RowNumbers | None  # rows that are observations, though they look like summaries
    merge_labels: bool | None  # whether Setosa and setosa are one group


def given_options(options: Mapping[str, object]) -> list[str]:
    """The names of the options that were given, all of which exist."""
    known = TableOptions.__optional_keys__
    for name in options.keys() - known:
        raise unknown_name("option", name, sorted({*known, "labels", "columns", "known_mean"}))
    for name in ("header", "merge_labels"):
        require_type(options.get(name), bool | None, f"{name} is True or False")
    return [name for name, value in options.items() if value is not None]


def character(kind: str, given: str | None, names: Mapping[str, str]) -> str | None:
    """A separator or a decimal mark, given as itself or by name."""
    if given is None or given in names.values():
        return given
    if found := names.get(str(given).casefold().replace("\\t", "tab")):
        return found
    raise InputError(f"The {kind} is one of {', '.join(names)}; not {str(given)[:20]!r}.")


def row_numbers(given: RowNumbers | None) -> set[int]:
    """
    >>> sorted(row_numbers("2, 7-9")), row_numbers(4)
    ([2, 7, 8, 9], {4})
    """
    if given is None:
        return set()
    items = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    numbers: set[int] = set()
    for word in " ".join(map(str, items)).replace(",", " ").split():
        span = _RANGE.fullmatch(word)
        if not span or not (rows := range(int(span[1]), int(span[2] or span[1]) + 1)):
            raise InputError(f"Rows are numbered from 1, as in 7 or 7-9; not {word[:20]!r}.")
        numbers.update(rows)
    return numbers


def spans(numbers: Iterable[int]) -> str:
    """
    >>> spans([9, 2, 7, 8])
    '2,7-9'
    """
    runs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    rows = ([number for _, number in run] for _, run in runs)
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in rows)


def option(**values: bool | str | list[str]) -> str:
    """Options as they are typed in a shell, and as arguments of `Groups`.

    >>> print(option(header=False, columns=["x", "dry mass"]))
    --no-header --columns 'x,dry mass' (in Python, header=False, columns=['x', 'dry mass'])
    """
    keywords = ", ".join(f"{name}={value!r}" for name, value in values.items())
    return f"{' '.join(map(_typed, values, values.values()))} (in Python, {keywords})"


def _typed(keyword: str, value: bool | str | list[str]) -> str:
    flag = "group" if keyword == "labels" else keyword.replace("_", "-")
    if isinstance(value, bool):
        return f"--{flag}" if value else f"--no-{flag}"
    return f"--{flag} {shlex.quote(value if isinstance(value, str) else ','.join(value))}"


def two_ways(doubt: str, *readings: tuple[str, str]) -> InputError:
    """The error for what could be meant in several ways: each of them, with its option."""
    return InputError("\n".join([doubt, *(f"  {meaning}: {how}" for meaning, how in readings)]))
