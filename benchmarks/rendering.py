"""Handouts and pictures. The goal is 6 ms a problem: 1,000 sheets of ten problems in a minute."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.measure import Row, command, cpu_time
from exactcov import analysis, bank, render
from exactcov.problems import ProblemSet
from exactcov.render.picture import contours_svg
from exactcov.tutor import Picture

SMALL, LARGE, PROBLEMS = 100, 1000, 10


def rows() -> Iterator[Row]:
    contours_svg(Picture({"S": "diag(1, 2)"}))  # the grammar loads once, on first use
    picture = Picture({"A": "[[7, 3], [3, 5]]", "B": "diag(2, 9)"}, points={"x": "[1, 2]"})
    yield Row("Draw two contours as SVG", "Python", cpu_time(contours_svg, picture))
    for n in (150, 100_000):
        work = f"Draw 14 fits of {n:,} points as SVG"
        yield Row(work, "Python", cpu_time(analysis.plot, _fits(n)))
    for suffix in (".md", ".tex", ".html", ".pdf"):
        sheet = bank.generate_set(n=PROBLEMS, seed=f"render{suffix}")
        seconds = cpu_time(_solutions, sheet, suffix)
        yield Row(f"Verify and render {PROBLEMS} solutions, {suffix}", "Python", seconds)

    ids = [f"s{number}" for number in range(LARGE)]
    everyone = bank.generate_set(n=PROBLEMS, seed="render", students=ids, note=lambda _: None)
    with TemporaryDirectory() as folder:
        for size in (SMALL, LARGE):
            stored = Path(folder, f"{size}.json")
            bank.write_set(replace(everyone, sheets=everyone.sheets[:size]), stored)
            for files, options in [("one PDF", []), ("a PDF each", ["--per-student"])]:
                seconds, peak = command("render", stored, "-o", Path(folder, "week.pdf"), *options)
                goal = f"{0.06 * size:g} s, 500 MB" if size == LARGE else ""
                work = f"Render {size:,} sheets of {PROBLEMS} problems, {files}"
                yield Row(work, "command line", seconds, goal=goal, megabytes=peak)


def _fits(n: int) -> analysis.Fits:
    labels = np.arange(n) % 3
    data = np.random.default_rng(n).normal(size=(n, 2)) + 3 * labels[:, None]
    return analysis.fit_all(analysis.Groups(data=data, labels=labels))


def _solutions(problem_set: ProblemSet, suffix: str) -> bytes:
    return render.document(problem_set, suffix, content="solutions")
