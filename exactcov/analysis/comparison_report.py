"""Two models on the same data: the likelihood ratio, what it costs, and what it does not show."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

from exactcov import gaussian, notation
from exactcov.analysis.fit_report import PROOFS, Fit, fit
from exactcov.analysis.given_groups import Groups
from exactcov.analysis.mixtures import require_comparable
from exactcov.analysis.report import decimal_tree, labelled, quantity, sentences
from exactcov.analysis.validity import Conditional
from exactcov.errors import InputError
from exactcov.exact import held_product
from exactcov.gaussian import Favoured
from exactcov.interop import InSympy, Symbols, SympyNumber, number_json
from exactcov.notation import Chain, Name, Node, Number, Relation
from exactcov.plurals import counted
from exactcov.render.blocks import Block
from exactcov.writing import short_formula

if TYPE_CHECKING:
    pass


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
    match fit(groups, restricted).exact, fit(groups, full).exact:
        case gaussian.GeneralFit() as R, gaussian.GeneralFit() as F:
            return Comparison(gaussian.GeneralComparison(R, F), groups.symbols)
        case fits:
            return Comparison(gaussian.Comparison(*fits))


@dataclass(frozen=True, repr=False)
class Comparison(Conditional):
    """Made by `compare`. Ratios are full over restricted; differences, full minus restricted."""

    exact: gaussian.Comparison
    symbols: Symbols | None = field(default=None, compare=False)

    ratio = InSympy[SympyNumber](
        "A fraction or a surd of modest size, or else a product of powers."
    )
    log_ratio = InSympy[SympyNumber]()
    added_params = InSympy[int]()
    delta_aic = InSympy[SympyNumber]()
    delta_bic = InSympy[SympyNumber]()
    aic_favours = InSympy[Favoured]()
    bic_favours = InSympy[Favoured]()
    nested = InSympy[bool]("Whether the full model contains the restricted one.")
    p_value = InSympy[SympyNumber | None]("By chi-square; None where that does not apply.")

    @cached_property
    def restricted(self) -> Fit:
        return Fit(self.exact.restricted, self.symbols)

    @cached_property
    def full(self) -> Fit:
        return Fit(self.exact.full, self.symbols)

    @property
    def guarantee(self) -> str:
        """What follows from the two models alone, whatever the data."""
        R, F = self.restricted.model, self.full.model
        match self.nested, gaussian.Comparison(self.exact.full, self.exact.restricted).nested:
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

    @property
    def p_value_note(self) -> str:
        if self.exact.why_no_p_value:
            return f"There is no chi-square p-value: {self.exact.why_no_p_value}."
        degrees = counted(self.added_params, "degree")
        return (
            f"The p-value takes 2*log(LR) as chi-square on {degrees} of freedom. "
            "It assumes Gaussian data, labels fixed in advance, and large groups."
        )

    def to_json(self, digits: int = 30) -> dict[str, Any]:
        numbers = ("ratio", "log_ratio", "delta_aic", "delta_bic")
        plain = ("added_params", "aic_favours", "bic_favours", "nested", "guarantee")
        p_value = self.exact.p_value
        return {
            **{name: number_json(getattr(self.exact, name), digits) for name in numbers},
            **{name: getattr(self, name) for name in plain},
            "p_value": None if p_value is None else number_json(p_value, digits),
            "p_value_note": self.p_value_note,
            "conditions": self.where,
            "restricted": self.restricted.to_json(digits),
            "full": self.full.to_json(digits),
            "groups": self.full.groups.to_json(digits),
        }

    def blocks(self, digits: int | None = None) -> list[Block]:
        R, F, c = self.restricted, self.full, self.exact
        p_digits, digits = digits or 3, digits or 5
        is_small = F.groups.p <= 3 and F.groups.K <= 3  # else the estimates would bury the result
        counts = f"{F.cov_params} - {R.cov_params} = {c.added_params}"
        label = f"ratio, {F.model} to {R.model}"
        local = [fit.model for fit in (R, F) if fit.proof == "local"]
        return [
            *(x for fit in (R, F) if is_small for x in fit.covariance_blocks(digits)),
            quantity(label, "LR", c.ratio, digits)
            if self.symbols
            else labelled(label, self._ratio_chain(digits)),
            quantity("log ratio", "", c.log_ratio, digits),
            labelled("added parameters", notation.read(counts)),
            quantity("change in AIC", "", c.delta_aic, digits),
            quantity("change in BIC", "", c.delta_bic, digits),
            *([] if c.p_value is None else [quantity("p-value", "", c.p_value, p_digits)]),
            sentences(
                f"{self._verdict('AIC', c.aic_favours)} {self._verdict('BIC', c.bic_favours)}",
                self.guarantee,
                self.p_value_note,
                *(f"The {model} fit is {PROOFS['local']}." for model in local),
                *self.holding(),
            ),
        ]

    def _ratio_chain(self, digits: int) -> Node:
        """LR = power = fraction ≈ decimal, leaving out whatever is long or says nothing new."""
        forms = (short_formula(x, 100) for x in (held_product(self.exact.powers), self.exact.ratio))
        terms = list(dict.fromkeys(form for form in forms if form is not None))
        relations: list[Relation] = ["="] * len(terms)
        if not (terms and isinstance(terms[-1], Number)):
            terms.append(decimal_tree(self.exact.ratio, digits))
            relations.append("≈")
        return Chain((Name("LR"), *terms), tuple(relations))

    def _verdict(self, criterion: str, favoured: Favoured) -> str:
        doubt = (
            "may go either way, as far as the assumptions show"
            if self.symbols
            else "cannot be told from a tie"
        )
        return {
            "restricted": f"{criterion} favours {self.restricted.model}.",
            "full": f"{criterion} favours {self.full.model}.",
            "tie": f"{criterion} is exactly tied.",
            "undecided": f"{criterion} {doubt}.",
        }[favoured]
