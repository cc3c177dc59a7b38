"""Our own unedited output of the same kind is replaced freely, and anything else only by force."""

import io
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pypdf
import pytest

import exactcov as ec
from exactcov.render import document

FAMILY = "full-vs-diagonal"
# The file, a command that writes it, and another that writes the same kind with other contents.
WRITERS = [
    *(
        (f"w.{suffix}", "render one.json -o", "render two.json -o")
        for suffix in ("md", "tex", "html", "pdf")
    ),
    ("w.md", f"generate {FAMILY} --seed 1 --key -o", "render two.json --key -o"),
    ("w.md", "textbook -o", "textbook --title Other -o"),
    ("w.xml", "export one.json --to moodle -o", "export two.json --to moodle -o"),
    ("w.zip", "export one.json --to canvas -o", "export two.json --to canvas -o"),
    ("w.svg", "decompose diag(4,1) --plot", "decompose diag(9,1) --plot"),
    ("w.json", "reference --digits 5 -o", "reference --digits 6 -o"),
]


@pytest.fixture(autouse=True)
def sets(run):
    for seed, name in enumerate(("one.json", "two.json")):
        ec.write_set(ec.generate_set(FAMILY, seed=seed, students=["s1", "s2"]), name)
    Path("roster.csv").write_text("id\ns1\ns2\n")


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def assert_refused(run, command, cause):
    before = folder()
    result = run(*command.split())
    assert result.returncode == 2 and cause in result.stderr and "--force" in result.stderr
    assert folder() == before


@pytest.mark.parametrize(("name", "first", "second"), WRITERS)
def test_each_writer_knows_its_own(run, name, first, second):
    file = Path(name)
    file.write_text("My lecture, written by exactcov's user.")
    assert_refused(run, f"{first} {name}", "does not bear exactcov's stamp")
    assert run(*first.split(), name, "--force").returncode == 0
    ours = file.read_bytes()
    assert run(*second.split(), name).returncode == 0 and file.read_bytes() != ours
    assert run(*first.split(), name).returncode == 0 and file.read_bytes() == ours
    for edited in (ours + b"\nGood luck!", ours[:99] + b"~" + ours[100:]):
        file.write_bytes(edited)
        assert_refused(run, f"{first} {name}", "has been edited")


@pytest.mark.parametrize("old", ["questions", "key", "solutions"])
@pytest.mark.parametrize("new", ["questions", "key", "solutions"])
def test_questions_key_and_solutions_are_different_kinds(run, old, new):
    Path("w.md").write_bytes(document(ec.read_set("two.json"), ".md", content=old))
    command = "render one.json -o w.md" + ("" if new == "questions" else f" --{new}")
    if old == new:
        assert run(*command.split()).returncode == 0
    else:
        assert_refused(run, command, f"holds the {old}, not the {new}")


def test_an_empty_file_and_changed_line_endings_are_no_loss(run):
    Path("w.tex").touch()
    assert run("render", "one.json", "-o", "w.tex").returncode == 0
    Path("w.tex").write_bytes(Path("w.tex").read_bytes().replace(b"\n", b"\r\n"))
    assert run("render", "two.json", "-o", "w.tex").returncode == 0


def test_a_title_that_quotes_a_stamp_is_not_taken_for_one(run):
    title = "Written by exactcov: key, checksum 0123456789abcdef"
    assert run("generate", FAMILY, "--seed", 1, "--title", title, "-o", "w.md").returncode == 0
    assert run("render", "one.json", "-o", "w.md").returncode == 0


def test_one_file_in_the_way_keeps_the_set_and_every_sheet_from_being_written(run):
    Path("w-s2.md").write_text("Notes on s2")
    assert_refused(run, f"generate {FAMILY} --roster roster.csv --per-student -o w.md", "w-s2.md")


def test_all_that_force_would_replace_is_named(run):
    Path("one.md").write_text("Notes")
    result = run("generate", FAMILY, "--roster", "roster.csv", "-o", "one.md")
    assert "one.json already" in result.stderr and "one.md already" in result.stderr


def test_new_keeps_an_edited_family(run):
    assert run("new", "mine").returncode == 0
    Path("mine.py").write_text("# my work")
    assert_refused(run, "new mine", "mine.py")
    assert run("new", "mine", "--force").returncode == 0


def test_a_plot_is_forced_from_python():
    shutil.copy("roster.csv", "w.svg")
    with pytest.raises(ec.ExactcovError, match="force=True"):
        ec.plot("diag(4, 1)").save("w.svg")
    ec.plot("diag(4, 1)").save("w.svg", force=True)
    assert ElementTree.parse("w.svg").getroot().tag.endswith("svg")


def test_the_stamp_spoils_no_format(run):
    week = ec.read_set("one.json")
    for sheets in (week, ec.generate_set(FAMILY, seed=1)):
        pdf = pypdf.PdfReader(io.BytesIO(document(sheets, ".pdf")), strict=True)
        assert len(pdf.pages) == len(sheets.sheets)
    with zipfile.ZipFile(io.BytesIO(ec.export_bank(week, "canvas").data)) as archive:
        assert archive.testzip() is None and archive.comment.startswith(b"Written by exactcov")
    assert ElementTree.fromstring(ec.export_bank(week, "moodle").data).tag == "quiz"
    run("reference", "--digits", 5, "-o", "w.json")
    assert list(json.loads(Path("w.json").read_text()))[-2:] == ["cases", "stamp"]


# Each run pauses after reading the set, so that without a lock all would read the old one.
SLOW = """
import time
from exactcov import bank
from exactcov.cli.app import main
read = bank.read_set
bank.read_set = lambda path: (read(path), time.sleep(0.5))[0]
print(flush=True); input(); main()
"""


def test_runs_that_extend_a_set_at_once_keep_every_student():
    runs = []
    for student, options in {"a": [], "b": ["-o", "one.json"], "c": ["-o", "one.md"]}.items():
        Path(f"{student}.csv").write_text(f"id\n{student}\n")
        command = ["generate", "--extend", "one.json", "--roster", f"{student}.csv", *options]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        runs.append(subprocess.Popen([sys.executable, "-c", SLOW, *command], **pipes))
    for process in runs:
        process.stdout.readline()
    for process in runs:
        process.stdin.write(b"\n")
    for process in runs:
        process.communicate(timeout=60)
    assert [process.returncode for process in runs] == [0, 0, 0]
    students = {sheet.student.id for sheet in ec.read_set("one.json").sheets}
    assert students == {"s1", "s2", "a", "b", "c"}
    assert not [name for name in folder() if name.startswith(".")]
