"""Several rows from one student, and files as the forms and spreadsheets really save them."""

from datetime import datetime, timedelta
from itertools import permutations
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactcov.classroom import feedback, grade
from exactcov.classroom.times import Clock

A, B, C = '"[[4, -4], [-4, 6]]"', '"diag(4, 6)"', "9"  # the key of s001


def rows(*answers, timed=True):
    lines = [f"{f'2027-01-1{i} 09:00' * timed},s001,{row}" for i, row in enumerate(answers)]
    return ["Timestamp,id,1a,1b,1c", *lines]


@pytest.mark.parametrize(("rule", "score"), [("latest", 3), ("best", 3), ("first", 1)])
def test_a_blank_keeps_the_earlier_answer(marked, week1, rule, score):
    header, *lines = rows(f"{B},{B},5", f"{A},,", f",-,{C}")
    for order in permutations(lines):
        book = marked("\n".join([header, *order]), week1, attempt=rule)
        assert (book.students[0].score, book.review) == (score, ())
    assert (rule != "first") == ("with 1a, 1b kept" in feedback(book, book.students[0]))


def test_correcting_one_part_keeps_the_credit_carried_from_it(marked, week1):
    first = f'"[[2, 1], [1, 2]]",{B},64'  # (24/3)^2
    kept = marked("\n".join(rows(first, f"{A},,")), week1).students[0]
    assert (kept.parts["1c"].verdict, kept.score) == ("carried", 3)
    retyped = marked("\n".join(rows(first, f"{A},,64")), week1).students[0]
    assert retyped.parts["1c"].verdict == "incorrect"


def test_a_kept_answer_goes_to_review_under_its_own_row(marked, week1):
    book = marked("\n".join(rows(",,3-Apr", f"{A},,")), week1)
    assert [(item.part, item.row) for item in book.review] == [("1c", 2)]


@pytest.mark.parametrize("rule", ["latest", "best"])
def test_order_matters_only_where_rows_disagree(marked, week1, tmp_path, rule):
    agreed = marked("\n".join(rows(f"{A},{B},", f",{B},{C}", timed=False)), week1, attempt=rule)
    assert (agreed.students[0].score, agreed.review) == (3, ())
    text = "\n".join(rows(f",,{C}", f"{A},{B},5", timed=False))
    later, earlier = marked(text, week1, attempt=rule).review
    order = f"id,code,attempt order\ns001,{later.code},2\ns001,{earlier.code},1\n"
    (tmp_path / "mine.csv").write_text(order)
    book = marked(text, week1, attempt=rule, overrides=tmp_path / "mine.csv")
    assert (book.students[0].score, book.review) == (3, ())


def test_an_override_is_for_the_attempt_that_counts(marked, week1, tmp_path):
    (tmp_path / "mine.csv").write_text("id,part,score\ns001,1c,1/2\n")
    text = "\n".join(rows(f"{B},{A},7", f"{A},{B},8"))
    book = marked(text, week1, attempt="best", overrides=tmp_path / "mine.csv")
    assert book.students[0].score == 2.5


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("2026/10/16 9:50:18 SA GMT+7", "2026/10/16 2:10:00 CH GMT+7"),
        ("2026/10/16 12:30:00 CH GMT+7", "2026/10/16 1:10:00 CH GMT+7"),
        ("2026/10/16 12:30:00 AM", "2026/10/16 1:10:00 AM"),
        ("2026/11/01 1:30:00 AM EDT", "2026/11/01 1:10:00 AM EST"),
        ("2026/11/01 1:30:00 AM CDT", "2026/11/01 1:10:00 AM CST"),
        ("2026/10/25 2:30:00 vorm. MESZ", "2026/10/25 2:10:00 vorm. MEZ"),
        ("2026/10/25 1:30:00 AM BST", "2026/10/25 1:10:00 AM GMT"),
        ("2026/10/16 9:50:18 a.\u202fm. GMT-5", "2026/10/16 2:10:00 p.\u202fm. GMT-5"),
        ("2026/10/16 9:50:18 π.μ. EEST", "2026/10/16 2:10:00 μ.μ. EEST"),
        ("2026/10/16 上午9:50:18 GMT+8", "2026/10/16 下午2:10:00 GMT+8"),
        ("2026. 10. 16 오전 9:50:18", "2026. 10. 16 오후 2:10:00"),
        ("2026-10-16T14:00:00+05:30", "2026-10-16T09:00:00Z"),
        ("2026-10-16 09:00:00.25", "2026-10-16 09:00:00.5"),
        ("16.10.2026 klo 9.50.18", "16.10.2026 klo 14.10.00"),
        ("Friday, 16 October 2026, 9:50 AM", "Friday, 16 October 2026, 2:10 PM"),
        ("Fri 16/10/2026 09:50", "Fri 16/10/2026 14:10"),
        ("31/01/27 23:00", "01/02/27 09:00"),
        ("26/10/31 23:00", "26/11/01 09:00"),
        ("2026-10-15", "2026-10-16 00:05"),
        ("2026-10-14 09:00 IST", "2026-10-16 09:00 GMT"),
        ("1792000000", "1792000060"),
    ],
)
def test_times_that_are_understood(earlier, later):
    clock = Clock([earlier, later])
    assert clock.precedes(earlier, later) and not clock.precedes(later, earlier)


@pytest.mark.parametrize(
    "times",
    [
        ("2026/10/16 9:50:18 QQ GMT+7", "2026/10/16 2:10:00 XX GMT+7"),
        ("2026/10/16 12:30:00 XYZ", "2026/10/16 1:10:00 XYZ"),
        ("2026/10/16 9:50:18 पूर्वाह्न", "2026/10/16 2:10:00 अपराह्न"),
        ("2026-10-16 09:00 IST", "2026-10-16 08:00 GMT"),
        ("2026-10-16 09:00", "2026-10-16 08:00 UTC"),
        ("2026-10-16", "2026-10-16 09:00"),
        ("2026-10-16 09:00", "2026-10-16 09:00:30"),
        ("2026-10-16 14:00 AM", "2026-10-16 09:00 AM"),
        ("2026-10-16 09:00 7", "2026-10-16 10:00 7"),
        ("31 Dec 23:00", "1 Jan 09:00"),
        ("23:00", "09:00"),
        ("Monday", "Friday"),
        ("12", "35"),
        ("31/01/2027 09:00", "1/30/2027 09:00"),
    ],
)
def test_a_time_that_is_not_fully_understood_settles_nothing(times):
    clock = Clock(times)
    assert not clock.precedes(*times) and not clock.precedes(*reversed(times))


@given(
    st.sampled_from(["America/New_York", "America/Chicago", "Europe/Dublin", "Australia/Sydney"]),
    st.sampled_from(["2026-11-01T04:00Z", "2026-10-24T23:00Z", "2026-04-04T14:00Z"]),
    st.sampled_from(["%Y/%m/%d %I:%M:%S %p %Z", "%d.%m.%Y %H:%M:%S %z", "%a %b %d %H:%M:%S %Z %Y"]),
    st.lists(st.integers(0, 15_000), min_size=2, max_size=2, unique=True).map(sorted),
)
def test_no_order_is_wrong_when_the_clocks_go_back(zone, start, style, seconds):
    moments = [datetime.fromisoformat(start) + timedelta(seconds=s) for s in seconds]
    earlier, later = (moment.astimezone(ZoneInfo(zone)).strftime(style) for moment in moments)
    assert not Clock([earlier, later]).precedes(later, earlier)


def test_attempts_may_be_numbered(marked):
    assert marked("Attempt,id,1a\n10,s001,4/3\n9,s001,7\n").students[0].score == 3


@pytest.mark.parametrize(
    ("name", "score"),
    [("vietnamese_times.csv", 3), ("google_quiz.csv", 1), ("carriage_returns.xlsx", 3)],
)
def test_real_downloads(data, week1, name, score):
    book = grade(week1, data / "faults" / f"responses_{name}")
    assert [r.score for r in book.students if r.parts] == [score] and not book.review


def test_semicolons_between_answers_full_of_commas(data, week1):
    book = grade(week1, data / "faults" / "responses_semicolons.csv")
    assert [r.parts["1c"].answer for r in book.students[:3]] == ["9", "5 ln(25/24)", "256/81"]
    assert book.students[0].parts["1a"].answer == "matrix(c(5,9,9,3),nrow=2)"
    assert [item.id for item in book.review if not item.part] == [
        f"s00{i}" for i in (0, 6, 7, 8, 9)
    ]


def test_a_zero_that_a_csv_file_may_have_lost_goes_to_review(data, week1, marked):
    (item,) = grade(week1, data / "faults" / "responses_dropped_zero.csv").review
    assert (item.part, item.reason) == ("1c", "spreadsheet") and "1.60" in item.message
    assert marked("id;1b;1c\ns002;;1,6\n", week1).review
    assert marked("\n".join(["id,1a,1c", "s002,,1.6", "s002,1,"]), week1).review[-1].answer == "1.6"
    assert not any(
        marked(f"id,1c\ns002,{cell}\n", week1).review for cell in ("1.7", "'1.6", "1.60")
    )
