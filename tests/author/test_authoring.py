"""An instructor's first family, through the commands that they use."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactcov as ec
from exactcov.author.shuffle import shuffled


@pytest.fixture
def edited(run):
    """Start a family and change a piece of it; returns the number of the line changed."""
    run("new", "my-family")
    path = Path("my_family.py")

    def edit(old, new):
        source = path.read_text()
        path.write_text(source.replace(old, new))
        return source[: source.index(old)].count("\n") + 1

    return edit


def test_a_new_family_passes_and_can_be_used(run, edited):
    report = json.loads(run("verify", "my_family.py", "--json").stdout)["families"][0]
    assert (report["problems"], report["skipped"]) == (142, {"require": 2})
    assert report["two_witnesses"] == ["lambda"]
    assert run("generate", "my-family", "--from", ".", "-o", "set.json").returncode == 0
    Path("my_family.py").unlink()
    assert run("verify", "set.json").returncode == 0


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("{a}*{b} - {c}^2", "{a}*{b} + {c}^2", r"step 1: det\(Sigma\) = .* is false"),
        ("{a}*{b} - {c}^2", "a*b - c^2", "The name a has no value"),
        ("{a}*{b} - {c}^2", "{a}*{b} -", "out of place|missing"),
        ("lambda = volume(Sigma)", "lambda = tr(Sigma)", "key of part lambda"),
        ("lambda = volume(Sigma)", "lambda > 0", "also holds for a wrong answer"),
        ("lambda = volume(Sigma)", "round(lambda, 0) = round(volume(Sigma), 0)", "also holds"),
        ("lambda = volume(Sigma)", "lambda^2 = det(Sigma)", "also holds for a wrong answer"),
        ("q.require(a * b > c * c)", "q.require(a * d)", "NameError"),
        ("q.require(a * b > c * c)", "q.require(a * b", "SyntaxError"),
        ("Start from the determinant.", "It is {lambda}.", "lambda has no value"),
        ("Start from the determinant.", "Note that $det(Sigma) < 0$.", "hints of part lambda"),
        ("That is the determinant.", "Here $det(Sigma) < 0$.", "slip no-root of part lambda"),
        ('"Start from the determinant."', '["a", "b"]', "Text in quotation marks"),
        ("Start from the determinant.", r"Use $\rho$.", "control character"),
        ("= {lambda}", "≈ {lambda:.2f}", "After the colon"),
        ('volume(Sigma)"', 'volume(Sigma)", key=a / b', "is a float"),
        ("The contours enclose", "So $lambda < 1$, and they enclose", "conclusion"),
    ],
)
def test_a_fault_points_at_the_authors_line(run, edited, old, new, complaint):
    line = edited(old, new)
    result = run("verify", "my_family.py")
    assert result.returncode == 1
    assert f"my_family.py:{line}:" in result.stdout + result.stderr
    assert re.search(complaint, result.stdout + result.stderr)


def test_a_failed_check_is_an_error_and_never_a_redraw(edited):
    edited("{a}*{b} - {c}^2", "{a}*{a} - {c}^2")  # true only where a = b
    with pytest.raises(ec.ExactcovError, match=r"my-family, at a=\d b=\d c=.*\n  step 1"):
        for seed in range(5):
            ec.generate("my-family", seed, folders=["."])


def test_a_family_with_no_points_is_an_error(run, edited):
    edited("a * b > c * c", "False")
    assert "is skipped, by: require" in run("verify", "my_family.py").stdout


@pytest.mark.parametrize("name", ["my-family", "full-vs-diagonal", "../x", "class", "2x"])
def test_new_never_overwrites_or_writes_elsewhere(run, edited, name):
    edited("A title", "Mine")
    assert run("new", name).returncode == 2
    assert "Mine" in Path("my_family.py").read_text()


@given(st.integers(0, 60), st.text())
def test_an_order_holds_each_point_once(size, seed):
    assert sorted(shuffled(size, seed)) == list(range(size))
