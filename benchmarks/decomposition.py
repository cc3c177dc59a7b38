"""Proved decompositions, from lists of strings to all four values, against plain SymPy."""

import json
import random
from collections.abc import Callable, Iterator
from fractions import Fraction
from math import isqrt
from pathlib import Path
from statistics import median

import exactcov as ec
from benchmarks import baseline_sympy
from benchmarks.measure import Row, command, cpu_time

Rows = list[list[str]]
CASES = Path(__file__).parents[1] / "tests" / "data" / "matrices.json"


def rows() -> Iterator[Row]:
    draw = random.Random()
    solve([["2", "1"], ["1", "2"]])  # both sides load their modules before they are timed
    baseline_sympy.decompose([["2", "1"], ["1", "1"]])
    yield compared("decompose 2x2, rational eigenvalues", rational_spectrum, draw, 25, "10x")
    yield (surds := compared("decompose 2x2, surd eigenvalues", surd_spectrum, draw, 7, "300x"))
    yield compared("decompose 2x2, turned by 30 or 60 degrees", turned, draw, 25, "10x")

    matrices = [case["matrix"] for case in json.loads(CASES.read_text())["cases"]]
    total = sum(cpu_time(digits, matrix) for matrix in matrices)
    yield Row(
        "28 matrices to 30 digits (baseline: one surd 2x2)", "Python", total, surds.baseline, "1x"
    )
    for p in 5, 50:
        yield Row(f"decompose {p}x{p}", "Python", cpu_time(solve, scatter(draw, p)))
        yield Row(f"decompose {p}x{p} to 30 digits", "Python", cpu_time(digits, scatter(draw, p)))
    for p, options in (2, []), (50, ["--json"]):
        text = json.dumps(scatter(draw, p)).replace('"', "")
        seconds, megabytes = command("decompose", text, *options)
        yield Row(
            " ".join([f"decompose {p}x{p}", *options]), "command line", seconds, megabytes=megabytes
        )


def compared(
    work: str, make: Callable[[random.Random], Rows], draw: random.Random, count: int, goal: str
) -> Row:
    matrices: list[Rows] = []
    while len(matrices) < count:
        if (matrix := make(draw)) not in matrices:
            matrices.append(matrix)
    turns = [(cpu_time(solve, M), cpu_time(baseline_sympy.decompose, M)) for M in matrices]
    ours, theirs = map(median, zip(*turns, strict=True))
    return Row(work, "Python", ours, theirs, goal)


def solve(matrix: Rows) -> tuple:
    d = ec.decompose(matrix)
    return d.volume, d.eigenvalues, d.shape, d.orientation


def digits(matrix: Rows) -> list[str]:
    volume, eigenvalues, shape, orientation = solve(matrix)
    return [
        ec.decimal(x, 30) for x in (volume, *eigenvalues, *shape.diagonal(), *orientation.flat())
    ]


def rational_spectrum(draw: random.Random) -> Rows:
    small, large = sorted(draw.sample(range(1, 20), 2))
    x, y = draw.randint(1, 4), draw.choice([-3, -2, -1, 1, 2, 3])
    gap = Fraction(large - small, x * x + y * y)
    return symmetric(small + gap * x * x, gap * x * y, small + gap * y * y)


def surd_spectrum(draw: random.Random) -> Rows:
    while True:
        a, b, c = draw.randint(4, 12), draw.choice([-3, -2, -1, 1, 2, 3]), draw.randint(3, 12)
        if isqrt(discriminant := (a - c) ** 2 + 4 * b * b) ** 2 != discriminant:
            return symmetric(a, b, c)


def turned(draw: random.Random) -> Rows:
    first, second = draw.sample(range(1, 20), 2)
    quarter = Fraction(first - second, 4)
    return symmetric(first - quarter, f"{quarter}*sqrt(3)", second + quarter)


def symmetric(a: object, b: object, c: object) -> Rows:
    return [[str(a), str(b)], [str(b), str(c)]]


def scatter(draw: random.Random, p: int) -> Rows:
    """The sample covariance of 2p + 1 observations of small integers."""
    n = 2 * p + 1
    columns = [[draw.randint(-9, 9) for _ in range(n)] for _ in range(p)]
    return [[f"{sum(map(int.__mul__, x, y))}/{n}" for y in columns] for x in columns]
