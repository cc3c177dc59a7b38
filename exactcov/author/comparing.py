"""What comparisons of two fits share: the counts, the ratio, and the verdict of AIC and BIC."""

from flint import fmpq

from exactcov.author.sheet import Sheet
from exactcov.writing import fill_text

_VERDICTS = {  # by whether AIC, and whether BIC, favours the larger model
    (True, True): "Both favour the larger model.",
    (True, False): "They disagree: AIC favours the larger model, and BIC the restricted one.",
    (False, True): "They disagree: BIC favours the larger model, and AIC the restricted one.",
    (False, False): "Both favour the restricted model, although it fits less well.",
}


def by_letter(model: str, p: int, groups: int) -> list[int]:
    """A model's parameters for its volumes, its shapes and its orientations.

    >>> by_letter("VEE", 4, 2)
    [2, 3, 6]
    """
    copies = {"I": 0, "E": 1, "V": groups}
    sizes = [1, p - 1, p * (p - 1) // 2]
    return [copies[letter] * size for letter, size in zip(model, sizes, strict=True)]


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
