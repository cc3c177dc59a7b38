"""Marks go to the student who did the work."""

from dataclasses import replace

import pytest

from exactcov.classroom import feedback, scores
from exactcov.tutor import Student

TOBI = '"[[3, 1], [1, 3]]","diag(3, 3)",6561/4096'
ZOE = '"[[8, -4], [-4, 6]]","diag(8, 6)",243/32'


def standing(book):
    return {r.id: (r.score, r.status) for r in book.students if r.status != "not submitted"}


def doubted(book):
    return [item.row for item in book.review if item.reason == "conflicting id"]


@pytest.mark.parametrize(
    ("heading", "own", "other"),
    [
        *(
            ("Name", "Tobi Okonwe", name)
            for name in (
                "Zoë Müllner",
                '"MULLNER, Zoe"',
                "zoe",
                "Z. Muellner",
                "s003",
                "Zoe (s003)",
            )
        ),
        ("First name,Last name", "Tobi,Okonwe", "Zoë,Müllner"),
        ("Nombre completo", "Tobi Okonwe", "Zoë Müllner"),
        ("Correo", "s002@example.edu", "s003@example.edu"),
        ("Username,Email", "s002,", "s002,s003@example.edu"),
    ],
)
def test_a_row_that_names_a_classmate_replaces_nobodys_work(marked, week1, heading, own, other):
    rows = [f"2027-01-11 09:00,s002,{own},{TOBI}", f"2027-01-11 10:00,s002,{other},7,77,777"]
    book = marked("\n".join([f"Timestamp,id,{heading},1a,1b,1c", *rows]), week1)
    assert doubted(book) == [3] and "s003" in book.review[0].message
    tobi, zoe, ciaran = book.students[1:4]
    assert (tobi.score, zoe.score, zoe.status) == (3, None, "review")
    assert "777" not in feedback(book, tobi) + feedback(book, zoe)
    assert "Not submitted" not in feedback(book, zoe) and "Not submitted" in feedback(book, ciaran)


@pytest.mark.parametrize(
    "name",
    [
        *("Tobi", "okonwe tobi", '"Okonwe, T."', "Toby Okonwe", "TobiOkonwe", "Oluwatobi", "T.O."),
        *("Tobi James Okonwe", "", "-", "anonymous", "s002", "Тоби Оконве", "Tobi Okonwe 🙂"),
    ],
)
def test_ones_own_name_may_be_written_in_many_ways(marked, week1, name):
    assert standing(marked(f"id,name,1a,1b,1c\ns002,{name},{TOBI}\n", week1)) == {
        "s002": (3, "marked")
    }


@pytest.mark.parametrize("name", ["John Smith", "T. Smith"])
def test_a_strangers_name_is_evidence_unless_the_student_signed_in(marked, week1, name):
    book = marked(f"id,name,1a,1b,1c\ns002,{name},{TOBI}\n", week1)
    assert standing(book) == {"s002": (None, "review")}
    assert not marked(f"Email,name,1a,1b,1c\ns002@x.edu,{name},{TOBI}\n", week1).review


def test_a_shared_surname_is_not_enough_and_namesakes_are_no_conflict(marked, set_for):
    names = ["Wei Wang", "Li Wang", "Wei Wang", "Student 4", "Student 5"]
    week = set_for(Student(f"s{i}", name) for i, name in enumerate(names, 1))
    rows = "s1,Wei Wang,1\ns3,Wang Wei,1\ns2,Wang,1\ns1,Li Wang,1\ns4,Student 5,1\n"
    assert doubted(marked(f"id,name,1a\n{rows}", week)) == [5, 6]


@pytest.mark.parametrize(
    ("own", "other"),
    [
        ("Ana Maria Ruiz", "Ana Ruiz"),
        ("Lê Văn Hùng", "Lê Văn Hưng"),
        ("王伟", "王薇"),
        ("Li Wei", "Wei Li"),
    ],
)
def test_a_classmates_very_name_is_evidence_however_like_ones_own(marked, set_for, own, other):
    week = set_for([Student("a", own), Student("b", other)])
    assert doubted(marked(f"id,name,1a\na,{own},1\na,{other},2\n", week)) == [3]


def test_accounts_that_the_roster_does_not_know_are_still_evidence(marked):
    rows = "zoe.muellner2@x.edu,s002,1\nab1@x.edu,s001,1\nab1@x.edu,s004,1\ncd2@x.edu,s005,1\n"
    book = marked(f"Email,id,1a\n{rows}")
    assert doubted(book) == [2, 3, 4] and book.students[2].status == "review"


@pytest.mark.parametrize("roster", [[None], [Student("a"), Student("b"), Student("c")]])
@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["a,Ana Ruiz", "a,Bo Chen"], [2, 3]),
        (["a,Le Van An", "a,Le Van Binh"], [2, 3]),
        (["a,Ana Ruiz", "a,Bo Chen", "b,Bo Chen"], [3]),
        (["a,Ana Ruiz", "c,Ruiz Ana", "b,Bo Chen"], [2, 3]),
        (["a,Ana Ruiz", "a,ana", "b,Ana"], []),
    ],
)
def test_without_names_on_the_roster_rows_are_compared(marked, set_for, roster, rows, expected):
    book = marked("id,name,1a\n" + "".join(f"{row},4/3\n" for row in rows), set_for(roster))
    assert doubted(book) == expected
    assert book.students[0].student.name != "Bo Chen"


def test_answers_that_solve_a_classmates_sheet_are_evidence(marked, week1):
    text = f"Timestamp,id,1a,1b,1c\n2027-01-11 09:00,s002,{TOBI}\n2027-01-11 10:00,s002,{ZOE}\n"
    assert standing(marked(text, week1)) == {"s002": (3, "marked"), "s003": (None, "review")}
    copied = marked(f"id,1a,1b,1c\ns002,{ZOE}\ns003,{ZOE}\n", week1)
    signed = marked(f"id,name,1a,1b,1c\ns002,Tobi,{ZOE}\n", week1)
    by_chance = marked("id,1a,1b,1c\ns002,,,243/32\n", week1)
    assert not (copied.review or signed.review or by_chance.review)


@pytest.mark.parametrize("row", ["s0003,", "xyz,Zoë Müllner", ",Müllner", "1.2E+11,Zoe Mullner"])
def test_the_likely_owner_of_an_unknown_id_waits(marked, row):
    book = marked(f"id,name,1a\n{row},4/3\n")
    assert book.students[2].status == "review"
    assert "Not submitted" not in feedback(book, book.students[2])


def test_nobody_is_told_not_submitted_while_a_row_could_be_anybodys(marked):
    book = marked("id,1a\nwho,4/3\n")
    assert not any("Not submitted" in feedback(book, result) for result in book.students)


def test_a_decision_moves_one_of_two_rows_that_differ_only_by_name(marked, tmp_path):
    text = "id,name,1a\ns002,Tobi Okonwe,4/3\ns002,Zoë Müllner,4/3\n"
    (tmp_path / "mine.csv").write_text(
        f"id,code,right id\ns002,{marked(text).review[0].code},s003\n"
    )
    book = marked(text, overrides=tmp_path / "mine.csv")
    assert standing(book) == {"s002": (3, "marked"), "s003": (3, "marked")}


@pytest.mark.parametrize("words", [("Score", "Feedback"), ("Puntuación", "Comentarios")])
def test_the_score_columns_of_a_quiz_are_nobodys_name_or_answer(marked, week, words):
    questions = {"Student ID": "s001", "Name": "Ana Ruiz", "1a": "4/3"}
    header = ",".join(f"{q},{q} [{words[0]}],{q} [{words[1]}]" for q in questions)
    row = ",".join(f"{answer},-- / 0,Good" for answer in questions.values())
    anybody = replace(week, sheets=(replace(week.sheets[0], student=None),))
    book = marked(f"{header}\n{row}\n", anybody)
    assert [(r.student.name, r.score) for r in book.students] == [("Ana Ruiz", 3)]
    assert not any("not used" in note for note in book.notes)


@pytest.fixture
def relatives(week1):
    """The manual's sheets, with Tobi's (s002) and Zoë's (s003) given to students of like names."""

    def named(own, other):
        names = {"s002": own, "s003": other}
        students = [Student(s.student.id, names.get(s.student.id, "Ugo Eze")) for s in week1.sheets]
        sheets = (replace(s, student=x) for s, x in zip(week1.sheets, students, strict=True))
        return replace(week1, sheets=tuple(sheets))

    return named


LOOSE = [
    *(("Anna Smith", "Robert Smith", n) for n in ("Bob Smith", "Smith", "Peter Smith", "Bob")),
    ("Danielle Kim", "Daniel Kim", "Dan Kim"),
    ("Wei Zhang", "Wei Wang", "Wei"),
    ("Wei Zhang", "Wei Wang", "Wei Li"),
    ("Le Van An", "Le Van Binh", "Le Van"),
    ("Anna Smith", "Robert Jones", "Anna Brown"),
]


@pytest.mark.parametrize(("own", "other", "typed"), LOOSE)
@pytest.mark.parametrize("present", ["", "own", "other", "own other"])
def test_a_loose_name_does_not_outweigh_the_answers(marked, relatives, own, other, typed, present):
    earlier = {"own": f"s002,{own},{TOBI}", "other": f"s003,{other},{ZOE}"}
    rows = [*map(earlier.get, present.split()), f"s002,{typed},{ZOE}"]
    book = marked("\n".join(["id,name,1a,1b,1c", *rows]), relatives(own, other))
    assert doubted(book) == [len(rows) + 1] and book.students[2].status == "review"
    assert book.students[1].score == (3 if "own" in present else None)


@pytest.mark.parametrize(("own", "other", "typed"), LOOSE)
def test_a_loose_name_with_wrong_answers_replaces_nothing(marked, relatives, own, other, typed):
    text = f"id,name,1a,1b,1c\ns002,{own},{TOBI}\ns002,{typed},7,77,777\n"
    book = marked(text, relatives(own, other))
    assert doubted(book) == [3] and book.students[1].score == 3


@pytest.mark.parametrize("names", ["Bob", "Bob S.", "RS", "Bob Smith", "Bob|Bobby", "Smith"])
def test_a_nickname_with_its_own_answers_is_marked(marked, relatives, names):
    rows = "".join(f"s002,{name},{TOBI}\n" for name in names.split("|"))
    book = marked(f"id,name,1a,1b,1c\n{rows}", relatives("Robert Smith", "Anna Smith"))
    assert standing(book) == {"s002": (3, "marked")}


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["Bob,7,77,777"], [2]),
        (["Bob Smith,7,77,777"], [2]),
        ([f"Anna,{TOBI}"], [2]),
        ([f"Anna Jones,{TOBI}"], [2]),
        (["Robert Smith,7,77,777", f"Bob,{TOBI}"], [3]),
        ([",7,77,777", f"Bob,{TOBI}"], [3]),
        ([f"Bob,{TOBI}", "Bob,7,,"], []),
        (["Robert Smith,7,77,777", f"Smith,{TOBI}"], []),
    ],
)
def test_what_a_nickname_needs(marked, relatives, rows, expected):
    text = "id,name,1a,1b,1c\n" + "".join(f"s002,{row}\n" for row in rows)
    assert doubted(marked(text, relatives("Robert Smith", "Anna Smith"))) == expected


def test_answers_that_are_right_for_everybody_bear_out_no_nickname(marked):
    assert doubted(marked("id,name,1a,3a\ns002,Bob,4/3,-3/2\n")) == [2]


def test_a_right_to_left_name_leaves_the_id_and_the_score_in_their_order(marked, set_for):
    name = "علی\u200cرضا"
    week = set_for([Student("2023-45", name), Student("2023-46", "Ana")])
    book = marked("id,1a\n2023-45,4/3\n", week)
    assert f"\u2068{name}\u2069 (2023-45)" in feedback(book, book.students[0])
    first, second = scores(book).splitlines()
    assert f"\u2068{name}\u2069  3/10" in first
    assert first.index("marked") - 2 == second.index("not submitted")  # isolates take no room
