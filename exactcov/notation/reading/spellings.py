"""What each symbol, LaTeX command and reserved word stands for."""

from ..characters import GREEK


def _each(meanings: dict[str, str]) -> dict[str, str]:
    """From each meaning and its spellings to each spelling and its meaning."""
    return {word: meaning for meaning, words in meanings.items() for word in words.split()}


RELATIONS = _each(
    {
        "=": r"= == ≔ ≡ \equiv \coloneqq is equals",
        "≈": r"≈ ≃ ≅ ≒ ≐ ~= =~ ~~ \approx \simeq \cong \sim \doteq \thickapprox \approxeq "
        "approx approximately about around roughly",
        "!=": r"!= ≠ <> \ne \neq",
        "<": r"< \lt",
        "<=": r"<= ≤ ⩽ \le \leq \leqslant",
        ">": r"> \gt",
        ">=": r">= ≥ ⩾ \ge \geq \geqslant",
    }
)
RELATIONS["<- "] = "="  # R's assignment; x<-1 compares

# The grammar's terminal for each operator.
OPERATORS = _each(
    {
        "_PLUS": "+",
        "_MINUS": "-",
        "_TIMES": r"* × %*% \cdot \times \ast \cdotp times",
        "_CARET": "^ **",
        "DOTTED_TIMES": ".*",
        "DOTTED_CARET": ".^",
        "DIVIDE": r"÷ ./ \div \slash",
        "_OVER": r"\over",
    }
)
POSTFIXES = _each(
    {
        "percent": r"% \% percent",
        "degrees": r"° \degree \textdegree deg degree degrees",
        "transpose": "' .' .T ᵀ ᵗ .transpose()",
        "inv": ".inv()",
        "det": ".det()",
        "tr": ".trace()",
    }
)
BINOMIALS = frozenset({r"\binom", r"\dbinom", r"\tbinom"})
FRACTIONS = frozenset({r"\frac", r"\dfrac", r"\tfrac", r"\cfrac", r"\nicefrac", r"\sfrac"})
RADICALS = {"√": "sqrt", r"\surd": "sqrt", "∛": "cbrt", "∜": "fourth root"}
OPENERS = _each({"(": r"( \lparen \langle", "{": "{", r"\{": r"\{ \lbrace"})
CLOSERS = _each({"(": r") \rparen \rangle", "[": r"] \rbrack", "{": "}", r"\{": r"\} \rbrace"})
BARS = frozenset({"|", r"\vert", r"\lvert", r"\rvert"})

# Functions of one value, which may go without brackets. Letter case does not matter.
ELEMENTARY = _each(
    {
        "log": "log ln",
        "log10": "lg",
        "sqrt": "sqrt",
        "cbrt": "cbrt cuberoot",
        "exp": "exp",
        "abs": "abs fabs",
        "sin": "sin",
        "cos": "cos",
        "tan": "tan",
        "asin": "asin arcsin",
        "acos": "acos arccos",
        "atan": "atan arctan",
        "det": "det",
        "tr": "tr trace",
    }
)
# Functions known by other names in other systems; calls.py gives the meaning of each.
FUNCTIONS = ELEMENTARY | _each(
    {
        "det": "determinant",
        "diag": "diag diagonalmatrix",
        "I": "eye identity identitymatrix",
        "inv": "inv inverse solve",
        "transpose": "transpose",
        **{f"{name}d": f"{name}d" for name in ("sin", "cos", "tan")},
        "root": "root nthroot real_root surd",
        "pow": "pow power",
        "log1p": "log1p",
        "degrees": "radians deg2rad",
        "fraction": "fraction rational frac",
        "matrix": "matrix array asarray mat immutablematrix immutabledensematrix matrixform tensor",
        "number": "integer float float32 float64 int32 int64 decimal mpf sym",
        "choose": "choose comb combin binomial nchoosek",
        "factorial": "factorial fact",
        "rep": "rep",
        "rbind": "rbind",
        "cbind": "cbind",
    }
)

TWO_VALUES = "Give one definite value, with no alternatives or conditions."
REFUSALS = _each(
    {
        TWO_VALUES: r"± ∓ +/- \pm \mp ? or and but vs not never if else either maybe "
        "than least most",
        "This is not a finite number. Give a value such as 7/3.": r"∞ \infty nan inf infinity",
        "Dots leave the value open. Give a fraction, or round it.": r"… ... \dots \ldots \cdots",
        "Type a sum with its index and limits, as in sum(i^2, i, 1, n).": r"\sum",
        "Divide with a single slash, as in 7/3.": "//",
    }
)

# Letters and functions written as one symbol or command, with their plain spelling.
LETTERS = {
    **{letter: name for name, letter in GREEK.items()},
    **{f"\\{name}": name for name in (*GREEK, *ELEMENTARY, "diag", "max", "min")},
    **{f"\\var{name}": name for name in ("epsilon", "theta", "rho", "sigma", "phi")},
    r"\ell": "l",
    r"\exponentialE": "e",
}

FONT = (
    r"\\(?:(?:wide)?hat|vec|math(?:rm|bf|it|sf|cal|bb|op)|text(?:rm|bf|it|normal)?|mbox|bm"
    r"|boldsymbol|underline|ensuremath|num|operatorname\*?)(?![A-Za-z])"
)
# Spaces, and marks that only say how mathematics is set. They separate tokens and mean nothing.
FILLER = (
    r"[\s$`]*(?:\\(?:[,;:!> ()\[\]]|(?:left|right)\.|(?:hspace|color|h?phantom)\{[^{}]{0,12}\}"
    r"|(?:m?left|m?right|middle|[bB]igg?[lrm]?|q?quad|(?:thin|med|thick|en)?space"
    r"|(?:display|text|script)style|rm|bf|[lL]arge|small)(?![A-Za-z])"
    r"|(?:begin|end)\{(?:equation|align|aligned|math|displaymath)\*?\})[\s$`]*"
    r"|(?<=\n)\[ +\]\s*)*"  # SymPy's blank rows
)
# Words around an answer that leave its value alone. A spreadsheet starts with ', and R with [1].
OPENING_WORDS = (
    r"(?i)(?:[\s$]*(?:['\"]|(?:so|thus|hence|then|therefore)\b,?|[∴⇒⟹→]|=>|\\(?:therefore|implies)"
    r"|(?:yes[,.:]|e\.g\.|for (?:example|instance)|take|let|both),? (?=[\w\\\[(√])"
    r"|(?:(?:it|they) )?(?:(?:is|are|gets?) )?(?:multipl(?:y|ied|ies)|scale[ds]?) by (?=\S)"
    r"|(?:(?:it|they) )?(?:(?:increase|grow)s? )?(?:by )?(?:a factor(?: of)?|factor of) "
    r"|(?:factor|times) (?=[\d√(]|\\?sqrt)|by (?=[\d√]|\\?sqrt)|\(?[a-f]\) (?=\d)"
    r"|(?:the |my )?(?:final )?answer ?(?::|is\b)|\\text\{(?:final )?answer: ?\}"
    r"|(?:## |#> )?\[1\](?= +-?\d)|Out\[\d+\][:=]))+"
)
CLOSING_WORDS = (
    r"(?:\((?:to )?|to )\d+ ?(?:d\.?p|s\.?f|decimal places|sig figs|significant \w+)\.?\)?"
    r"|\((?:approx\.?|approximately|rounded|exact|exactly)\)|\"|(?<=[\d)}])[- ]fold"
    r"|(?<=[\w)}!] )(?:rad|radians|nats|approx|respectively|(?:square |sq\.? )?units"
    r"|times(?: (?:as (?:large|big|long|likely)|larger|bigger|longer|more likely))?)"
    r"|(?<=[\d!] )(?:(?:(?:added|additional|extra|more|free|covariance) ){0,3}param(?:eter)?s?"
    r"|more|points|observations|variables|dimensions)"
)
