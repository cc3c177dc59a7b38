"""`check`: one typed answer against one expected value."""

import json
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
import sympy
from formulas import NearSingular, approximate, formulas, fraction, rewritings
from hypothesis import assume, given, reject, settings
from hypothesis import strategies as st

from exactcov.claims.vocabulary import FUNCTIONS
from exactcov.errors import InputError
from exactcov.notation import Call, Grid, Name, Number, Power, Product, Quotient, Sum, read, to_text
from exactcov.tutor import check
from exactcov.tutor.marking.chains import link_status

LINES = (Path(__file__).parents[1] / "data" / "answers.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
OUTCOMES = {"correct", "rounded", "incorrect", "unreadable", "undecided"}

MORE = {
    ("256/81", "correct"): [
        r"\frac{L(\hat\Sigma_F)}{L(\hat\Sigma_R)} = (4/3)^4",
        "x = y = 256/81",
        "|Σ_R|/|Σ_F| = 256/81",
        "256/81 ≈ 3.2",
        "LR = 256/81 ≈ 3.16 > 1",
        "3.16 ≈ 256/81",
        "256/81 = 3.1605 = 3.16",
    ],
    ("256/81", "rounded"): ["316.0%", "316e-2", "1.333^4", "exp(4*0.288) = 3.16"],
    ("256/81", "incorrect"): [
        "sqrt(10) = 3.16 = 256/81",
        "256/81 = 3.2",
        "256/81 ≈ 3",
        "256/81 ≈ 3.1",
        "LR = 1 = 256/81",
        "LR = 3 > 1",
        "3.16 = 3.17",
        "256/81 = 3.16 = 3.164",
        "pi = 256/81",
        "316%",
    ],
    ("256/81", "unreadable"): [
        "LR >= 256/81",
        "3 < 256/81",
        "LR > 1",
        "256/81 = LR > 1",
        "LR = 256/81 < 1",
        "LR > 256/81 > 1",
        "LR != 256/81",
        "2x = 256/81",
        "-x = 256/81",
        "x + 1 = 256/81",
        "3 then y = 256/81",
        "x = 4 and x = 256/81",
        "x = 4 y = 256/81",
        "x = 1 + 3 x = 256/81",
        "less than: 256/81",
        "(x := 256/81)",
        "3 = x = 256/81",
        "256/81 + 0x",
    ],
    ("4*log(4/3)", "correct"): ["l_F - l_R = 4 ln(4/3)", "log LR = 8ln2 - 4ln3"],
    ("3", "correct"): ["det(Sigma) = 4 - 1 = 3", "σ² = 3", "tr(S)/n = 3", "e = 3", "[1] 3"],
    ("3", "unreadable"): ["x^2 = 3", "e^x = 3", "x + y = 3", "|x| = 3", "sqrt(x) = 3"],
    ("1/3", "correct"): ["y/x = 1/3", "r^2 = 1/3", "f(x) = 1/3", "det(x) = 1/3", "var(x) = 1/3"],
    ("t", "correct"): ["sqrt(t)^2", "sqrt(t^2)"],
    ("pi/6", "correct"): ["asin(1/2)", "np.arccos(√3/2)", "math.radians(30)", "acos(-1)/6"],
    ("sqrt(2 + sqrt(2))", "correct"): ["2cos(pi/8)", "2sin(67.5°)"],
    ("6*pi", "correct"): ["A = πab = 6π", "6pi*exp(np.log1p(1))/2"],
    ("3", "incorrect"): ["2.96 ≈ 3.0", "2.9999 = 3"],
    ("p*(p+1)/2", "correct"): ["p + p(p-1)/2", "d = 0.5p(p+1)", "(p^3-p)/(2(p-1))"],
    ("p*(p+1)/2", "incorrect"): ["p^2", "3", "p = p(p+1)/2", "abs(p-3)", "p(p+1)/2 + 10^-50"],
    ("p*(p+1)/2", "unreadable"): ["n(n+1)/2"],
    ("(p-1)/3", "rounded"): ["0.333(p-1)"],
    ("(p-1)/3", "incorrect"): ["0.334(p-1)", "0.33(p-1)"],
    ("[3, 1]", "correct"): ["[[3, 1]]", "[3; 1]", "(3, 1)^T", "a = 3, b = 1"],
    ("[3, 1]", "incorrect"): ["a = 7/2 = 3, b = 1", "a = 3, b = 2 = 1"],
    ("[3, 1]", "unreadable"): ["[3, 1, 0]", "diag(3, 1)", "3I", "3"],
    ("diag(2, 2)", "correct"): [
        "S/8 = 2I",
        "3I - I",
        "2 Id",
        "diag(rep(2, 2))",
        "[4 0; 0 4] ./ 2",
        "     [,1] [,2]\n[1,]    2    0\n[2,]    0    2",
    ],
    ("sqrt(2)*I(2)", "rounded"): ["1.414I", "diag(1.41, 1.414)"],
    ("diag(1, 2)/3", "correct"): ["diag(1, 2)/3 ≈ diag(0.33, 0.67)"],
    ("diag(1, 2)/3", "incorrect"): ["diag(1, 2)/3 ≈ diag(0.33, 0.66)"],
    ("1/2", "undecided"): ["cos(pi/7) - cos(2pi/7) + cos(3pi/7)"],
}

HOSTILE = [
    "log(1009^30011)",
    "sqrt(3^100000+2)*sqrt(7^60000+2)",
    "(1+sqrt(2))^(10^9)",
    "(1+pi)^149*(1+e)^149",
    "(1+10^-9000)^(10^9000)",
    "floor(exp(10^8))",
    "sin(exp(10^8))",
    "det(I(50)*9^9999)",
    "tr([[pi,1],[1,e]]^1000)",
    "tr([[1,1],[0,1]]^(10^9999))",
    "+".join(f"1/{n}^20000" for n in range(2, 60)),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_labelled_answers(case):
    allowed = case["verdict"] if isinstance(case["verdict"], list) else [case["verdict"]]
    verdict = check(case["answer"], case["expected"])
    assert verdict.verdict in allowed
    if verdict.verdict == "unreadable":
        assert 0 <= verdict.position <= len(case["answer"])
    else:
        assert verdict.read_as


@pytest.mark.parametrize(
    ("answer", "expected", "outcome"),
    [(answer, *key) for key, answers in MORE.items() for answer in answers],
)
def test_labels_chains_symbols_and_shapes(answer, expected, outcome):
    assert check(answer, expected).verdict == outcome


@pytest.mark.parametrize(
    ("answer", "expected", "close"),
    [
        ("0.71", "1/sqrt(2)", True),
        ("86.73", "(25/16)^10", True),
        ("87", "(25/16)^10", True),
        ("1.56^10", "(25/16)^10", True),
        ("32%", "81/256", True),
        ("[0.71, 1]", "[1/sqrt(2), 1]", True),
        ("0.75", "1/sqrt(2)", False),
        ("2.5", "12/5", False),
        ("400", "401", False),
    ],
)
def test_only_a_close_answer_is_asked_for_more_digits(answer, expected, close):
    verdict = check(answer, expected)
    assert verdict.verdict == "incorrect"
    assert ("more digits" in verdict.feedback) == close


def test_a_large_matrix_of_roundings_is_within_the_limit():
    roots = range(2, 52)
    expected = f"diag({', '.join(f'sqrt({n})' for n in roots)})/2"
    assert (
        check(f"0.5*diag({', '.join(f'{n**0.5:.3f}' for n in roots)})", expected).verdict
        == "rounded"
    )


def test_feedback_says_what_is_wrong_and_keeps_the_key():
    assert "(4/3)^3 = 3" in check("(4/3)^3 = 3", "256/81").feedback
    assert "3 x 3 matrix, but the answer is a 2 x 2" in check("I(3)", "diag(4, 4)").feedback
    unknown = check("LR = 2*foo + 1", "256/81")
    assert (unknown.position, unknown.read_as) == (7, "LR = 2*foo + 1")
    for answer in ("3.2", "3.16", "5", "1 = 2", "[1, 2]"):
        assert not any(key in check(answer, "256/81").feedback for key in ("256", "3.16"))


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("10^5000", 10**5000),
        ("0.1", Fraction(1, 10)),
        ("1/10", 0.1),
        ("1/10", Decimal("0.1")),
        ("[1/2, 1]", [Fraction(1, 2), 1]),
        ("e*ln(3)", sympy.E * sympy.log(3)),
        ("diag(1, 2)", sympy.diag(1, 2)),
    ],
    ids=lambda x: type(x).__name__,
)
def test_the_expected_value_may_be_a_python_object(answer, expected):
    assert check(answer, expected).verdict == "correct"


@pytest.mark.parametrize("expected", ["", "1/0", "1 = 1", "(2", "9^9^9", None, float("nan")])
def test_a_bad_expected_value_is_the_callers_error(expected):
    with pytest.raises(InputError, match="expected value"):
        check("1", expected)


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("2I = [[2, 0], [0, 2]]", "true"),
        ("sqrt(2)*I = 1.414I", "rounded"),
        ("2I = 2", "false"),
        ("[1, 2] = [1, 2, 3]", "false"),
        ("2/3 ≈ 0.67", "rounded"),
        ("2/3 = 0.67", "false"),
        ("log(4/3) > 0", "true"),
        ("log(4/3) <= 0", "false"),
    ],
)
def test_link_status(line, status):
    [link] = read(line).links()
    assert link_status(*link, {}) == status


@given(formulas(leaves=3), formulas(leaves=2), st.integers(0, 7))
def test_a_rewriting_is_correct_and_a_perturbed_one_is_not(x, y, which):
    try:
        assume(approximate(x) > 1e-9 and approximate(y) > 1e-9)
    except NearSingular, ValueError:
        reject()
    answer = rewritings(x, y)[which]
    assert check(to_text(answer), to_text(x)).verdict == "correct"
    assert check(to_text(Sum((answer, fraction(1, 10**60)))), to_text(x)).verdict == "incorrect"


@pytest.mark.parametrize("answer", HOSTILE, ids=lambda text: text[:20])
def test_hostile_answers_get_a_verdict(answer):
    assert check(answer, "4").verdict in ("incorrect", "unreadable")


extremes = st.recursive(
    st.sampled_from(
        ["0", "1", "2", "3", "0.5", "1.001", "49", "99999", "1e9", "1e-99", "1e999"]
    ).map(Number)
    | st.sampled_from(["pi", "e", "I", "p"]).map(Name)
    | st.just(fraction(-1)),
    lambda inner: st.one_of(
        *(st.builds(kind, inner, inner) for kind in (Power, Product, Quotient)),
        st.builds(Sum, st.tuples(inner, inner)),
        st.builds(lambda a, b, c: Grid(((a, b), (b, c))), inner, inner, inner),
        st.builds(
            Call, st.sampled_from(list(FUNCTIONS)), st.tuples(inner) | st.tuples(inner, inner)
        ),
    ),
    max_leaves=10,
)


@settings(max_examples=150)
@given(extremes.map(to_text) | st.text(max_size=30), st.sampled_from(["2", "p/3", "diag(1, 2)"]))
def test_nothing_typed_raises(answer, expected):
    assert check(answer, expected).verdict in OUTCOMES


def test_concurrent_checks_give_the_serial_verdicts():
    pairs = [(case["answer"], case["expected"]) for case in CASES] + [
        (x, "4") for x in HOSTILE[2:6]
    ]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda pair: check(*pair), pairs)) == [check(*pair) for pair in pairs]
