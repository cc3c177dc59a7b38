"""The subject's words. A student's label and a question's wording come down to the same few."""

import re
from collections.abc import Callable
from functools import lru_cache

from exactcov.notation import Call, Name, Neg, Node, Number, Power, Product, Quotient

type Words = frozenset[str]

# Each term, and the words that stand for it. A plural need not be listed.
_TERMS = {
    "det": "determinant",
    "trace": "tr",
    "inverse": "inv precision inverting",
    "eigenvalue": "eig eigen eigval eval ev",
    "eigenvector": "evec eigvec",
    "direction": "",
    "volume": "vol",
    "lambda": "lam lamda",
    "area": "",
    "shape": "",
    "orientation": "oriented",
    "semiaxis": "semiaxes radius radii",
    "axis": "axes",
    "covariance": "cov covar",
    "variance": "var",
    "sd": "stdev std",
    "correlation": "corr",
    "scatter": "ss",
    "estimate": "mle ml estimated estimator est fitted fit",
    "likelihood": "lik",
    "loglik": "ll logl lnl loglikelihood",
    "lr": "",
    "gain": "llr loglr lnlr gained improvement",
    "statistic": "stat deviance lrt",
    "aic": "",
    "bic": "",
    "parameter": "param par",
    "df": "dof",
    "slope": "gradient",
    "density": "height",
    "mahalanobis": "mahal md",
    "deviation": "offset",
    "discriminant": "disc",
    "adjugate": "adj adjoint",
    "penalty": "penalties",
}
# These make another quantity of the one that they stand with.
_OPERATIONS = {
    "log": "ln logarithm",
    "squared": "square sq",
    "root": "sqrt",
    "per": "each",
    "twice": "double",
    "half": "",
    "product": "",
    "sum": "",
    "factor": "multiplied multiplies multiplier scale scaling",
    "geometric": "enclosed",
    "answer": "ans",
}
_MODIFIERS = {
    "new": "scaled updated",
    "old": "original initial previous",
    "raw": "unscaled unnormalised unnormalized uncentred uncentered",
    "unbiased": "",
    "rounded": "",
    "remaining": "partial block leftover",
}
# These name many things. Alone, one of them can confirm a number but never refute it.
_VAGUE = {
    "ratio": "over",
    "change": "delta difference diff extra added add additional more increase",
    "mean": "average avg centre center centroid xbar ybar",
    "distance": "dist",
    "total": "altogether overall",
    "length": "",
    "size": "",
    "entry": "entries element",
    "result": "",
    "amount": "",
    "term": "",
}
# These only say which one is meant.
_QUALIFIERS = {
    "1": "first 1st",
    "2": "second 2nd",
    "3": "third 3rd",
    "long": "longer longest major large larger largest big bigger biggest max greatest top",
    "short": "shorter shortest minor small smaller smallest min minimum least",
    "full": "unrestricted unconstrained alternative",
    "restricted": "null constrained reduced simpler",
    "diagonal": "diag",
    "spherical": "sph isotropic",
    "shared": "common pooled pool",
    "separate": "sep",
}
_STANCES = {
    "same": "equal agree share identical aligned match",
    "different": "differ unequal",
    "favour": "favor favoured favored prefer preferred win choose pick select keep stick support "
    "supported better like",
    "wrong": "mistake error incorrect",
    "outside": "beyond exterior",
    "inside": "within interior",
    "contour": "ellipse ellipsoid boundary",
}
_FILLER = """
a about actually again all also an and another answering approx approximately are around as at be
because becomes been best by calculate calculated calculating came can check clearly come comes
component compute computed computing correct corresponding do does equals every exactly fall falls
final finally find finding for found free from get gets give given gives giving go goes got group
had has have having he hence here i i'll i'm i've if in into is it it's its just leaves let let's
lie lies make makes matrices matrix maximised maximized me model must my need next normalised
normalized now number obtain of ok okay on one ones or our out required resulting right roughly
say see she should simply since sit sits so still that that's the their them then there therefore
these they think this those thus to too turns up us value values want was we we'll well were what
which will with work works yields you
"""
FILLER = frozenset(_FILLER.split())
VAGUE, QUALIFIERS = frozenset(_VAGUE), frozenset(_QUALIFIERS)
QUANTITIES, MODIFIERS = frozenset(_TERMS), frozenset(_MODIFIERS)
SUBJECT = QUANTITIES.union(_OPERATIONS, MODIFIERS, VAGUE, QUALIFIERS)
# A name without one of these is the name of something else: a distance is no squared distance.
ESSENTIAL = frozenset({"change", "ratio", "squared", "per"})

_SYNONYMS = {
    word: term
    for term, words in (_TERMS | _OPERATIONS | _MODIFIERS | _VAGUE | _QUALIFIERS | _STANCES).items()
    for word in (term, *words.split())
}
_PHRASES: dict[str, str | Callable[[re.Match[str]], str]] = {  # before filler is dropped
    r"\bmax(?:imum)? likelihood\b": "estimate",
    r"\b(?:standard|std) dev\w*": "sd",
    r"\bsums? of squares\b": "scatter",
    r"\bdegrees? of freedom\b": "df",
    r"\bgeometric mean of (?:the )?(?:eigenvalues|variances)": "volume",
    r"\b(?:semi|half) ?(major |minor )?(?:ax[ie]s|lengths?)|\bsemi ?(major|minor)": r"\1\2 radius",
    r"\b(?:eigen|e) (?=value|vector)": "eigen",
    r"\bchi ?(?:2|squared?)(?: statistic)?$": "statistic",
    r"\bunbounded": "without bound",
    r"\b(is|are) (?:shared|common)\b": "same",
    r"\baspect ratio|\bar\b|\belongation": "axis ratio",
    r"\bscaled by\b": "factor",
    r"\beach (?=length|radius|semi|axis)": "",
    r"\bmean (?:of )?#?([xy])\b": lambda found: f"mean {'xy'.index(found[1]) + 1}",
    r"\bfirst (?=wrong|mistake|error|false|incorrect)": "",
    r"\b(?:larger|bigger|complex) (?=model|one)": "full ",
    r"\b(?:smaller|simple) (?=model|one)": "restricted ",
    r"\bin (?:all|total)\b": "total",
    r"\b(?:right |exactly )?on(?= (?:the |that )?(?:contour|ellips|boundary|it\b))": "upon",
    r"^(?:first|second)(?= (?:i|we|the|find|compute|get|work)\b)|\bin favou?r\b|\btest\b": "",
}
_COMPOUNDS = {  # of terms
    "log likelihood": "loglik",
    "likelihood ratio|ratio likelihood": "lr",
    "log lr|loglik ratio|change loglik|loglik change": "gain",
    "sd squared": "variance",
    "df": "change parameter",
    "factor": "factor ratio",
    "statistic statistic": "statistic",
}
_STEMS = {
    "Sigma": "covariance",
    "sigma": "sd",
    "mu": "mean",
    "rho": "correlation",
    "Lambda": "lr",
    "S": "scatter",
    "A": "shape",
    "l": "loglik",
    "L": "likelihood",
}
_SUBSCRIPTS = {"F": "full", "U": "full", "R": "restricted", "0": "restricted", "p": "shared"}
DEVIATION = re.compile(r"(?:sigma|s)(?:[\dp]|_\w+)?")
_PIECE = re.compile(r"d(?=[AB]IC)|[AB]IC|[A-Za-z]+|\d+")
_SIDES = ("1", "2", "long", "short", "full", "restricted")


@lru_cache(maxsize=4096)
def terms_of(text: str) -> tuple[str, ...]:
    """The words that carry meaning, in order, each in its one spelling.

    >>> terms_of("So the semi-major axis is"), terms_of("difference in log-likelihoods")
    (('long', 'semiaxis'), ('gain',))
    """
    text = " ".join(re.findall(r"#\w+|[a-z]+(?:'[a-z]+)?|\d+\w*", _lowered(text)))
    for phrase, plain in _PHRASES.items():
        text = re.sub(phrase, plain, text)
    terms = (_term(word.removesuffix("'s")) for word in text.split() if word not in FILLER)
    text = " ".join(term for term in terms if term not in FILLER)
    for compound, term in _COMPOUNDS.items():
        text = re.sub(rf"\b(?:{compound})\b", term, text)
    return tuple(text.split())


def words_of(text: str) -> Words:
    """As a set. Of a ratio only the top is kept, so that its way up is not lost.

    >>> sorted(words_of("second radius over the first"))
    ['2', 'ratio', 'semiaxis']
    """
    terms = terms_of(text)
    below = [term for term in terms if term in _SIDES][1:] if "ratio" in terms else []
    return frozenset(terms) - set(below)


def _lowered(text: str) -> str:
    return re.sub(r"(?<!#)[A-Z]", lambda letter: letter[0].lower(), text).replace("\u2019", "'")


def _term(word: str) -> str:
    singular = word.removesuffix("s") if len(word) > 3 else word
    return _SYNONYMS.get(word) or _SYNONYMS.get(singular, singular)


def is_english(word: str) -> bool:
    return word.lower() in FILLER or word.lower() in ("no", "not", "vs")


def spelt(node: Node) -> str:
    """A formula that serves as a name, in words. A letter with no usual meaning is marked by #.

    >>> from exactcov.notation import read
    >>> [spelt(read(name)) for name in ("det(Sigma_F)", "dAIC", "r1")]
    ['det covariance full', 'delta AIC', '#r 1']
    """
    match node:
        case Name(text):
            stem, *subscripts = _PIECE.findall(text)
            if stem == "d" and text[1:4] in ("AIC", "BIC"):
                stem = "delta"
            rest = [_SUBSCRIPTS.get(x, _marked(x)) for x in subscripts if x != "hat"]
            return " ".join([_STEMS.get(stem, _marked(stem)), *rest])
        case Call("abs", [inner]):
            return f"det {spelt(inner)}"
        case Call("det" | "tr" | "log" as function, [inner]):
            return f"{function} {spelt(inner)}"
        case Power(Name(text), Number("2")) if re.fullmatch(DEVIATION, text):
            return spelt(Name(re.sub("^(?:sigma|s)", "variance_", text)))
        case Power(base, Number("2")):
            return f"{spelt(base)} squared"
        case Power(base, Neg(Number("1"))):
            return f"inverse {spelt(base)}"
        case Quotient(top, bottom):
            return f"{spelt(top)} over {spelt(bottom)}"
        case Product(left, right):
            return f"{spelt(left)} {spelt(right)}"
    return "#formula"


def _marked(piece: str) -> str:
    return f"#{piece}" if len(piece) == 1 and piece.isalpha() else piece
