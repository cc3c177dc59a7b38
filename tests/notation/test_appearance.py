"""Formulas look as a textbook sets them, and names stay text."""

import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from exactcov.errors import Unreadable
from exactcov.notation import (
    Call,
    Formula,
    Name,
    prose_to_unicode,
    read,
    split_prose,
    to_latex,
    to_mathml,
    to_terminal,
    to_typst,
    to_unicode,
)

ON_ONE_LINE = {
    "2*sqrt(3)": "2√3",
    "lambda*D*A*D^T": "λDADᵀ",
    "4*log(4/3)": "4 log(4/3)",
    "2*3": "2 × 3",
    "2*(1/3)": "2 × (1/3)",
    "n*2": "n·2",
    "2^(1/2)*pi": "2^(1/2)·π",
    "a - (b - c)": "a − (b − c)",
    "(-2)^2": "(−2)²",
    "l_F - log(det(S))": "ℓ_F − log|S|",
    "sqrt(det(S))/2": "√|S|/2",
    "det(2*S)": "det(2S)",
    "Delta_AIC <= 8.67e1": "ΔAIC ≤ 8.67×10¹",
    "S[1,2]*I(2)": "S₁₂ I₂",
    "eigenvalues(S) = [4, 1]": "eigenvalues(S) = (4, 1)",
    "p*i": "p·i",
}
IN_LATEX = {
    "x^(1/2)": "x^{1/2}",
    "2*(1/2)": r"2 \times \frac{1}{2}",
    "[4, 1]": "(4, 1)",
    "2*[4, 1]": r"2\begin{bmatrix} 4 \\ 1 \end{bmatrix}",
    "[[3, 4], [4, 3]]/5": r"\frac{1}{5}\begin{bmatrix} 3 & 4 \\ 4 & 3 \end{bmatrix}",
    "same_shape(A, B)": r"\mathrm{same\ shape}(A, B)",
    "lambda_1^2 ≈ 5%": r"\lambda_{1}^{2} \approx 5\%",
    "Sigma_1[2,2]": r"(\Sigma_{1})_{22}",
}
HOSTILE = Call('a"$#{<b>\\input\x1b%', (Name("x<&\\$_#}"),))


@pytest.mark.parametrize(("plain", "printed"), ON_ONE_LINE.items())
def test_unicode(plain, printed):
    assert to_unicode(read(plain)) == printed


@pytest.mark.parametrize(("plain", "printed"), IN_LATEX.items())
def test_latex(plain, printed):
    assert to_latex(read(plain)) == printed


def test_terminal_stacks_fractions_and_aligns_matrices():
    box = to_terminal(read("x = (4/3)^4*[[10, -1/2], [1, 2], [0, 0]]"))
    assert str(box).splitlines() == [
        "    ⎛4⎞⁴ ⎡ 10  −1/2 ⎤",
        "x = ⎜─⎟  ⎢  1     2 ⎥",
        "    ⎝3⎠  ⎣  0     0 ⎦",
    ]
    assert box.baseline == 1


@pytest.mark.parametrize("plain", [*ON_ONE_LINE, *IN_LATEX, "sqrt([[1, 0], [0, 1]]^T)*30°"])
def test_ascii_mode_is_ascii(plain):
    assert str(to_terminal(read(plain), ascii=True)).isascii()


def test_a_wide_chain_breaks_at_relations_and_then_at_signs():
    chain = read("LR = 1000 + 2000 + 3000 + 4000 = 10000 ≈ 10000.0")
    assert str(to_terminal(chain, width=24)).splitlines() == [
        "LR = 1000 + 2000 + 3000",
        "     + 4000 = 10000",
        "   ≈ 10000.0",
    ]


def test_names_stay_text():
    assert {part.tag for part in ElementTree.fromstring(to_mathml(HOSTILE)).iter()} <= {
        *("math", "mrow", "mi", "mo", "msub")
    }
    assert not set("$#<&%\x1b") & set(to_latex(HOSTILE))
    assert r"\input" not in to_latex(HOSTILE)
    assert not set('$#<"\x1b') & set(to_typst(HOSTILE))
    assert to_unicode(HOSTILE).isprintable()
    assert str(to_terminal(HOSTILE, ascii=True)).isprintable()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles(tmp_path):
    nested = ["S[1,2]^2^3", "(A^T)^T", "(30°)^2", "root(2, n + 1)", "[[[[1]]*2], [1/2]]", "x_1_a"]
    trees = [*map(read, [*ON_ONE_LINE, *IN_LATEX, *nested]), HOSTILE]
    body = "\n".join(rf"\[ {to_latex(tree)} \]" for tree in trees)
    (tmp_path / "a.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{amsmath}}\begin{{document}}{body}\end{{document}}"
    )
    command = ["pdflatex", "-halt-on-error", "-draftmode", "-interaction=nonstopmode", "a.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stdout


def test_prose_keeps_words_and_formulas_apart():
    assert split_prose(r"For \$2, $?Q = c$ and $n = 8$") == [
        "For $2, ",
        Formula(read("Q = c"), asserted=False),
        " and ",
        Formula(read("n = 8"), asserted=True),
    ]
    assert prose_to_unicode("If $?Sigma_1 = 2*I$.") == "If Σ₁ = 2I."


@pytest.mark.parametrize(("text", "position"), [("It costs $2.", 9), ("So $2 3$.", 6)])
def test_faulty_prose_points_at_the_place(text, position):
    with pytest.raises(Unreadable) as refusal:
        split_prose(text)
    assert refusal.value.position == position
