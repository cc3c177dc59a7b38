"""The steps from sizes and scatters to a likelihood ratio, AIC and BIC."""

from collections.abc import Sequence

from flint import fmpq

from exactcov import gaussian
from exactcov.analysis import Comparison, Groups, compare
from exactcov.analysis.fit_report import PROOFS
from exactcov.calculator.derivation import Derivation
from exactcov.calculator.inputs import MAX_GROUPS, MAX_OBSERVATIONS, pasted_matrix
from exactcov.errors import InputError, TooLarge
from exactcov.exact import Matrix, Value
from exactcov.gaussian import Fit, Means
from exactcov.gaussian.models import simplest_equivalent
from exactcov.render.blocks import Block

# How a model's last two letters cut a scatter down, and what they call for in words.
KEPT = {
    "II": ("tr({W})/p*I(p)", "the mean of the diagonal"),
    "EI": ("diag(diag({W}))", "the diagonal"),
    "VI": ("diag(diag({W}))", "the diagonal"),
    "EE": ("{W}", "all"),
    "VV": ("{W}", "all"),
}
POOLED, SEPARATE, RESCALED = ("EII", "EEI", "EEE"), ("VII", "VVI", "VVV"), ("EVI", "EVV")


def comparison_steps(
    sizes: Sequence[str], scatters: Sequence[str], means: Means, restricted: str, full: str
) -> tuple[Block, ...]:
    """Two models fitted to the same groups and compared, step by step.

    >>> from exactcov.notation import to_text
    >>> steps = comparison_steps(["8"], ["[[16, 8], [8, 16]]"], "known", "diagonal", "full")
    >>> any("= 256/81" in to_text(step.node) for step in steps if getattr(step, "checked", False))
    True
    """
    if max(len(sizes), len(scatters)) > MAX_GROUPS:
        raise TooLarge(f"The calculator takes up to {MAX_GROUPS} groups.")
    matrices = [_scatter(text, g) for g, text in enumerate(scatters, 1)]
    groups = Groups(sizes=sizes, scatters=matrices, means=means)
    if groups.n > MAX_OBSERVATIONS:
        raise TooLarge(f"The calculator takes up to {MAX_OBSERVATIONS:,} observations.")
    comparison = compare(groups, restricted, full)
    steps = Derivation()
    _data(steps, groups)
    _fit(steps, comparison.exact.restricted, "R", "Restricted")
    _fit(steps, comparison.exact.full, "F", "Full")
    _ratio(steps, comparison)
    _criteria(steps, comparison)
    return steps.finished()


def _scatter(text: str, g: int) -> Matrix:
    try:
        return pasted_matrix(text)
    except InputError as error:
        raise InputError(f"The scatter of group {g}: {error}") from None


def _numbers(groups: gaussian.Groups) -> range:
    return range(1, groups.K + 1)


def _data(steps: Derivation, groups: Groups) -> None:
    steps.say(" ".join([f"These were read as {groups!r}.", *groups.notes]))
    for g, size, scatter in zip(_numbers(groups), groups.sizes, groups.matrices, strict=True):
        values: dict[str, Value] = {f"n_{g}": fmpq(size), f"W_{g}": scatter}
        steps.given(f"Group {g} has $?n_{g} = {{n_{g}}}$ and $?W_{g} = {{W_{g}}}$", **values)
    steps.given(
        "In all, $?p = {p}$, $?K = {K}$, $?n = {n}$ and the total scatter is $?W = {W}$",
        p=fmpq(groups.p),
        K=fmpq(groups.K),
        n=fmpq(groups.n),
        W=groups.pooled,
    )
    steps.say(
        "A group's log-likelihood, $loglik(Sigma, W, n)$, is "
        "$-(n*p*log(2*pi) + n*log(det(Sigma)) + tr(W*Sigma^-1))/2$"
    )


def _fit(steps: Derivation, fit: Fit, tag: str, role: str) -> None:
    steps.heading(f"{role} model, {fit.model}")
    steps.say(_approach(fit))
    numbers = _numbers(fit.groups)
    names = [_estimate(fit, tag, g) for g in numbers]
    for name in dict.fromkeys(names):
        place = names.index(name)
        steps.find(name, fit.covariances[place], _formula(fit, place + 1))
    terms = (f"loglik({name}, W_{g}, n_{g})" for name, g in zip(names, numbers, strict=True))
    why = "The log-likelihood of the fit is the sum over the groups."
    steps.find(f"l_{tag}", fit.loglik, " + ".join(terms), why)
    why = "Count the free parameters of the covariances."
    steps.find(f"k_{tag}", fmpq(fit.cov_params), f"params({fit.model}, p, K)", why)


def _model(fit: Fit) -> str:
    """The model as it acts on these groups: with one of them, EVE is just a full covariance."""
    return simplest_equivalent(fit.model, fit.groups.p, fit.groups.K)


def _kept(fit: Fit) -> tuple[str, str]:
    return KEPT["VV" if fit.groups.p == 1 else _model(fit)[1:]]


def _estimate(fit: Fit, tag: str, g: int) -> str:
    """The name of a group's fitted covariance."""
    return f"Sigma_{tag}" if _model(fit) in POOLED else f"Sigma_{tag}{g}"


def _formula(fit: Fit, g: int) -> str | None:
    """A group's estimate in terms of the scatters, where the model has such a formula."""

    def kept(scatter: str) -> str:
        return _kept(fit)[0].format(W=scatter)

    if _model(fit) in POOLED:
        return f"{kept('W')}/n"
    if _model(fit) in SEPARATE:
        return f"{kept(f'W_{g}')}/n_{g}"
    if _model(fit) in RESCALED:
        volumes = [f"volume({kept(f'W_{h}')})" for h in _numbers(fit.groups)]
        return f"({' + '.join(volumes)})/n*{kept(f'W_{g}')}/{volumes[g - 1]}"
    return None


def _approach(fit: Fit) -> str:
    if _formula(fit, 1) is None:
        words = f"No simple formula gives this fit. The engine's is {PROOFS[fit.proof]}."
    else:
        whose = "the total scatter" if _model(fit) in POOLED else "each group's scatter"
        then = "rescale it to the mean volume" if _model(fit) in RESCALED else "divide by its size"
        words = f"Keep {_kept(fit)[1]} of {whose}, and {then}."
    return f"{words} {fit.note or ''}"


def _ratio(steps: Derivation, comparison: Comparison) -> None:
    steps.heading("Likelihood ratio")
    steps.find("gain", comparison.exact.log_ratio, "l_F - l_R", "The gain in log-likelihood is:")
    restricted, full = comparison.exact.restricted, comparison.exact.full
    factors = (
        f"(det({_estimate(restricted, 'R', g)})/det({_estimate(full, 'F', g)}))^(n_{g}/2)"
        for g in _numbers(full.groups)
    )
    why = "The trace terms of the two fits have the same total, so only determinants remain."
    steps.find("LR", comparison.exact.ratio, "*".join(factors), why)
    steps.say(comparison.guarantee)


def _criteria(steps: Derivation, comparison: Comparison) -> None:
    steps.heading("Is the gain worth its parameters?")
    why = "Both criteria charge for added parameters. A negative change favours the full model."
    steps.find("Delta_AIC", comparison.exact.delta_aic, "2*(k_F - k_R) - 2*gain", why)
    steps.find("Delta_BIC", comparison.exact.delta_bic, "(k_F - k_R)*log(n) - 2*gain")
    verdicts = {
        "restricted": f"favours {comparison.restricted.model}",
        "full": f"favours {comparison.full.model}",
        "tie": "is exactly tied",
        "undecided": "cannot be told from a tie",
    }
    aic, bic = verdicts[comparison.aic_favours], verdicts[comparison.bic_favours]
    steps.say(f"AIC {aic}, and BIC {bic}.")
