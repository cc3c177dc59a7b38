"""The steps that compare two fits: the gain, the ratio, the counts, AIC and BIC.

`restricted` and `full` name each fit's covariance, or one for each group. `then` and `why` are as
in `fitting`.
"""

from flint import fmpq

from exactcov.author.holes import total
from exactcov.author.methods.fitting import Names, by_formula, each, trace_terms
from exactcov.author.phrases import FREE_NUMBERS
from exactcov.author.sheet import Sheet
from exactcov.exact import Matrix
from exactcov.writing import fill_text

_VERDICTS = {  # by whether AIC, and whether BIC, favours the larger model
    (True, True): "Both favour the larger model.",
    (True, False): "They disagree: AIC favours the larger model, and BIC the restricted one.",
    (False, True): "They disagree: BIC favours the larger model, and AIC the restricted one.",
    (False, False): "Both favour the restricted model, although it fits less well.",
}


def traces_cancel(
    q: Sheet,
    *,
    restricted: Names,
    full: Names,
    scatters: Names,
    called: tuple[str, str] = ("restricted", "full"),
) -> None:
    """Why only the determinants count. `called` is what the words call the two models."""
    R, F = (
        [f"tr({S}*{Sigma}^-1)" for S, Sigma in zip(each(scatters), each(fit), strict=True)]
        for fit in (restricted, full)
    )
    if len(F) == 1:
        q.step(
            f"{F[0]} = {R[0]} = {{{F[0]}}}",
            why="At a covariance $Sigma$, the likelihood is proportional to "
            "$det(Sigma)^(-n/2)*exp(-tr(S*Sigma^-1)/2)$. The two traces agree, so they cancel.",
        )
        return
    differ = all(q.value(r) != q.value(f) for r, f in zip(R, F, strict=True))
    trace_terms(
        q,
        fit=full,
        scatters=scatters,
        why="A group's log-likelihood is a constant, a determinant term and a trace term. These "
        f"are the {called[1]} model's trace terms.",
    )
    trace_terms(
        q,
        fit=restricted,
        scatters=scatters,
        why=f"Under the {called[0]} fit each group's term {'changes' if differ else 'may change'}. "
        "The total does not, so it cancels.",
    )


def gain(
    q: Sheet,
    symbol: str,
    *,
    restricted: Names,
    full: Names,
    sizes: Names,
    then: str = "",
    why: str = "",
) -> None:
    """The sum over the groups of (n/2) log(|Σ_R|/|Σ_F|)."""
    terms = (f"({n}/2)*log({r})" for r, n in _quotients(q, restricted, full, sizes))
    why = why or f"Only the determinants remain: {_determinants(full, restricted)}."
    by_formula(q, symbol, " + ".join(terms), then, why)


def ratio(
    q: Sheet,
    symbol: str,
    *,
    restricted: Names,
    full: Names,
    sizes: Names,
    then: str = "",
    why: str = "",
) -> None:
    """The product over the groups of (|Σ_R|/|Σ_F|)^(n/2)."""
    factors = (f"({r})^({n}/2)" for r, n in _quotients(q, restricted, full, sizes))
    why = why or f"The determinants remain: {_determinants(restricted, full)}."
    by_formula(q, symbol, "*".join(factors), then, why)


def _quotients(q: Sheet, restricted: Names, full: Names, sizes: Names) -> list[tuple[str, str]]:
    size = "det({})" if isinstance(q.value(each(full)[0]), Matrix) else "{}"  # or just a variance
    groups = zip(each(restricted), each(full), each(sizes), strict=True)
    return [(f"{size.format(R)}/{size.format(F)}", n) for R, F, n in groups]


def _determinants(*fits: Names) -> str:
    names = dict.fromkeys(name for fit in fits for name in each(fit))
    *others, last = (f"$det({name}) = {{det({name})}}$" for name in names)
    return f"{', '.join(others)} and {last}"


def aic(
    q: Sheet, symbol: str, *, gain: str, added: str | int, then: str = "", why: str = ""
) -> None:
    """The change in AIC, 2d - 2G, where `added` is d: a name, or a number."""
    charge = f"2*{added}" if isinstance(added, str) else 2 * added
    reason = "The parameters common to both models cancel, and AIC charges {2} for each added one."
    by_formula(q, symbol, f"{charge} - 2*{gain}", then, why or reason)


def bic(
    q: Sheet, symbol: str, *, gain: str, added: str | int, size: str, then: str = "", why: str = ""
) -> None:
    """The change in BIC, d log n - 2G."""
    price = f"log({size})"
    reason = f"The gain is the same, but BIC charges ${price} ≈ {{{price}:4}}$ for each parameter."
    charge = price if added == 1 else f"{added}*{price}"
    by_formula(q, symbol, f"{charge} - 2*{gain}", then, why or reason)


def added_parameters(q: Sheet, symbol: str, *, restricted: str, full: str, p: int, K: int) -> None:
    """The difference of two models' counts, each made letter by letter."""
    larger, smaller = (total(by_letter(model, p, K)) for model in (full, restricted))
    why = FREE_NUMBERS + " Add up the volumes, shapes and orientations of each model."
    by_formula(q, symbol, f"({larger}) - ({smaller})", "", why)


def by_letter(model: str, p: int, groups: int) -> list[int]:
    """A model's parameters for its volumes, its shapes and its orientations.

    >>> by_letter("VEE", 4, 2)
    [2, 3, 6]
    """
    copies = {"I": 0, "E": 1, "V": groups}
    sizes = [1, p - 1, p * (p - 1) // 2]
    return [copies[letter] * size for letter, size in zip(model.ljust(3, "I"), sizes, strict=True)]


def worked_power(base: fmpq, exponent: int, digits: int = 7) -> str:
    """A power, its fraction if that has at most so many digits, and its decimal.

    >>> worked_power(fmpq(4, 3), 4)
    '(4/3)^4 = 256/81 ≈ 3.1605'
    """
    in_full = " = {r^m}" * ((base**exponent).p < 10**digits)
    return fill_text("{r}^{m}" + in_full + " ≈ {r^m:5}", {"r": base, "m": fmpq(exponent)})


def conclude_by_criteria(q: Sheet, opening: str, *, gain: str, added: int, size: int) -> None:
    """Close by weighing the gain in log-likelihood, a formula, against the added parameters."""
    q.let(added=added, size=size)
    aic, bic = f"{{2*added}} - 2*{gain}", f"{{added}}*log({{size}}) - 2*{gain}"
    verdict = _VERDICTS[q.holds(f"{aic} < 0"), q.holds(f"{bic} < 0")]
    q.conclude(
        f"{opening} With that cost counted, AIC changes by ${aic} ≈ {{2*added - 2*{gain}:5}}$ and "
        f"BIC by ${bic} ≈ {{added*log(size) - 2*{gain}:5}}$. Smaller is better. {verdict}"
    )
