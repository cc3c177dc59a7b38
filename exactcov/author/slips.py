"""Mistakes that recur wherever two likelihoods are compared, named the same in every family."""

from exactcov.author.sheet import Sheet


def ratio_slips(q: Sheet, ratio: str) -> None:
    """The usual ways to miss the likelihood ratio whose symbol is `ratio`."""
    for name, wrong, feedback in (
        ("inverted", "1/{r}", "That is upside down: the larger model's likelihood goes on top."),
        ("left-as-log", "log({r})", "That is the gain in log-likelihood. Exponentiate it."),
        ("n-for-half-n", "{r}^2", "Each density has the square root of a determinant: halve $n$."),
        ("rounded-early", "exp(round(log({r}), 1))", _ROUNDED_EARLY),
        ("rounded-early", "exp(round(log({r}), 2))", _ROUNDED_EARLY),
    ):
        q.slip(name, wrong, feedback, optional=True, r=ratio)


def gain_slips(q: Sheet, gain: str) -> None:
    """The usual ways to miss the difference of log-likelihoods whose symbol is `gain`."""
    for name, wrong, feedback in (
        ("inverted", "-{g}", "Subtract the restricted model's log-likelihood from the larger's."),
        ("n-for-half-n", "2*{g}", "Each density has the square root of a determinant: halve $n$."),
        ("base-10", "{g}/log(10)", "Log-likelihoods use the natural logarithm, not base 10."),
        ("exponentiated", "exp({g})", "That is the likelihood ratio. Its logarithm is asked for."),
    ):
        q.slip(name, wrong, feedback, optional=True, g=gain)


def criterion_slips(q: Sheet, change: str, gain: str) -> None:
    """The usual ways to miss the change in AIC or BIC that goes with the gain `gain`."""
    for name, wrong, feedback in (
        (
            "aic-sign",
            "-{d}",
            "Check the sign: the change is the larger model's value minus the other's.",
        ),
        (
            "aic-sign",
            "{d} + 4*({g})",
            "Check the sign: a gain in log-likelihood lowers the criterion.",
        ),
        ("gain-not-doubled", "{d} + ({g})", "The criterion counts the log-likelihood twice."),
        ("no-penalty", "-2*({g})", "Add the penalty for the extra parameters."),
    ):
        q.slip(name, wrong, feedback, optional=True, d=change, g=gain)


_ROUNDED_EARLY = "The logarithm was rounded before exponentiating. Keep it exact, and round last."
