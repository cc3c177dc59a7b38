"""Marks such as 0.5, from the author's line to the gradebook and the LMS."""

import json
import re
from fractions import Fraction
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest

import exactcov as ec

BODY = """
q.given("Let $n = {n}$.")
q.ask("x", "Double it.", means="x = 2*n", marks=FIRST)
q.step("x = 2*n = {x}", why="Double.")
q.ask("v", "List it and its successors.", means="v = [n, n + 1, n + 2]", marks=fraction(1, 5))
q.step("v = [n, n + 1, n + 2] = {v}", why="Count.")
size = q.ask_choice("size", "Is it large?", marks=1.25)
size.option("Yes.", "n > 100", why="It is.")
size.option("No.", "n <= 100", why="It is not.")
"""


@pytest.fixture
def week(own):
    own(BODY.replace("FIRST", "0.1"))
    made = ec.generate_set("mine", seed=1, students=["s1", "s2"], folders="own")
    ec.write_set(made, "week.json")
    return made


@pytest.mark.parametrize(
    "marks",
    [
        "0",
        "0.0",
        "-1",
        "-0.5",
        "1001",
        "1e300",
        "fraction(1, 3)",
        "1/3",
        "0.001",
        "'2'",
        "True",
        "None",
        "float('nan')",
        "float('inf')",
        "sqrt(2)",
        "[1]",
    ],
)
def test_absurd_marks_are_refused_at_their_line(run, own, marks):
    result = run("verify", own(BODY.replace("FIRST", marks)))
    assert result.returncode == 1
    assert re.search(r"mine.py:5:.*\n.* worth .*marks", result.stdout)


def test_the_set_holds_them_exactly_in_format_2(run, week):
    stored = json.loads(Path("week.json").read_text(), parse_float=str)
    assert stored["format"] == 2
    assert [p["marks"] for p in stored["sheets"][0]["problems"][0]["parts"]] == [
        "0.1",
        "0.2",
        "1.25",
    ]
    assert ec.read_set("week.json") == week
    assert ec.extend_set(ec.read_set("week.json"), ["s3"], folders="own").format == 2


def test_whole_marks_are_stored_as_integers(own):
    own(BODY.replace("FIRST", "2.0").replace("1.25", "fraction(6, 2)").replace("1, 5", "5, 5"))
    ec.write_set(ec.generate_set("mine", folders="own"), "week.json")
    assert re.findall(r'"marks": (.*),', Path("week.json").read_text()) == list("213")


@pytest.mark.parametrize("name", ["a.md", "a.tex", "a.html"])
def test_handouts_show_decimals(run, week, name):
    run("render", "week.json", "-o", name)
    assert {"0.1", "0.2", "1.25"} <= set(re.findall(r"([\d./]+)\smarks", Path(name).read_text()))


def test_a_class_is_marked_and_reviewed(run, week):
    x, v, _ = (part.answer for part in week.sheets[0].problems[0].parts)
    Path("answers.csv").write_text(f'id,1a,1b,1c\ns1,{x},"{v}",\ns2,3 or 4,,\n')
    command = ("grade", "week.json", "answers.csv")
    report = json.loads(run(*command, "--json").stdout, parse_float=str)
    assert (report["students"][0]["score"], report["students"][0]["max"]) == ("0.3", "1.55")
    assert report["review"][0]["max"] == "0.1"
    assert "0.3/1.55" in run(*command).stdout
    run(*command, "-o", "marks.csv")
    assert "Score: 0.3 of 1.55." in Path("marks-feedback/s1.txt").read_text()

    def decide(score):
        book = openpyxl.load_workbook("marks-review.xlsx")
        cells = {head.value: cell for head, cell in zip(*book.active.rows, strict=True)}
        assert cells["max"].value == 0.1
        cells["score"].value = score
        book.save("marks-review.xlsx")
        return run(*command, "-o", "marks.csv")

    assert "from 0 to 0.1." in decide(0.5).stderr
    assert decide(0.05).returncode == decide(0.1).returncode == 0
    assert "s2,,0.1,1.55,marked" in Path("marks.csv").read_text()
    assert not Path("marks-earlier").exists()
    assert ec.grade("week.json", "answers.csv").max == Fraction(31, 20)


def test_moodle_gets_whole_weights_in_the_same_proportions(run, week):
    assert "1.55 marks" in run("export", "week.json", "--to", "moodle", "-o", "a.xml").stdout
    bank = Path("a.xml").read_text()
    assert "(out of 1.55)" in bank
    assert re.findall(r"\{([^:{}]*):[A-Z_]+:", bank)[:5] == ["6", "4", "4", "4", "75"]


def test_canvas_gets_decimal_points(run, week):
    report = run("export", "week.json", "--to", "canvas", "-o", "a.zip", "--json").stdout
    assert json.loads(report)["problems"][0]["marks"] == 1.55
    with ZipFile("a.zip") as archive:
        text = "".join(archive.read(name).decode() for name in archive.namelist())
    assert re.findall(r"<points_\w+>([^<]*)<", text) == ["0.1", "0.2", "1.25", "1.55"]


def test_practice_weighs_the_parts(week):
    from exactcov.practice import Practice, Progress

    practice = Practice(ec.families("own"), Progress(Path("progress.sqlite3")))
    problem = ec.generate("mine", 1, "own")
    practice.answer(problem, problem.parts[1], problem.parts[1].answer)
    assert practice.attempt(problem).score == pytest.approx(20 / 155)
