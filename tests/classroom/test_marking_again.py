"""The loop of marking, deciding and marking again: nothing is lost, and nothing strays."""

import shutil
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from classroom.desk import add_to_queue, decide, snapshot, standing, table, told
from hypothesis import given
from hypothesis import strategies as st

import exactcov as ec
from exactcov.bank import set_json
from exactcov.classroom.additions import line_digests, merged
from exactcov.tutor import Student, StudentSheet

RESPONSES = "id,1a,3a\ns001,4/3,-3/2\ns002,3-Apr,1\nS04,4/3,\n"


@pytest.fixture
def grade(run, week_file):
    """Mark again; the first marking is done."""
    Path("responses.csv").write_text(RESPONSES)

    def again(*options, output="marks.csv"):
        return run("grade", week_file, "responses.csv", "-o", output, *options)

    assert again().returncode == 0
    return again


def append(name, line):
    with Path(name).open("a", encoding="utf-8") as file:
        file.write(f"{line}\n")


@pytest.mark.parametrize("name", ["marks.csv", "marks.xlsx", "marks.json"])
def test_decisions_and_late_rows_need_no_force(grade, name):
    assert grade(output=name).returncode == grade(output=name).returncode == 0
    before = Path(name).read_bytes()
    decide("s002", "score", 2)
    append("responses.csv", "s005,4/3,")
    assert grade(output=name).returncode == 0
    assert "Score: 2 of" in told("s002") and "Score: 3 of" in told("s005")
    assert Path(name).read_bytes() != before and not Path("marks-earlier").exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("gradebook", "has been edited"),
        ("responses", "2 rows now changed or gone"),
        ("set", "another set"),
        ("record", "already exists"),
        ("--attempt=first", "other options"),
        ("--to=moodle", "other options"),
        ("--key", "without --key"),
    ],
)
def test_whatever_could_lose_marks_needs_force(grade, week, week_file, change, cause):
    decide("s002", "score", 2)
    append("responses.csv", "s005,4/3,")
    match change:
        case "gradebook":
            append("marks.csv", "s006,Visitor,7")
        case "responses":
            Path("responses.csv").write_text("id,1a,3a\ns001,4/3,-3/2\n")
        case "set":
            week_file.write_bytes(set_json(replace(week, seed="2")))
        case "record":
            Path(".marks-record.json").write_text("{")
    options, before = [change] * change.startswith("--"), snapshot()
    refused = grade(*options)
    assert (refused.returncode, snapshot()) == (2, before)
    assert cause in refused.stderr and "--force" in refused.stderr
    assert grade(*options, "--force").returncode == 0


@pytest.mark.parametrize("options", [[], ["--force"]])
def test_added_lines_stay_where_they_were_put(grade, options):
    edited = told("s002").replace("\n\n2. Shape", "\n      Come and see me.\n\n2. Shape")
    Path("marks-feedback/s002.txt").write_text(edited, encoding="utf-8-sig", newline="\r\n")
    for name in ("marks-feedback/s002.txt", "marks-feedback/s001.txt", "marks-summary.txt"):
        append(name, "Très bien.")
    for score in (1, 2, 2):
        decide("s002", "score", score)
        assert grade(*options).returncode == 0
    text = told("s002")
    assert "Score: 2 of 10." in text and "waiting" not in text and text.count("see me") == 1
    assert "3-Apr\n      Come and see me.\n\n2. Shape" in text
    for text in (told("s002"), told("s001"), Path("marks-summary.txt").read_text("utf-8")):
        assert text.endswith("\nTrès bien.\n") and text.count("Très") == 1


def test_a_rewritten_line_that_is_out_of_date_is_pointed_out(grade):
    edited = told("s002").replace("more to decide.", "more to decide. Chin up!")
    Path("marks-feedback/s002.txt").write_text(edited, encoding="utf-8")
    decide("s002", "score", 2)
    assert "Check s002.txt" in grade().stderr
    assert "Chin up!" in told("s002") and "Score: 2 of 10." in told("s002")


LINES = st.lists(st.sampled_from(["", "a", "b", "c", "d"]), max_size=8)


@given(LINES, LINES, st.lists(st.integers(0, 8), max_size=3))
def test_no_added_line_is_ever_lost(old, new, places):
    saved = list(old)
    for number, place in enumerate(places):
        saved.insert(place, f"note {number}")
    old, saved, new = ("".join(f"{line}\n" for line in lines) for lines in (old, saved, new))
    text = merged(line_digests(old), saved, new).text
    assert all(text.count(f"note {number}") == 1 for number in range(len(places)))
    assert merged(line_digests(old), old, new).text == new
    assert merged(line_digests(old), saved, old).text == saved


def test_lines_that_cannot_stay_are_kept_aside(grade, week, week_file):
    for number in (2, 3):
        append("marks-feedback/s001.txt", f"Before week {number}.")
        week_file.write_bytes(set_json(replace(week, title=f"Week {number}")))
        assert "marks-earlier" in grade("--force").stderr
        assert "Before" not in told("s001")
    kept = sorted(path.read_text("utf-8")[-15:] for path in Path("marks-earlier").iterdir())
    assert kept == ["Before week 2.\n", "Before week 3.\n"]


def test_feedback_saved_in_another_encoding_is_kept_aside(grade):
    content = (told("s002") + "Très bien.").encode("cp1252")
    Path("marks-feedback/s002.txt").write_bytes(content)
    decide("s002", "score", 2)
    assert "marks-earlier" in grade().stderr
    assert Path("marks-earlier/s002.txt").read_bytes() == content


@pytest.mark.parametrize("recorded", [True, False])
def test_feedback_of_ids_that_are_gone_leaves_the_folder(grade, set_for, week_file, recorded):
    week_file.write_bytes(set_json(set_for([None])))
    grade("--force")
    append("marks-feedback/s002.txt", "See me.")
    append("marks-feedback/to do.txt", "Send these.")
    Path("responses.csv").write_text("id,1a\ns001,4/3\n")
    if not recorded:
        Path(".marks-record.json").unlink()
    assert grade("--force").returncode == 0
    assert {path.name for path in Path("marks-feedback").iterdir()} == {"s001.txt", "to do.txt"}
    assert "See me." in Path("marks-earlier/s002.txt").read_text("utf-8")


@pytest.mark.parametrize("locked", ["marks.csv", "marks-review.xlsx", "marks-summary.txt"])
def test_a_file_that_is_open_in_excel_leaves_everything_as_it_was(grade, monkeypatch, locked):
    decide("s002", "score", 2)
    move = Path.replace

    def as_windows_does(source, target):
        if Path(target).name == locked:
            raise PermissionError(13, "Access is denied")
        return move(source, target)

    monkeypatch.setattr(Path, "replace", as_windows_does)
    before, refused = snapshot(), grade()
    assert (refused.returncode, snapshot()) == (2, before) and locked in refused.stderr


def test_a_queue_saved_during_marking_is_not_written_over(grade, week_file):
    book = ec.grade(week_file, "responses.csv", overrides="marks-review.xlsx")
    decide("s002", "score", 2)
    with pytest.raises(ec.ExactcovError, match="saved again"):
        ec.write_results(book, "marks.csv", force=True)


def test_a_note_pinned_to_a_cell_is_kept(grade):
    book = openpyxl.load_workbook("marks-review.xlsx")
    book.active["B2"].comment = openpyxl.comments.Comment("Ask the office.", "")
    book.save("marks-review.xlsx")
    decide("s002", "score", 2)
    assert grade().returncode == 0
    kept = openpyxl.load_workbook("marks-earlier/marks-review.xlsx")
    assert kept.active["B2"].comment.text == "Ask the office."


def test_the_queue_is_opened_once(grade, monkeypatch):
    decide("s002", "score", 2)
    load, opened = openpyxl.load_workbook, []
    monkeypatch.setattr(
        openpyxl, "load_workbook", lambda *a, **k: opened.append(1) or load(*a, **k)
    )
    assert (grade().returncode, len(opened)) == (0, 1)


@pytest.mark.parametrize("roster", [True, False])
def test_work_on_paper_is_marked(grade, set_for, week_file, roster):
    if not roster:
        week_file.write_bytes(set_json(set_for([None])))
    Path("paper.csv").write_text("id,part,score,corrected answer\ns005,1a,2,\ns005,3a,,-1.5\n")
    assert "decisions alone" in grade("--overrides", "paper.csv", "--force").stdout
    assert grade().returncode == 0
    assert standing()["s005"] == ("5", "marked") and "Not submitted" not in told("s005")


@pytest.mark.parametrize("applied_first", [True, False])
@pytest.mark.parametrize("change", ["title", "seed", "problems"])
def test_a_decision_belongs_to_one_set(grade, week, week_file, applied_first, change):
    decide("s002", "score", 2)
    decide("S04", "right id", "s004")
    add_to_queue(id="s005", part="Q2", score=4, comment="On paper.")
    add_to_queue(id="s001", comment="Good week.")
    if applied_first:
        grade()
    shorter = tuple(replace(sheet, problems=sheet.problems[:1]) for sheet in week.sheets)
    changes = {"sheets": shorter} if change == "problems" else {change: "Week 2"}
    week_file.write_bytes(set_json(replace(week, **changes)))
    for _ in range(2):
        assert "4 decisions on another set" in grade("--force").stdout
        assert [standing()[s][1] for s in ("s002", "s004", "s005")] == [
            "review",
            "review",
            "not submitted",
        ]
        assert "Good week" not in told("s001")
    week_file.write_bytes(set_json(week))
    assert "Decisions applied: 4." in grade("--force").stdout
    assert [standing()[s][0] for s in ("s002", "s004", "s005")] == ["2", "3", "4"]


def test_decisions_survive_a_late_student(grade, week, week_file):
    decide("s002", "score", 2)
    late = StudentSheet(Student("s000"), week.sheets[0].problems)
    week_file.write_bytes(set_json(replace(week, sheets=(*week.sheets, late))))
    assert grade().returncode == 0 and standing()["s002"] == ("2", "marked")


def test_every_comment_reaches_its_student_or_is_reported(grade):
    decide("S04", "comment", "Good week.")
    add_to_queue(id="s001", part="1a", comment="Neat.")
    add_to_queue(id="s001", comment="Good week.")
    add_to_queue(id="s005", part="1a", comment="Try this one.")
    printed = grade().stdout
    assert "a row of S04 has reached no student" in printed and "Decisions applied: 3." in printed
    assert "Neat." in told("s001") and "Good week." in told("s001")
    assert "Try this one." in told("s005") and standing()["s005"] == ("", "not submitted")
    decide("S04", "right id", "s004")
    assert "reached no student" not in grade().stdout and "Good week." in told("s004")


def test_a_comment_on_an_ignored_row_goes_to_its_author(grade):
    append("responses.csv", "s001,7,7")
    grade()
    decide("s001", "right id", "ignore")
    decide("s001", "comment", "Send it once.")
    assert grade().returncode == 0 and "Send it once." in told("s001")


@pytest.fixture
def stored(run, data, tmp_path):
    """A folder as version 0.1 left it, with a decision of each kind in its queue."""
    shutil.copytree(data / "marked_by_0_1", tmp_path, dirs_exist_ok=True)
    return lambda name="week1.json": run(
        "grade", name, "responses.csv", "-o", "marks.csv", "--force"
    )


def test_a_queue_from_version_0_1_is_applied_whole(stored):
    append("marks-feedback/s001.txt", "See me.")
    for _ in range(2):
        assert "Decisions applied: 5." in stored().stdout
        assert list(standing().values()) == [(s, "marked") for s in ("2.5", "3", "3", "3", "1")]
        assert "Give a number." in told("s001") and "See me." in told("s001")
        assert "Check your id." in told("s002") and "On paper." in told("s005")
    assert any("Monday" in row for row in openpyxl.load_workbook("marks-review.xlsx").active.values)


def test_a_queue_from_version_0_1_stays_with_its_set(stored):
    students = [sheet.student for sheet in ec.read_set("week1.json").sheets]
    ec.write_set(ec.generate_set("full-vs-diagonal", seed=2, students=students), "week2.json")
    for _ in range(2):
        printed = stored("week2.json").stdout
        assert "Decisions applied" not in printed and "empty its 'set code' cell" in printed
        assert standing()["s005"] == ("", "not submitted")
    decide("s005", "set code", None)
    stored("week2.json")
    assert standing()["s005"] == ("1", "marked")


def uploaded(grade, output="moodle.csv"):
    result = grade("--to", "moodle", output=output)
    assert result.returncode == 0, result.stderr
    return {row[0]: row[-1] for row in table(output)[1:]}


@pytest.mark.parametrize("output", ["moodle.csv", "upload/moodle.csv"])
def test_decisions_reach_every_gradebook_of_the_set_and_can_be_changed(grade, output):
    Path("upload").mkdir()
    decide("s002", "score", 2)
    decide("S04", "right id", "s004")
    add_to_queue(id="s005", part="1a", score=1)
    assert uploaded(grade, output) == {"s001": "6", "s002": "2", "s004": "3", "s005": "1"}
    assert "taken from marks-review.xlsx" in grade("--to", "moodle", output=output).stdout
    decide("s002", "score", 1)
    decide("s005", "score", None)
    assert uploaded(grade, output) == {"s001": "6", "s002": "1", "s004": "3"}
    assert grade("--force").returncode == 0 and standing()["s005"] == ("", "not submitted")


@pytest.mark.parametrize("by_hand", [False, True])
def test_two_queues_that_disagree_stop_the_marking(grade, by_hand):
    uploaded(grade)
    decide("s002", "score", 2)
    shutil.copy("marks-review.xlsx", "moodle-review.xlsx")
    assert uploaded(grade)["s002"] == "2"
    decide("s002", "score", None if by_hand else 1)
    if by_hand:
        add_to_queue(id="s002", part="1a", score=1)
    before, stop = snapshot(), grade("--to", "moodle", output="moodle.csv")
    assert (stop.returncode, snapshot()) == (2, before)
    assert "marks-review.xlsx, row" in stop.stderr and "moodle-review.xlsx, row" in stop.stderr


def test_only_a_queue_of_the_same_set_matters(grade, week, week_file):
    add_to_queue(id="s001", part="1a", score=0)
    Path("peer-review.xlsx").write_text("not a workbook")
    assert uploaded(grade)["s001"] == "3"
    decide("s002", "score", "two")
    assert "marks-review.xlsx, row" in grade(output="other.csv").stderr
    week_file.write_bytes(set_json(replace(week, seed="2")))
    assert uploaded(grade, "next.csv")["s001"] == "6"
    decide("s002", "score", 2)
    assert uploaded(grade, "next.csv") == {"s001": "6"}


def test_python_writes_no_gradebook_that_lacks_a_decision(grade, week):
    decide("s002", "score", 2)
    with pytest.raises(ec.ExactcovError, match=r"marks-review.xlsx.*gradebook='other.csv'"):
        ec.write_results(ec.grade(week, "responses.csv"), "other.csv")
    ec.write_results(ec.grade(week, "responses.csv", gradebook="other.csv"), "other.csv")
    assert standing("other.csv")["s002"] == ("2", "marked")
