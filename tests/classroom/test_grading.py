from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest

from exactcov.bank import find_family
from exactcov.classroom import Credit, grade, read_roster, summary
from exactcov.errors import InputError
from exactcov.problems import Problem, ProblemSet
from exactcov.tables import table_bytes
from exactcov.tutor import Student, StudentSheet, numbered


def scores(book):
    return {result.id: result.score for result in book.students if result.score is not None}


def statuses(book):
    return {result.id: result.status for result in book.students}


def queue(book):
    return [(item.id, item.part, item.reason) for item in book.review]


@pytest.fixture(scope="module")
def chained():
    """S = [[16, 8], [8, 16]] and n = 8: two estimates, then their ratio 256/81."""
    problem = dict(find_family("full-vs-diagonal").textbook())["likelihood example 2"]
    return ProblemSet(sheets=(StudentSheet(None, (numbered(problem, 1),)),))


@pytest.mark.parametrize("roster", ["plain", "canvas_gradebook", "moodle_participants", None])
def test_google_forms_sample(data, set_for, roster):
    students = read_roster(data / "sheets" / f"roster_{roster}.csv").students if roster else [None]
    book = grade(set_for(students), data / "sheets" / "responses_google_forms.csv")
    assert scores(book) == {"s001": 10, "s002": 10, "s003": 7, "s004": 7}
    assert queue(book) == [("s001", "", "conflicting id")]
    assert statuses(book)["s001"] == "marked"
    assert not roster or statuses(book)["s005"] == "review"
    assert "s002: latest of 2 (row 6, 2027/01/11 1:20:45 PM GMT+1)" in summary(book)


def test_microsoft_forms_sample(data, week):
    book = grade(week, data / "sheets" / "responses_microsoft_forms.xlsx")
    assert {r.id: [mark.verdict for mark in r.parts.values()] for r in book.students} == {
        "s001": ["unreadable", "correct", "correct"],
        "s002": ["incorrect", "correct", "correct"],
        "s003": ["correct", "correct", "correct"],
        "s004": ["incorrect", "blank", "incorrect"],
        "s005": ["rounded", "correct", "correct"],
    }
    assert queue(book) == [("s001", "1a", "spreadsheet")]
    assert "4/3 or 3/4" in book.review[0].message
    assert book.students[0].parts["1a"].score is None


@pytest.mark.parametrize("sample", ["moodle", "canvas_student_analysis"])
def test_an_lms_report_is_refused_rather_than_misread(data, week, sample):
    with pytest.raises(InputError, match="marks its own quizzes"):
        grade(week, data / "sheets" / f"responses_{sample}.csv")


@pytest.mark.parametrize(
    "heading",
    ["1c", "Q1c", "1(c)", "1 c. Ratio", "Question 1, part C", "1.c) Find it", "q1_c", "ratio", "c"],
)
def test_spellings_of_a_label(marked, chained, heading):
    book = marked(f'id,"{heading}",Points - {heading[:2]}\ns1,256/81,0\n', chained)
    assert book.students[0].parts["1c"].verdict == "correct"
    assert "No column was found for 1a, 1b: blank for everybody." in book.notes


@pytest.mark.parametrize("heading", ["Q1", "1", "1. A matrix is given", "Q1. S is a scatter"])
def test_a_lone_part_needs_no_letter(marked, heading):
    assert scores(marked(f"id,{heading}\ns001,4/3\n")) == {"s001": 3}


@pytest.mark.parametrize(
    ("header", "message"),
    [("Q1,x", "whole problem"), ("1a,Q1(a)", "could each hold"), ("9z,x", "no column for any")],
)
def test_doubtful_headings_stop(marked, chained, header, message):
    with pytest.raises(InputError, match=message):
        marked(f"id,{header}\ns1,1,2\n", chained)


@pytest.mark.parametrize(
    "cell",
    [
        "3-Apr",
        "Apr-03",
        "03. Apr",
        "2027-04-03",
        "4/3/2027",
        "03.04.2027",
        "4/3/27 0:00",
        "4/3/81",
        "46480",
    ],
)
def test_a_date_is_neither_right_nor_wrong(marked, cell):
    book = marked(f"id,1a,3a\ns001,{cell},'-3/2\n")
    assert queue(book) == [("s001", "1a", "spreadsheet")]
    assert {"4/3", "3/4"} <= set(book.review[0].message.rstrip(".").split())
    assert (book.students[0].status, book.students[0].score) == ("review", 3)


def test_a_zero_that_a_workbook_dropped_goes_to_review(week, tmp_path):
    problem = week.sheets[0].problems[0]
    problem = replace(problem, parts=(replace(problem.parts[0], answer="2501/1000", slips=()),))
    rows = [["id", "1a"], ["number", Decimal("2.50")], ["text", "2.5"], ["wrong", Decimal("2.4")]]
    (tmp_path / "r.xlsx").write_bytes(table_bytes(rows, ".xlsx"))
    book = grade(ProblemSet(sheets=(StudentSheet(None, (problem,)),)), tmp_path / "r.xlsx")
    assert queue(book) == [("number", "1a", "spreadsheet")] and "2.50" in book.review[0].message
    assert statuses(book) == {"number": "review", "text": "marked", "wrong": "marked"}


def test_not_submitted_is_not_zero(marked):
    book = marked("id,1a,3a\ns001,7,\ns002,,-\n")
    assert scores(book) == {"s001": 0}
    assert statuses(book)["s002"] == statuses(book)["s003"] == "not submitted"


def test_without_a_roster_an_empty_row_is_not_submitted(marked, set_for):
    book = marked("id,1a\nb,4/3\na,\n", set_for([None]))
    assert statuses(book) == {"a": "not submitted", "b": "marked"}


def test_bad_rows_go_to_review_and_the_rest_are_marked(marked):
    rows = ['s001,"4/', "s002,[[2,0],[0,1]]", "s0003,4/3", ",4/3", f"s004,{'(' * 200_000}"]
    book = marked("\n".join(["id,1a", *rows, "S005,4/3"]))
    assert sorted(queue(book)) == [
        ("", "", "unknown id"),
        ("s0003", "", "unknown id"),
        ("s001", "1a", "unreadable"),
        ("s002", "", "row"),
        ("s004", "1a", "unreadable"),
    ]
    assert scores(book)["s005"] == 3
    assert statuses(book)["s002"] == "review"


def test_a_failure_of_the_checker_costs_one_answer(marked, chained, monkeypatch):
    check = Problem.check
    monkeypatch.setattr(
        Problem, "check", lambda p, a: 1 / 0 if "boom" in a.values() else check(p, a)
    )
    book = marked("id,1a,1c\ns1,boom,256/81\n", chained)
    assert queue(book) == [("s1", "1a", "undecided")]
    assert book.students[0].parts["1c"].verdict == "correct"


def test_lost_zeros_are_restored_only_where_one_id_fits(marked, set_for):
    week = set_for(map(Student, ["00123", "045", "0045"]))
    book = marked("id,1a\n123.0,4/3\n45,4/3\n1.23E+11,4/3\n", week)
    assert scores(book) == {"00123": 3}
    assert [item.id for item in book.review] == ["45", "1.23E+11"]
    assert any("123 as 00123" in note for note in book.notes)


def test_a_forms_response_number_is_never_an_id(marked, set_for):
    week = set_for([Student("1", email="a@x.edu"), Student("2", email="b@x.edu")])
    times = "11.01.2027 09:00,11.01.2027 09:30"
    assert scores(marked(f"ID,Start,Ende,E-Mail,1a\n1,{times},B@x.edu,4/3\n", week)) == {"2": 3}


def test_a_forms_columns_may_be_moved(marked):
    header = "1a,Student ID,Email,Completion time,Start time,ID"
    assert scores(marked(f"{header}\n4/3,s002,anonymous,,,1\n")) == {"s002": 3}


def test_an_address_elsewhere_is_not_a_students_id(marked, set_for):
    week = set_for([Student("s1", email="ana@x.edu"), Student("s2", email="bo@x.edu")])
    assert scores(marked("Email,1a\ns1@mail.x.edu,4/3\ns2@else.org,4/3\n", week)) == {"s1": 3}


def test_an_outside_account_cannot_replace_a_students_work(marked, set_for):
    week = set_for(Student(f"s{i}", email=f"{name}@x.edu") for i, name in enumerate("abc"))
    rows = ["a@x.edu,s0,4/3", "b@x.edu,,4/3", "who@else.org,s0,7", "who@else.org,s2,7"]
    book = marked("\n".join(["Email,id,1a", *rows]), week)
    assert scores(book) == {"s0": 3, "s1": 3}
    assert statuses(book) == {"s0": "marked", "s1": "marked", "s2": "review"}


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("2027/01/11 9:05:12 AM GMT+1", "2027/01/11 1:20:45 PM GMT+1"),
        ("2027/10/31 2:40:00 AM GMT+2", "2027/10/31 2:10:00 AM GMT+1"),
        ("2027/02/10 9:00:00 AM EST", "2027/10/02 9:00:00 AM EDT"),
        ("31/01/2027 10:00:00", "01/02/2027 09:00:00"),
        ("1/31/27 23:00", "2/1/27 9:00"),
        ("03/04/2027 09:00", "03/04/2027 10:00"),
        ("9 January 2027 9:02 PM", "11 January 2027 9:02 AM"),
        ("46398.25", "46398.5"),
    ],
)
def test_attempts_follow_the_clock_and_not_the_rows(marked, earlier, later):
    rows = [f"{later},s001,3/4", f"{earlier},s001,4/3"]
    for order in (rows, rows[::-1]):
        text = "\n".join(["Timestamp,id,1a", *order])
        books = [marked(text, attempt=rule) for rule in ("latest", "first", "best")]
        assert [scores(book)["s001"] for book in books] == [0, 3, 3]
        assert not any(book.review for book in books)


@pytest.mark.parametrize(
    "times", [("02/03/2027 09:00", "03/02/2027 09:00"), ("", ""), ("soon", "")]
)
def test_attempts_that_cannot_be_ordered_go_to_review(marked, times):
    text = "Timestamp,id,1a\n{},s001,3/4\n{},s001,4/3\n".format(*times)
    assert queue(marked(text)) == [("s001", "", "attempt")] * 2
    assert not marked(text.replace("3/4,", "4/3,").replace(",3/4", ",4/3")).review


def test_the_best_attempt_waits_for_an_answer_that_could_beat_it(marked):
    book = marked("id,1a,3a\ns001,4/3,?\ns001,4/3,1\ns002,?,1\ns002,4/3,-3/2\n", attempt="best")
    assert queue(book) == [("s001", "3a", "unreadable")]


def test_credit(marked, chained):
    text = 'id,1a,1b,1c\nr,,,3.16\nc,"[[2,1],[1,2]]","diag(3,2)",16\nu,S/n,,\n'
    marks = {part.label: part.marks for part in chained.sheets[0].problems[0].parts}
    a, c = marks["1a"], marks["1c"]
    assert scores(marked(text, chained)) == {"r": c, "c": a + c, "u": 0}
    credit = Credit(rounded=0.1, carried="1/3", unfinished="50%")
    expected = {"r": Fraction(c, 10), "c": a + Fraction(c, 3), "u": Fraction(a, 2)}
    assert scores(marked(text, chained, credit=credit)) == expected
    with pytest.raises(InputError, match="from 0 to 1"):
        Credit(carried=2)


def test_a_part_may_refuse_roundings(marked, week):
    sheet = week.sheets[0]
    first = sheet.problems[0]
    strict = replace(first, parts=(replace(first.parts[0], accepts_rounded=False),))
    book = marked(
        "id,1a\ns001,1.333\n", replace(week, sheets=(replace(sheet, problems=(strict,)),))
    )
    assert (book.students[0].parts["1a"].verdict, book.students[0].score) == ("rounded", 0)


def test_each_student_is_marked_against_their_own_sheet(marked, problems):
    swapped = (numbered(problems[2], 1),)
    sheets = (StudentSheet(Student("a"), problems[:1]), StudentSheet(Student("b"), swapped))
    assert scores(marked("id,1a\nb,4/3\na,4/3\n", ProblemSet(sheets=sheets))) == {"a": 3, "b": 0}


def test_anonymous_sheets_cannot_be_marked(marked, set_for):
    with pytest.raises(InputError, match="no roster"):
        marked("id,1a\ns1,4/3\n", set_for([None, None]))


def test_the_summary_ranks_parts_and_slips(marked):
    text = summary(marked("id,1a,3a\ns001,3/4,-3/2\ns002,0.75,-3/2\ns003,4/3,7\n"))
    hardest = text.split("Hardest parts\n")[1].splitlines()[:3]
    assert [line.split()[:2] for line in hardest] == [["2a", "0%"], ["1a", "33%"], ["3a", "66%"]]
    assert "1a  2 students  inverted" in text


@pytest.mark.parametrize(
    ("heading", "who"), [("id", "417"), ("Student ID", "00417"), ("Email", "ann@uni.edu")]
)
def test_an_override_names_its_student_as_a_response_may(marked, set_for, tmp_path, heading, who):
    (tmp_path / "mine.csv").write_text(f"{heading},part,score\n{who},1a,2\n999,1a,1\n")
    week = set_for([Student("00417", "Ann", "ann@uni.edu")])
    book = marked("id,1a\n00417,7\n", week, overrides=tmp_path / "mine.csv")
    assert book.students[0].score == 2
    assert "no student has the id '999'" in book.notes[-1]
