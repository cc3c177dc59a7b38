import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

LESSON = "full-vs-diagonal.1.p0"


@pytest.mark.parametrize(
    ("answer", "expected", "verdict", "status"),
    [
        ("(4/3)^4", "256/81", "correct", 0),
        ("-2.46", "2 - 20*log(5/4)", "rounded", 0),
        ("-log(2)", "-log(2)", "correct", 0),
        ("-e", "-exp(1)", "correct", 0),
        ("3", "256/81", "incorrect", 1),
        ("", "256/81", "unreadable", 2),
        ("2 sin(1) cos(1)", "sin(2)", "undecided", 3),
    ],
)
def test_verdict_and_exit_status(run, answer, expected, verdict, status):
    result = run("check", answer, "--expected", expected, "--json")
    assert (json.loads(result.stdout)["verdict"], result.returncode) == (verdict, status)


def test_an_unreadable_answer_is_pointed_at(run):
    assert run("check", "3 or 4", "--expected", "3").stdout.endswith("  3 or 4\n    ^\n")


def test_a_part_of_a_problem(run):
    result = run("check", "81/256", "--problem", LESSON, "--part", "ratio", "--json")
    assert (json.loads(result.stdout)["slip"], result.returncode) == ("inverted", 1)
    earlier = ("--earlier", "diagonal=diag(4, 4)")
    assert (
        "carried"
        in run("check", "(16/3)^4", "--problem", LESSON, "--part", "ratio", *earlier).stdout
    )


def test_working_from_a_file(run):
    Path("mine.txt").write_bytes("\ufeffdet(S) = 192\r\nΣ_F = S/7\r\n".encode())
    result = run("check", "--problem", LESSON, "--working", "mine.txt", "--json")
    assert (json.loads(result.stdout)["first_false"]["number"], result.returncode) == (2, 1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["3"], "--expected"),
        (["3", "--expected", "1/0"], "expected value"),
        (["3", "--problem", LESSON], "several parts"),
        (["3", "--problem", "nonsense"], "not the id"),
        (["3", "--problem", "full-vs-diagonal.9.1"], "version 9"),
        (["3", "--problem", "full-vs-diagonal.1.999999"], "no problem"),
        (["3", "--problem", "full-v-diagonal.1.1"], "nearest name is 'full-vs-diagonal'"),
    ],
)
def test_bad_input_gets_a_sentence(run, arguments, cause):
    result = run("check", *arguments)
    assert result.returncode == 2
    assert cause in result.stderr


def test_verify_names_each_step_that_fails(run):
    run("generate", "full-vs-diagonal", "-n", "2", "--seed", "1", "-o", "set.json")
    assert "Verified" in run("verify", "set.json").stdout
    stored = json.loads(Path("set.json").read_text())
    for problem in stored["sheets"][0]["problems"]:
        problem["steps"][1]["claim"] = "n = 1/2"
    Path("set.json").write_text(json.dumps(stored, sort_keys=True))
    result = run("verify", "set.json", "--json")
    failures = [(f["problem"], f["where"]) for f in json.loads(result.stdout)["failures"]]
    assert (failures, result.returncode) == ([(1, "step 2"), (2, "step 2")], 1)


def command(*arguments, **environment):
    return subprocess.Popen(
        [sys.executable, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | environment,
    )


@pytest.mark.parametrize("arguments", [["--help"], ["check", "1/2", "--expected", "0.5"]])
def test_quick_commands_do_not_import_sympy(arguments):
    _, imported = command("-X", "importtime", "-m", "exactcov", *arguments).communicate()
    assert b"typer" in imported
    assert b"sympy" not in imported


def test_an_ascii_terminal():
    process = command("-m", "exactcov", "textbook", "--solutions", PYTHONIOENCODING="ascii")
    out, _ = process.communicate()
    assert (process.returncode, out.isascii(), b"\\u" in out) == (0, True, False)


@pytest.mark.parametrize("arguments", [["textbook", "--solutions"], ["textbook", "--json"]])
def test_a_closed_pipe_ends_quietly(arguments):
    with command("-m", "exactcov", *arguments) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_letter_names_its_own_part_in_a_set(run):
    run("generate", "axis-ratio", "--seed", "1", "-o", "set.json")
    [problem] = json.loads(Path("set.json").read_text("utf-8"))["sheets"][0]["problems"][:1]
    asked = (
        "check",
        problem["parts"][0]["answer"],
        "--set",
        "set.json",
        "--problem",
        problem["id"],
    )
    statuses = [run(*asked, "--part", part).returncode for part in ("a", "1a", "ratio", "2a")]
    assert statuses == [0, 0, 0, 2]
    assert "answered twice" in run(*asked, "--part", "a", "--earlier", "ratio=2").stderr
