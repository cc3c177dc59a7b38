"""Complete the proof that |Σ| = λ^p, and that a contour's content goes with λ^(p/2)."""

from exactcov.author import Fallacy, Line, Sheet, complete_the_proof, family

PROOF = [
    Line(
        "Determinants multiply, and each row carries a factor $lambda$:",
        "det(Sigma) = lambda^p*det(D)*det(A)*det(D^T)",
        [
            Fallacy("det(Sigma) = lambda*det(D)*det(A)*det(D^T)", "All $p$ rows are scaled."),
            Fallacy("det(Sigma) = p*lambda*det(D)*det(A)*det(D^T)", "The factors multiply."),
            Fallacy("det(Sigma) = lambda^p*det(D)*det(A)", "$D$ appears twice."),
        ],
    ),
    Line(
        "$D$ is orthogonal, so",
        "det(D)*det(D^T) = 1",
        [
            Fallacy("det(D) = 1", "A reflection is orthogonal too."),
            Fallacy("det(D) + det(D^T) = 0", "Transposing keeps the determinant."),
            Fallacy("det(D)*det(D^T) = p", "That is the trace of $D*D^T$."),
        ],
    ),
    Line(
        "A shape is normalised, so",
        "det(A) = 1",
        [
            Fallacy("tr(A) = p", "It is the product of its entries that is fixed."),
            Fallacy("det(A) = lambda", "The scale has been divided out."),
            Fallacy("A[1,1] = 1", "No single entry is fixed."),
        ],
    ),
    Line(
        "Hence $det(Sigma) = lambda^p$. The contour is the unit ball stretched by a square root of "
        "$c*Sigma$, which multiplies its content by",
        "sqrt(det(c*Sigma)) = (c*lambda)^(p/2)",
        [
            Fallacy("sqrt(det(c*Sigma)) = (c*lambda)^p", "The square root halves the exponent."),
            Fallacy("sqrt(det(c*Sigma)) = c^p*lambda^(p/2)", "The level is under the root too."),
            Fallacy("sqrt(det(c*Sigma)) = (c*lambda)^(1/2)", "There are $p$ directions."),
        ],
    ),
]


@family("The determinant: a proof", topic="both", level="medium", version=1, gap=range(1, 5))
def proof_of_the_determinant(q: Sheet, gap: int) -> None:
    q.for_any(**{"lambda": "positive"}, c="positive", A="shape(2)", D="orthogonal(2)")
    q.given(
        "In $p = 2$ dimensions let $Sigma = lambda*D*A*D^T$. This proof finds its determinant, and "
        "the space inside its contour at level $c$."
    )
    reflected = {"lambda": "3", "c": "2", "A": "diag(2, 1/2)", "D": "diag(-1, 1)"}
    complete_the_proof(q, PROOF, gap, against=reflected)
    q.conclude("Neither shape nor orientation enters, which is why $lambda$ is called the volume.")
