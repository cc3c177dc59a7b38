"""Numbers that may be no measurements: row numbers, ids and class numbers, under any heading.

Nothing here leaves a column out. It only finds cause to ask, and sorting a table gives it none.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, islice, pairwise
from math import log

from exactcov.tables.columns import Variable

TEACHING_ROWS = 12  # up to here, a table of whole numbers may well be made up, with any pattern

_SYMBOL = re.compile(r"[a-hp-zA-HP-Z]_?\d?")  # but not i or n, which count
_STEPPED = re.compile(r"(?i)(hour|day|week|month|year|time|age|dose)s?(\b|_)")
_ROW_NAMES = re.compile(r"X(\.\d)?|V1|\.\.\.1|#")
_MOST_CLASSES = 50


def is_made_up(variables: Sequence[Variable]) -> bool:
    small = len(variables[0].numerators) <= TEACHING_ROWS
    return small and all(variable.denominator == 1 for variable in variables)


def numbers_rows(variable: Variable, others: Sequence[Variable]) -> bool:
    """Whether these look like row numbers or ids, beside the other variables."""
    values = variable.numerators
    if variable.denominator > 1 or min(values) < 0 or _is_exercise(variable, others):
        return False
    if len(set(values)) < len(values):
        return counts_up(values)
    return (
        counts_up(sorted(values))
        or _never_repeats_by_design(values)
        or _is_named_by_r(variable, others)
        or (_are_long_codes(values) and not all(_are_long_codes(v.numerators) for v in others))
    )


def counts_up(values: Sequence[int]) -> bool:
    """1, 2, 3, ..., perhaps with a few gaps, or starting again in each group."""
    steps = [b - a for a, b in pairwise(values)]
    if len(values) < (4 if values[0] % 100 < 2 else 6):
        return False
    if set(steps) in ({1}, {-1}):
        return True
    onwards = all(b > a or b <= values[0] for a, b in pairwise(values)) and 0 not in steps
    return onwards and len(values) >= 6 and 3 * steps.count(1) >= 2 * len(steps)


def numbers_classes(variable: Variable, others: Sequence[Variable]) -> bool:
    """Whether a few values recur as the numbers of classes do, and unlike the other variables."""
    values = variable.numerators
    sizes = Counter(values)
    n, k, smallest = len(values), len(sizes), min(sizes.values())
    if not 2 <= k <= n / 2:
        return False
    whole = variable.denominator == 1
    numbered = whole and min(sizes) in (0, 1) and max(sizes) - min(sizes) == k - 1
    balanced = 3 * k * smallest >= n and smallest > 1
    variety = max(len(set(other.numerators)) for other in others)
    # A design shows in classes of one size, or in blocks that no sorting would have made.
    runs = [value for value, _ in islice(groupby(values), k + 1)]
    in_blocks = len(runs) == k and sorted(runs) not in (runs, runs[::-1])
    even = max(sizes.values()) <= smallest + (variety > k + 1)
    designed = balanced and variety > k and (in_blocks or even)
    if is_made_up([variable, *others]):
        plain = len(others) > 1 and variety > 2 * k and smallest > 2
        return numbered and n >= 3 * k and (designed or plain)
    if designed and (whole or (k < 6 and n >= 3 * k)):
        return True
    if variety < 2 * k or k > min(_MOST_CLASSES, n / (2 if numbered else 3)):
        return False
    if numbered:
        return k <= 5 or balanced
    return (whole and k <= 3) or (k <= (6 if whole else 4) and balanced and n >= 5 * k)


def _is_named_by_r(variable: Variable, others: Sequence[Variable]) -> bool:
    """R calls the row names of a file that it reads back X, or V1. But X may go with Y."""
    names = {other.name for other in others}
    return bool(_ROW_NAMES.fullmatch(variable.name)) and names.isdisjoint({"Y", "V2"})


def _is_exercise(variable: Variable, others: Sequence[Variable]) -> bool:
    """In a short table of x and y, or of unnamed whole numbers, x may well be 1, 2, 3, ..."""
    if len(variable.numerators) > TEACHING_ROWS:
        return False
    if variable.name.startswith("column "):
        return is_made_up(others) and (len(others) == 1 or len(variable.numerators) < 6)
    if _STEPPED.match(variable.name):
        return is_made_up(others)
    return bool(_SYMBOL.fullmatch(variable.name)) and any(
        _SYMBOL.fullmatch(other.name) and other.name.isupper() == variable.name.isupper()
        for other in others
    )


def _never_repeats_by_design(values: Sequence[int]) -> bool:
    """The birthday problem: so many measurements in so short a range would have had a tie."""
    span = max(values) - min(values) + 1
    return sum(log(1 - i / span) for i in range(len(values))) < log(0.003)


def _are_long_codes(values: Sequence[int]) -> bool:
    """Such as student numbers: of one length, not round, and too long or too neat for measurements.

    They start alike, or else reach both ends of their length without passing either.
    """
    low, high = str(min(values)), str(max(values))
    if len(low) < len(high) or all(value % 10 == 0 for value in values):
        return False
    fill = low[0] + high[0] == "19" and len(values) > TEACHING_ROWS
    return len(low) >= (4 if fill else 5 if low[:2] == high[:2] else 7)
