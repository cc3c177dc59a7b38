from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactcov as ec
from exactcov.problems import Problem
from exactcov.tutor import Part, Slip


def statuses(problem, *lines):
    return [line.status for line in problem.check_working("\n".join(lines)).lines]


def test_a_route_of_the_students_own(comparison):
    assert statuses(
        comparison,
        "First the correlation.",
        "1. rho = S[1,2]/sqrt(S[1,1]*S[2,2])",
        "2) so rho^2 = 1/4, 1 - rho^2 = 0.75",
        "Gain: l_F - l_R = -(n/2) ln(1 - rho^2)",
        "   = 4 ln(4/3)",
        "   ≈ 1.15",
        r"\frac{L_F}{L_R} = \left(\frac{4}{3}\right)^4 > 1  # as nesting promises",
    ) == ["words", "true", "true", "true", "true", "rounded", "true"]


def test_the_first_false_line_is_found_and_explained(comparison):
    report = comparison.check_working("d = det(S)\n\nd = 16*16 - 8*8 = 182\nLR = 1")
    assert (report.verdict, report.first_false.number) == ("incorrect", 3)
    assert "is 192" in report.feedback
    assert len(report.lines) == 2


@pytest.mark.parametrize(
    "line", ["LR = 3", "likelihood ratio = 3", "(4/3)^4 = 3", "2*LR = 3", "LR < 3"]
)
def test_feedback_keeps_the_key_back(comparison, line):
    report = comparison.check_working(line)
    assert report.first_false
    assert not any(key in report.feedback for key in ("256", "512", "3.16"))


def test_a_status_is_never_shown_against_a_part_of_its_line(comparison):
    lines = comparison.check_working("n = 8\nn = 8, p = (\nn = 7, 2 = 2").lines
    assert [line.status for line in lines] == ["true", "unreadable", "false"]
    assert [line.reading is None for line in lines] == [False, True, True]


def test_a_slip_in_the_working_is_named(comparison):
    assert "Divide by n" in comparison.check_working("Sigma_F = S/(n - 1)").feedback


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            ["det(Sigma - x I) = 0", "x^2 - 5x + 4 = 0", "x = 4 or x = 1"],
            ["equation", "true", "true"],
        ),
        (["det(Sigma - x I) = 0", "x^2 - 5x + 3 = 0"], ["equation", "false"]),
        (["det(Sigma - x I) = x^2 - 5x + 4 = 0", "x_1 = 4, x_2 = 2"], ["true", "false"]),
        (["det(Sigma - x I) = x^2 - 5x + 6"], ["false"]),
        (["(x - 4)(x - 1) = 0", "x - 4 = 0", "x = 1"], ["true", "true", "true"]),
        (["x^2 = 2", "x ≈ 1.414", "x = 1.42"], ["equation", "rounded", "false"]),
        (["2x = 6", "x = 3", "x + 1 = 5"], ["equation", "true", "false"]),
        (["v = [1, 1]", "(Sigma - 4I) v = 0"], ["defines", "true"]),
        (["D = [[1,1],[1,-1]]/sqrt(2)", "det(D) = -1"], ["true", "true"]),
        (["D = I(2)"], ["false"]),
    ],
)
def test_equations_and_examples(tilted, lines, expected):
    assert statuses(tilted, *lines) == expected


@pytest.mark.parametrize("text", ["", "I tried my best", "x = 3", "det(S = 1", "1 = 1\n" * 201])
def test_working_that_was_not_checked_is_never_called_correct(comparison, text):
    assert comparison.check_working(text).verdict == "unreadable"


def test_the_students_own_names_are_not_taken_for_the_problems(tilted, comparison):
    assert statuses(tilted, "d = det(Sigma)", "T = tr(Sigma)", "d + T = 9")[-1] == "true"
    assert statuses(comparison, "l_R = -20", "s = 3", "N = 2") == ["defines"] * 3
    assert comparison.check({"ratio": "s = 256/81"})["ratio"].verdict == "correct"


def test_lambda_may_be_an_eigenvalue_and_then_the_volume(tilted):
    volume = Part("lambda", "c", "value", "2", means="lambda = volume(Sigma)")
    problem = replace(tilted, parts=(*tilted.parts, volume))
    lines = ["det(Σ - λI) = 0", "λ^2 - 5λ + 4 = 0", "λ = 4 or λ = 1", "λ = sqrt(4*1)", "λ^2 = 4"]
    assert statuses(problem, *lines) == ["equation", "true", "true", "true", "true"]
    assert statuses(problem, "|Σ - λI| = λ^2 - 5λ + 4 = 0", "λ = 3") == ["true", "false"]
    assert statuses(problem, "(2.5 - λ)(2.5 - λ) = 2.25", "λ = 4") == ["true", "true"]
    assert statuses(problem, "λ^2 = 16") == ["false"]


# Every line is true. After ¦ stands a false version of it.
COMPARISONS = r"""
Q1. We have n = 8 and S = [[16, 8], [8, 16]]. ¦ Q1. We have n = 7.
Step 2: this gives a ratio of $4/3 ≈ 1.33$ per pair of points. ¦ Step 2: a ratio of $4/3 = 1.5$.
We find that $LR = (4/3)^4$, which is about 3.16.
i.e. G > 0 -> the full model fits better ✓ ¦ i.e. G < 0 -> the diagonal model fits better
If n = 80 it would fit better still.

\begin{align*}
|\hat\Sigma_F| &= 3, \quad |\hat\Sigma_R| = 4 \\ ¦ |\hat\Sigma_F| &= 3, \quad |\hat\Sigma_R| = 3 \\
\log LR &= \frac{n}{2}\log\frac{4}{3} \text{ and } G \approx 1.151 \\ ¦ \log LR &= n\log\frac43 \\
\end{align*}

r = 1.333
g = 4 ln(r) = 1.150
LR = exp(g) = 3.16 ¦ LR = exp(2g)

d = det(Sigma_F)
d = 2*2 - 1*1 ¦ d = 2*2 + 1*1
d = det(Sigma_R) = 4
d/3 = 4/3 ¦ d/3 = 1

σ1² = 16/8 = 2 ¦ σ1² = 16/8 = 3
G = 4 ln(σ1² σ1²) - 4 ln 3 ¦ G = 4 ln(σ1²) - 4 ln 3
a = 10 + 2(k + 1) = 12 + 2k ¦ a = 10 + 2(k + 1) = 11 + 2k
G - 1.1507 = 0 ¦ G - 1.1517 = 0

> Sf <- S/8
> LR <- (4/det(Sf))^4 ¦ > LR <- (det(Sf)/4)^4

n^2 - 6n - 16 = 0
n - 8 = 0 or n + 2 = 0
n = 8 or n = -2
n = 8, n = -2
n = -2 is impossible
n = 8 ¦ n = -2

- Sigma_F = [[2, 1],↵[1, 2]] (the average) ¦ - Sigma_F = [[2, 1],↵[1, 3]]
- G = 4 ln 4↵- 4 ln 3 ¦ - G = 4 ln 4↵+ 4 ln 3
"""
DECOMPOSITIONS = r"""
x^2 - 5x + 4 = 0
x = (5 ± sqrt(25 - 16))/2 = 1 or 4 ¦ x = (5 ± sqrt(25 - 4))/2
x = 4 or 1 ¦ x = 4 or 2
x^2 - 3x + 2 = 0

For k = 4: -1.5x + 1.5y = 0
take y = 1, x = 1
For k = 1: 1.5x + 1.5y = 0
take x = -1, y = 1
norm = sqrt(x^2 + y^2) = sqrt(2) ¦ norm = sqrt(x^2 + y^2) = 2

(x - 4)(x - 1) = 0
x - 4 = 0 or x - 1 = 0 ¦ x - 4 = 0 or x - 2 = 0

Σ (1, 1)^T = (4, 4)^T ¦ Σ (1, 1)^T = (4, 1)^T
(1, 2) Σ (1, 2)^T = 18.5 ¦ (1, 2) Σ (1, 2)^T = 18
u = (1, 1)^T, v = (-1, 1)
u^T Σ = (4, 4) ¦ u^T Σ = (4, 3)
(Σ - 4I)(1, 1)^T = 0 ¦ (Σ - 4I)(1, 2)^T = 0
u·v = 0 ¦ u·v = 2
||u|| = √2 ¦ ||u|| = 2
Σ = 2 (1, 1)^T (1, 1) + [1; -1][1 -1]/2 ¦ Σ = 2 (1, 1)^T (1, 1)
θ = 45°
D = [cos θ -sin θ; sin θ cos θ] ¦ D = [cos θ sin θ; -sin θ cos θ]

det(D) = -1
Try D = [0.707 0.707↵0.707 -0.707] ¦ Try D = [0.707 0.707↵-0.707 0.707]
D^T D = I ¦ det(D) = 1
"""
PAGES = [
    (problem, [line.replace("↵", "\n").split(" ¦ ") for line in page.splitlines()])
    for problem, pages in (("comparison", COMPARISONS), ("tilted", DECOMPOSITIONS))
    for page in pages.strip().split("\n\n")
]


@pytest.mark.parametrize(("name", "page"), PAGES)
def test_exactly_the_planted_line_is_found(request, name, page):
    problem, true = request.getfixturevalue(name), [line[0] for line in page]
    assert problem.check_working("\n".join(true)).verdict in ("correct", "unfinished")
    for place, (_, *planted) in enumerate(page):
        for false in planted:
            report = problem.check_working("\n".join([*true[:place], false, *true[place + 1 :]]))
            assert report.first_false.number == 1 + sum(x.count("\n") + 1 for x in true[:place])


@pytest.mark.parametrize("working", ["z = 2*LR\nz = 0", "2*lik(S/8, S, n)/lik(2*I(2), S, n) = 0"])
def test_a_key_in_disguise_is_kept_back(comparison, working):
    report = comparison.check_working(working)
    assert report.first_false
    assert "512" not in report.feedback


def test_an_unknown_of_the_problem_may_be_given_a_value(conceptual):
    lines = ["det(V) = 16 det(U)", "U = diag(1, 2)", "det(V) = 32", "tr(V) = 3"]
    assert statuses(conceptual, *lines) == ["true", "defines", "true", "false"]


@pytest.mark.parametrize(
    ("working", "verdict", "reached"),
    [
        ("det(S) = 192", "unfinished", ()),
        ("2 + 2 = 4", "unfinished", ()),
        ("Sigma_F = S/n", "unfinished", ()),
        ("LR ≈ 3.2", "unfinished", ()),
        ("Sigma_F = S/n = [[2, 1], [1, 2]]", "correct", ("full",)),
        ("(4/3)^4 = 256/81", "correct", ("ratio",)),
        ("Sigma_F = [[2, 1], [1, 2]]\nwhatsit = 7*11 = 77", "undecided", ("full",)),
        ("Sigma_F = [[2, 1], [1, 2]]\nLR would be 7", "undecided", ("full",)),
        ("Sigma_F = [[2, 1], [1, 2]]\nLR = 7, so we reject", "incorrect", ("full",)),
        ("Σ hat = S/7\nSigma_F = [[2, 1], [1, 2]]", "incorrect", ()),
    ],
)
def test_correct_means_that_an_answer_is_reached(comparison, working, verdict, reached):
    report = comparison.check_working(working)
    assert (report.verdict, report.reached) == (verdict, reached)


def test_a_line_says_what_was_established(comparison):
    lines = comparison.check_working("7*11 = 77\ndet = 256 - 64\nLR = 256/81\nwell done").lines
    assert [(line.status, line.feedback) for line in lines] == [
        ("arithmetic", "Only the arithmetic was checked, not what it stands for."),
        ("true", "True: this is the determinant of S."),
        ("true", "This is the answer to part d."),
        ("words", "Not checked."),
    ]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("det(S) = 16*16 + 8*8", "ad - bc"),
        ("det = 16*16 + 8*8 = 320", "ad - bc"),
        ("likelihood ratio is (3/4)^4", "Upside down."),
        ("ln(LR) = 4 ln(3/4)", "Upside down."),
        ("covariance estimate = S/7", "Divide by n"),
        ("S = [[16, 8], [8, 18]]", "row 2, column 2"),
        ("7*11 = 78", "is 77"),
    ],
)
def test_a_false_line_says_why(comparison, line, reason):
    assert reason in comparison.check_working(line).first_false.feedback


@pytest.mark.parametrize("line", ["Sigma_R = 32I/16", "diagonal estimate = 32I/16", "32I/16"])
def test_an_answer_that_is_readable_alone_is_readable_in_working(comparison, line):
    assert comparison.check({"diagonal": "32I/16"})["diagonal"].verdict == "correct"
    assert comparison.check_working(line).reached == ("diagonal",)


def test_a_name_that_the_page_does_not_show_is_the_students(comparison):
    problem = replace(comparison, givens=comparison.givens | {"L_1": "5"})
    lines = ["ratio = det(Sigma_R)/det(Sigma_F) = 4/3", "L_1 = 4", "LR = ratio^L_1 = 256/81"]
    assert problem.check_working("\n".join(lines)).verdict == "correct"


def test_an_instructors_own_words_name_the_parts():
    question = "Find the hedge weight $h$."
    slip = Slip("wrong-variance", "C[1,2]/C[1,1]", "Divide by the second variance.")
    part = Part("hedge", "a", "value", "1/3", question, "h", "h = C[1,2]/C[2,2]", slips=(slip,))
    prompt = "Two returns have covariance $C = [[4, 3], [3, 9]]$."
    problem = Problem("own", "own", prompt, {"C": "[[4, 3], [3, 9]]"}, (part,), ())
    assert problem.check_working("The hedge weight is 3/9").verdict == "correct"
    assert "second variance" in problem.check_working("hedge weight = 3/4").first_false.feedback
    assert problem.check_working("hedge weight = 5").first_false
    assert problem.check_working("determinant = 36 + 9").first_false


def test_a_problems_own_functions_and_sums_are_in_scope():
    part = Part("total", "a", "value", "14", "Find the total $T$.", "T", "T = sum(f(i), i, 1, 3)")
    problem = Problem("own", "own", "Take squares.", {}, (part,), (), functions=("f.(x) = x^2",))
    lines = ["f(2) = 4", "whatsit = 7*11", "sum(f(i), i, 1, 2) = 5", "the total is 5 + 9"]
    assert statuses(problem, *lines) == ["true", "defines", "true", "true"]
    assert statuses(problem, "f(2) = 5") == statuses(problem, "T = 13") == ["false"]
    assert problem.check_working("whatsit = 7*11").verdict == "unfinished"


PIECES = "λ Σ S LR det = = = ≈ < ( ) [ ] , : . and or so is of for the not 1 2 0.5 4/3 ± - + ^ I x"
PIECES += " eigenvalues ratio volume answer C (a) | $ \\frac σ^2 \n \n times parameters _ { }"


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.sampled_from(["decompose-2x2", "full-vs-diagonal", "model-count", "proof-of-the-axes"]),
    st.lists(st.sampled_from(PIECES.split(" ")), max_size=12),
)
def test_any_text_gets_a_report(family, pieces):
    report = ec.generate(family, seed=1).check_working(" ".join(pieces))
    assert report.feedback
    assert report.verdict != "correct" or report.reached
