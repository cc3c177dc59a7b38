import json
from pathlib import Path

import openpyxl
import pytest
from classroom.desk import decide, snapshot, standing, table, told

import exactcov as ec
from exactcov.bank import set_json
from exactcov.classroom import read_roster
from exactcov.tutor import Student

RESPONSES = "id,1a,3a\ns001,4/3,-3/2\ns002,3-Apr,1\ns003,four thirds,\nS04,4/3,\n"


@pytest.fixture
def grade(run, week_file):
    Path("responses.csv").write_text(RESPONSES)
    return lambda *options: run("grade", week_file, "responses.csv", *options)


def test_json(grade):
    before = snapshot()
    report = json.loads(grade("--json", "--rounded", "1/2").stdout)
    first, second, *_, last = report["students"]
    assert (first["id"], first["score"], first["max"]) == ("s001", 6, 10)
    assert first["parts"]["1a"].items() >= {"verdict": "correct", "score": 3}.items()
    assert second["parts"]["1a"]["score"] is None
    assert (last["score"], last["status"]) == (None, "not submitted")
    assert [item["id"] for item in report["review"]] == ["S04", "s002", "s003"]
    assert snapshot() == before


def test_decisions_go_back_in_and_survive(grade):
    assert "marks-review.xlsx" in grade("-o", "marks.csv").stderr
    assert standing()["s002"] == ("0", "review")
    decide("s002", "corrected answer", "4/3")
    decide("s003", "score", 2.5)
    decide("S04", "right id", "s004")
    expected = {
        "s001": ("6", "marked"),
        "s002": ("3", "marked"),
        "s003": ("2.5", "marked"),
        "s004": ("3", "marked"),
        "s005": ("", "not submitted"),
    }
    assert grade("-o", "marks.csv", "--force").returncode == 0
    assert standing() == expected
    header, *rows = RESPONSES.splitlines()
    Path("responses.csv").write_text("\n".join([header, *reversed(rows)]))
    assert grade("-o", "marks.csv", "--force").returncode == 0
    assert grade("-o", "marks.csv").returncode == 0
    assert grade("-o", "other.csv", "--overrides", "marks-review.xlsx").returncode == 0
    assert standing() == standing("other.csv") == expected


def test_a_decision_lapses_with_its_answer_and_is_kept(grade):
    grade("-o", "marks.csv")
    decide("s003", "score", 3)
    decide("S04", "right id", "Ignore")
    Path("responses.csv").write_text(RESPONSES.replace("four thirds", "no idea"))
    assert "1a of s003 was not applied" in grade("-o", "marks.csv", "--force").stdout
    assert standing()["s003"] == ("0", "review")
    Path("responses.csv").write_text(RESPONSES)
    assert "S04" not in grade("-o", "marks.csv", "--force").stdout
    assert standing()["s003"] == ("3", "marked")


def test_python_keeps_decisions_that_it_was_not_given(grade, week_file):
    grade("-o", "marks.csv")
    decide("s003", "score", 2)
    ec.write_results(ec.grade(week_file, "responses.csv"), "marks.csv", force=True)
    book = ec.grade(week_file, "responses.csv", overrides="marks-review.xlsx")
    assert book.students[2].score == 2


def test_overrides_typed_by_hand(grade):
    Path("mine.csv").write_text("id;part;score;comment\nS002;Q3;1,5;Sign only.\n")
    assert "applied to '1'" in grade("-o", "marks.csv", "--overrides", "mine.csv").stdout
    assert standing()["s002"][0] == "1.5"
    assert "Sign only." in Path("marks-feedback/s002.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("s003,1a,4,", "from 0 to 3"),
        ("s003,1a,lots,", "not a number"),
        ("s003,7z,1,", "not the label"),
        ("s003,1a,,3-Apr", "date"),
        ("s003,1a,1,\ns003,1a,2,", "contradicts"),
    ],
)
def test_a_bad_decision_names_its_row(grade, rows, message):
    Path("mine.csv").write_text(f"id,part,score,corrected answer\n{rows}\n")
    result = grade("--overrides", "mine.csv")
    assert result.returncode == 2
    assert message in result.stderr
    assert "mine.csv, row 2" in result.stderr


def test_an_input_is_never_the_output(grade):
    before = snapshot()
    for name in ("responses.csv", "week.json"):
        assert grade("-o", name, "--force").returncode == 2
    assert snapshot() == before


def test_canvas_layout(grade, data, set_for, week_file):
    grade("-o", "bare.csv", "--to", "canvas")
    assert table("bare.csv")[2] == ["Inés Albarrán", "", "s001", "", "", "6"]
    roster = read_roster(data / "sheets" / "roster_canvas_gradebook.csv")
    week_file.write_bytes(set_json(set_for(roster.students)))
    grade("-o", "canvas.csv", "--to", "canvas", "--assignment", "Problem Set 1 (7301)")
    header, points, first, *others = table("canvas.csv")
    assert header == table(data / "sheets" / "roster_canvas_gradebook.csv")[0][:6]
    assert points == ["Points Possible", "", "", "", "", "10"]
    assert first == ["Albarrán, Inés", "4101", "s001", "s001@example.edu", "STAT 410 A", "6"]
    assert others == []  # an empty cell would erase a grade


def test_moodle_layout_has_roster_students_only(grade):
    grade("-o", "moodle.csv", "--to", "moodle")
    expected = [("ID number", "Week 1 (out of 10)"), ("s001", "6")]
    assert [(row[0], row[-1]) for row in table("moodle.csv")] == expected


def test_feedback_has_no_key_unless_asked(grade):
    Path("responses.csv").write_text("id,1a,3a\ns001,0.75,?\n")
    grade("-o", "marks.csv")
    told = Path("marks-feedback/s001.txt").read_text(encoding="utf-8")
    assert "Turn it over." in told
    assert not any(key in told for key in ("diag(2", "-3/2", "volume.1.0"))
    grade("-o", "marks.csv", "--key", "--force")
    assert "diag(2, 1/2)" in Path("marks-feedback/s001.txt").read_text(encoding="utf-8")


def test_students_text_stays_text(grade, set_for, week_file, tmp_path):
    students = [Student("../../up", "=cmd()"), Student("a/b", "\x1b[2Jx"), Student("a_b")]
    week_file.write_bytes(set_json(set_for(students)))
    Path("responses.csv").write_text("id,1a\n../../up,==HYPERLINK(1)\na/b,\x1b]0;x\x07\n")
    printed, written = grade(), grade("-o", "marks.csv")
    assert written.returncode == 0, written.stderr
    assert "\x1b" not in printed.stdout + written.stdout
    assert len(list(Path("marks-feedback").iterdir())) == 3
    assert table("marks.csv")[1][1] == "'=cmd()"
    cells = [cell for row in openpyxl.load_workbook("marks-review.xlsx").active for cell in row]
    assert "=HYPERLINK(1)" in [cell.value for cell in cells]
    assert "f" not in {cell.data_type for cell in cells}


def test_the_template_is_read_back(run, week_file):
    assert run("grade", week_file, "--template", "blank.xlsx").returncode == 0
    book = openpyxl.load_workbook("blank.xlsx")
    assert [cell.value for cell in book.active[1]] == ["id", "name", "1a", "2a", "3a"]
    assert book.active["C2"].number_format == "@"
    book.active["C2"] = "4/3"
    book.save("blank.xlsx")
    report = json.loads(run("grade", week_file, "blank.xlsx", "--json").stdout)
    assert [student["score"] for student in report["students"]] == [3, None, None, None, None]
    assert run("grade", week_file, "--template", "blank.xlsx").returncode == 2


def test_a_decision_in_the_wrong_column_is_not_dropped_unasked(grade):
    grade("-o", "marks.csv")
    decide("s003", "answer", "4/3")
    before = snapshot()
    refused = grade("-o", "marks.csv")
    assert (refused.returncode, snapshot()) == (2, before)
    assert "row 4 has been changed, but holds no decision" in refused.stderr


def test_notes_in_the_queue_stay_with_their_rows(grade):
    grade("-o", "marks.csv")
    book = openpyxl.load_workbook("marks-review.xlsx")
    book.active["R1"], book.active["R2"], book.active["T4"] = "Asked on", "Monday", "see email"
    book.save("marks-review.xlsx")
    decide("s003", "score", 1)
    for _ in range(2):
        assert grade("-o", "marks.csv", "--force").returncode == 0
    rows = {row[1]: row for row in openpyxl.load_workbook("marks-review.xlsx").active.values}
    assert rows["S04"][rows["id"].index("Asked on")] == "Monday" and "see email" in rows["s003"]
    assert standing()["s003"] == ("1", "marked") and standing()["s004"][1] == "review"
    assert "email" not in Path("marks-feedback/s003.txt").read_text(encoding="utf-8")


def test_a_sheet_added_to_the_queue_is_never_lost(grade):
    grade("-o", "marks.csv")
    book = openpyxl.load_workbook("marks-review.xlsx")
    book.create_sheet("Appeals")["A1"] = "s003 came on Monday"
    book.save("marks-review.xlsx")
    decide("s003", "score", 1)
    before = snapshot()
    assert "sheet of your own" in grade("-o", "marks.csv", "--force").stderr
    assert snapshot() == before


@pytest.mark.parametrize(
    ("roster", "moodle", "canvas"),
    [
        ("id,email\n7,a@x.edu", {"ID number": "7", "Email address": "a@x.edu"}, ["7", "a@x.edu"]),
        ("ID number,Email address\n,a@x.edu", {"Email address": "a@x.edu"}, ["", "a@x.edu"]),
        ("id\na@x.edu", {"Email address": "a@x.edu"}, ["", "a@x.edu"]),
        ("Username\nar7", {"Username": "ar7"}, ["", "ar7"]),
        ("Student,ID,SIS Login ID,Section\nAna,41,ar7,A", {"Username": "ar7"}, ["", "ar7"]),
    ],
)
def test_each_kind_of_id_goes_under_its_own_heading(
    grade, set_for, week_file, roster, moodle, canvas
):
    Path("roster.csv").write_text(roster)
    students = read_roster("roster.csv").students
    week_file.write_bytes(set_json(set_for(students)))
    Path("responses.csv").write_text(f"id,1a\n{students[0].id},4/3\n")
    assert f"Map {next(iter(moodle))!r}" in grade("-o", "moodle.csv", "--to", "moodle").stderr
    header, row = table("moodle.csv")
    assert dict(zip(header[:-2], row[:-2], strict=True)) == moodle
    grade("-o", "canvas.csv", "--to", "canvas")
    assert table("canvas.csv")[2][2:4] == canvas


def test_an_lms_file_comes_with_what_to_do_there(grade):
    moodle = grade("-o", "moodle.csv", "--to", "moodle", "--json").stderr
    assert "grade item with the maximum 10" in moodle and "no final mark: 4 students" in moodle
    assert "maximum 10" in Path("moodle-summary.txt").read_text(encoding="utf-8")
    assert "publish the assignment 'Week 1'" in grade("-o", "canvas.csv", "--to", "canvas").stderr


def test_marks_can_be_scaled_to_the_lms_maximum(grade):
    grade("-o", "moodle.csv", "--to", "moodle", "--out-of", "100")
    assert [row[-1] for row in table("moodle.csv")] == ["Week 1 (out of 100)", "60"]
    grade("-o", "canvas.csv", "--to", "canvas", "--out-of", "2.5")
    assert [row[-1] for row in table("canvas.csv")] == ["Week 1", "2.5", "1.5"]
    for options in (["--out-of", "5"], ["--to", "moodle", "--out-of", "0"]):
        assert grade("-o", "no.csv", *options).returncode == 2


def test_a_zero_is_a_final_mark(grade):
    Path("responses.csv").write_text("id,1a\ns001,7\n")
    grade("-o", "moodle.csv", "--to", "moodle")
    assert table("moodle.csv")[1][-1] == "0"


def test_the_encoding_of_responses_and_overrides_can_be_named(grade):
    Path("responses.csv").write_text("id,name,1a\ns001,Inés,4²/12\n", encoding="cp1252")
    Path("mine.csv").write_text("id,part,comment\ns001,1a,Très bien\n", encoding="cp1252")
    assert "--encoding" in grade().stderr
    grade("-o", "marks.csv", "--overrides", "mine.csv", "--encoding", "cp1252")
    assert standing()["s001"] == ("3", "marked") and "Très bien" in told("s001")
