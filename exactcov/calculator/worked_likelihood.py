"""The problems of fitting a model to a user's groups, and of comparing two."""

from contextlib import suppress
from functools import partial

from exactcov import analysis
from exactcov.author import (
    AIC_AND_BIC,
    FREE_NUMBERS,
    by_letter,
    comparing,
    criterion_slips,
    gain_slips,
    ratio_slips,
    total,
)
from exactcov.calculator.own_sheet import UNCHECKABLE, OwnSheet
from exactcov.calculator.own_values import is_readable
from exactcov.calculator.plans import Plan, Section, verbatim
from exactcov.calculator.worked_fits import NamedFit, names
from exactcov.exact import Matrix, symbol, symbols_in
from exactcov.gaussian import Comparison, Fit
from exactcov.gaussian.models import simplest_equivalent
from exactcov.notation import to_text
from exactcov.writing import short_formula

_OF_ONE_GROUP = {"EII": "spherical", "EEI": "diagonal", "EEE": "any covariance"}
_LETTERS = (
    {"E": "equal volumes", "V": "free volumes"},
    {"I": "spherical", "E": "equal shapes", "V": "free shapes"},
    {"I": "along the coordinate axes", "E": "common axes", "V": "free axes"},
)
_VERDICTS = {"tie": "is exactly tied", "undecided": "cannot be told from a tie"}


def fit_plan(result: analysis.Fit) -> Plan:
    fit = result.exact
    named = NamedFit(fit, "F")
    part = partial(Section, rough=named.rough)
    sections = [
        *named.sections(),
        Section(partial(_count, fit)),
        part(partial(_criterion, "AIC", "2*k", fit), "AIC", fit.aic, "The AIC:"),
        part(partial(_criterion, "BIC", "k*log(n)", fit), "BIC", fit.bic, "The BIC:"),
    ]
    others = "were found to fit" if result.proof == "local" else "fit"
    conclusion = verbatim(f"No other {result.model} covariances {others} better.", result.note)
    task = f"Fit the model {_described(fit)} by maximum likelihood."
    return _plan("own-fit", "Fit a model", result, task, sections, conclusion)


def comparison_plan(result: analysis.Comparison) -> Plan:
    c = result.exact
    R, F = NamedFit(c.restricted, "R"), NamedFit(c.full, "F")
    part = partial(Section, rough=R.rough or F.rough)
    sections = [
        *R.sections(),
        *F.sections(),
        part(partial(_gain, c, R, F), "G", c.log_ratio, "The gain in log-likelihood:"),
        part(partial(_ratio, c, R, F), "LR", c.ratio, "The likelihood ratio:"),
        Section(partial(_added, c)),
        part(partial(_aic, c), "Delta_AIC", c.delta_aic, "The change in AIC:"),
        part(partial(_bic, c), "Delta_BIC", c.delta_bic, "The change in BIC:"),
    ]
    notes = verbatim(c.restricted.note, c.full.note)
    conclusion = f"{result.guarantee} {_verdict(c)} {notes}".strip()
    task = (
        f"Compare the restricted model {_described(c.restricted)} with the full model "
        f"{_described(c.full)}."
    )
    return _plan("own-comparison", "Compare two models", result, task, sections, conclusion)


def _plan(
    name: str,
    title: str,
    result: analysis.Fit | analysis.Comparison,
    task: str,
    sections: list[Section],
    conclusion: str,
) -> Plan:
    groups = result.groups if isinstance(result, analysis.Fit) else result.full.groups
    sizes = dict(zip(names("n", groups), groups.counts, strict=True))
    alike = [name for name, size in sizes.items() if size == symbol(name)]

    def opening(q: OwnSheet) -> None:
        _data(q, groups, alike)
        q.given(f"{task} {AIC_AND_BIC}")

    data = [
        *groups.matrices,
        Matrix.column(x for x in (*groups.counts, 1) if x == 1 or symbols_in(x)),
    ]
    return Plan(
        name,
        title,
        "likelihood",
        data,
        opening,
        sections,
        conclusion,
        result.where,
        alike,
        groups.in_decimals,
    )


def _data(q: OwnSheet, groups: analysis.Groups, alike: list[str]) -> None:
    sizes, variables = names("n", groups), f"$p = {groups.p}$ variable" + "s" * (groups.p > 1)
    stated = [f"${n}$" if n in alike else f"${n} = {{size}}$" for n in sizes]
    size, mean = "total weight" if groups.is_weighted else "size", f"{groups.means} mean"
    if groups.K == 1:
        text = f"A Gaussian sample in {variables} has {size} {stated[0]}. Its scatter about the "
        q.given(text + f"{mean} is $S = {{W}}$.", size=groups.counts[0], W=groups.matrices[0])
        q.define(**{q.named("K"): 1})
    else:
        q.given(
            f"There are $K = {groups.K}$ Gaussian groups in {variables}, of {size} "
            f"$n = {{whole}}$ in all. Each scatter is about the group's {mean}.",
            whole=groups.total,
        )
        for g, label in enumerate(groups.labels):
            known = "" if label == str(g + 1) else verbatim(f" ({groups.quoted(g)})")
            text = f"Group {g + 1}{known} has {size} {stated[g]} and scatter $S_{g + 1} = {{W}}$."
            q.given(text, size=groups.counts[g], W=groups.matrices[g])
    q.paragraphs += map(verbatim, groups.notes)


def _described(fit: Fit) -> str:
    groups = fit.groups
    model = simplest_equivalent(fit.model, groups.p, groups.K)
    if groups.p == 1:
        return f"{fit.model} ({'one variance' if model[0] == 'E' else 'a variance for each group'})"
    if groups.K == 1:
        return f"{fit.model} ({_OF_ONE_GROUP[model]})"
    words = [meaning[letter] for meaning, letter in zip(_LETTERS, model, strict=True)]
    return f"{fit.model} ({', '.join(words[: 2 if model[1] == 'I' else 3])})"


def _verdict(c: Comparison) -> str:
    models = {"restricted": c.restricted.model, "full": c.full.model}
    favoured = c.aic_favours, c.bic_favours
    if symbols_in(c.delta_bic) and not set(favoured) <= {*models, "tie"}:
        return (
            f"Smaller is better, so AIC favours {c.full.model} where $?G > d$, and BIC does where "
            "$?G > d*log(n)/2$."
        )
    aic, bic = (_VERDICTS.get(x) or f"favours {models[x]}" for x in favoured)
    if aic == bic and favoured[0] in models:
        return f"Smaller is better, so both AIC and BIC favour {models[favoured[0]]}."
    return f"Smaller is better, so AIC {aic}, but BIC {bic}."


def _count(fit: Fit, q: OwnSheet) -> None:
    groups = fit.groups
    with_means = groups.means == "estimated"
    question = f"Find $k$, the number of parameters{', with the means' * with_means}."
    means = f"k = params({fit.model}, p, K){' + K*p' * with_means}"
    q.ask("k", question, means=means, key=fit.params, name="params", exact=True)
    q.hints("Count letter by letter.", "An E needs one copy, and a V one for each group.")
    counts = [*by_letter(fit.model, groups.p, groups.K), *[groups.K * groups.p] * with_means]
    why = f"{FREE_NUMBERS} Add up the volumes, shapes and orientations"
    q.step(f"k = {total(counts)} = {{k}}", why=why + ", and then the means" * with_means + ".")


def _criterion(name: str, charge: str, fit: Fit, q: OwnSheet) -> None:
    means, key = f"{name} = -2*l_F + {charge}", fit.aic if name == "AIC" else fit.bic
    q.ask(name, f"Find the ${name}$.", means=means, key=key, name=name.lower())
    q.hints("Use the exact log-likelihood.", "It counts twice, and with a minus sign.")
    q.step(f"{means} = {{{name}}}", why=f"{name} charges ${charge}$ for the parameters.")
    q.slip("other-sign", f"-{name}", "Check the sign: here a smaller value is better.")
    q.slip("no-penalty", "-2*l_F", "Add the charge for the parameters.")


def _pairs(c: Comparison, R: NamedFit, F: NamedFit) -> dict[str, list[str]]:
    """Each group's two covariances and its size, or one such where every group has the same."""
    is_one = len({*R.covariances, *F.covariances}) == 2
    count = 1 if is_one else None
    sizes = ["n"] if is_one else names("n", c.full.groups)
    return {"restricted": R.covariances[:count], "full": F.covariances[:count], "sizes": sizes}


def _in_numbers(q: OwnSheet, pairs: dict[str, list[str]]) -> list[tuple[str, str]]:
    """Holes for each quotient of determinants, and for half its size."""
    quotient = "({det(%s)}/{det(%s)})" if q.has_symbols else "{det(%s)/det(%s)}"
    return [(quotient % (R, F), f"{{{n}/2}}") for R, F, n in zip(*pairs.values(), strict=True)]


def _gain(c: Comparison, R: NamedFit, F: NamedFit, q: OwnSheet) -> None:
    question = "Find the gain $G$ in maximised log-likelihood, full minus restricted."
    options = {"name": "gain", "aliases": ("l_F - l_R",), "by_method": True}
    q.ask("G", question, means="G = l_F - l_R", key=c.log_ratio, **options)
    q.hints("Subtract term by term.", "The trace terms cancel in total, leaving determinants.")
    pairs = _pairs(c, R, F)
    numbers = " + ".join(f"{half}*log({x})" for x, half in _in_numbers(q, pairs))
    why = (
        "Both fits have the same term in $log(2*pi)$, and the traces of both come to $n*p$. These "
        "cancel, and only the determinants remain."
    )
    comparing.gain(q, "G", **pairs, then=f"= {numbers} = {{G}}", why=why)
    gain_slips(q, "G")


def _ratio(c: Comparison, R: NamedFit, F: NamedFit, q: OwnSheet) -> None:
    question = f"Find the likelihood ratio $LR$ in favour of {c.full.model}."
    options = {"name": "ratio", "aliases": ("L_F/L_R",), "by_method": True}
    pairs, why = _pairs(c, R, F), "Exponentiate the exact gain."
    powers = "*".join(f"{x}^{half}" for x, half in _in_numbers(q, pairs))
    in_full = short_formula(c.ratio, 400)
    answer = to_text(in_full) if in_full and is_readable(in_full) else q.filled(powers)
    q.ask("LR", question, means="log(LR) = G", key=c.ratio, answer=answer, **options)
    q.hints("Undo the logarithm.", "Exponentiate the exact gain, not a rounding of it.")
    if q.rough:
        q.step("LR = exp(G) = {LR}", why=why)
    else:
        comparing.ratio(q, "LR", **pairs, then=f"= {powers} = {{LR}}", why=why)
    with suppress(*UNCHECKABLE):
        ratio_slips(q, "LR")


def _added(c: Comparison, q: OwnSheet) -> None:
    R, F, groups = c.restricted.model, c.full.model, c.full.groups
    question = f"Find $d$, the covariance parameters of {F} less those of {R}."
    means = f"d = params({F}, p, K) - params({R}, p, K)"
    q.ask("d", question, means=means, key=c.added_params, name="added", exact=True)
    q.hints("Count letter by letter.", "An E needs one copy, and a V one for each group.")
    comparing.added_parameters(q, "d", restricted=R, full=F, p=groups.p, K=groups.K)
    q.slip("all", f"params({F}, p, K)", f"That counts all those of {F}. Take away those of {R}.")


def _aic(c: Comparison, q: OwnSheet) -> None:
    question = "Find the change $Delta_AIC$, full minus restricted."
    means = "Delta_AIC = (-2*l_F + 2*d) - (-2*l_R)"
    q.ask("Delta_AIC", question, means=means, key=c.delta_aic, name="aic", by_method=True)
    q.hints("The parameters that both models have cancel.", "The gain counts twice.")
    comparing.aic(q, "Delta_AIC", gain="G", added="d")
    criterion_slips(q, "Delta_AIC", "G")


def _bic(c: Comparison, q: OwnSheet) -> None:
    question = "Find the change $Delta_BIC$, full minus restricted."
    means = "Delta_BIC = (-2*l_F + d*log(n)) - (-2*l_R)"
    q.ask("Delta_BIC", question, means=means, key=c.delta_bic, name="bic", by_method=True)
    q.hints("Only the charge differs from AIC.", "The logarithm is the natural one.")
    why = "The gain is the same, but BIC charges $log(n)$ for each parameter."
    comparing.bic(q, "Delta_BIC", gain="G", added="d", size="n", why=why)
    criterion_slips(q, "Delta_BIC", "G")
