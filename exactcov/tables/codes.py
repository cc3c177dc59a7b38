"""Numbers that may be no measurements: row numbers, ids and class numbers, under any heading.

Nothing here leaves a column out. It only finds cause to ask.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import log

from exactcov.tables.columns import Variable

TEACHING_ROWS = 12  # up to here, a table of whole numbers may well be made up, with any pattern

_SYMBOL = re.compile(r"[a-hp-zA-HP-Z]_?\d?")  # but not i or n, which count
_STEPPED = re.compile(r"(?i)(hour|day|week|month|year|time|age|dose)s?(\b|_)")
_MOST_CLASSES = 50


def is_made_up(variables: Sequence[Variable]) -> bool:
    small = len(variables[0].numerators) <= TEACHING_ROWS
    return small and all(variable.denominator == 1 for variable in variables)


def numbers_rows(variable: Variable, others: Sequence[Variable]) -> bool:
    """Whether these look like row numbers or ids, beside the other variables."""
    values = variable.numerators
    if variable.denominator > 1 or min(values) < 0 or _is_exercise(variable, others):
        return False
    if counts_up(values):
        return True
    if len(set(values)) < len(values):
        return False
    is_sorted = _rises(values) and not any(_rises(other.numerators) for other in others)
    return (
        (is_sorted and len(values) > TEACHING_ROWS)
        or _never_repeats_by_design(values)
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
    in_blocks = smallest > 1 and sum(1 for _ in groupby(values)) == k
    in_turn = values[k:] == values[:-k]
    whole = variable.denominator == 1
    numbered = whole and min(sizes) in (0, 1) and max(sizes) - min(sizes) == k - 1
    variety = max(len(set(other.numerators[: 100 * k])) for other in others)
    if is_made_up([variable, *others]):
        if in_blocks or in_turn:
            return numbered and variety > k and (n >= 3 * k or len(others) > 1)
        return numbered and len(others) > 1 and n >= 3 * k and variety > 2 * k and smallest > 2
    balanced = 3 * k * smallest >= n and smallest > 1
    if (in_blocks or in_turn) and balanced and (whole or (k < 6 and n >= 3 * k)):
        return True
    if not whole or variety < 2 * k or k > min(_MOST_CLASSES, n / (2 if numbered else 3)):
        return False
    if numbered:
        return k <= 5 or balanced
    return k <= 3 or (k <= 6 and balanced and n >= 5 * k) or smallest == max(sizes.values())


def _rises(values: Sequence[int]) -> bool:
    return all(a < b for a, b in pairwise(values))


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
    """Such as student numbers: all of one length, not round, and very long or starting alike."""
    texts = [str(value) for value in values[:1000]]
    if len(set(map(len, texts))) > 1 or all(text.endswith("0") for text in texts):
        return False
    return len(texts[0]) >= 7 or (len(texts[0]) >= 5 and min(texts)[:2] == max(texts)[:2])
