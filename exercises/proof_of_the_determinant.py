"""Complete the proof that |Σ| = λ^p, and that a contour's content goes with λ^(p/2)."""

from exactcov.author import Fallacy, Line, Sheet, complete_the_proof, family, number

PROOF = [
    Line(
        "A number times a matrix multiplies every row, so",
        "det(Sigma) = lambda^p*det(D*A*D^T)",
        [
            Fallacy("det(Sigma) = lambda*det(D*A*D^T)", "All $p$ rows are scaled, not one."),
            Fallacy("det(Sigma) = p*lambda*det(D*A*D^T)", "The factors multiply; they do not add."),
            Fallacy("det(Sigma) = lambda^(p^2)*det(D*A*D^T)", "Count the rows, not the entries."),
            Fallacy("det(Sigma) = lambda^(1/p)*det(D*A*D^T)", "That is a root, not a power."),
        ],
        working="det(Sigma) = det(lambda*I(p))*det(D*A*D^T) = lambda^p*det(D*A*D^T)",
    ),
    Line(
        "Split the determinant of the product:",
        "det(D*A*D^T) = det(D)^2*det(A)",
        [
            Fallacy("det(D*A*D^T) = det(D)*det(A)", "$D$ appears twice."),
            Fallacy("det(D*A*D^T) = 2*det(D)*det(A)", "The two factors $det(D)$ multiply."),
            Fallacy("det(D*A*D^T) = 2*det(D) + det(A)", "Determinants multiply; they do not add."),
            Fallacy("det(D*A*D^T) = -det(D)^2*det(A)", "Transposing keeps a determinant's sign."),
        ],
        working="det(D*A*D^T) = det(D)*det(A)*det(D^T) = det(D)^2*det(A)",
    ),
    Line(
        "$D$ is orthogonal, so",
        "det(D)^2 = 1",
        [
            Fallacy("det(D) = 1", "A reflection is orthogonal too."),
            Fallacy("det(D)^2 = 0", "An orthogonal matrix has an inverse."),
            Fallacy("det(D)^2 = p", "That is the trace of $D^T*D$."),
            Fallacy("det(D)^2 = det(D)", "A reflection has a negative determinant."),
        ],
        working="det(D)^2 = det(D^T*D) = det(I(p)) = 1",
    ),
    Line(
        "A shape is normalised, so",
        "det(A) = 1",
        [
            Fallacy("tr(A) = p", "It is the product of its entries that is fixed."),
            Fallacy("tr(A) = 1", "It is the product of its entries that is fixed."),
            Fallacy("det(A) = lambda", "The scale has been divided out."),
            Fallacy("A[1,1] = 1", "No single entry is fixed."),
        ],
    ),
    Line(
        "Putting these together,",
        "det(Sigma) = lambda^p",
        [
            Fallacy("det(Sigma) = lambda", "That holds only in one dimension."),
            Fallacy("det(Sigma) = p*lambda", "The factors multiply; they do not add."),
            Fallacy("det(Sigma) = lambda^(p/2)", "That is the root of the determinant."),
            Fallacy("det(Sigma) = lambda^(1/p)", "$lambda$ is the root, not the power."),
        ],
        working="det(Sigma) = lambda^p*det(D)^2*det(A) = lambda^p",
    ),
    Line(
        "The contour is the unit circle stretched by a square root of $c*Sigma$, which multiplies "
        "the area inside by",
        "sqrt(det(c*Sigma)) = (c*lambda)^(p/2)",
        [
            Fallacy("sqrt(det(c*Sigma)) = (c*lambda)^p", "The square root halves the exponent."),
            Fallacy("sqrt(det(c*Sigma)) = c^p*lambda^(p/2)", "The level is under the root too."),
            Fallacy("sqrt(det(c*Sigma)) = (c*lambda)^(1/2)", "There are $p$ directions."),
            Fallacy("sqrt(det(c*Sigma)) = c^(p/2)*lambda^p", "The volume is under the root too."),
        ],
        working="sqrt(det(c*Sigma)) = sqrt(c^p*lambda^p) = (c*lambda)^(p/2)",
    ),
]
REFLECTED = {"lambda": "3", "c": "2", "A": "diag(2, 1/2)", "D": "diag(-1, 1)"}


@family(
    "The determinant: a proof",
    topic="both",
    level="medium",
    version=1,
    gap=range(1, len(PROOF) + 1),
    volume=range(2, 16),
    height=range(2, 10),
)
def proof_of_the_determinant(q: Sheet, gap: int, volume: int, height: int) -> None:
    q.for_any(**{"lambda": "positive"}, c="positive", A="shape(2)", D="orthogonal(2)")
    q.given(
        "In $p = 2$ dimensions let $Sigma = lambda*D*A*D^T$. This proof finds its determinant, and "
        "the area inside its contour at level $c$."
    )
    complete_the_proof(q, PROOF, gap, against=REFLECTED)

    q.ask(
        "V",
        "Apply the result to a component of volume $lambda_1 = {volume}$: find the area $V$ inside "
        "its contour at level $c_1 = {height}$.",
        means="V = ellipsoid_volume(lambda_1*I(2), c_1)",
        key=number("pi") * height * volume,
        name="area",
    )
    q.hints("What is the area of the unit disc?", "Multiply it by the factor in the last line.")
    q.step(
        "V = pi*(c_1*lambda_1)^(p/2) = pi*({c_1}*{lambda_1})^({p}/2) = {V}",
        why="The unit disc has the area $pi$, and the last line gives the factor.",
    )
    q.slip("determinant-for-volume", "V^2/pi", "Take the square root of the determinant.")
    q.slip("no-level", "V/c_1", "That belongs to the level 1. Bring in $c_1$.")
    q.slip("no-pi", "V/pi", "That is the factor. Multiply it by the area of the unit disc.")
    q.conclude(
        "Neither shape nor orientation enters. In any dimension, the space inside a contour of "
        "fixed level is proportional to $lambda^(p/2)$: hence the name, volume parameter."
    )
