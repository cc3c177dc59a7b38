"""The problems of fitting a model to a user's groups, and of comparing two."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from exactcov import analysis
from exactcov.analysis.fit_report import PROOFS
from exactcov.author import (
    AIC_AND_BIC,
    MODEL_NAMES,
    Sheet,
    comparing,
    criterion_slips,
    fitting,
    gain_slips,
    ratio_slips,
)
from exactcov.calculator.own_sheet import LONGEST_ENTRY, UNCHECKABLE
from exactcov.calculator.plans import Plan, Section, has_formula, quotation, verbatim
from exactcov.exact import Real, held_product, unfolded
from exactcov.gaussian import Comparison, Fit, Groups
from exactcov.gaussian.models import simplest_equivalent
from exactcov.notation import to_text
from exactcov.writing import express, short_formula

POOLED, SEPARATE, RESCALED = ("EII", "EEI", "EEE"), ("VII", "VVI", "VVV"), ("EVI", "EVV")
_VERDICTS = {"tie": "is exactly tied", "undecided": "cannot be told from a tie"}


def fit_plan(result: analysis.Fit) -> Plan:
    fit = NamedFit(result.exact, "F")

    def opening(q: Sheet) -> None:
        _data(q, result.groups)
        q.given(f"{MODEL_NAMES} Fit the model {result.model}.")
        fit.state(q)

    sections = [*fit.supplied(), *fit.sections()]
    others = "were found to fit" if result.proof == "local" else "fit"
    conclusion = verbatim(f"No other {result.model} covariances {others} better.", result.note)
    data = result.groups.matrices
    return Plan("own-fit", "Fit a model", "likelihood", data, opening, sections, conclusion)


def comparison_plan(result: analysis.Comparison) -> Plan:
    c = result.exact
    R, F = NamedFit(c.restricted, "R"), NamedFit(c.full, "F")
    models = {"restricted": c.restricted.model, "full": c.full.model}

    def opening(q: Sheet) -> None:
        _data(q, result.full.groups)
        q.given(
            f"{MODEL_NAMES} Compare the restricted model {R.fit.model} with the full "
            f"model {F.fit.model}. {AIC_AND_BIC}"
        )
        R.state(q)
        F.state(q)

    sections = [
        *R.supplied(),
        *F.supplied(),
        *R.sections(),
        *F.sections(),
        Section(partial(_gain, c, R, F), "G", c.log_ratio, "The gain in log-likelihood:"),
        Section(partial(_ratio, c, R, F), "LR", c.ratio, "The likelihood ratio:"),
        Section(partial(_added, c)),
        Section(partial(_aic, c), "Delta_AIC", c.delta_aic, "The change in AIC:"),
        Section(partial(_bic, c), "Delta_BIC", c.delta_bic, "The change in BIC:"),
    ]
    aic, bic = (_VERDICTS.get(x) or f"favours {models[x]}" for x in (c.aic_favours, c.bic_favours))
    verdict = f"Smaller is better, so AIC {aic}, and BIC {bic}."
    conclusion = verbatim(result.guarantee, verdict, c.restricted.note, c.full.note)
    data, title = c.full.groups.matrices, "Compare two models"
    return Plan("own-comparison", title, "likelihood", data, opening, sections, conclusion)


def _names(letter: str, groups: Groups) -> list[str]:
    return [letter] if groups.K == 1 else [f"{letter}_{g + 1}" for g in range(groups.K)]


def _data(q: Sheet, groups: analysis.Groups) -> None:
    q.paragraphs.append(verbatim(f"The data are {groups!r}.", *groups.notes))
    named = zip(_names("n", groups), _names("S", groups), strict=True)
    for g, (n, S) in enumerate(named):
        whose = "The sample" if groups.K == 1 else f"Group {g + 1}"
        text = f"{whose} has the size ${n} = {{size}}$ and the scatter ${S} = {{scatter}}$."
        q.given(text, size=groups.sizes[g], scatter=groups.matrices[g])
    in_all = f"$n = {groups.n}$, " * (groups.K > 1)
    q.given(f"So {in_all}$p = {groups.p}$ and $K = {groups.K}$.")


@dataclass(frozen=True)
class NamedFit:
    """A fit, with what the page calls its covariances and its log-likelihood."""

    fit: Fit
    tag: str

    @property
    def model(self) -> str:
        """As it acts on these groups: with one of them, EVE is just a full covariance."""
        return simplest_equivalent(self.fit.model, self.fit.groups.p, self.fit.groups.K)

    @property
    def structure(self) -> fitting.Structure:
        if self.fit.groups.p == 1 or not self.model.endswith("I"):
            return "full"
        return "spherical" if self.model.endswith("II") else "diagonal"

    @property
    def covariances(self) -> list[str]:
        numbers = (
            [""] * self.fit.groups.K if self.model in POOLED else range(1, self.fit.groups.K + 1)
        )
        return [f"Sigma_{self.tag}{g}" for g in numbers]

    @property
    def has_method(self) -> bool:
        rescaled = self.model in RESCALED and not self.fit.note  # which tells of a zero scatter
        return rescaled or self.model in (*POOLED, *SEPARATE)

    def state(self, q: Sheet) -> None:
        """Where no method finds the covariances, the question gives them."""
        if not self.has_method:
            proof = PROOFS[self.fit.proof]
            q.given(
                f"No simple formula gives the {self.fit.model} fit. The engine's is {proof}. "
                "It is taken as given here, with no tick:"
            )
            q.paragraphs += map(partial(quotation, ""), self.covariances, self.fit.covariances)

    def supplied(self) -> list[Section]:
        """The work can go on from those, if they can be written exactly."""
        if self.has_method or not all(map(has_formula, self.fit.covariances)):
            return []
        values = dict(zip(self.covariances, self.fit.covariances, strict=True))
        return [Section(lambda q: q.define(**values))]

    def sections(self) -> list[Section]:
        model, found = self.fit.model, []
        if self.has_method:
            rescaled = self.model in RESCALED
            found += [Section(self._common_volume)] * rescaled
            for g, name in enumerate(dict.fromkeys(self.covariances)):
                write = partial(self._rescaled if rescaled else self._average, g)
                found.append(Section(write, name, self.fit.covariances[g], f"Fitted by {model}:"))
        meaning = f"The log-likelihood of {model}:"
        return [*found, Section(self._maximum, f"l_{self.tag}", self.fit.loglik, meaning)]

    def _question(self, g: int) -> str:
        whose = "" if self.model in POOLED else f" for group {g + 1}"
        return f"Find ${self.covariances[g]}$, the {self.fit.model} estimate{whose}."

    def _average(self, g: int, q: Sheet) -> None:
        symbol, structure = self.covariances[g], self.structure
        scatters, sizes = _names("S", self.fit.groups), _names("n", self.fit.groups)
        if self.model in SEPARATE:
            scatters, sizes = [scatters[g]], [sizes[g]]
        means = f"is_mle({symbol}, {' + '.join(scatters)}, {' + '.join(sizes)}, {structure})"
        q.ask(symbol, self._question(g), means=means, key=self.fit.covariances[g], style="diag")
        q.hints("A scatter is a sum over the points.", "Average what the model allows of it.")
        fitting.estimate(q, symbol, structure, scatter=scatters, size=sizes)

    def _roots(self, q: Sheet) -> str:
        """The sum of the scatters' volumes, in numbers."""
        roots = (fitting.volume_of(q, S, self.structure) for S in _names("S", self.fit.groups))
        return f"({' + '.join(roots)})"

    def _common_volume(self, q: Sheet) -> None:
        symbol, scatters = f"lambda_{self.tag}", _names("S", self.fit.groups)
        total = " + ".join(f"volume({fitting.kept(q, S, self.structure)})" for S in scatters)
        question = f"Find ${symbol}$, the volume that the groups share under {self.fit.model}."
        q.ask(symbol, question, means=f"n*{symbol} = {total}", answer=self._roots(q) + "/{n}")
        q.hints("Every group informs the volume.", "Take the $p$-th root of each determinant.")
        fitting.common_volume(q, symbol, self.structure, scatters=scatters, size="n")

    def _rescaled(self, g: int, q: Sheet) -> None:
        symbol, S, volume = self.covariances[g], f"S_{g + 1}", f"lambda_{self.tag}"
        kept, key = fitting.kept(q, S, self.structure), self.fit.covariances[g]
        scale = f"{self._roots(q)}/({{n}}*{fitting.volume_of(q, S, self.structure)})"
        readable = all(short_formula(unfolded(x), LONGEST_ENTRY) for x in key.entries())
        q.ask(
            symbol,
            self._question(g),
            means=f"volume({kept})*{symbol} = {volume}*{kept}",
            key=key,
            answer="" if readable else f"({scale})*{{{kept}:diag}}",
        )
        q.hints("The group's own scatter gives its shape.", "Give that the common volume.")
        fitting.rescaled(q, symbol, self.structure, scatter=S, volume=volume)

    def _maximum(self, q: Sheet) -> None:
        symbol, answer = f"l_{self.tag}", _written(self.fit.loglik)
        scatters, sizes = _names("S", self.fit.groups), _names("n", self.fit.groups)
        terms = map("loglik({}, {}, {})".format, self.covariances, scatters, sizes)
        question = f"Find ${symbol}$, the maximised log-likelihood of {self.fit.model}."
        q.ask(symbol, question, means=f"{symbol} = {' + '.join(terms)}", answer=answer)
        q.hints("Add up the log-likelihoods of the groups.", "At the maximum the traces are known.")
        fit = self.covariances
        fitting.maximum(q, symbol, fit=fit, scatters=scatters, sizes=sizes, then=f"= {answer}")


def _written(key: Real) -> str:
    """As the engine holds it, term by term, unless it comes to something far shorter."""
    held, merged = (to_text(express(x)) for x in (key, unfolded(key)))
    return merged if 2 * len(merged) < len(held) else held


def _gain(c: Comparison, R: NamedFit, F: NamedFit, q: Sheet) -> None:
    answer, groups = _written(c.log_ratio), c.full.groups
    question = "Find the gain $G$ in maximised log-likelihood, full minus restricted."
    q.ask("G", question, means="G = l_F - l_R", answer=answer, name="gain", aliases=("l_F - l_R",))
    q.hints("Subtract term by term.", "The trace terms cancel in total, leaving determinants.")
    q.explain("The two fits have the same constant and the same total of trace terms.")
    comparing.gain(
        q,
        "G",
        restricted=R.covariances,
        full=F.covariances,
        sizes=_names("n", groups),
        then=f"= {answer}",
    )
    gain_slips(q, "G")


def _ratio(c: Comparison, R: NamedFit, F: NamedFit, q: Sheet) -> None:
    power, in_full = to_text(express(held_product(c.powers))), short_formula(c.ratio, LONGEST_ENTRY)
    forms = dict.fromkeys([power, to_text(in_full) if in_full else power])
    question = f"Find the likelihood ratio $LR$ in favour of {c.full.model}."
    answer = min(forms, key=len)
    q.ask("LR", question, means="log(LR) = G", answer=answer, name="ratio", aliases=("L_F/L_R",))
    q.hints("Undo the logarithm.", "Exponentiate the exact gain, not a rounding of it.")
    comparing.ratio(
        q,
        "LR",
        restricted=R.covariances,
        full=F.covariances,
        sizes=_names("n", c.full.groups),
        then=" ".join(f"= {form}" for form in forms),
        why="Exponentiate the gain, and round last.",
    )
    with suppress(*UNCHECKABLE):
        ratio_slips(q, "LR")


def _added(c: Comparison, q: Sheet) -> None:
    R, F, groups = c.restricted.model, c.full.model, c.full.groups
    question = f"Find $d$, the covariance parameters of {F} less those of {R}."
    means = f"d = params({F}, p, K) - params({R}, p, K)"
    q.ask("d", question, means=means, key=c.added_params, name="added", exact=True)
    q.hints("Count for each model, letter by letter.", "An E needs one copy, and a V needs $K$.")
    comparing.added_parameters(q, "d", restricted=R, full=F, p=groups.p, K=groups.K)


def _aic(c: Comparison, q: Sheet) -> None:
    question, answer = "Find the change $Delta_AIC$, full minus restricted.", _written(c.delta_aic)
    means = "Delta_AIC = (-2*l_F + 2*d) - (-2*l_R)"
    q.ask("Delta_AIC", question, means=means, answer=answer, name="aic")
    q.hints("The parameters that both models have cancel.", "The gain counts twice.")
    comparing.aic(q, "Delta_AIC", gain="G", added="d", then=f"= {answer}")
    criterion_slips(q, "Delta_AIC", "G")


def _bic(c: Comparison, q: Sheet) -> None:
    question, answer = "Find the change $Delta_BIC$, full minus restricted.", _written(c.delta_bic)
    means = "Delta_BIC = (-2*l_F + d*log(n)) - (-2*l_R)"
    q.ask("Delta_BIC", question, means=means, answer=answer, name="bic")
    q.hints("Only the charge differs from AIC.", "The logarithm is the natural one.")
    comparing.bic(q, "Delta_BIC", gain="G", added="d", size="n", then=f"= {answer}")
    criterion_slips(q, "Delta_BIC", "G")
