"""Find the first wrong line in someone's work on the geometry of a covariance."""

from exactcov.author import Sheet, family, find_the_wrong_line

MISTAKES = [
    "Every line is right.",
    "The diagonal entries are the eigenvalues only when the covariance between them is zero.",
    "The determinant is the product of the eigenvalues; their sum is the trace.",
    "The volume is the $p$-th root of the determinant, not the determinant divided by $p$.",
    "Eigenvalues are variances, so a ratio of lengths needs a square root.",
    "A semiaxis is a length, so it needs a square root.",
]


@family(
    "Find the wrong line: geometry",
    topic="both",
    level="medium",
    version=1,
    roots=[(3, 1), (5, 1), (4, 2), (5, 3), (7, 1), (6, 2), (6, 4)],
    sign=[1, -1],
    c=[2, 4, 5, 9],
    wrong=range(6),
)
def first_wrong_step_geometry(
    q: Sheet, roots: tuple[int, int], sign: int, c: int, wrong: int
) -> None:
    large, small = roots[0] ** 2, roots[1] ** 2
    a, b = (large + small) // 2, sign * (large - small) // 2
    q.given(
        "A student studies $Sigma = {M}$. They want its eigenvalues $t$, its volume $lambda$, its "
        "axis ratio $r$, and the long semiaxis $s$ of its contour at level $c = {c}$.",
        M=[[a, b], [b, a]],
    )
    q.define(t="eigenvalues(Sigma)", r="axis_ratio(Sigma)", s="semiaxes(Sigma, c)[1]")
    q.define(**{"lambda": "volume(Sigma)"})

    # The student goes on correctly from their own mistake.
    t_1, t_2 = (a, a) if wrong == 1 else (large, small)
    d = t_1 + t_2 if wrong == 2 else t_1 * t_2
    lines = [
        "t = [{t_1}, {t_2}]",
        "det(Sigma) = " + ("{t_1} + {t_2}" if wrong == 2 else "{t_1}*{t_2}") + " = {d}",
        "lambda = " + ("{d}/2 = {d/2}" if wrong == 3 else "sqrt({d}) = {sqrt(d)}"),
        "r = "
        + ("{t_1}/{t_2} = {t_1/t_2}" if wrong == 4 else "sqrt({t_1}/{t_2}) = {sqrt(t_1/t_2)}"),
        "s = " + ("{c}*{t_1} = {c*t_1}" if wrong == 5 else "sqrt({c}*{t_1}) = {sqrt(c*t_1)}"),
    ]
    find_the_wrong_line(q, lines, t_1=t_1, t_2=t_2, d=d)
    q.step(
        "t = [{a} + {abs(b)}, {a} - {abs(b)}] = {t}",
        why="With equal variances, add and subtract the size of the covariance.",
        a=a,
        b=b,
    )
    q.step("det(Sigma) = {t[1]}*{t[2]} = {det(Sigma)}", why="Multiply the eigenvalues.")
    q.step("lambda = sqrt({det(Sigma)}) = {lambda}", why="Take the square root.")
    q.step("r = sqrt({t[1]}/{t[2]}) = {r}", why="Lengths go with roots of eigenvalues.")
    q.step("s = sqrt({c}*{t[1]}) = {s}", why="The level goes under the root too.")
    q.conclude(MISTAKES[wrong])
