"""Workings as students write them, model-labelled, on the problems of two stored sets.

In more_working.txt each is headed by its problem and by right, wrong or short (right, but it stops
before any answer). A cross marks the first false line.
"""

import json
from pathlib import Path

import pytest

from exactcov import bank

DATA = Path(__file__).parents[1] / "data"


def workings():
    for line in (DATA / "working.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        yield (
            row["problem"],
            row["text"],
            "wrong" if row["first_false"] else "right",
            row["first_false"],
        )
    for block in (DATA / "more_working.txt").read_text(encoding="utf-8").split("\n\n"):
        heading, *lines = block.splitlines()
        _, problem, kind = heading.split()
        false = [number for number, line in enumerate(lines, 1) if line.startswith("✗")]
        yield problem, "\n".join(line.removeprefix("✗ ") for line in lines), kind, false


@pytest.fixture(scope="module")
def checked():
    sets = [bank.read_set(DATA / name) for name in ("working_set.json", "more_working_set.json")]
    problems = {problem.id: problem for each in sets for problem in each.sheets[0].problems}
    return [
        (problems[name].check_working(text), kind, false) for name, text, kind, false in workings()
    ]


def test_only_right_working_that_reaches_an_answer_is_correct(checked):
    assert [x for x, kind, _ in checked if kind != "right" and x.verdict == "correct"] == []


def test_no_true_line_is_called_false(checked):
    accused = [(x.first_false, false) for x, _, false in checked if x.first_false]
    assert [line for line, false in accused if not false or line.number < min(false)] == []


def test_mistakes_are_found_on_their_line(checked):
    found = [
        bool(x.first_false) and x.first_false.number in false for x, _, false in checked if false
    ]
    assert sum(found) >= 0.94 * len(found) > 200


def test_right_working_is_accepted(checked):
    accepted = [x.verdict == "correct" for x, kind, _ in checked if kind == "right"]
    assert sum(accepted) >= 0.98 * len(accepted) > 170
