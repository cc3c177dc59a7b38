"""Likelihood ratios against plain SymPy, all 14 fits, mixtures, and large tables."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np

import exactcov as ec
from benchmarks import baseline_sympy
from benchmarks.measure import Row, command, cpu_time

IRIS = Path(__file__).parents[1] / "tests" / "data" / "iris.csv"


def two_groups(n: int, draw: random.Random) -> tuple[list[int], list[list[list[str]]]]:
    """Sizes and 2 by 2 scatters as text, the form in which the baseline takes them."""
    scatters = []
    for _ in range(2):
        a, b, c = (draw.randint(n, 5 * n), draw.randint(1 - n, n - 1), draw.randint(n, 5 * n))
        scatters.append([[str(a), str(b)], [str(b), str(c)]])
    return [n // 2] * 2, scatters


def ratio(sizes: list[int], scatters: list[list[list[str]]]) -> object:
    return ec.compare(ec.Groups(sizes, scatters, "known"), "EEE", "VVV").ratio


def observations(n: int, p: int, K: int) -> tuple[np.ndarray, np.ndarray]:
    draw = np.random.default_rng()
    groups = [draw.normal(size=(n // K, p)) @ draw.normal(size=(p, p)) for _ in range(K)]
    return np.vstack(groups).round(4), np.repeat(np.arange(K), n // K)


def all_fits(data: object, labels: object) -> None:
    fits = ec.fit_all(ec.Groups(data=data, labels=labels))
    if fits.failures:
        raise RuntimeError(fits.failures)
    fits.to_json(30)


def components() -> ec.Mixture:
    return ec.Mixture([0.3, 0.7], [[0, 0], [1, 2]], ["diag(1, 4)", [[2, 1], [1, 2]]])


def mixture(data: np.ndarray) -> str:
    return ec.decimal(components().observed(data).loglik, 30)


def m_steps(data: object, weights: object, models: list[str] | None = None) -> None:
    fits = ec.fit_all(ec.Groups(data=data, weights=weights), models)
    if fits.failures:
        raise RuntimeError(fits.failures)
    fits.to_json(30)


def em_rows() -> Iterator[Row]:
    components().responsibilities(observations(60, 2, 2)[0])  # imports are not part of the work
    for n in (100, 1000, 10_000):
        seconds = cpu_time(components().responsibilities, observations(n, 2, 2)[0])
        yield Row(f"Exact responsibilities, n = {n:,}", "Python", seconds, goal="linear in n")
    data = np.random.default_rng().normal(size=(1000, 2)).round(4)
    seconds = cpu_time(m_steps, data, components().responsibilities(data), ["VEV"])
    yield Row("VEV M step on exact responsibilities, n = 1,000", "Python", seconds)
    start = ec.fit(ec.Groups(data=IRIS, labels="group"), "VVV")
    weights = ec.Mixture(start.proportions, start.means, start.covariances).responsibilities(IRIS)
    seconds = cpu_time(m_steps, IRIS, weights)
    yield Row("14 iris M steps on exact responsibilities, 30 digits", "Python", seconds)


def table_command(n: int) -> tuple[float, float]:
    data, labels = observations(n, 10, 4)
    with tempfile.TemporaryDirectory() as folder:
        path, header = Path(folder, "data.csv"), ",".join([*"abcdefghij", "group"])
        formats = ["%.4f"] * 10 + ["%d"]
        np.savetxt(path, np.column_stack([data, labels]), formats, ",", header=header, comments="")
        return command("fit", path, "--group", "group", "--json")


def rows() -> Iterator[Row]:
    draw = random.Random()
    all_fits(*observations(20, 2, 2))  # imports are not part of the work
    for n, goal in ((20, "10x"), (20_000, "100x"), (1_000_000, "as n = 20")):
        inputs = [two_groups(n, draw) for _ in range(31)]
        solvers = [ratio, baseline_sympy.compare] if n <= 20_000 else [ratio]
        # They take turns, so that a busy moment slows both.
        turns = [[cpu_time(solver, *case) for solver in solvers] for case in inputs]
        ours, *plain = map(median, zip(*turns, strict=True))
        work = f"Exact likelihood ratio, n = {n:,}"
        yield Row(work, "Python", ours, *plain, goal=goal)
        if n == 20_000:  # the baseline's long turn leaves the processor's caches cold for ours
            inputs = [two_groups(n, draw) for _ in range(31)]
            ours, theirs = (median(cpu_time(solver, *x) for x in inputs) for solver in solvers)
            yield Row(f"{work}, not taking turns", "Python", ours, theirs, goal)
    yield Row("14 iris fits, 30 digits", "Python", cpu_time(all_fits, IRIS, "group"), goal="2 s")
    seconds, megabytes = command("fit", IRIS, "--json")
    yield Row("14 iris fits, 30 digits", "command line", seconds, goal="2 s", megabytes=megabytes)
    for p, K in ((10, 10), (20, 10)):
        seconds = cpu_time(all_fits, *observations(1000, p, K))
        yield Row(f"14 fits, p = {p}, K = {K}, 30 digits", "Python", seconds)
    for n in (100, 1000):
        seconds = cpu_time(mixture, observations(n, 2, 2)[0])
        yield Row(f"Observed-data likelihood, n = {n:,}", "Python", seconds)
    yield from em_rows()
    for n, goal in ((10_000, ""), (100_000, "5 s, 500 MB")):
        seconds, megabytes = table_command(n)
        yield Row(
            f"14 fits of a table, {n:,} by 10", "command line", seconds, None, goal, megabytes
        )
