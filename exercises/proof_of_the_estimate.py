"""Complete the proof that S/n maximises the Gaussian likelihood."""

from itertools import combinations

from exactcov.author import Fallacy, Line, Sheet, complete_the_proof, family, fraction, log

PROOF = [
    Line(
        "Determinants multiply, so",
        "log(det(Sigma)) = log(det(T)) + log(b_1) + log(b_2)",
        [
            Fallacy(
                "log(det(Sigma)) = log(det(T)) + log(b_1 + b_2)", "A determinant is a product."
            ),
            Fallacy("log(det(Sigma)) = log(det(R)) + log(b_1) + log(b_2)", "$R$ appears twice."),
            Fallacy("log(det(Sigma)) = log(det(T)) - log(b_1) - log(b_2)", "$B$ is not inverted."),
            Fallacy(
                "log(det(Sigma)) = 2*log(det(T)) + log(b_1) + log(b_2)", "$T$ is already $R^2$."
            ),
        ],
        "log(det(Sigma)) = log(det(R)^2*det(B)) = log(det(T)) + log(b_1) + log(b_2)",
    ),
    Line(
        "A trace allows its factors to be cycled, so",
        "tr(T*Sigma^-1) = 1/b_1 + 1/b_2",
        [
            Fallacy("tr(T*Sigma^-1) = b_1 + b_2", "It is the inverse of $B$ that remains."),
            Fallacy("tr(T*Sigma^-1) = 1/(b_1 + b_2)", "Invert each eigenvalue, then add."),
            Fallacy("tr(T*Sigma^-1) = 1/(b_1*b_2)", "That is a determinant, not a trace."),
            Fallacy("tr(T*Sigma^-1) = n/b_1 + n/b_2", "That is the trace with $S$ for $T$."),
        ],
        "tr(T*Sigma^-1) = tr(R*B^-1*R^-1) = tr(B^-1) = 1/b_1 + 1/b_2",
    ),
    Line(
        "So each eigenvalue $b$ has its own term to minimise, $log(b) + 1/b$, whose derivative is",
        "1/b - 1/b^2 = (b - 1)/b^2",
        [
            Fallacy("1/b - 1/b^2 = (1 - b)/b^2", "The sign is reversed."),
            Fallacy("1/b + 1/b^2 = (b - 1)/b^2", "The derivative of $1/b$ is negative."),
            Fallacy("1/b - 1/b^2 = (b - 1)/b", "The common denominator is $b^2$."),
        ],
    ),
    Line(
        "The term falls until $b$ reaches {1}, and then rises. So the best $B$ is $I(2)$, and the "
        "best covariance is",
        "Sigma_best = S/n",
        [
            Fallacy("Sigma_best = S/(n - 1)", "That is the unbiased estimate."),
            Fallacy("Sigma_best = T/n", "$T$ is already the mean scatter."),
            Fallacy("Sigma_best = R", "$R$ is only a square root of $T$."),
            Fallacy("Sigma_best = I(2)", "That is the best $B$. Turn it back into a covariance."),
        ],
        "Sigma_best = R*I(2)*R = T = S/n",
    ),
]
UPRIGHT = {"R": "2*I(2)", "theta": "0", "b_1": "3", "b_2": "2"}
COUNTEREXAMPLES = {1: UPRIGHT, 2: UPRIGHT, 3: {"b": "2"}, 4: {"R": "2*I(2)"}}
FACTORS = [fraction(1, 4), fraction(1, 3), fraction(1, 2), 2, 3, 4]


@family(
    "The best covariance: a proof",
    topic="both",
    level="hard",
    version=1,
    n=[4, 6, 8, 10, 12, 20],
    gap=range(1, 5),
    factors=list(combinations(FACTORS, 2)),
)
def proof_of_the_estimate(q: Sheet, n: int, gap: int, factors: tuple[fraction, fraction]) -> None:
    q.for_any(R="covariance(2)", theta="real", b_1="positive", b_2="positive", b="positive")
    q.define(T="R*R", S="{n}*T", B="rotation(theta)*diag(b_1, b_2)*rotation(theta)^T")
    q.define(Sigma_best="R*I(2)*R")
    q.given(
        "A sample of $n = {n}$ points in the plane has a positive-definite scatter $S$ about its "
        "known mean. With $T = S/n$, the log-likelihood is a constant minus "
        "$(n/2)*(log(det(Sigma)) + tr(T*Sigma^-1))$. Let $R$ be the symmetric square root of $T$, "
        "and write any covariance as $Sigma = R*B*R$, where $B$ has eigenvalues $b_1$ and $b_2$ "
        "and axes at an angle $theta$. This proof finds the most likely covariance, $Sigma_best$."
    )
    complete_the_proof(q, PROOF, gap, against=COUNTEREXAMPLES[gap])

    u, v = factors
    q.let(u=u, v=v)
    q.ask(
        "d",
        "For one covariance, $B$ has the eigenvalues ${u}$ and ${v}$. "
        "Find the amount $d$ by which its log-likelihood falls short of the maximum.",
        means="d = loglik(I(2), n*I(2), n) - loglik(diag({u}, {v}), n*I(2), n)",
        key=(log(u * v) + fraction(1) / u + fraction(1) / v - 2) * n / 2,
        name="shortfall",
    )
    q.hints("Only the eigenvalues' terms differ.", "Compare each term with its value at $?b = 1$.")
    q.step(
        "d = (n/2)*((log({u}) + {1/u} - 1) + (log({v}) + {1/v} - 1)) = {d}"
        + " ≈ {d:4}" * (u * v != 1),
        why="Each eigenvalue adds $log(b) + 1/b$ where the best adds 1, and the rest cancels.",
    )
    q.slip("n-for-half-n", "2*d", "The log-likelihood has the factor $n/2$, not $n$.")
    q.slip("inverted", "-d", "Subtract this log-likelihood from the maximum.")
    q.conclude(
        "Any eigenvalue of $B$ other than 1 loses likelihood, so $S/n$ is the only maximum. The "
        "argument is the same in any dimension."
    )
