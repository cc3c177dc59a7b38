"""A generated and verified exercise, against plain SymPy's one decomposition exercise."""

import random
from collections.abc import Iterator
from statistics import median

import exactcov as ec
from benchmarks import baseline_sympy
from benchmarks.measure import Row, command, cpu_time
from exactcov.author import Family

PROBLEMS = 15  # of each family


def draws(family: Family) -> list[float]:
    """The time to each of several different problems, the skipped points on the way included."""
    problems = filter(None, map(family.at, family.order(random.random())))
    times = [cpu_time(next, problems, None) for _ in range(min(PROBLEMS, family.size // 2) + 1)]
    return times[1:]  # the first also reads the formulas that all the family's problems share


def rows() -> Iterator[Row]:
    baseline_sympy.exercise(0)
    times, baselines = {}, []
    for family in ec.families():  # in turns, so that both sides meet the same machine
        baselines.append(cpu_time(baseline_sympy.exercise, random.getrandbits(32)))
        times[family.name] = draws(family)
    typical = median(map(median, times.values()))
    work = f"A verified exercise, median of {len(times)} families"
    yield Row(work, "Python", typical, median(baselines), "5x")
    slowest = max(times, key=lambda name: max(times[name]))
    yield Row(f"The slowest one ({slowest})", "Python", max(times[slowest]), goal="about 50 ms")

    problem = ec.generate("full-vs-diagonal")
    wrong = {"full": "[[5, 1], [1, 7]]", "diagonal": "diag(5, 7)", "ratio": "(35/34)^4"}
    yield Row("Mark three wrong parts", "Python", cpu_time(problem.check, wrong))
    for count in (20, 200):
        working = "\n".join(f"det({k}*S) = {k * k}*det(S)" for k in range(1, count + 1))
        seconds = cpu_time(problem.check_working, working)
        yield Row(f"Check {count} lines of working", "Python", seconds)

    for work, arguments in {
        "Mark a part of a problem": [
            "check",
            problem.parts[-1].answer,
            "--problem",
            problem.id,
            "--part",
            "ratio",
        ],
        "Print the textbook, solved": ["textbook", "--solutions"],
        "Verify 20 problems of every family": ["verify", "--all", "--sample", 20],
    }.items():
        seconds, megabytes = command(*arguments)
        yield Row(work, "command line", seconds, megabytes=megabytes)
