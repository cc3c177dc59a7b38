"""Sentences that several families need, so that students meet them in one wording."""

MODEL_NAMES = (
    "A model's three letters describe volume, shape and orientation: E is equal across the groups, "
    "V varies by group, and I is the identity."
)
FREE_NUMBERS = (
    "A volume is one free number. A shape has $p - 1$, since its determinant is 1. An orientation "
    "has $p*(p - 1)/2$: an angle for each pair of axes."
)
AIC = "For a model with $k$ parameters and maximised log-likelihood $l$, AIC is $-2*l + 2*k$."
AIC_AND_BIC = (
    "For a model with $k$ parameters and maximised log-likelihood $l$, AIC is $-2*l + 2*k$ and "
    "BIC is $-2*l + k*log(n)$."
)
