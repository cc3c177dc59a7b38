"""Two models on the same data: the likelihood ratio, what it costs, and what it does not show."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import mul
from typing import Any, Literal, overload

import sympy as sp
from flint import fmpq

from exactcov import exact, notation, symbolic
from exactcov.errors import InputError
from exactcov.gaussian.description import Described, Line, quantity
from exactcov.gaussian.likelihood import calibration
from exactcov.gaussian.likelihood.estimate import Quantity, as_sympy
from exactcov.gaussian.likelihood.fits import PROOFS, Fit, fit
from exactcov.gaussian.likelihood.groups import Groups
from exactcov.gaussian.likelihood.mixtures import require_comparable
from exactcov.gaussian.models import is_nested
from exactcov.notation import Chain, Name, Node, Number, Relation
from exactcov.plurals import counted
from exactcov.symbolic import PowerProduct, log_sum, number_json, power_product, proved_sign

type Favoured = Literal["restricted", "full", "tie", "undecided"]
_FAVOURED: dict[int | None, Favoured] = {1: "restricted", -1: "full", 0: "tie", None: "undecided"}


@overload
def compare(groups: Groups, restricted: str, full: str) -> Comparison: ...
@overload
def compare(groups: Fit, restricted: Fit) -> Comparison: ...
def compare(groups: Any, restricted: Any, full: Any = None) -> Comparison:
    """Compare two models on some groups; or two fits, as `compare(restricted, full)`.

    >>> c = compare(Groups([8], [[[16, 8], [8, 16]]], means="known"), "diagonal", "full")
    >>> c.ratio, c.log_ratio, c.added_params
    (256/81, 4*log(4/3), 1)
    """
    if hasattr(groups, "convention") and full is None:
        require_comparable(groups, restricted)
        if not isinstance(groups, Fit):
            raise InputError("These are not maxima of models; use their log_ratio method instead.")
        groups, restricted, full = groups.groups, groups.model, restricted.model
    return Comparison(fit(groups, restricted), fit(groups, full))


@dataclass(frozen=True, repr=False)
class Comparison(Described):
    """Made by `compare`. Ratios are full over restricted; differences, full minus restricted."""

    restricted: Fit
    full: Fit

    @cached_property
    def _powers(self) -> Sequence[tuple[sp.Expr | fmpq, fmpq]]:
        """The ratio is the product of (|Σ_R|/|Σ_F|)^(n_g/2), as the trace terms cancel."""
        sizes = self.full.groups.sizes
        determinants = self.restricted.estimate.determinants, self.full.estimate.determinants
        quotients = list(map(_quotient, *determinants))
        rationals = [q for q in quotients if isinstance(q, fmpq)]
        if len(rationals) == len(sizes):
            return _rational_powers(rationals, sizes)
        # Roots can hide a factor, or a whole ratio, of exactly 1.
        bases = list(map(as_sympy, quotients))
        ones = {base for base in set(bases) if proved_sign(base - 1) == 0}
        powers = [(q, fmpq(n, 2)) for q, n in zip(bases, sizes, strict=True) if q not in ones]
        return [] if proved_sign(symbolic.LogSum(powers)) == 0 else powers

    @cached_property
    def ratio(self) -> sp.Expr:
        """A fraction or a surd if that is of modest size, and otherwise a product of powers."""
        match self._powers:
            case [(fmpq() as base, power)] if power.q == 1 and base.height_bits() * power < 1000:
                return symbolic.rational(base**power.p)  # as in most exercises
        return power_product(self._powers)

    @cached_property
    def log_ratio(self) -> sp.Expr:
        return log_sum(self._powers)

    @property
    def added_params(self) -> int:
        return self.full.cov_params - self.restricted.cov_params

    @cached_property
    def delta_aic(self) -> sp.Expr:
        return 2 * self.added_params - 2 * self.log_ratio

    @cached_property
    def delta_bic(self) -> sp.Expr:
        return log_sum([(self.full.groups.n, self.added_params)]) - 2 * self.log_ratio

    @property
    def aic_favours(self) -> Favoured:
        return _FAVOURED[proved_sign(self.delta_aic)]

    @property
    def bic_favours(self) -> Favoured:
        return _FAVOURED[proved_sign(self.delta_bic)]

    @property
    def nested(self) -> bool:
        """Whether the full model contains the restricted one."""
        return self._contains(self.full, self.restricted)

    @property
    def guarantee(self) -> str:
        """What follows from the two models alone, whatever the data."""
        R, F = self.restricted.model, self.full.model
        match self.nested, self._contains(self.restricted, self.full):
            case True, True:
                return f"Here {R} and {F} are the same model, so the ratio is exactly 1."
            case True, False:
                return (
                    f"{R} is nested in {F}, so the ratio is at least 1 on any data. "
                    f"That alone is no evidence for {F}."
                )
            case False, True:
                return f"It is {F} that is nested in {R}, so the ratio is at most 1 on any data."
        return f"{R} and {F} are not nested, so either can have the higher likelihood."

    @cached_property
    def _why_no_p_value(self) -> str | None:
        return calibration.why_not_chi_square(self.restricted, self.full)

    @cached_property
    def p_value(self) -> sp.Expr | None:
        """From the chi-square approximation; None where that does not apply."""
        if self._why_no_p_value:
            return None
        return calibration.chi_square_tail(self.log_ratio, self.added_params)

    @property
    def p_value_note(self) -> str:
        if self._why_no_p_value:
            return f"There is no chi-square p-value: {self._why_no_p_value}."
        degrees = counted(self.added_params, "degree")
        return (
            f"The p-value takes 2*log(LR) as chi-square on {degrees} of freedom. "
            f"{calibration.ASSUMPTIONS}"
        )

    def to_json(self, digits: int = 30) -> dict[str, Any]:
        numbers = ("ratio", "log_ratio", "delta_aic", "delta_bic")
        plain = ("added_params", "aic_favours", "bic_favours", "nested", "guarantee")
        return {
            **{name: number_json(getattr(self, name), digits) for name in numbers},
            **{name: getattr(self, name) for name in plain},
            "p_value": None if self.p_value is None else number_json(self.p_value, digits),
            "p_value_note": self.p_value_note,
            "restricted": self.restricted.to_json(digits),
            "full": self.full.to_json(digits),
            "groups": self.full.groups.to_json(),
        }

    def lines(self, digits: int | None = None) -> list[Line]:
        R, F = self.restricted, self.full
        p_digits, digits = digits or 3, digits or 5
        is_small = F.groups.p <= 3 and F.groups.K <= 3  # else the estimates would bury the result
        counts = f"{F.cov_params} - {R.cov_params} = {self.added_params}"
        local = [fit.model for fit in (R, F) if fit.proof == "local"]
        return [
            *(x for fit in (R, F) if is_small for x in fit.covariance_lines(digits)),
            Line(f"ratio, {F.model} to {R.model}", self._ratio_chain(digits)),
            quantity("log ratio", "", self.log_ratio, digits),
            Line("added parameters", notation.read(counts)),
            quantity("change in AIC", "", self.delta_aic, digits),
            quantity("change in BIC", "", self.delta_bic, digits),
            *([] if self.p_value is None else [quantity("p-value", "", self.p_value, p_digits)]),
            Line(
                f"{self._verdict('AIC', self.aic_favours)} {self._verdict('BIC', self.bic_favours)}"
            ),
            Line(self.guarantee),
            Line(self.p_value_note),
            *(Line(f"The {model} fit is {PROOFS['local']}.") for model in local),
        ]

    def _ratio_chain(self, digits: int) -> Node:
        """LR = power = fraction ≈ decimal, leaving out whatever is long or says nothing new."""
        powers = PowerProduct(self._powers)
        forms = (
            symbolic.to_tree(x, 100) for x in (powers if powers.pairs else self.ratio, self.ratio)
        )
        terms = list(dict.fromkeys(form for form in forms if form is not None))
        relations: list[Relation] = ["="] * len(terms)
        if not (terms and isinstance(terms[-1], Number)):
            terms.append(symbolic.decimal_tree(self.ratio, digits))
            relations.append("≈")
        return Chain((Name("LR"), *terms), tuple(relations))

    def _verdict(self, criterion: str, favoured: Favoured) -> str:
        return {
            "restricted": f"{criterion} favours {self.restricted.model}.",
            "full": f"{criterion} favours {self.full.model}.",
            "tie": f"{criterion} is exactly tied.",
            "undecided": f"{criterion} cannot be told from a tie.",
        }[favoured]

    def _contains(self, outer: Fit, inner: Fit) -> bool:
        return is_nested(inner.model, outer.model, outer.groups.p, outer.groups.K)


def _quotient(a: Quantity, b: Quantity) -> Quantity:
    if isinstance(a, fmpq) and isinstance(b, fmpq):
        return a / b
    if isinstance(a, sp.Expr) or isinstance(b, sp.Expr):
        return sp.S.One if a == b else PowerProduct([(as_sympy(a), 1), (as_sympy(b), -1)])
    return exact.divide(a, b)


def _rational_powers(quotients: list[fmpq], sizes: Sequence[int]) -> list[tuple[fmpq, fmpq]]:
    """Groups of one size give one power: of the geometric mean, if that is rational."""
    if min(sizes) != max(sizes):
        return [(q, fmpq(size, 2)) for q, size in zip(quotients, sizes, strict=True)]
    product, K = reduce(mul, quotients), len(quotients)
    mean = fmpq(product.p.root(K), product.q.root(K))
    return [(mean, fmpq(K * sizes[0], 2)) if mean**K == product else (product, fmpq(sizes[0], 2))]
