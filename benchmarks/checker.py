"""Checking typed answers, against parsing and simplifying them in plain SymPy."""

import json
import random
import signal
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median

import exactcov as ec
from benchmarks import baseline_sympy
from benchmarks.measure import Row, command, cpu_time, python

ANSWERS = Path(__file__).parents[1] / "tests" / "data" / "answers.jsonl"
NOT_FOR_EVAL = {"code-as-text", "oversized"}  # the baseline would run the one and hang on the other
BASELINE_CAP = 2  # seconds
HOSTILE = [
    "9^9^9",
    "24^0.6666667",
    "[[2,1],[1,2]]^(10^12)",
    "sqrt(3^100000+2)*sqrt(7^60000+2)",
    "(1+pi)^149*(1+e)^149",
    "tr([[0,1],[1,0]]^(10^90000))",
]

Pair = tuple[str, str]  # the answer and the expected value


class GaveUp(BaseException):
    """Not an Exception, which SymPy would catch."""


def labelled() -> Iterator[Pair]:
    for case in map(json.loads, ANSWERS.read_text("utf-8").splitlines()):
        if case["category"] not in NOT_FOR_EVAL:
            yield case["answer"], case["expected"]


def fresh(count: int) -> Iterator[Pair]:
    """Answers of the kinds that the lessons lead to; one kind in three is wrong."""
    for _ in range(count):
        a, b, n = random.sample(range(2, 60), 3)
        yield f"{a}^{n}/{b}^{n}", f"({a}/{b})^{n}"
        yield f"{n}*(log({a * a}) - 2*log({b}))", f"{2 * n}*log({a}/{b})"
        yield f"sqrt({a + b} + 2*sqrt({a * b}))", f"sqrt({a}) + sqrt({b})"
        yield f"{a}/({a * b * n})^(1/3)", f"({a * a}/{b * n})^(1/3)"
        yield f"{n}*log({b}/{a})", f"{n}*log({a}/{b})"
        yield f"({a} - sqrt({b}))/2", f"({a} + sqrt({b}))/2"


def baseline_time(pair: Pair) -> float | None:
    """None if the baseline cannot read the answer or does not finish."""

    def give_up(*_: object) -> None:
        raise GaveUp

    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(BASELINE_CAP)
    try:
        with warnings.catch_warnings(action="ignore"):
            return cpu_time(baseline_sympy.check, *pair)
    except Exception, GaveUp:
        return None
    finally:
        signal.alarm(0)


def totals(name: str, pairs: Iterable[Pair]) -> Row:
    finished = {pair: seconds for pair in pairs if (seconds := baseline_time(pair)) is not None}
    ours = cpu_time(lambda: [ec.check(*pair) for pair in finished])
    return Row(f"Check {len(finished)} {name}", "Python", ours, sum(finished.values()), "10x")


def rows() -> Iterator[Row]:
    for check in (ec.check, baseline_sympy.check):  # neither side pays for its imports
        check("log(4) + sqrt(2)", "sqrt(8)")
    yield totals("labelled answers that the baseline finishes", labelled())
    yield totals("fresh answers", fresh(15))
    for n in (20_000, 2_000):
        n += random.randrange(100)
        pair = f"1.25^{2 * n}", f"(25/16)^{n}"
        ours = cpu_time(ec.check, *pair)
        yield Row(f"Check a ratio to the power {n:,}", "Python", ours, baseline_time(pair))
    worst = max(cpu_time(ec.check, answer, "4") for answer in HOSTILE)
    yield Row(f"Slowest of {len(HOSTILE)} hostile answers", "Python", worst, goal="under 1 s")

    runs = [command("check", f"{n}^4/81", "--expected", f"({n}/3)^4") for n in range(4, 9)]
    sympy = median(python("-c", "import sympy")[0] for _ in runs)
    seconds, megabytes = map(median, zip(*runs, strict=True))
    work = "Check one answer, against importing SymPy"
    yield Row(work, "command line", seconds, sympy, "at most 1.5x as long", megabytes)
