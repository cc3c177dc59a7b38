import json
import re
import sys
from pathlib import Path

import pytest

import exactcov as ec

ONE = ("generate", "full-vs-diagonal")


@pytest.fixture
def roster(data):
    return data / "sheets" / "roster_plain.csv"


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_list(run):
    assert re.search(r"full-vs-diagonal +medium", run("list").stdout)
    listed = json.loads(run("list", "geometry", "--level", "easy", "--json").stdout)["families"]
    assert {(family["topic"], family["level"]) for family in listed} == {("geometry", "easy")}


def test_list_in_an_ascii_terminal(run):
    sys.stdout.reconfigure(encoding="ascii")
    assert "decompose-2x2" in run("list").stdout


def test_the_main_job_tells_a_seed_that_repeats_it(run):
    first = run("generate", "--solutions")
    seed = re.search(r"--seed (\w+)", first.stderr)[1]
    assert "Problem 6" in first.stdout and "Answer" in first.stdout and not files()
    assert run("generate", "--solutions", "--seed", seed).stdout == first.stdout


def test_json_is_the_set_and_agrees_with_python(run):
    printed = run(*ONE, "--seed", 1, "--json").stdout
    run(*ONE, "--seed", 1, "-o", "set.json")
    assert files() == {"set.json": printed.encode()}
    (sheet,) = json.loads(printed)["sheets"]
    assert sheet["student"] is None
    assert sheet["problems"][0]["id"] == ec.generate("full-vs-diagonal", seed=1).id
    assert [part["label"] for part in sheet["problems"][0]["parts"]] == ["1a", "1b", "1c"]


def test_the_textbook_in_markdown(run):
    assert r"\frac{256}{81}" in run("textbook", "--solutions", "--markdown").stdout


@pytest.mark.parametrize("options", [(), ("--markdown",), ("-o", "week.html"), ("-o", "week.md")])
def test_individual_sheets_never_come_without_their_set(run, roster, options):
    result = run(*ONE, "--roster", roster, *options)
    (saved,) = Path().glob("*.json")
    assert str(saved) in result.stderr and len(ec.read_set(saved).sheets) == 5


@pytest.mark.parametrize("output", ["week.json", "week.html"])
def test_a_refusal_writes_nothing(run, roster, output):
    command = (*ONE, "--roster", roster, "-o", output)
    run(*command, "--seed", 1)
    before = files()
    assert run(*command, "--seed", 1).returncode == 0
    refused = run(*command, "--seed", 2)
    assert (refused.returncode, files()) == (2, before) and "--force" in refused.stderr
    assert run(*command, "--seed", 2, "--force").returncode == 0
    assert ec.read_set("week.json").seed == "2"


@pytest.mark.parametrize("options", [(), ("-o", "week.json"), ("-o", "week.md")])
def test_extending_in_place_keeps_every_byte_of_the_old_sheets(run, roster, options):
    run(*ONE, "--roster", roster, "-o", "week.json")
    before = files()["week.json"]
    Path("late.csv").write_text("id,name\ns000,Late\nS002,Renamed\n")
    result = run("generate", "--extend", "week.json", "--roster", "late.csv", *options)
    assert "New students: 's000'." in result.stderr
    assert files()["week.json"].startswith(before.removesuffix(b"]}\n"))
    assert len(ec.read_set("week.json").sheets) == 6


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("-o", "week.docx"), "not .docx"),
        (("--json", "--markdown"), "not both"),
        (("--key", "--solutions"), "--key or --solutions"),
        (("--per-student",), "-o"),
        (("--extend", "missing.json"), "missing.json"),
    ],
)
def test_bad_options_write_nothing(run, roster, options, cause):
    result = run(*ONE, "--roster", roster, *options)
    assert (result.returncode, files()) == (2, {}) and cause in result.stderr


def test_an_interrupted_handout_leaves_the_old_one_with_its_own_set(run, roster, monkeypatch):
    command = (*ONE, "--roster", roster, "-o", "week.md", "--force")
    run(*command)
    before = files()

    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("exactcov.render.document", interrupt)
    assert (run(*command).returncode, files()) == (130, before)


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("a.xml", "export a.xml --to moodle -o a.xml"),
        ("a.csv", "grade a.csv --template a.csv --force"),
        ("a.md", "generate --roster r.md --extend a.md -o a.md --force"),
        ("a.json", "generate --roster r.md --extend a.json -o r.md --force"),
    ],
)
def test_no_command_writes_over_what_it_reads(run, name, command):
    ec.write_set(ec.generate_set(ONE[1], students=["s1"]), name)
    Path("r.md").write_text("id\ns1\n")
    before, result = files(), run(*command.split())
    assert (result.returncode, files()) == (2, before) and "is being read" in result.stderr


def test_a_file_that_cannot_be_written_is_named(run):
    Path("taken").touch()
    result = run(*ONE, "-o", "taken/week.json")
    assert result.returncode == 2 and "week.json cannot be written" in result.stderr


def test_a_random_handout_can_be_printed_again_after_it_is_replaced(run):
    run(*ONE, "-o", "out/sheet.md")
    first = Path("out/sheet.md").read_bytes()
    (saved,) = Path("out").glob("*.json")
    assert run("generate", "decompose-2x2", "-o", "out/sheet.md").returncode == 0
    run("render", saved, "-o", "again.md")
    assert Path("again.md").read_bytes() == first != Path("out/sheet.md").read_bytes()


def test_adding_a_student_does_not_print_the_class(run, roster):
    run(*ONE, "--roster", roster, "-o", "week.json")
    Path("late.csv").write_text("id\nlate\n")
    assert run("generate", "--extend", "week.json", "--roster", "late.csv").stdout == ""
    assert ec.read_set("week.json").sheets[-1].student.id == "late"
