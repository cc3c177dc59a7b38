"""Find the sample size at which a correlation is worth its parameter."""

from itertools import product

from exactcov.author import AIC, Sheet, comparing, criterion_slips, family, fraction, log

# The break-even point is just below 2ab/c² - 1. Were that whole, rounding would decide the size.
ESTIMATES = [
    (a, b, c)
    for a, b in product(range(3, 14), repeat=2)
    for c in (-2, 2, -3, 3, 4)
    if 5 * c * c <= a * b and 2 * a * b % (c * c)
]


@family(
    "When the extra parameter pays",
    topic="likelihood",
    level="hard",
    version=1,
    n=[10, 15, 20, 30, 40],
    estimate=ESTIMATES,
)
def break_even_size(q: Sheet, n: int, estimate: tuple[int, int, int]) -> None:
    a, b, c = estimate
    r = fraction(a * b, a * b - c * c)
    q.let(r=r)
    q.given(
        "A Gaussian sample of $n = {n}$ points has a known mean, and the unrestricted estimate of "
        "its covariance is $T = {T}$. Compare that with the best diagonal covariance. " + AIC,
        T=[[a, c], [c, b]],
    )

    q.ask(
        "g",
        "The unrestricted covariance gains $n*g$ in log-likelihood. Find $g$, the gain per point.",
        means="n*g = loglik(T, n*T, n) - loglik(diag(T[1,1], T[2,2]), n*T, n)",
        key=log(r) / 2,
        answer="log({r})/2",
        name="gain",
    )
    q.hints("The diagonal estimate keeps the variances of $T$.", "Only the determinants differ.")
    q.step(
        "Sigma_R = diag(T[1,1], T[2,2]) = {fit:diag}",
        why="The best diagonal covariance fits each variance alone.",
        fit=[[a, 0], [0, b]],
    )
    q.step(
        "g = log(det(Sigma_R)/det(T))/2 = log({det(Sigma_R)}/{det(T)})/2 = log({r})/2 ≈ {g:4}",
        why="The trace terms cancel, since $tr(T*Sigma_R^-1) = tr(T*T^-1) = 2$. What is left of "
        "each point's log-density is minus half the logarithm of a determinant.",
    )
    q.slip("inverted", "-g", "Subtract the diagonal model's log-likelihood from the other's.")
    q.slip("no-half", "2*g", "A density has the square root of a determinant, so halve that.")
    q.slip("base-10", "g/log(10)", "Log-likelihoods use the natural logarithm, not base {10}.")
    q.slip("total-for-each", "n*g", "That is the whole gain. Divide it by $n$.")

    q.ask(
        "Delta_AIC",
        "Find the change $Delta_AIC$ for this sample, unrestricted minus diagonal.",
        means="Delta_AIC = 2*(params(VVV, 2, 1) - params(VVI, 2, 1)) - 2*n*g",
        key=2 - n * log(r),
        answer="2 - {n}*log({r})",
        name="aic",
    )
    q.hints("How many parameters are added?", "Set their charge against twice the whole gain.")
    comparing.aic(
        q,
        "Delta_AIC",
        gain="n*g",
        added=1,
        then="= 2 - {n}*log({r}) ≈ {Delta_AIC:4}",
        why="One parameter is added, the covariance of the two variables, and it costs {2}.",
    )
    criterion_slips(q, "Delta_AIC", "n*g")

    q.ask(
        "N",
        "Suppose that samples of every size gave this same $T$. "
        "Find the smallest size $N$ at which AIC would favour the unrestricted covariance.",
        means="all(is_whole(N), 2 - 2*N*g < 0 <= 2 - 2*(N - 1)*g)",
        name="size",
        exact=True,
    )
    q.hints("The gain grows with the size, and the charge does not.", "Solve $?2 - 2*N*g < 0$.")
    q.step(
        "1/g ≈ {1/g:5}",
        why="At size $N$ the change would be $2 - 2*N*g$, which is negative once $?N > 1/g$.",
    )
    q.step("N = floor(1/g) + 1 = {N}", why="Take the next whole number.")
    q.slip("rounded-down", "N - 1", "At that size the gain still falls just short.")
    q.slip("gain-not-doubled", "floor(2/g) + 1", "AIC counts the log-likelihood twice.")
    q.conclude(
        "A real correlation, however slight, wins at some size. If the true covariance were "
        "diagonal, $T$ would tend to a diagonal matrix, and the gain would not keep growing."
    )
