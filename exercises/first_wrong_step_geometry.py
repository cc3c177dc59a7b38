"""Find the first wrong line in someone's work on the geometry of a covariance."""

from itertools import combinations

from exactcov.author import (
    Ellipse,
    Sheet,
    decomposing,
    family,
    find_the_wrong_line,
    floor,
    whole_ellipses,
)

SPECTRA = [(k * a * a, k * b * b) for k in (1, 2) for a, b in combinations(range(8, 1, -1), 2)]
LINES = {
    "t": "eigenvalues(Sigma) = [{t[1]}, {t[2]}]",
    "d": "det(Sigma) = {t[1]}*{t[2]} = {d}",
    "lambda": "lambda = sqrt({d}) = {sqrt(d)}",
    "r": "r = sqrt({t[1]}/{t[2]}) = {sqrt(t[1]/t[2])}",
    "s": "s = sqrt({c}*{t[1]}) = {sqrt(c*t[1])}",
}
# For the line that goes wrong: what may be written there, and the moral.
MISTAKES = {
    "t": [(LINES["t"], "The variances are the eigenvalues only if their covariance is zero.")],
    "d": [
        (
            "det(Sigma) = {t[1]} + {t[2]} = {d}",
            "The determinant is the product of the eigenvalues. Their sum is the trace.",
        )
    ],
    "lambda": [
        (
            "lambda = {d}/2 = {d/2}",
            "The volume parameter is a root of the determinant, not a fraction of it.",
        ),
        (
            "lambda = ({t[1]} + {t[2]})/2 = {tr(Sigma)/2}",
            "The volume parameter is the geometric mean of the eigenvalues, not their average.",
        ),
    ],
    "r": [
        (
            "r = {t[1]}/{t[2]} = {t[1]/t[2]}",
            "Eigenvalues are variances, so a ratio of lengths needs a square root.",
        ),
        (
            "r = sqrt({t[2]}/{t[1]}) = {sqrt(t[2]/t[1])}",
            "The axis ratio has the long axis on top, so it is never below 1.",
        ),
    ],
    "s": [
        ("s = {c}*{t[1]} = {c*t[1]}", "A semiaxis is a length, so it needs a square root."),
        (
            "s = {c}*sqrt({t[1]}) = {c*sqrt(t[1])}",
            "The level is a squared distance, so it belongs under the root too.",
        ),
    ],
    "none": [("", "Every line is right. Checking means working each out, not expecting a slip.")],
}


@family(
    "Find the wrong line: geometry",
    topic="both",
    level="medium",
    version=1,
    ellipse=whole_ellipses([pair for pair in SPECTRA if pair[0] <= 50], [(2, 1), (1, 2)]),
    c=[2, 3, 4, 9],
    line=list(MISTAKES),
)
def first_wrong_step_geometry(q: Sheet, ellipse: Ellipse, c: int, line: str) -> None:
    Sigma = ellipse.covariance
    written, moral = MISTAKES[line][c % len(MISTAKES[line])]
    q.given(
        "A student studies $Sigma = {M}$. They want its eigenvalues, its determinant, its volume "
        "parameter $lambda$, its axis ratio $r$ (long over short), and the long semiaxis $s$ of "
        "its contour at level $c = {c}$.",
        M=Sigma,
    )
    q.define(r="axis_ratio(Sigma)", s="semiaxes(Sigma, c)[1]", **{"lambda": "volume(Sigma)"})

    # The student goes on correctly from their own mistake.
    variances = sorted(Sigma.diagonal(), key=floor, reverse=True)
    t = variances if line == "t" else [ellipse.large, ellipse.small]
    d = t[0] + t[1] if line == "d" else t[0] * t[1]
    find_the_wrong_line(q, [written if name == line else LINES[name] for name in LINES], t=t, d=d)

    q.let(t=[ellipse.large, ellipse.small])
    decomposing.eigenvalues(q, "Sigma")
    q.step("det(Sigma) = {t[1]}*{t[2]} = {det(Sigma)}", why="The determinant is their product.")
    q.step("lambda = sqrt({det(Sigma)}) = {lambda}", why="In two dimensions take its square root.")
    decomposing.axis_ratio(q, "r", of="Sigma", why="Lengths go with the roots of the eigenvalues.")
    q.step("s = sqrt({c}*{t[1]}) = {s}", why="The squared semiaxis is $c$ times the eigenvalue.")
    q.conclude(moral)
