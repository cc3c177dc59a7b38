"""Mistakes that recur wherever two likelihoods are compared, named the same in every family."""

from exactcov.author.sheet import Sheet

_HALF = "A density has the square root of a determinant, which halves the sample size."
_EARLY = "The logarithm was rounded before exponentiating. Keep it exact, and round last."
_RATIO = (
    ("inverted", "1/{x}", "That is upside down: the larger model's likelihood goes on top."),
    ("left-as-log", "log({x})", "That is the gain in log-likelihood. Exponentiate it."),
    ("n-for-half-n", "{x}^2", _HALF),
)
_GAIN = (
    ("inverted", "-{x}", "Subtract the restricted model's log-likelihood from the larger's."),
    ("n-for-half-n", "2*{x}", _HALF),
    ("base-10", "{x}/log(10)", "Log-likelihoods use the natural logarithm, not base {10}."),
    ("exponentiated", "exp({x})", "That is the likelihood ratio. Its logarithm is asked for."),
)
_CRITERION = (
    ("aic-sign", "-{x}", "Check the sign: take the larger model's value minus the other's."),
    ("aic-sign", "{x} + 4*({gain})", "Check the sign: a gain in likelihood lowers the criterion."),
    ("gain-not-doubled", "{x} + ({gain})", "The criterion counts the log-likelihood twice."),
    ("no-penalty", "-2*({gain})", "Add the penalty for what the larger model spends."),
)


def ratio_slips(q: Sheet, ratio: str) -> None:
    """The usual ways to miss the likelihood ratio whose symbol is `ratio`."""
    _add(q, _RATIO, x=ratio)
    for places in (1, 2):
        early = f"round(log({ratio}), {places})"
        # A rounding that moves the ratio by under 0.1% cannot be told from careful work.
        if q.holds(f"abs({early} - log({ratio})) > 1/1000"):
            q.slip("rounded-early", f"exp({early})", _EARLY, optional=True)


def gain_slips(q: Sheet, gain: str) -> None:
    """The usual ways to miss the difference of log-likelihoods whose symbol is `gain`."""
    _add(q, _GAIN, x=gain)


def criterion_slips(q: Sheet, change: str, gain: str) -> None:
    """The usual ways to miss the change in AIC or BIC that goes with the gain `gain`."""
    _add(q, _CRITERION, x=change, gain=gain)


def _add(q: Sheet, slips: tuple[tuple[str, str, str], ...], **symbols: str) -> None:
    for name, wrong, feedback in slips:
        q.slip(name, wrong.format(**symbols), feedback, optional=True)
