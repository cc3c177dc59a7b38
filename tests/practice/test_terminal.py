import io
import os
import re
import subprocess
import sys

import pytest

UP, LEFT, CTRL_A, CTRL_C, CTRL_D = "\x1b[A", "\x1b[D", "\x01", "\x03", "\x04"


@pytest.fixture
def piped(run, monkeypatch, folder):
    def practise(*arguments, lines):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines)))
        result = run("practice", "--from", folder, *arguments)
        assert (result.returncode, result.stderr) == (0, "")
        return " ".join(result.stdout.split())

    return practise


def test_a_whole_problem_through_a_pipe(piped, problem):
    lines = (
        b"[[2,1],[1,2]\n[2 1; 1 2]\nhint\n2I\nwork\nd = det(S)\nd = 191\n\n81/256\n3.16\nprogress\n"
    )
    said = piped(problem.id, lines=lines)
    expected = ["^ ? Unreadable.", "did not count", "✓ Correct.", "Hint 1 of", "Line 2: ✗ False."]
    expected += [
        "upside down",
        "Correct, rounded.",
        "score of 77%",
        "38% learning",
        "progress is saved",
    ]
    for words in expected:
        assert words in said
        said = said.partition(words)[2]


def test_the_key_appears_only_on_request(piped, problem):
    assert "256" not in piped(problem.id, lines=b"skip\nskip\n3\nhint\nhint\nhint\nhelp\n")
    assert "256" in piped(problem.id, lines=b"solution\n")


def test_a_session_resumes_where_it_stopped(piped, problem):
    piped(problem.id, lines=b"[[2,1],[1,2]]\nhint\n3I\nwork\nquit\n2I\n")
    said = piped(lines=b"")
    assert "You answered [[2,1],[1,2]] (Correct)" in said
    assert "You answered 3I (Incorrect) Hint 1 of 1 Fit each variance alone. Worth 40%" in said


def test_each_cost_is_shown_before_it_is_paid(piped, problem):
    said = piped(problem.id, lines=b"hint\nI\n")
    assert re.findall(r"(Worth [^.]*)\. a>", said) == [
        "Worth 100% now; 50% after a wrong answer, or 80% after a hint",
        "Worth 80% now; 40% after a wrong answer",
        "Worth 40% now; 20% after a wrong answer",
    ]


@pytest.mark.parametrize("before", [b"", b"skip\nskip\nskip\n"])
def test_a_solution_that_lowers_mastery_is_asked_for_twice_in_a_row(piped, problem, before):
    piped("steady-example.1.0", lines=b"S/8 = [[3,1],[1,2]]\ndiag(3,2)\n(6/5)^4\n")
    said = piped(problem.id, lines=before + b"solution\nhelp\nsolution\n")
    assert said.count("from 50% to 25%. To see it all the same") == 2
    assert "Worked solution" not in said
    said = piped(problem.id, lines=before + b"solution\nsolution\n")
    assert "Worked solution" in said and "problem is 25%" in said


def test_every_problem_left_halfway_can_be_resumed(piped, problem, run, folder):
    assert "No other problem is left" in piped(problem.id, lines=b"hint\nresume\n")
    piped("steady-example.1.0", lines=b"work\nd = det(S)\n\n")
    piped("steady-example.1.1", lines=b"solution\n")
    visited = re.findall(r", id steady-example\.1\.(\S+)", piped(lines=b"resume\nresume\n"))
    assert visited == ["0", "p0", "0"]
    listed = run("practice", "--status", "--from", folder).stdout.partition("Left halfway")[2]
    assert listed.split() == ["steady-example.1.0", problem.id]


def test_a_verdict_is_not_repeated_once_an_earlier_answer_has_changed(piped, problem):
    said = piped(problem.id, lines=b"[[2,1],[1,1]]\nskip\nskip\n4^4\nback\n[[2,1],[1,2]]\nskip\n")
    assert "You answered 4^4 before. You have changed an earlier answer" in said


def test_the_notes_are_those_of_the_problems_lesson(piped, problem):
    said = piped(problem.id, lines=b"notes\n")
    assert ("The likelihood ratio" in said, "Contours" in said) == (True, False)


def test_another_like_it_can_be_asked_for_midway(piped, problem):
    first, second = re.findall(r", id (\S+)", piped(problem.id, lines=b"again\n"))
    assert second != first and second.startswith(problem.family)


def test_the_ways_on_from_a_problem(piped, problem):
    lines = b"skip\nskip\nskip\nback\nsolution\nagain\nnext\nsolution\ngeomtry\naxis-ratio\nnext\n"
    said = piped(problem.id, "--seed", 1, lines=lines)
    first, back, again, suggested, chosen, following = re.findall(r", id (\S+)", said)
    assert first == back == problem.id != again
    assert again.startswith(problem.family)
    assert not suggested.startswith(problem.family)
    assert "nearest name is 'geometry'" in said
    assert chosen != following
    assert chosen.split(".")[0] == following.split(".")[0] == "axis-ratio"


def test_typed_bytes_cannot_steer_the_terminal(piped, problem):
    said = piped(
        problem.id, lines=b"\x1b[2J\xff[bold]\x00\nwork\n\x1b]0;x\x07 = 1\n\nnext\n\x1b[1m\n"
    )
    assert not {"\x1b", "\x07", "\x00"} & set(said)


def test_an_ascii_terminal_is_served(problem, folder):
    lines = "skip\nskip\n√2\nwork\nsqrt(det(Sigma_F)) = n^2\n\n256/81\nprogress\nnotes\nsolution\n"
    result = subprocess.run(
        [sys.executable, "-m", "exactcov", "practice", problem.id, "--from", str(folder)],
        input=lines.encode(),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"Read as sqrt(2)" in result.stdout
    assert b"sqrt |Sigma_F| is not n^2" in result.stdout
    assert b"Correct." in result.stdout


@pytest.mark.parametrize(("stop", "colour"), [(CTRL_C, True), (CTRL_D, False)])
def test_editing_history_and_a_clean_exit_on_a_terminal(practice, problem, folder, stop, colour):
    pexpect = pytest.importorskip("pexpect.pty_spawn", reason="this system has no pseudo-terminals")
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    terminal = pexpect.spawn(
        sys.executable,
        ["-m", "exactcov", "practice", problem.id, "--from", str(folder)],
        env=environment | {"NO_COLOR": "" if colour else "1", "PYTHONUTF8": "1"},
        encoding="utf-8",
        timeout=60,
    )

    def typing(keys, prompt, verdict):
        terminal.expect_exact(prompt)
        terminal.send(keys)
        terminal.expect_exact(verdict)
        return terminal.before

    terminal.expect_exact("⎡")
    assert ("31m" in typing("[[2,1],[1,3]]\r", "a>", "✗ Incorrect.")) == colour
    typing(f"{UP}{LEFT}{LEFT}-1\r", "a>", "✓ Correct.")
    typing(f"I{CTRL_A}2\r", "b>", "✓ Correct.")
    typing(stop, "c>", "Your progress is saved")
    assert "Traceback" not in terminal.read()
    terminal.close()
    assert terminal.exitstatus == 0
    attempt = practice.attempt(problem)
    assert [attempt.credit(part.name) for part in problem.parts] == [0.5, 1, 0]
