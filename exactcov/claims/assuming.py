"""Unknowns that meet inequalities, as formulas in symbols that range freely."""

from collections.abc import Iterable, Iterator

from exactcov.claims.arithmetic import number
from exactcov.claims.evaluation import Scope, evaluate
from exactcov.errors import NoValue
from exactcov.exact import Assumptions, Fact, Matrix, Value
from exactcov.notation import Chain, formula


def assumed(unknowns: Scope, inequalities: Iterable[str]) -> dict[str, Value]:
    """They take every value that the inequalities allow, so what holds of them is proved.

    >>> from exactcov.exact import sign, symbol
    >>> rho = assumed({"rho": symbol("rho")}, ["0 < rho < 1"])["rho"]
    >>> sign(rho - rho * rho)
    1
    """
    known = Assumptions().assuming(*(f for text in inequalities for f in _facts(text, unknowns)))
    if known is None:
        raise NoValue("No values of the unknowns meet all the assumptions about them.")
    return {
        name: x.map(known.general) if isinstance(x, Matrix) else known.general(x)
        for name, x in unknowns.items()
    }


def _facts(text: str, unknowns: Scope) -> Iterator[Fact]:
    chain = formula(text)
    if not isinstance(chain, Chain) or {"=", "≈"} & set(chain.relations):
        raise NoValue(f"The assumption {text} is not an inequality.")
    for left, relation, right in chain.links():
        gap = number(evaluate(left, unknowns)) - number(evaluate(right, unknowns))
        kind = "!=" if relation == "!=" else ">=" if "=" in relation else ">"
        yield Fact(-gap if "<" in relation else gap, kind)  # type: ignore[arg-type]
