import json
import math
import runpy
from decimal import Decimal
from pathlib import Path

import mpmath
import numpy as np
import pytest
import sympy as sp

from exactcov import ExactcovError, testing
from exactcov.reference import references

CASES = {case.id: case for case in testing.cases()}


def leaves(tree):
    if isinstance(tree, list) or (isinstance(tree, dict) and "double" not in tree):
        for part in tree.values() if isinstance(tree, dict) else tree:
            yield from leaves(part)
    else:
        yield tree


def test_the_file_holds_exact_inputs_and_nearest_doubles(run):
    assert run("reference", "-o", "cases.json").returncode == 0
    found = json.loads(Path("cases.json").read_text(), parse_float=Decimal)
    assert found["format"] == 1 and [case["id"] for case in found["cases"]] == list(CASES)
    for case in found["cases"]:
        assert all(isinstance(x, str) or Decimal(float(x)) == x for x in leaves(case["inputs"]))
        for number in leaves(case["expected"]):
            double = math.inf if number["double"] is None else float(number["double"])
            assert float(number["decimal"]) == double


def test_a_different_file_is_kept(run):
    Path("notes.json").write_text("mine")
    assert run("reference", "-o", "notes.json").returncode == 2
    assert Path("notes.json").read_text() == "mine"


@pytest.mark.parametrize("case", testing.cases("density"), ids=str)
def test_densities_agree_with_mpmath(case):
    with mpmath.workdps(80):
        mean, sigma = (mpmath.matrix(case.inputs[name]) for name in ("mean", "covariance"))
        for point, found in zip(case.inputs["points"], case.expected["log_densities"], strict=True):
            x = mpmath.matrix(point) - mean
            value = -(mpmath.log(mpmath.det(2 * mpmath.pi * sigma)) + (x.T * sigma**-1 * x)[0]) / 2
            assert abs(value / mpmath.mpf(found.decimal(40)) - 1) < 1e-38


def test_doubles_round_correctly_next_to_a_tie():
    tie, nudge = 1 + sp.Rational(1, 2**53), sp.sqrt(2) / 10**60
    assert [references(tie + k * nudge).double for k in (-1, 0, 1)] == [1, 1, math.nextafter(1, 2)]


def test_errors_are_counted_in_ulps():
    covariances = CASES["fit-four-points-V"].expected["covariances"]
    off = np.array([[[1.25 + 7 * math.ulp(1.25)]]])
    assert testing.ulps(off, covariances) == 7
    testing.assert_close(off, covariances, max_ulps=7)
    with pytest.raises(AssertionError, match=r"Off by 7 ulps at \[0, 0, 0\].*true value is 1.25"):
        testing.assert_close(off, covariances)
    with pytest.raises(AssertionError, match="shapes differ"):
        testing.assert_close([1.25], covariances)
    assert testing.ulps([[[math.nan]]], covariances) == math.inf


def test_zeros_and_overflow():
    pair = [references(sp.Integer(1)), references(sp.Integer(0))]
    assert testing.ulps([1, 2**-52], pair, normwise=True) == 1 < testing.ulps([1, 2**-52], pair)
    ratio = testing.cases(trap="overflow")[0].expected["ratio"]
    assert (testing.ulps(math.inf, ratio), testing.ulps(1e308, ratio)) == (0, math.inf)
    with pytest.raises(ExactcovError, match="nearest name is 'density'"):
        testing.cases("densities")


def test_the_scikit_learn_example_reports_what_it_finds(capsys):
    pytest.importorskip("sklearn")
    runpy.run_path(
        str(Path(__file__).parents[2] / "docs/examples/check_scikit_learn.py"), run_name="__main__"
    )
    lines = capsys.readouterr().out.splitlines()
    ordinary = [line for line in lines if "tilted" in line or "three-groups" in line]
    assert ordinary and all(line.endswith("accurate") for line in ordinary)
    assert any("1e15" in line and not line.endswith("accurate") for line in lines)
