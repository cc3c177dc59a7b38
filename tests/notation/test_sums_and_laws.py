"""Sums over an index, and the tilde of a distribution."""

import pytest

import exactcov as ec
from exactcov.notation import formula, prose_to_unicode, read, to_latex, to_terminal, to_text


@pytest.mark.parametrize(
    ("typed", "key", "verdict"),
    [
        ("sum(i^2, i, 1, 10)", "385", "correct"),
        ("sum(1/(k*(k+1)),k,1,999)", "999/1000", "correct"),
        ("sum(sum(i*j, j, 1, i), i, 1, 3)", "25", "correct"),
        ("sum(log(i), i, 1, 5)", "log(120)", "correct"),
        ("sum([[1, 1], [0, 1]]^k, k, 0, 2)", "[[3, 3], [0, 3]]", "correct"),
        ("sum(i, i, -2, 3) + sum(i, i, 1, 0)", "3", "correct"),
        ("sum(0.333*i, i, 1, 3)", "2", "rounded"),
        ("sum(i, i, 1, 3) = 7", "7", "incorrect"),
        ("sum(i, i, 1, 3) + i", "6", "unreadable"),
        ("sum(i, i, 3, 1)", "0", "unreadable"),
        ("sum(i, i, 1, 5/2)", "3", "unreadable"),
        ("sum(1, 2, 3)", "6", "unreadable"),
        ("sum(1, i, 1, 10^9)", "10^9", "unreadable"),
        ("sum(sum(sum(1, k, 1, 9999), j, 1, 9999), i, 1, 9999)", "1", "unreadable"),
        ("~3.16", "256/81", "rounded"),
        ("x ∼ 3.16", "256/81", "rounded"),
    ],
)
def test_verdicts(typed, key, verdict):
    assert ec.check(typed, key).verdict == verdict


@pytest.mark.parametrize(
    ("prose", "shown"),
    [
        ("$sum(i^2, i, 1, n)$", "∑ᵢ₌₁ⁿ i²"),
        ("$sum(i + 1, i, 0, K - 1)^2$", "(∑_{i=0}^{K − 1} (i + 1))²"),
        ("$sum(i, i, 1, n) + n$", "(∑ᵢ₌₁ⁿ i) + n"),
        ("$n + sum(i, i, 1, n) - sum(j, j, 1, p)$", "n + ∑ᵢ₌₁ⁿ i − ∑ⱼ₌₁ᵖ j"),
        ("$f.(x)^2/g_1.(x, y)$", "f(x)²/g₁(x, y)"),
        ("$?X ~ N(mu, Sigma)$", "X ∼ N(μ, Σ)"),
        ("$?X∼N(0,1)$", "X ∼ N(0, 1)"),
        ("$?x_i ~ N_p(0, sigma^2*I(2))$", "xᵢ ∼ Nₚ(0, σ²I₂)"),
        ("$?Z = X/s ~ t(n - 1)$", "Z = X/s ∼ t(n − 1)"),
        ("$?2*G ~ chi^2(3)$", "2G ∼ χ²(3)"),
        ("$?2*G ~ chi_3^2$", "2G ∼ χ₃²"),
        ("$?T ~ Exp(2)$", "T ∼ Exp(2)"),
        ("$?S ~ Wishart(Sigma, n)$", "S ∼ Wishart(Σ, n)"),
        ("$?x ~ 3.16$", "x ≈ 3.16"),
        ("$?x ~= y$", "x ≈ y"),
        ("$x ~ exp(1.15)$", "x ≈ exp(1.15)"),
    ],
)
def test_as_people_read_it(prose, shown):
    assert prose_to_unicode(prose) == shown


def test_the_stored_text_reads_back():
    for text in ("?X ~ N(mu, Sigma)", "?G ~ chi^2(3)", "?T ~ Exp(2)", "?f.(x) = sum(i, i, 1, x)"):
        assert formula("?" + to_text(formula(text))) == formula(text)


def test_a_sum_in_two_dimensions():
    tree = read("sum(1/i, i, 1, n)")
    assert str(to_terminal(tree)).splitlines() == [" n  1", " ∑  ─", "i=1 i"]
    assert to_latex(tree) == r"\sum_{i = 1}^{n}\,\frac{1}{i}"
