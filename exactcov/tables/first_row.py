"""Whether a first row that holds numbers is an observation or a row of headings."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from math import prod

from exactcov.errors import InputError
from exactcov.tables.numbers import exact_ratio, is_missing, is_number
from exactcov.tables.reading import Row, plain_name

type Topped = list[tuple[Fraction, list[Fraction]]]  # each column's first value, and the rest

ROWS_COMPARED = 200

_FIRST_HEADINGS = {"id", "name", "group", "rownames"}
_DECIMALS = re.compile(r"[.,](\d+)")
_YEARS = range(1900, 2101)


def is_header(rows: Sequence[Row]) -> bool | None:
    """True for headings such as `,0,1` or `id,2026,2027`; None if the row could be either."""
    if len(rows) == 1:
        return False
    columns = _columns(rows)
    (lead, leads), *others = columns
    if not lead and all(leads):
        return all(cell == str(i) for i, (cell, _) in enumerate(others)) or None
    if plain_name(lead) in _FIRST_HEADINGS and lead not in leads:
        return True
    tops = [cell for cell, rest in columns if 2 * sum(map(is_number, rest)) > len(rest)]
    numbers = _numbers(columns)
    places = max((len(digits) for c in tops for digits in _DECIMALS.findall(c[:30])), default=0)
    unlike = _are_far_out(numbers) or _are_spaced(numbers) or _are_ordinals(numbers, 10**places)
    if words := sum(not is_number(cell) and not is_missing(cell) for cell in tops):
        return unlike or words > len(numbers) or None
    lone = any(_is_lone_label(cell, rest) for cell, rest in columns if not is_number(cell))
    return None if unlike or lone else False


def is_subheading(body: Sequence[Row]) -> bool:
    """Whether the row under a header holds years, wavelengths or the like."""
    numbers = _numbers(_columns(body))
    return len(numbers) > 1 and len(_steps(x for x, _ in numbers)) == 1 and _are_far_out(numbers)


def _columns(rows: Sequence[Row]) -> list[tuple[str, list[str]]]:
    below = rows[1:ROWS_COMPARED]
    return [(cell, [row.cell(i) for row in below]) for i, cell in enumerate(rows[0].cells[:100])]


def _numbers(columns: list[tuple[str, list[str]]]) -> Topped:
    pairs = ((x, _values(rest)) for cell, rest in columns for x in _values([cell]))
    return [(x, rest) for x, rest in pairs if rest]


def _values(cells: Sequence[str]) -> list[Fraction]:
    values = []
    for cell in cells:
        with suppress(InputError):
            values.append(Fraction(*exact_ratio(cell)))
    return values


def _steps(values: Iterable[Fraction]) -> set[Fraction]:
    return {b - a for a, b in pairwise(values)}


def _outside(numbers: Topped) -> int:
    return sum(not min(rest) <= x <= max(rest) for x, rest in numbers)


def _are_spaced(numbers: Topped) -> bool:
    """Such as 0.5, 1, 1.5, 2: evenly spaced, as no row below is."""
    steps = _steps(x for x, _ in numbers)
    if len(numbers) < 3 or len(steps) > 1 or 0 in steps:
        return False
    below = list(zip(*(rest for _, rest in numbers), strict=False))
    is_striking = len(numbers) > 3 or (len(below) > 12 and _outside(numbers) > 0)
    return is_striking and not any(len(_steps(row)) == 1 for row in below)


def _are_ordinals(numbers: Topped, scale: int) -> bool:
    """Positions, years or doses: round numbers in order, which the rows below do not resemble."""
    tops, outside = [x for x, _ in numbers], _outside(numbers)
    steps = _steps(tops)
    if not tops or not (min(steps, default=1) > 0 or steps == {-1}):
        return False
    if all(x in _YEARS for x in tops):
        return outside > 0 or len(steps) == 1
    # The chance that an observation has as few decimal places in every column.
    rounds = ([(x * scale).is_integer() for x in rest] for _, rest in numbers)
    chance = prod((sum(column) + 0.5) / (len(column) + 0.5) for column in rounds)
    if tops == list(range(len(tops))):  # as pandas writes them
        is_apart = all(min(rest) > x + 3 for x, rest in numbers)
        is_long = len(numbers[0][1]) > 12
        return len(tops) > 2 or chance < 0.2 or is_apart or (is_long and outside > 0)
    is_striking = (len(steps) == 1 and len(tops) > 2) or 2 * outside > len(tops)
    return bool(steps) and chance < (0.2 if is_striking else 0.002)


def _are_far_out(numbers: Topped) -> bool:
    """Whether most values lie further from the rest of their column than its whole range."""
    far = 0
    for x, rest in numbers:
        reach = (max(rest) - min(rest)) * max(Fraction(1), Fraction(20, len(rest)))
        far += len(rest) > 2 and reach > 0 and not min(rest) - reach <= x <= max(rest) + reach
    return 2 * far > len(numbers)


def _is_lone_label(cell: str, rest: list[str]) -> bool:
    """Such as `species`, above labels that all recur."""
    sizes = Counter(rest[:-1])  # the last may be the first of its group
    return bool(cell) and cell not in rest and len(rest) > 3 and min(sizes.values()) > 1
