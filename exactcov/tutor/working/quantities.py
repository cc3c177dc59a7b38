"""The quantities that the subject gives names to, whether or not a question asks for them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import permutations

from exactcov.claims import Scope, evaluate
from exactcov.claims.arithmetic import matrix
from exactcov.notation import Call, Name, Node, Number, Product, formula, map_children, to_unicode
from exactcov.tutor.problem.problem_text import Part
from exactcov.tutor.working.lexicon import QUALIFIERS, SUBJECT, Words, spelt, words_of

GAIN = "#gain"  # in log-likelihood, where the problem has one
KINDS = frozenset({"shape", "orientation", "inverse", "scatter"})  # of matrix, besides a covariance
OF_A_MATRIX = frozenset({"det", "eigenvalues", "volume", "semiaxes", "loglik", "lik"})


@dataclass(frozen=True, slots=True)
class Meaning:
    """A quantity, and the words for it. A label must hold all the words of one of its `names`,
    and may add those of `about`."""

    node: Node
    title: str
    names: tuple[Words, ...]
    about: Words
    essential: Words = frozenset()
    part: Part | None = None
    rule: str = ""  # how it is found, for a student who has it wrong
    refutes: bool = True
    axis_of: Node | None = None  # it is any eigenvector of this matrix, and `node` its eigenvalue


_RULES = {
    "det": "For [[a, b], [c, d]] it is ad - bc; in any size, the product of the eigenvalues.",
    "tr": "The trace is the sum of the diagonal entries.",
    "inverse": "Invert [[a, b], [c, d]] as [[d, -b], [-c, a]] divided by the determinant.",
    "roots": "The eigenvalues add up to the trace, and multiply to the determinant.",
    "axis": "The matrix times an eigenvector is that vector times its eigenvalue.",
    "volume": "The volume parameter is the p-th root of the determinant, in p dimensions.",
    "shape": "The shape holds the eigenvalues, each divided by the volume parameter.",
    "lengths": "Lengths go with the square roots of the eigenvalues.",
    "semiaxis": "At level c, a semiaxis is the square root of c times an eigenvalue.",
    "gain": "The gain is the difference of the log-likelihoods, and the ratio is e to the gain.",
    "statistic": "The statistic is twice the gain in log-likelihood.",
    "estimate": "A maximum-likelihood estimate is the scatter divided by the number of points.",
    "distance": "Its square has the offset from the mean on both sides of the inverse covariance.",
    "means": "Each group's mean has p coordinates.",
    "counts": "A volume has 1 parameter, a shape p - 1 and an orientation p(p - 1)/2. "
    "An E needs one copy, a V one for each group, and an I none.",
}
# Each row has the names, with after "+" other words that may go with them; a formula; a title;
# and a rule. A quantity with no rule has other usual definitions, so it only ever confirms a line.
_ANY_MATRIX = """
det, eigenvalue product | det(M)      | the determinant of {}                | det
det + inverse           | 1/det(M)    | the determinant of the inverse of {} |
log det                 | log(det(M)) | the log-determinant of {}            | det
trace, eigenvalue sum   | tr(M)       | the trace of {}                      | tr
inverse                 | M^-1        | the inverse of {}                    | inverse
adjugate                | det(M)*M^-1 | the adjugate of {}                   | inverse
"""
_EIGENVALUE = (
    "eigenvalue, lambda, variance + other | eigenvalues(M)[i] | an eigenvalue of {} | roots"
)
_EACH_AXIS = """
eigenvector, axis + direction eigenvalue lambda unit along point principal \
| eigenvalues(M)[i] | an eigenvector of {} | axis
variance | M[i,i]                  | a variance in {}           |
sd       | sqrt(M[i,i])            | a standard deviation in {} |
sd       | sqrt(eigenvalues(M)[i]) | a standard deviation in {} |
"""
_IN_THE_PLANE = """
correlation         | M[1,2]/sqrt(M[1,1]*M[2,2]) | the correlation in {}                |
correlation squared | M[1,2]^2/(M[1,1]*M[2,2])   | the squared correlation in {}        |
discriminant        | tr(M)^2 - 4*det(M)         | the discriminant for {}              |
discriminant        | tr(M)^2/4 - det(M)         | a quarter of the discriminant for {} |
"""
_GEOMETRY = """
volume, lambda + parameter        | volume(M)        | the volume parameter of {}       | volume
shape                             | shape(M)         | the shape of {}                  | shape
axis ratio, long ratio + length sd semiaxis | axis_ratio(M) | the axis ratio of {}      | lengths
semiaxis ratio + length           | axis_ratio(M)    | the axis ratio of {}             | lengths
ratio + eigenvalue variance long  | axis_ratio(M)^2  | a ratio of the eigenvalues of {} |
ratio + eigenvalue variance short | axis_ratio(M)^-2 | a ratio of the eigenvalues of {} |
"""
_CONTENT = "volume, area + geometric | ellipsoid_volume(M, c) | what the contour of {} encloses |"
_SEMIAXIS = "semiaxis, length + axis | semiaxes(M, c)[i] | a semiaxis for {} |"
_PAIR = """
ratio + det factor                     | det(M)/det(N)       | a ratio of determinants      |
ratio + volume parameter lambda factor | volume(M)/volume(N) | a ratio of volume parameters |
"""
_COMPARISON = """
gain, change + loglik total | G       | the gain in log-likelihood                 | gain
lr, lambda + factor ratio   | exp(G)  | the likelihood ratio                       | gain
lambda                      | exp(-G) | the likelihood ratio, restricted over full |
statistic + lr              | 2*G     | the test statistic                         | statistic
"""
_MODEL = """
parameter + covariance variance | params(M, p, K) | the number of parameters of {} | counts
parameter | params(M, p, K) + K*p | the number of parameters of {}, with the means |
mean      | K*p                   | the number of parameters in the means          | means
"""
_ADDED = "change parameter + covariance | abs(M - N) | the number of added parameters | counts"
_DISTANCE = "distance, mahalanobis | sqrt(M) | the Mahalanobis distance, not squared | distance"
_GROUP = "variance, covariance, estimate + separate | M | a group's own estimate | estimate"
_FIT = "covariance, estimate | M | the restricted estimate | estimate"
_FREE = {"volume": "1", "shape": "p - 1", "orientation": "p*(p - 1)/2"}
_MODELS = {"VVV": "full separate", "EEE": "full shared", "VVI": "diagonal restricted"}
_MODELS |= {"VII": "spherical restricted", "V": "separate full", "E": "shared restricted"}


def rule_for(node: Node) -> str:
    """How to find what a formula such as `det(S)` or `S^-1` stands for."""
    return _RULES.get(spelt(node).partition(" ")[0], "")


def place_words(place: int, count: int) -> Words:
    """For an entry of a list that is in decreasing order."""
    return frozenset(
        {str(place), "long" if place == 1 else "short" if place == count else "middle"}
    )


def substituted(node: Node, terms: Mapping[Node, Node]) -> Node:
    return terms.get(node) or map_children(node, lambda child: substituted(child, terms))


def _meanings(table: str, traits: Words, called: str = "", **terms: Node) -> Iterator[Meaning]:
    for row in table.strip().splitlines():
        words, text, title, rule = map(str.strip, row.split("|"))
        yield Meaning(
            substituted(formula(text), {Name(name): term for name, term in terms.items()}),
            title.format(called),
            tuple(frozenset(name.split()) for name in words.partition("+")[0].split(",")),
            traits.union(words.replace(",", " ").split()),
            rule=_RULES.get(rule, ""),
            refutes=bool(rule),
            axis_of=terms["M"] if rule == "axis" else None,
        )


def of_matrix(
    node: Node, called: str, traits: Words, calls: list[Call], scope: Scope
) -> Iterator[Meaning]:
    """The quantities of one square matrix, with the `traits` that single that matrix out."""
    size, kinds = matrix(evaluate(node, scope)).shape[0], traits & KINDS
    traits -= SUBJECT - (QUALIFIERS - {"long", "short"}) - KINDS - {"covariance", "estimate"}
    numbered = traits.union(map(str, range(1, size + 1)))  # a student may number them in any order
    axes = {Number(str(i)): numbered | place_words(i, size) for i in range(1, size + 1)}
    yield from _meanings(_ANY_MATRIX, traits, called, M=node)
    for i, about in axes.items() if "orientation" not in kinds else ():
        yield from _meanings(_EIGENVALUE + _EACH_AXIS * (not kinds), about, called, M=node, i=i)
    if size == 2 and kinds <= {"scatter"}:
        yield from _meanings(_IN_THE_PLANE, traits, called, M=node)
    if kinds or GAIN in scope:  # a comparison of models has no use for the geometry
        return
    yield from _meanings(_GEOMETRY, traits, called, M=node)
    contours = (c.arguments for c in calls if c.function == "semiaxes" and c.arguments[0] == node)
    asked = [level for _, *levels in contours for level in levels]
    for level in asked or [Number("1"), *[Name("c")] * ("c" in scope)]:
        yield from _meanings(_CONTENT, traits, called, M=node, c=level)
        for i, about in axes.items():  # with no level asked for, a student may take any
            row = _SEMIAXIS + "semiaxis" * bool(asked)
            yield from _meanings(row, about, called, M=node, c=level, i=i)


def of_problem(
    calls: list[Call], matrices: Mapping[Node, Words], scope: Scope
) -> Iterator[Meaning]:
    """The quantities of pairs of covariances, and of the models and fits that the problem has."""
    covariances = [node for node, traits in matrices.items() if "covariance" in traits]
    for top, bottom in permutations(covariances[:4], 2):
        yield from _meanings(_PAIR, matrices[top] & QUALIFIERS, M=top, N=bottom)
    if GAIN in scope:
        yield from _meanings(_COMPARISON, frozenset(), G=Name(GAIN))
    if len(counts := [call for call in calls if call.function == "params"]) == 2:
        yield from _meanings(_ADDED, frozenset(), M=counts[0], N=counts[1])
    for call in calls:
        match call:
            case Call("params", [model, p, groups]):
                yield from _of_model(model, p, groups)
            case Call("mahalanobis", _):
                yield from _meanings(_DISTANCE, frozenset(), M=call)
            case Call("loglik" | "lik", [Name(name) as fit, *_]) if name[-1].isdigit():
                yield from _meanings(_GROUP, words_of(spelt(fit)), M=fit)
            case Call("loglik" | "lik", [Product() as fit, *_]) if fit in matrices:
                yield from _meanings(_FIT, matrices[fit] & QUALIFIERS, M=fit)


def _of_model(model: Node, p: Node, groups: Node) -> Iterator[Meaning]:
    letters, table = to_unicode(model), _MODEL
    for (aspect, count), letter in zip(_FREE.items(), letters, strict=True) if letters[1:] else ():
        copies = {"I": "0", "V": "K"}.get(letter, "1")
        table += f"{aspect} | {copies}*({count}) | the count for the {aspect} in {{}} | counts\n"
        if letter == "V":
            table += f"{aspect} | {count} | the count for one group's {aspect} in {{}} | counts\n"
    traits = words_of(f"{letters} {_MODELS.get(letters, '')} parameter total")
    return _meanings(table, traits, letters, M=model, p=p, K=groups)
