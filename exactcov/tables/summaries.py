"""Rows that may be no observations: above all summaries, known by their label or their numbers.

A row is suspected when it equals a statistic of other rows, to the digits written, and an ordinary
observation would hardly do so by chance. Floats are enough, since the outcome is only a question.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from exactcov.tables.codes import is_made_up
from exactcov.tables.columns import Column, Variable
from exactcov.tables.reading import Row, plain_name

type FloatTable = NDArray[np.float64]
type Indices = NDArray[np.intp]

_SUMMARY = re.compile(
    r"(grand|overall|sub|column|sample|group)?(totals?|sum|means?|averages?|avg|median|variance"
    r"|st(andar)?d?dev(iation)?|std|standarderror|minimum|maximum|summe|gesamt|mittelwert"
    r"|durchschnitt|moyenne|somme|ecarttype|promedio|suma|totale|totaal|gemiddelde|итого|всего"
    r"|среднее|сумма|平均值?|合计|合計|总计|σ)"
)
# These are also names, states and countries, so they count only beside another summary.
_ABBREVIATION = re.compile(r"s[de]|sem|var|min|max|n|count|range|cv|iqr|q[13]|25|50|75")

_DIGITS = re.compile(r"\d+")
_MISSING_CODES = (-99, -999, -9999, -99999, 999, 9999, 99999)

_STACK = 10  # summaries in a row
_LONG = 10_000  # rows, past which fewer columns are searched
_PLACES = 25  # within the table that are looked at in one round
_ROUNDS = 40
_CHANCE = 1e-3  # of a coincidence, below which we ask
_SET_APART = 100  # how much an odd label or a blank line adds to the evidence


def labelled_summaries(texts: Sequence[Column]) -> dict[int, str]:
    """The rows, counted from 0, whose label names a statistic and is no group like the rest."""
    found: dict[int, str] = {}
    for column in texts:
        sizes = Counter(column.cells)
        spelt = (cell for cell in sizes if not cell[-1:].isdigit())
        words = {cell for cell in spelt if _SUMMARY.fullmatch(plain_name(cell[:40]))}
        others = sorted(size for cell, size in sizes.items() if cell not in words)
        usual = others[len(others) // 2] if others else 1
        words = {word for word in words if sizes[word] == 1 or not 1 < usual <= 4 * sizes[word]}
        if words and others and not (sizes[""] > len(column.cells) / 2 and column.position > 1):
            short = {c for c in sizes if not c.isdigit() and _ABBREVIATION.fullmatch(plain_name(c))}
            words |= {word for word in short if sizes[word] <= max(map(sizes.__getitem__, words))}
            found |= {
                i: f"is labelled {c[:40]!r}, like a summary"
                for i, c in enumerate(column.cells)
                if c in words
            }
    return found


def missing_codes(variables: Sequence[Variable]) -> dict[int, str]:
    """The rows with a value such as -999, far from all the rest of its column."""
    found: dict[int, str] = {}
    for variable in variables:
        values = set(variable.numerators)
        codes = values & {code * variable.denominator for code in _MISSING_CODES}
        if codes and len(rest := values - codes) > 3:
            reach = 3 * (max(rest) - min(rest))
            far = {code for code in codes if not min(rest) - reach < code < max(rest) + reach}
            found |= {
                i: f"has {n // variable.denominator} for {variable.name!r}, a missing-value code"
                for i, n in enumerate(variable.numerators)
                if n in far
            }
    return found


def numeric_summaries(
    variables: Sequence[Variable], texts: Sequence[Column], body: Sequence[Row], known: set[int]
) -> dict[int, str]:
    """The rows, counted from 0, that equal a statistic of others. `known` ones take no part."""
    with np.errstate(all="ignore"):
        search = _Search(variables[: 8 if len(body) < _LONG else 4], texts, body)
        found: dict[int, str] = {}
        # Once a block's subtotal is known, so is the start of the next block.
        for _ in range(_ROUNDS):
            if not (more := search.next_stack(known | found.keys())):
                break
            found |= more
    return found


class _Search:
    def __init__(
        self, variables: Sequence[Variable], texts: Sequence[Column], body: Sequence[Row]
    ) -> None:
        self.values = np.array([_floats(variable) for variable in variables])  # a row per variable
        self.units = _units(self.values)
        self.usual_units = np.quantile(self.units, 0.3, axis=1, method="lower", keepdims=True)
        self.made_up = is_made_up(variables)
        self.body = body
        gaps = {i for i, (a, b) in enumerate(pairwise(body), 1) if b.number > a.number + 1}
        self.gaps = gaps if 3 * len(gaps) < len(body) else set()
        self.odd = {i for column in texts for i in _odd_labels(column.cells)}
        grouped = (c.cells for c in texts if 1 < len(set(c.cells)) <= len(body) / 3)
        self.labels = np.unique(next(grouped, [""] * len(body)), return_inverse=True)[1]

    def next_stack(self, known: set[int]) -> dict[int, str]:
        """The first summary that is found, with those beside it that summarise the same rows."""
        rows = np.setdiff1d(np.arange(len(self.body)), list(known), assume_unique=True)
        for stack, span, trials in self._candidates(rows, known) if len(rows) > 2 else ():
            if len(span) < 2:
                continue
            chances, names = self._chances(stack, span)
            apart = np.array([i in self.odd or i in self.gaps for i in stack.tolist()])
            apart |= self._is_finer(stack, span)
            if len(span) < 3 or self.made_up:
                chances = np.where(apart | self._is_outside(stack, span), chances, np.inf)
            # The further a row is from those it summarises, the more ways there were to pair them.
            ways = trials * np.where(np.arange(len(stack)) > 0, 3 * _STACK, 1)
            sure = chances * ways < _CHANCE * np.where(apart, _SET_APART, 1)
            matching = (chances < 1) & (apart | np.logical_and.accumulate(chances < 1))
            if (sure & matching).any():
                first, last = self.body[span[0]].number, self.body[span[-1]].number
                return {
                    int(i): f"equals the {name} of {len(span):,} rows from {first} to {last}"
                    for i, name, matches in zip(stack, names, matching, strict=True)
                    if matches
                }
        return {}

    def _candidates(
        self, rows: Indices, known: set[int]
    ) -> Iterator[tuple[Indices, Indices, float]]:
        """Rows that may be summaries, those they would summarise, and how many such pairs are."""
        n = len(rows)
        changes = set((np.flatnonzero(np.diff(self.labels)) + 1).tolist())
        breaks = self.gaps | {i + 1 for i in known} | (changes if 3 * len(changes) < n else set())
        starts = np.unique(np.searchsorted(rows, [0, *breaks]))
        # A label that lasts for a row or two is a subtotal's, and ends the block above it.
        edges = [*starts[(np.diff(starts, append=n) > 2) | (starts == 0)].tolist(), n]
        for k in range(1, min(_STACK, n // 2) + 1):
            trials: float = 1 if k == 1 else _STACK
            yield rows[-k:], rows[:-k], trials
            yield rows[:k][::-1], rows[k:], 3 * trials
        odd = np.flatnonzero(np.isin(rows, list(self.odd)))[:_PLACES].tolist()
        for at in [*odd, *self._running_matches(rows, edges)]:
            start = max((edge for edge in edges if edge < at - 1), default=0)
            end = min((edge for edge in edges if edge > at + 2), default=n)
            trials = len(odd) if at in odd else 3 * n
            for begin in {0, start}:
                yield rows[at : at + _STACK], rows[begin:at], trials
            yield rows[at : at + 1], rows[at + 1 : end], trials
            yield rows[at : at + 1], np.delete(rows, at), trials
        # Where one group has a summary, the others are likely to.
        trials = 1 / _STACK if known else len(edges)
        for start, end in list(pairwise(edges))[:_PLACES] if len(edges) > 2 else ():
            for k in range(1, min(3, (end - start) // 2) + 1):
                yield rows[end - k : end], rows[start : end - k], 3 * k * trials
            yield rows[start : start + 1], rows[start + 1 : end], 9 * len(edges)
        for at in rows[[*range(-k, k)]] if changes and (k := min(_STACK, n // 2)) else ():
            members = rows[(self.labels[rows] == self.labels[at]) & (rows != at)]
            yield np.array([at]), members, 60 * trials / len(edges)  # a table of the groups' means

    def _running_matches(self, rows: Indices, edges: list[int]) -> list[int]:
        """The places whose values come nearest to the mean or sum above them, or of all others."""
        values, places = self.values[:, rows], np.arange(len(rows))
        above = np.cumsum(values, axis=1) - values
        start = np.repeat(edges[:-1], np.diff(edges))
        block, rest = above - above[:, start], values.sum(axis=1, keepdims=True) - values
        spread = np.std(values, axis=1, keepdims=True) + self.usual_units
        best = np.full(len(rows), np.inf)
        for total, count in ((above, places), (block, places - start), (rest, len(rows) - 1)):
            for target in (total, total / count):
                distance = (np.abs(values - target) / spread).sum(axis=0)
                best = np.fmin(best, np.where(count > 2, distance, np.inf))
        return [int(place) for place in np.argsort(best)[:3]]

    def _chances(self, stack: Indices, span: Indices) -> tuple[FloatTable, list[str]]:
        """For each row of the stack, its best statistic and the chance of so good a match."""
        data, m = self.values[:, span], len(span)
        statistics = _statistics(data)
        targets = np.array(list(statistics.values()))[:, :, None]  # statistic, variable, row
        values, written = self.values[:, stack], self.units[:, stack]
        mean, sd = statistics["mean"][:, None], statistics["standard deviation"][:, None]
        miss = np.abs(values - targets) - 1e-13 * np.abs(values)
        finest = np.minimum(written, self.usual_units)  # 3 may be short for 3.0
        width = np.where(miss <= finest * 0.501, finest, written) + 2e-13 * np.abs(values)
        # A spreadsheet adds the values that it holds, not the roundings that it shows.
        width[1] += np.where(self.usual_units < 1, self.usual_units * m**0.5, 0)
        matches = miss <= width * 0.501
        allowed = len(data) // 3  # such as a row number, which goes on counting
        if not ((~matches).sum(axis=1) <= allowed).any():
            return np.full(len(stack), np.inf), [""] * len(stack)
        near = np.abs(data[:, None, :] - values[:, :, None]) <= written[:, :, None] / 2
        squared = ((values - mean) / sd) ** 2
        density = np.maximum(np.exp(-squared / 8), 1 / (1 + squared)) / (2.5 * sd)  # heavy tails
        each = np.fmin(np.maximum(width * density, near.mean(axis=2)), 1)
        each[:, values == 0] = 1  # zeros come together in real data
        chances = np.where(matches, each, 10 * len(data)).prod(axis=1)
        chances[(~matches).sum(axis=1) > allowed] = np.inf
        chances[2:] *= 10  # after the mean and the sum come the rarer summaries
        twin = (data[:, None, :] == values[:, :, None]).all(axis=0).any(axis=1)
        chances[:, twin] = np.maximum(chances[:, twin], 0.5 if len(data) > 1 else 0)
        names = list(statistics)
        return chances.min(axis=0), [names[i].removeprefix("ML ") for i in chances.argmin(axis=0)]

    def _is_finer(self, stack: Indices, span: Indices) -> NDArray[np.bool_]:
        """Whether a row has more decimal places than any that it may summarise."""
        finest = self.units[:, span].min(axis=1, keepdims=True)
        return np.asarray((self.units[:, stack] < finest).any(axis=0) & (len(span) > 3))

    def _is_outside(self, stack: Indices, span: Indices) -> NDArray[np.bool_]:
        """Made-up data often hold their own mean, but seldom a total beyond them all."""
        data = np.abs(self.values[:, span])
        beyond = np.abs(self.values[:, stack]) > data.max(axis=1, keepdims=True)
        return np.asarray(beyond.all(axis=0) & (len(span) > 2))


def _statistics(data: FloatTable) -> dict[str, FloatTable]:
    m = data.shape[1]
    total, variance = data.sum(axis=1), data.var(axis=1)
    unbiased = variance * m / (m - 1)
    ordered = np.sort(data, axis=1)
    return {
        "mean": total / m,
        "sum": total,
        "standard deviation": unbiased**0.5,
        "ML standard deviation": variance**0.5,
        "variance": unbiased,
        "ML variance": variance,
        "standard error": (unbiased / m) ** 0.5,
        "count": np.full(len(data), float(m)),
        "minimum": ordered[:, 0],
        "lower quartile": _quantile(ordered, 0.25),
        "median": _quantile(ordered, 0.5),
        "upper quartile": _quantile(ordered, 0.75),
        "maximum": ordered[:, -1],
        "range": ordered[:, -1] - ordered[:, 0],
    }


def _quantile(ordered: FloatTable, share: float) -> FloatTable:
    below, part = divmod(share * (ordered.shape[1] - 1), 1)
    return np.asarray(ordered[:, int(below)] * (1 - part) + ordered[:, int(below) + 1] * part)


def _floats(variable: Variable) -> list[float]:
    try:
        return [numerator / variable.denominator for numerator in variable.numerators]
    except OverflowError:
        return [np.nan] * len(variable.numerators)


def _units(values: FloatTable) -> FloatTable:
    """The place of each value's last digit, from 1 down to 10^-9."""
    units = np.full(values.shape, 1e-9)
    for places in range(8, -1, -1):
        units[np.round(values, places) == values] = 10.0**-places
    return units


def _odd_labels(cells: Sequence[str]) -> list[int]:
    """The few rows whose label is blank or of its own kind, among p1, p2, ... or among groups."""
    forms = [_DIGITS.sub("0", cell) for cell in cells]
    sizes = Counter(forms)
    largest = max(sizes.values())
    rare = {form for form, size in sizes.items() if size == 1 or (not form and 4 * size < largest)}
    odd = [i for i, form in enumerate(forms) if form in rare]
    if 2 * len(odd) <= len(cells):
        return odd
    words = ((i, re.findall(r"\w+", cell[:60].casefold())) for i, cell in enumerate(cells))
    return [i for i, w in words if not w or any(map(_SUMMARY.fullmatch, w))]
