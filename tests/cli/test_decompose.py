import io
import json
import sys
from pathlib import Path

import pytest

TURNED = "[[5/2, 3/2], [3/2, 5/2]]"


def test_json_has_the_python_names(run):
    report = json.loads(run("decompose", TURNED, "--json", "--digits", 5, "--level", 4).stdout)
    assert report["volume"] == {"exact": "2", "decimal": "2.0000"}
    assert report["orientation"][0][1] == {"exact": "-sqrt(2)/2", "decimal": "-0.70711"}
    assert [x["exact"] for x in (*report["eigenvalues"], *report["semiaxes"])] == list("4142")
    assert [[x["exact"] for x in row] for row in report["shape"]] == [["2", "0"], ["0", "1/2"]]


def test_several_matrices_are_compared(run):
    report = json.loads(run("decompose", "diag(4, 1)", TURNED, "--json").stdout)
    assert [d["angle"]["exact"] for d in report["decompositions"]] == ["0", "45"]
    assert report["shared"]["minimal_models"] == ["EEV"]
    assert "Minimal model: EEV." in run("decompose", "diag(4, 1)", TURNED).stdout


def test_terminal_and_markdown(run):
    assert "√2/2" in run("decompose", TURNED).stdout
    assert r"- volume: $\lambda = 2$" in run("decompose", TURNED, "--markdown").stdout


def test_an_ascii_terminal(run, monkeypatch):
    monkeypatch.setattr(sys, "stdout", screen := io.TextIOWrapper(io.BytesIO(), encoding="ascii"))
    assert run("decompose", TURNED).returncode == 0
    screen.seek(0)
    assert "lambda = 2" in screen.read()


def test_a_matrix_may_start_with_a_minus_sign(run):
    assert "λ = 2" in run("decompose", "-[[-4, 0], [0, -1]]").stdout


@pytest.mark.parametrize(
    "rows",
    ["2.5,1.5\r\n1.5,2.5\r\n", "2,5;1,5\n1,5;2,5", '"2.5","1.5"\n"1.5","2.5"', "2.5 1.5;\n1.5 2.5"],
)
def test_standard_input(run, monkeypatch, rows):
    saved = rows.encode("utf-8-sig")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(saved)))
    assert run("decompose", "-").stdout == run("decompose", TURNED).stdout


def test_plot(run):
    assert run("decompose", TURNED, "I(2)", "--plot", "contours.svg").returncode == 0
    assert "<svg" in Path("contours.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["[[1, 2], [2, 1]]"], "minor is -3"),
        ([TURNED, "[[1, 2], [3, 4]]"], "Matrix 2: The matrix is not symmetric"),
        ([TURNED, "--level", "0", "--plot", "a.svg"], "level"),
        ([TURNED, "--jsno"], "no option"),
        ([TURNED, "--json", "--markdown"], "--json"),
        (["I(3)", "--plot", "a.svg"], "2"),
    ],
)
def test_bad_input_prints_and_writes_nothing(run, arguments, cause):
    result = run("decompose", *arguments)
    assert (result.returncode, result.stdout, list(Path().iterdir())) == (2, "", [])
    assert cause in result.stderr
