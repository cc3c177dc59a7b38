"""Complete the proof that S/n maximises the Gaussian likelihood."""

from exactcov.author import Fallacy, Line, Sheet, complete_the_proof, family

PROOF = [
    Line(
        "Determinants multiply, so",
        "log(det(Sigma)) = log(det(T)) + log(b_1) + log(b_2)",
        [
            Fallacy("log(det(Sigma)) = log(det(T)) + log(b_1 + b_2)", "Eigenvalues multiply."),
            Fallacy("log(det(Sigma)) = log(det(R)) + log(b_1) + log(b_2)", "$R$ appears twice."),
            Fallacy("log(det(Sigma)) = log(det(T)) - log(b_1) - log(b_2)", "$B$ is not inverted."),
        ],
    ),
    Line(
        "A trace allows its factors to be cycled, so",
        "tr(T*Sigma^-1) = 1/b_1 + 1/b_2",
        [
            Fallacy("tr(T*Sigma^-1) = b_1 + b_2", "It is the inverse of $B$ that remains."),
            Fallacy("tr(T*Sigma^-1) = 1/(b_1 + b_2)", "Invert each eigenvalue, then add."),
            Fallacy("tr(T*Sigma^-1) = 1/(b_1*b_2)", "That is a determinant, not a trace."),
        ],
    ),
    Line(
        "Each eigenvalue $b$ thus adds $log(b) + 1/b$, whose derivative is",
        "1/b - 1/b^2 = (b - 1)/b^2",
        [
            Fallacy("1/b - 1/b^2 = (1 - b)/b^2", "The sign is reversed."),
            Fallacy("1/b + 1/b^2 = (b - 1)/b^2", "The derivative of $1/b$ is negative."),
            Fallacy("1/b - 1/b^2 = (b - 1)/b", "The common denominator is $b^2$."),
        ],
    ),
    Line(
        "That changes from negative to positive at 1. So the best $B$ is $I(2)$, and the best $Sigma$ is",
        "R*I(2)*R = S/n",
        [
            Fallacy("R*I(2)*R = S/(n - 1)", "That is the unbiased estimate."),
            Fallacy("R*I(2)*R = S*n", "$T$ is the mean scatter."),
            Fallacy("R*I(2) = S/n", "$R$ is only a square root of $T$."),
        ],
    ),
]


@family(
    "The estimate S/n: a proof",
    topic="both",
    level="hard",
    version=1,
    n=[5, 8, 10],
    gap=range(1, 5),
)
def proof_of_the_estimate(q: Sheet, n: int, gap: int) -> None:
    q.for_any(R="covariance(2)", theta="real", b_1="positive", b_2="positive", b="positive")
    q.define(T="R*R", S="{n}*R*R", B="rotation(theta)*diag(b_1, b_2)*rotation(theta)^T")
    q.given(
        "For $n = {n}$ points in the plane with scatter $S$, the best covariance minimises "
        "$log(det(Sigma)) + tr(T*Sigma^-1)$, where $T = S/n$. Let $R$ be the symmetric square root "
        "of $T$, and write any covariance as $Sigma = R*B*R$, where $B$ has eigenvalues $b_1$ and $b_2$."
    )
    plain = {"R": "2*I(2)", "theta": "0", "b_1": "3", "b_2": "2", "b": "2"}
    complete_the_proof(q, PROOF, gap, against=plain)
    q.conclude("The maximum is unique, since each eigenvalue of $B$ has just one best value.")
