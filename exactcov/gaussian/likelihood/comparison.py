"""Two models on the same data: the likelihood ratio, what it costs, and what it does not show."""

from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any, Literal, TypeAlias, overload

import sympy as sp
from flint import fmpq

from exactcov import exact, notation, symbolic
from exactcov.errors import InputError
from exactcov.gaussian.description import Described, Line
from exactcov.gaussian.likelihood import calibration
from exactcov.gaussian.likelihood.estimate import Quantity, as_sympy
from exactcov.gaussian.likelihood.fits import PROOFS, Fit, fit
from exactcov.gaussian.likelihood.groups import Groups, counted
from exactcov.gaussian.likelihood.mixtures import require_comparable
from exactcov.gaussian.likelihood.reporting import json_number, line, proved_sign
from exactcov.gaussian.models import is_nested
from exactcov.notation import Chain, Name, Node, Number, Relation
from exactcov.symbolic import PowerProduct, log_sum, power_product

Favoured: TypeAlias = Literal["restricted", "full", "tie", "undecided"]
_FAVOURED: dict[int | None, Favoured] = {1: "restricted", -1: "full", 0: "tie", None: "undecided"}


@overload
def compare(groups: Groups, restricted: str, full: str) -> "Comparison": ...
@overload
def compare(groups: Fit, restricted: Fit) -> "Comparison": ...
def compare(groups: Any, restricted: Any, full: Any = None) -> "Comparison":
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
    def _powers(self) -> list[tuple[sp.Expr | fmpq, fmpq]]:
        """The ratio is the product of (|Σ_R|/|Σ_F|)^(n_g/2), as the trace terms cancel."""
        sizes = self.full.groups.sizes
        determinants = self.restricted.estimate.determinants, self.full.estimate.determinants
        quotients = list(map(_quotient, *determinants))
        rationals = [q for q in quotients if isinstance(q, fmpq)]
        is_rational = len(rationals) == len(sizes)
        if is_rational and min(sizes) == max(sizes):
            return [_one_power(rationals, sizes[0])]
        bases = rationals if is_rational else list(map(as_sympy, quotients))
        powers = [(q, fmpq(size, 2)) for q, size in zip(bases, sizes, strict=True)]
        # Roots can hide a ratio of exactly 1, as fractions cannot.
        return [] if not is_rational and proved_sign(symbolic.LogSum(powers)) == 0 else powers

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
            **{name: json_number(getattr(self, name), digits) for name in numbers},
            **{name: getattr(self, name) for name in plain},
            "p_value": None if self.p_value is None else json_number(self.p_value, digits),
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
            line("log ratio", "", self.log_ratio, digits),
            Line("added parameters", notation.read(counts)),
            line("change in AIC", "", self.delta_aic, digits),
            line("change in BIC", "", self.delta_bic, digits),
            *([] if self.p_value is None else [line("p-value", "", self.p_value, p_digits)]),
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


def _one_power(quotients: list[fmpq], size: int) -> tuple[fmpq, fmpq]:
    """For groups of one size: the geometric mean to the power n/2, if that mean is rational."""
    product, K = prod(quotients, start=fmpq(1)), len(quotients)
    mean = fmpq(product.p.root(K), product.q.root(K))
    return (mean, fmpq(K * size, 2)) if mean**K == product else (product, fmpq(size, 2))
