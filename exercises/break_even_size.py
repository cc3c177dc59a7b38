"""Find the sample size at which a correlation is worth its parameter."""

from exactcov.author import Sheet, family, matrix


@family(
    "When the extra parameter pays",
    topic="likelihood",
    level="hard",
    version=1,
    a=range(2, 13),
    b=range(2, 13),
    c=[-3, -2, -1, 1, 2, 3],
)
def break_even_size(q: Sheet, a: int, b: int, c: int) -> None:
    q.require(4 * c * c <= a * b)
    q.given(
        "Suppose that a sample's mean scatter $S/n$ is $T = {T}$ whatever its size $n$. The mean is "
        "known. Compare a diagonal covariance with an unrestricted one.",
        T=matrix([[a, c], [c, b]]),
    )

    q.ask(
        "g",
        "The gain in maximised log-likelihood is $n*g$. Find $g$.",
        means="g = loglik(T, T, 1) - loglik(diag(T[1,1], T[2,2]), T, 1)",
        name="gain",
    )
    q.hints("The two estimates are $T$ and its diagonal.", "Only their determinants matter.")
    q.step(
        "g = log(T[1,1]*T[2,2]/det(T))/2 = log({a*b/det(T)})/2 ≈ {g:4}",
        why="The estimates are $T$ and its diagonal. Their trace terms cancel, and each point "
        "contributes half the logarithm of the ratio of their determinants.",
    )
    q.slip("n-for-half-n", "2*g", "Each density has the square root of a determinant.")
    q.slip("base-10", "g/log(10)", "Use the natural logarithm, not base 10.")
    q.slip("inverted", "-g", "The unrestricted model cannot fit worse.")

    q.ask(
        "N",
        "AIC is $-2*l + 2*k$ for a model with $k$ parameters. "
        "Find the smallest size $N$ at which it favours the unrestricted covariance.",
        means="all(is_whole(N), 2 - 2*N*g < 0 <= 2 - 2*(N - 1)*g)",
        name="size",
        exact=True,
        marks=2,
    )
    q.hints("One parameter is added.", "AIC falls when the gain exceeds the parameters added.")
    q.step("1/g ≈ {1/g:5}", why="AIC changes by $2 - 2*n*g$, which is negative once $?n > 1/g$.")
    q.step("N = floor(1/g) + 1 = {N}", why="Take the next whole number.")
    q.slip("rounded-down", "N - 1", "At that size the gain still falls just short.")
    q.slip("gain-not-doubled", "floor(2/g) + 1", "AIC counts the log-likelihood twice.")
    q.conclude(
        "A real correlation, however slight, wins at some size. If the true covariance were "
        "diagonal, $T$ would tend to a diagonal matrix and the gain would not keep growing."
    )
