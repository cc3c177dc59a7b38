from dataclasses import replace

import pytest

from exactcov.tutor import Part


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
    ) == ["words", "defines", "true", "true", "true", "rounded", "true"]


def test_the_first_false_line_is_found_and_explained(comparison):
    report = comparison.check_working("d = det(S)\n\nd = 16*16 - 8*8 = 182\nLR = 1")
    assert (report.verdict, report.first_false.number) == ("incorrect", 3)
    assert "is 192" in report.feedback
    assert len(report.lines) == 2


@pytest.mark.parametrize("line", ["LR = 3", "ratio = 3", "(4/3)^4 = 3", "2*LR = 3", "LR < 3"])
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
        (["det(Sigma - x I) = x^2 - 5x + 4 = 0", "x_1 = 4, x_2 = 2"], ["equation", "false"]),
        (["det(Sigma - x I) = x^2 - 5x + 6"], ["false"]),
        (["(x - 4)(x - 1) = 0", "x - 4 = 0", "x = 1"], ["equation", "true", "true"]),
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
    assert statuses(problem, "|Σ - λI| = λ^2 - 5λ + 4 = 0", "λ = 3") == ["equation", "false"]
    assert statuses(problem, "(2.5 - λ)(2.5 - λ) = 2.25", "λ = 4") == ["equation", "true"]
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
    assert problem.check_working("\n".join(true)).verdict == "correct"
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
