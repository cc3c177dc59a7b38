"""Complete the proof that a model cannot fit worse than one nested in it."""

from itertools import combinations

from exactcov.author import Fallacy, Line, Sheet, complete_the_proof, family, gaussian, log

TIE = {"U": "I(2)"}  # both models fit this sample covariance exactly
FITS = {"unrestricted": "U", "diagonal": "diag(U[1,1], U[2,2])", "spherical": "tr(U)*I(2)/2"}
NAMES = {"unrestricted": "VVV", "diagonal": "VVI", "spherical": "VII"}
PROOF = [
    Line(
        "The larger model allows the best restricted fit too, and takes the best of all that it "
        "allows, so",
        "L_F >= L_R",
        [
            Fallacy("L_F > L_R", "The best restricted fit may be the best of all.", TIE),
            Fallacy("L_F <= L_R", "More choices cannot lower a maximum, and may raise it."),
            Fallacy("L_F = L_R", "The larger model may find something better."),
            Fallacy("L_F >= 2*L_R", "Nesting promises no minimum gain.", TIE),
        ],
    ),
    Line(
        "The logarithm is increasing, so",
        "l_F >= l_R",
        [
            Fallacy("l_F > l_R", "Equal likelihoods have equal logarithms.", TIE),
            Fallacy("l_F <= l_R", "An increasing function keeps the direction."),
            Fallacy("l_F >= -l_R", "A log-likelihood may well be negative.", TIE),
            Fallacy("l_F >= l_R + 1", "Nesting promises no minimum gain.", TIE),
        ],
    ),
    Line(
        "Exponentiating the gain gives the likelihood ratio:",
        "L_F/L_R = exp(l_F - l_R)",
        [
            Fallacy("L_F/L_R = exp(l_R - l_F)", "That is upside down."),
            Fallacy("L_F/L_R = exp(l_F/l_R)", "A ratio's logarithm is a difference.", TIE),
            Fallacy("L_F/L_R = exp(l_F) - exp(l_R)", "That is the likelihoods' difference.", TIE),
            Fallacy("L_F/L_R = exp(2*(l_F - l_R))", "Twice the gain is the test statistic."),
        ],
    ),
    Line(
        "So all that nesting guarantees of the ratio is that",
        "L_F/L_R >= 1",
        [
            Fallacy("L_F/L_R > 1", "The two fits may coincide.", TIE),
            Fallacy("L_F/L_R <= 1", "The larger model's likelihood is on top."),
            Fallacy("L_F/L_R >= e", "The gain need not pay for a parameter.", TIE),
            Fallacy("L_F/L_R >= n", "A large sample need not give a large ratio.", TIE),
        ],
    ),
]


@family(
    "Nesting: a proof",
    topic="both",
    level="medium",
    version=1,
    models=list(combinations(FITS, 2)),
    n=[4, 6],
    gap=range(1, 5),
    m=range(10, 210, 5),
)
def proof_of_nesting(q: Sheet, models: tuple[str, str], n: int, gap: int, m: int) -> None:
    full, restricted = models
    q.let(full=full, restricted=restricted, F=NAMES[full], R=NAMES[restricted])
    q.for_any(U="covariance(2)")
    q.given(
        "Take any $n = {n}$ Gaussian points in the plane whose sample covariance $U$ is positive "
        "definite. The likelihood has the maximum $L_R$ over {restricted} covariances, and "
        "$L_F$ over the larger model of {full} ones. Their logarithms are $l_R$ and $l_F$."
    )
    q.define(Sigma_R=FITS[restricted], Sigma_F=FITS[full])
    q.define(L_R="(2*pi*e)^(-n)*det(Sigma_R)^(-n/2)", L_F="(2*pi*e)^(-n)*det(Sigma_F)^(-n/2)")
    q.define(l_R="log(L_R)", l_F="log(L_F)")
    complete_the_proof(q, PROOF, gap, against={"U": "[[3, 1], [1, 1]]"})

    counts = [gaussian.cov_params(model, 2, 1) for model in (NAMES[full], NAMES[restricted])]
    q.let(more=counts[0], fewer=counts[1])
    q.ask(
        "M",
        "The result holds for any sample size, so now take $m = {m}$ points. With $k$ parameters, "
        "BIC is $-2*l + k*log(m)$. Over all such samples, find the largest amount $M$ by which the "
        "larger model's BIC can exceed the other's.",
        means="M = (params({F}, 2, 1) - params({R}, 2, 1))*log(m)",
        key=(counts[0] - counts[1]) * log(m),
        answer="{more - fewer}*log({m})",
        name="bound",
    )
    q.hints("The worst case for the larger model is a tie.", "Then only the counts differ.")
    q.step(
        "M = ({more} - {fewer})*log(m) = {more - fewer}*log({m}) ≈ {M:4}",
        why="The gain is never negative, and is 0 when $U$ is spherical. That leaves the charge "
        "for {more} covariance parameters in place of {fewer}.",
    )
    q.slip("total-for-added", "{more}*log(m)", "Subtract the restricted model's parameters.")
    q.slip("base-10", "M/log(10)", "BIC uses the natural logarithm, not base {10}.")
    q.conclude(
        "The argument uses only that one set lies inside another, so it serves any nested pair "
        "whose maxima exist. It does not say that the larger model is the better choice."
    )
