from pathlib import Path

import pytest

from exactcov.bank import read_set, set_json
from exactcov.classroom import grade, read_roster
from exactcov.problems import Problem, ProblemSet
from exactcov.tutor import Part, Slip, Step, StudentSheet


def one_part(number, name, answer, **options):
    part = Part(name, f"{number}a", "value", answer, symbol="x", means=f"x = {answer}", **options)
    steps = (Step(f"x = {answer}", part=name),)
    return Problem(f"{name}.1.0", name, "Find it.", {}, (part,), steps, title=name.title())


@pytest.fixture(scope="session")
def problems():
    """The three questions of the sample response files, for 3, 4 and 3 marks."""
    return (
        one_part(1, "volume", "4/3", marks=3, slips=(Slip("inverted", "3/4", "Turn it over."),)),
        one_part(2, "shape", "diag(2, 1/2)", marks=4),
        one_part(3, "difference", "-3/2", marks=3, accepts_rounded=False),
    )


@pytest.fixture(scope="session")
def set_for(problems):
    def make(students):
        sheets = tuple(StudentSheet(student, problems) for student in students)
        return ProblemSet(title="Week 1", sheets=sheets)

    return make


@pytest.fixture(scope="session")
def week(data, set_for):
    return set_for(read_roster(data / "sheets" / "roster_plain.csv").students)


@pytest.fixture(scope="session")
def week1():
    """The manual's set: five students, each with their own 1a, 1b and 1c for a mark apiece."""
    return read_set(Path(__file__).parents[2] / "docs" / "examples" / "marking" / "week1.json")


@pytest.fixture
def week_file(week, tmp_path):
    (tmp_path / "week.json").write_bytes(set_json(week))
    return tmp_path / "week.json"


@pytest.fixture
def marked(week, tmp_path):
    """Mark responses given as the text of a CSV file."""

    def mark(text, problem_set=week, **options):
        (tmp_path / "responses.csv").write_text(text, encoding="utf-8")
        return grade(problem_set, tmp_path / "responses.csv", **options)

    return mark
