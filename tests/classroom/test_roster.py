import pytest

from exactcov.bank import read_set
from exactcov.classroom import read_roster
from exactcov.errors import InputError
from exactcov.tables import read_table, table_bytes
from exactcov.tutor import Student

CLASS = {
    "s001": "Inés Albarrán",
    "s002": "Tobi Okonwe",
    "s003": "Zoë Müllner",
    "s004": "Ciarán O'Dwyer",
    "s005": "Mei Lindqvist",
}


@pytest.fixture
def read(tmp_path):
    def read_text(text, **options):
        (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
        return read_roster(tmp_path / "roster.csv", **options)

    return read_text


@pytest.mark.parametrize("suffix", [None, ".tsv", ".xlsx"])
@pytest.mark.parametrize(
    ("sample", "column"),
    [
        ("plain", "id"),
        ("canvas_gradebook", "SIS User ID"),
        ("moodle_participants", "ID number"),
        ("semicolon_bom", "Student ID"),
    ],
)
def test_every_sample_gives_the_same_class(data, tmp_path, sample, column, suffix):
    path = data / "sheets" / f"roster_{sample}.csv"
    if suffix:
        rows = [["Class list"], [], *(row.cells for row in read_table(path).rows)]
        path = tmp_path / f"roster{suffix}"
        path.write_bytes(table_bytes(rows, suffix))
    roster = read_roster(path)
    assert {student.id: student.name for student in roster.students} == CLASS
    assert repr(column) in roster.notes[0]


def test_canvas_gets_its_own_columns_back(data):
    student = read_roster(data / "sheets" / "roster_canvas_gradebook.csv").students[0]
    assert student.email == "s001@example.edu"
    assert student.identity == {
        "Student": "Albarrán, Inés",
        "ID": "4101",
        "SIS User ID": "s001",
        "SIS Login ID": "s001@example.edu",
        "Section": "STAT 410 A",
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("STUDENT_ID , Full Name\n 007 ,Ana  Ruiz\n", ("007", "Ana Ruiz")),
        ('id,name\n123.0,"Ana Ruiz, Jr."\nTotal: 1 student\n', ("123", "Ana Ruiz, Jr.")),
        ("Surname,Name,Student no.\nRuiz,Ana,'007\n", ("007", "Ana Ruiz")),
        (
            "First name,Last name,ID number,Email address\nAna,Ruiz,,a@x.edu\n",
            ("a@x.edu", "Ana Ruiz"),
        ),
        ('Student,ID,SIS Login ID,Section\n"Ruiz, Ana",41,ar7,A\n', ("ar7", "Ana Ruiz")),
        ("LastName,FirstName,ID,SIS User ID,Section\nRuiz,Ana,41,s1,A\n", ("s1", "Ana Ruiz")),
        ("Course ID,410\nid,name\ns1,Ana Ruiz\nid,name\n", ("s1", "Ana Ruiz")),
        ("id\ns1\n", ("s1", "")),
        ("Email,me@x.edu\n\nid,name\ns1,Ana Ruiz\n", ("s1", "Ana Ruiz")),
        ("name,id\nMean Sok,msok\nTotal,\n", ("msok", "Mean Sok")),
    ],
)
def test_other_layouts(read, text, expected):
    assert [(student.id, student.name) for student in read(text).students] == [expected]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,name\ns1,A\ns2,B\n S1,C\n", "row 4.*duplicate of row 2"),
        ("id,name\ns1,A\n,B\n", "row 3.*missing"),
        ("id,name\n1.23E+11,A\n", "row 2.*shortened"),
        ("Student ID,ID number,name\n1,7,A\n", "'Student ID' and 'ID number'"),
        ("name,mark\nA,1\n", "no column of student ids"),
        ("id,name\n", "no students"),
        ("name,id\nRuiz, Ana,s1\n", "row 2 has more cells"),
    ],
)
def test_a_doubtful_roster_stops(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_the_id_column_can_be_named(read):
    assert read("Kennung,name\nk1,A\n", id_column="kennung").students[0].id == "k1"
    assert read("Student ID,ID number\n1,7\n", id_column="ID number").students[0].id == "7"


GERMAN = "Matrikelnummer;Nachname;Vorname;E-Post;Fach\n4711;Müllner;Zoë;zoe@uni.example;Physik\n"


def test_columns_that_were_not_used_are_named_with_their_options(read):
    notes = " ".join(read(GERMAN).notes)
    assert "not used: 'Nachname', 'Vorname', 'E-Post', 'Fach'" in notes
    assert "--name-column" in notes and "--email-column" in notes
    assert "--name-column" in " ".join(read(GERMAN.replace("Nachname", "Name")).notes)
    assert len(read("id,name,empty\ns1,Ana Ruiz,\n").notes) == 1


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (GERMAN, {"name_column": ["Vorname", "nachname"], "email_column": "E-Post"}),
        (
            'Номер,ФИО,Почта\n4711,"Müllner, Zoë",zoe@uni.example\n',
            {"id_column": "Номер", "name_column": "ФИО", "email_column": "почта"},
        ),
        (
            "id,Name,Email,氏名,メール\n4711,Tutor,t@uni.example,Zoë Müllner,zoe@uni.example\n",
            {"name_column": "氏名", "email_column": "メール"},
        ),
    ],
)
def test_options_name_the_columns(read, text, options):
    roster = read(text, **options)
    assert roster.students == (Student("4711", "Zoë Müllner", "zoe@uni.example"),)
    assert "--" not in " ".join(roster.notes)


def test_a_misspelt_column_is_refused(read):
    with pytest.raises(InputError, match="nearest name is 'Vorname'"):
        read(GERMAN, name_column="Forname")


def test_the_command_line_names_columns_and_the_encoding(run, tmp_path):
    (tmp_path / "r.csv").write_text(GERMAN, encoding="cp1252")
    command = ["generate", "full-vs-diagonal", "--roster", "r.csv", "-o", "set.json"]
    assert "--encoding" in run(*command).stderr
    names = ["--name-column", "Vorname", "--name-column", "Nachname"]
    result = run(*command, *names, "--email-column", "E-Post", "--encoding", "cp1252")
    assert "Columns not used: 'Fach'." in result.stderr
    student = read_set("set.json").sheets[0].student
    assert student == Student("4711", "Zoë Müllner", "zoe@uni.example")
    assert run("generate", *names).returncode == 2
