"""A user's own numbers as a verified problem, against two verified exercises."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import exactcov as ec
from benchmarks.exercises import draws
from benchmarks.measure import Row, cpu_time

RUNS = 15


def scatter(p: int) -> list[list[int]]:
    points = [[random.randint(-5, 5) for _ in range(p)] for _ in range(p + 6)]
    return [[sum(x[i] * x[j] for x in points) for j in range(p)] for i in range(p)]


def decomposition(p: int) -> ec.Decomposition:
    return ec.decompose(scatter(p))


def comparison(p: int, K: int, restricted: str) -> ec.Comparison:
    sizes = [random.randint(8, 40) for _ in range(K)]
    return ec.compare(ec.Groups(sizes, [scatter(p) for _ in sizes]), restricted, "VVV")


def typical(result: Callable[[], ec.Decomposition | ec.Comparison], runs: int) -> float:
    return median(cpu_time(ec.worked, result()) for _ in range(runs))


def rows() -> Iterator[Row]:
    two = 2 * median(median(draws(family)) for family in ec.families())
    for work, result in {
        "decomposition": partial(decomposition, 2),
        "diagonal against full": partial(comparison, 2, 1, "VVI"),
    }.items():
        yield Row(
            f"A worked 2 × 2, {work}", "Python", typical(result, RUNS), two, "1x two exercises"
        )
    yield Row("A worked 6 × 6 decomposition", "Python", typical(partial(decomposition, 6), 3))
    for model in ("EVV", "EEV", "VVE"):
        seconds = typical(partial(comparison, 6, 6, model), 3)
        yield Row(f"A worked {model} against VVV, 6 groups of 6 × 6", "Python", seconds)
