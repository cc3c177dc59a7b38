import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import exactcov as ec
from exactcov.cli import app


def test_version_and_help(run):
    assert run("--version").stdout == f"exactcov {ec.__version__}\n"
    assert "...\n" not in run("-h").stdout.partition("Commands:")[2]
    assert run("check", "-2*h", "--expected", "-2h").stdout.startswith("correct")


def test_a_closed_pipe_is_met_in_silence():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "exactcov", "--version"]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env=buffered)
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, b"")


def test_a_closed_output_is_no_error(run, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert run("generate", "full-vs-diagonal", "--json").returncode == 0
    sys.stdout.close()


def test_a_narrow_terminal_cuts_no_word_or_number(run, data, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    assert "medium  Full against diagonal" in run("list").stdout
    assert "-279.87593" in run("fit", data / "iris.csv", "--model", "EII", "VII").stdout[-500:]


@pytest.mark.parametrize("label", ["c", "3c", "ratio"])
def test_a_part_is_found_by_the_label_on_a_sheet(run, label):
    problem = ec.generate("full-vs-diagonal", seed=204)
    assert run("check", "256/81", "--problem", problem.id, "--part", label).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["decompose", "matrix.csv"], "exactcov decompose - < matrix.csv"),
        (["verify", "folder.py"], "There is no file folder.py"),
        (["verify", "set.json", "--sample", "2"], "always checked whole"),
    ],
)
def test_refusals(run, arguments, message):
    Path("matrix.csv").write_text("2,1\n1,2\n")
    Path("folder.py").mkdir()
    result = run(*arguments)
    assert (result.returncode, result.stdout) == (2, "") and message in result.stderr


def test_a_template_is_reported_in_json(run, data):
    result = run("grade", data / "set_format_1.json", "--template", "blank.csv", "--json")
    assert json.loads(result.stdout) == {"file": "blank.csv"}


def test_a_prompt_shows_a_problem_or_a_set_in_one_line_without_its_keys():
    week = ec.generate_set("full-vs-diagonal", n=2, seed=1)
    problem = week.sheets[0].problems[0]
    assert repr(week) == "<ProblemSet 'Check Your Understanding': sheets 1, problems 2>"
    assert repr(problem) == f"<Problem {problem.id}: parts full, diagonal, ratio>"


@pytest.mark.parametrize(
    ("arguments", "unbuffered"),
    [(["--help"], ""), (["generate", "full-vs-diagonal", "--json"], "1")],
)
def test_output_that_does_not_fit_on_the_disk_is_an_error(tmp_path, arguments, unbuffered):
    resource = pytest.importorskip("resource")
    with (tmp_path / "out").open("wb") as out:
        result = subprocess.run(
            [sys.executable, "-B", "-m", "exactcov", *arguments],
            stdout=out,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        )
    assert result.returncode == 2
    assert result.stderr == b"The command could not finish: File too large.\n"


@pytest.fixture
def windows(monkeypatch):
    """Typer and exactcov each believe that the shell has expanded nothing."""

    class WindowsOs:
        name = "nt"

        def __getattr__(self, name):
            return getattr(os, name)

    monkeypatch.setattr("typer.core.os", WindowsOs())
    monkeypatch.setattr(app, "WINDOWS", True)


@pytest.mark.parametrize(
    ("answer", "key", "file"), [("2*x", "x+x", "2.xlsx"), ("[1,2]", "(1,2)", "1")]
)
def test_on_windows_a_formula_is_not_a_wildcard(run, windows, answer, key, file):
    Path(file).touch()
    assert run("check", answer, "--expected", key).stdout.startswith("correct")


def test_on_windows_file_names_are_still_expanded(run, windows, monkeypatch, tmp_path):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    for name in ("one", "two"):
        run("new", name, "--in", "~/mine")
    report = json.loads(run("verify", "~/mine/*.py", "--sample", 1, "--json").stdout)
    assert len(report["families"]) == 2 and Path("home/mine/two.py").exists()
