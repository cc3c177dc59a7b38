"""Every model and dimension, with no formula or in symbols, against NumPy and by marking."""

import json
import subprocess
import sys

import numpy as np
import pytest
from float_witness import false_steps

import exactcov as ec
from exactcov import tutor
from exactcov.calculator.plans import QUOTED
from exactcov.errors import InputError

CUBIC = np.array([[4, 1, 0], [1, 3, 1], [0, 1, 7]])
CORRELATED = "n*[[1, rho], [rho, 1]]"


def scatter(p, seed):
    points = np.random.default_rng(seed).integers(-9, 10, (p + 3, p))
    return points.T @ points


def verdicts(problem, **answers):
    return [verdict.verdict for verdict in problem.check(answers).values()]


def typed(array, digits):
    return np.array2string(
        np.asarray(array), separator=",", formatter={"float": lambda x: f"{x:#.{digits}g}"}
    ).replace("\n", "")


def assert_whole(problem):
    """Nothing lacks its tick, and each printed answer earns its marks."""
    assert QUOTED not in problem.conclusion
    keys = {part.name: part.answer for part in problem.parts}
    assert set(verdicts(problem, **keys)) <= {"correct", "rounded"}
    assert all(part.hints for part in problem.parts)


@pytest.mark.parametrize("model", ec.MODELS)
@pytest.mark.parametrize(("p", "K"), [(2, 2), (3, 3), (6, 2)])
def test_every_model_is_worked_to_the_end(model, p, K):
    groups = ec.Groups([9 + 4 * g for g in range(K)], [scatter(p, g) for g in range(K)])
    problem = ec.worked(result := ec.compare(groups, model, "VVV"))
    assert_whole(problem)
    assert false_steps(problem) == []
    gain = float(result.log_ratio)
    if gain:
        assert verdicts(problem, gain=f"{gain:#.11g}") == ["rounded"]
        assert problem.check({"gain": f"{-gain:#.4g}"})["gain"].slip == "inverted"


@pytest.mark.parametrize("p", range(2, 7))
@pytest.mark.parametrize("scale", [1, 100])
def test_numpys_decimals_are_marked_fairly(p, scale):
    matrix = scatter(p, 5) / scale
    problem = ec.worked(ec.decompose(matrix))
    assert_whole(problem)
    assert false_steps(problem) == []
    values, axes = (x[..., ::-1] for x in np.linalg.eigh(matrix))
    axes = axes * [(-1) ** k for k in range(p)]
    for digits in (4, 9):
        answers = {"eigenvalues": typed(values, digits), "orientation": typed(axes, digits)}
        assert verdicts(problem, **answers) == ["rounded", "rounded"]
    assert verdicts(problem, eigenvalues=typed(values * 1.0001, 7)) == ["incorrect"]
    assert verdicts(problem, orientation=typed(axes[:, ::-1], 4)) == ["incorrect"]


@pytest.mark.parametrize("model", ["VEI", "VEE", "EVE", "VVE", "EEV", "VEV", "EVV"])
@pytest.mark.parametrize(
    "scatters",
    [
        [CUBIC, 3 * CUBIC],
        [CUBIC, CUBIC @ CUBIC],
        ["[[2, 1], [1, 5]]", "[[2, -1], [-1, 5]]"],
        ["4*I(2)", "[[2, 1], [1, 5]]"],
        ["I(3)", CUBIC],
        ["[[4, 1, 0], [1, 3, 0], [0, 0, 7]]", "[[9, -2, 0], [-2, 2, 0], [0, 0, 1]]"],
        [np.eye(3, dtype=int) + 1, "diag(1, 2, 5)"],
        ["diag(1, 4)", "diag(9, 2)"],
    ],
)
def test_scatters_that_are_tied_to_each_other(model, scatters):
    assert_whole(ec.worked(ec.fit(ec.Groups([8, 8], scatters), model)))


def test_a_stored_fit_that_is_not_stationary_fails_to_verify(tmp_path):
    groups = ec.Groups([9, 13], [scatter(3, 0), scatter(3, 1)])
    ec.write_set(ec.as_set(ec.worked(ec.fit(groups, "VVE"))), path := tmp_path / "set.json")
    assert tutor.verify(ec.read_set(path).sheets[0].problems[0]) == []
    stored = json.loads(path.read_text())
    assert stored["format"] == 2
    givens = stored["sheets"][0]["problems"][0]["givens"]
    givens["D_F"] = givens["D_F"].replace("VVE", "EVE")
    path.write_text(json.dumps(stored))
    assert tutor.verify(ec.read_set(path).sheets[0].problems[0])


@pytest.mark.parametrize(
    ("matrix", "where", "answers"),
    [
        ("diag(a, b)", "a > b > 0", {"ratio": "sqrt(a/b)"}),
        ("sigma^2*[[1, rho], [rho, 1]]", "sigma > 0, rho < 0", {"volume": "sigma^2*sqrt(1-rho^2)"}),
        ("[[a, b], [b, c]]", None, {"volume": "sqrt(a*c - b^2)"}),
        ("[[1, r, r], [r, 1, r], [r, r, 1]]", "r > 0", {"eigenvalues": "[1 + 2r, 1 - r, 1 - r]"}),
        ("diag(v, t, s)", "v > t > s", {"semiaxes": "[sqrt(v), sqrt(t), sqrt(s)]"}),
    ],
)
def test_symbols_are_decomposed_and_marked_under_their_assumptions(matrix, where, answers):
    problem = ec.worked(ec.decompose(matrix, where=where))
    assert_whole(problem)
    assert "#" not in str(problem.solution())
    assert verdicts(problem, **answers) == ["correct"]
    assert verdicts(problem, **{name: f"3*{x}" for name, x in answers.items()}) == ["incorrect"]


@pytest.mark.parametrize(
    ("sizes", "scatters", "models", "ratio"),
    [
        (["n"], [CORRELATED], ("diagonal", "full"), "(1 - rho^2)^(-n/2)"),
        (["n", "n"], ["n*d", "n*k"], ("E", "V"), "((d + k)^2/(4*d*k))^(n/2)"),
        (["n", "n"], [CORRELATED, f"4*{CORRELATED}"], ("EVV", "VVV"), "(25/16)^n"),
        ([6, 6], ["diag(a, 1)", "diag(1, a)"], ("EEI", "EEV"), "((a + 1)^2/(4*a))^6"),
    ],
)
def test_ratios_are_derived_in_general(sizes, scatters, models, ratio):
    groups = ec.Groups(sizes, scatters, "known", where="a > 1" if sizes[0] == 6 else None)
    problem = ec.worked(ec.compare(groups, *models))
    assert_whole(problem)
    assert verdicts(problem, ratio=ratio) == ["correct"]
    assert problem.check({"ratio": f"1/({ratio})"})["ratio"].slip == "inverted"


@pytest.mark.parametrize(
    ("matrix", "where", "right", "wrong"),
    [
        (CUBIC, None, "r = 1.80", "r = 1.91"),
        ("[[1, rho], [rho, 1]]", "0 < rho < 1", "r = sqrt((1 + rho)/(1 - rho))", "r = 7*rho^3"),
    ],
)
def test_a_students_working_is_checked_too(matrix, where, right, wrong):
    problem = ec.worked(ec.decompose(matrix, where=where))
    assert problem.check_working(right).reached == ("ratio",)
    [line] = problem.check_working(wrong).lines
    assert line.status == "false"
    assert "#" not in line.feedback


def test_weights_in_decimals_are_worked_and_irrational_ones_refused():
    data = [[0, 1], [2, 3], [5, 2], [1, 7], [4, 4]]
    weights = [[0.9, 0.1], [0.7, 0.3], [0.2, 0.8], [0.5, 0.5], [0.1, 0.9]]
    problem = ec.worked(ec.fit(ec.Groups(data=data, weights=weights), "VEV"))
    assert_whole(problem)
    assert "total weight $n_1 = 2.4$" in problem.prompt
    irrational = [[f"1/(1 + exp({k}))", f"1/(1 + exp(-{k}))"] for k in range(1, 6)]
    with pytest.raises(InputError, match="Round the weights"):
        ec.worked(ec.fit(ec.Groups(data=data, weights=irrational), "VVV"))


def test_a_notebook_gets_the_question_or_the_solution_in_three_formats():
    problem = ec.worked(ec.decompose("[[30, 12], [12, 24]]"))
    for method in ("_repr_html_", "_repr_latex_", "_repr_markdown_"):
        assert "576" not in getattr(problem, method)()
        assert "576" in getattr(problem.solution(), method)()
        assert "orientation" in getattr(ec.as_set(problem), method)()
    assert r"\tick" not in problem.solution()._repr_latex_()


def test_the_command_saves_a_set_that_verifies_exports_and_spares_its_data(tmp_path):
    def run(*words):
        command = [sys.executable, "-m", "exactcov", *words]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    data = json.dumps({"sizes": [9, 13], "scatters": [scatter(3, g).tolist() for g in (0, 1)]})
    (tmp_path / "data.json").write_text(data)
    fit = "fit", "data.json", "--steps", "--model", "EEV", "VEE"
    assert run(*fit, "-o", "set.json").returncode == 0
    assert run("verify", "set.json").stdout.startswith("Verified: problems 2")
    assert run("export", "set.json", "--to", "moodle", "-o", "bank.xml").returncode == 0
    assert run(*fit, "-o", "data.json", "--force").returncode == 2
    assert (tmp_path / "data.json").read_text() == data
    assert "add --steps" in run("decompose", "I(2)", "-o", "x.pdf").stderr


def test_entries_too_long_for_python_to_print_are_still_read():
    matrix = [[10**5000, 0], [0, 1]]
    assert ec.decompose(matrix).volume == 10**2500
    assert not ec.Groups([5], [matrix]).in_decimals
