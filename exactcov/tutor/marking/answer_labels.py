"""Whether the label of a right value, the `L_F/L_R` of `L_F/L_R = 3.16`, can be true of it."""

import re
from collections.abc import Iterator
from contextlib import suppress

from flint import fmpq

from exactcov import exact
from exactcov.claims import CONSTANTS, Scope, definite, evaluate, has_symbols, same_value
from exactcov.errors import NoValue, Unreadable
from exactcov.exact import Form, Matrix, Real, Value
from exactcov.notation import Call, Name, Neg, Node, Product, formula, map_children, names_in
from exactcov.tutor.problem import page
from exactcov.tutor.problem.problem_text import Part, ProblemText

_MISLEADING = (
    "The left side seems to name some other quantity than the one asked for. "
    "Correct it, or type the value alone."
)
_OF_A_MODEL = re.compile(r"(?P<letter>AIC|BIC|loglik|logL|lik|L|l)_?(?:Sigma_)?(?P<model>\w+)")
# The words for a model, from the smallest to the largest. Each may be cut to three letters.
_MODELS = (
    ("r", "0", "null", "restricted"),
    ("spherical", "isotropic", "common", "shared", "pooled", "equal"),
    ("diagonal",),
    ("f", "1", "alternative", "full", "separate", "unrestricted"),
)
_LOGARITHM = re.compile(r"log|ln|llr", re.IGNORECASE)
# The log-likelihood of the restricted model, and the gain on it, as `_likelihoods` takes them.
_BASE, _GAIN = exact.symbol("#l"), exact.symbol("#G", positive=True)


def require_plausible(labels: tuple[Node, ...], key: Value, *, in_decimals: bool) -> None:
    """With only a key to go by, a label must at least be the same sort of number as the key.

    If both key and answer are written `in_decimals`, they may be a logarithm, rounded.
    """
    if not labels or isinstance(key, Matrix) or has_symbols(key):
        return
    may_be_log = in_decimals or _has_logarithm(key) or _is_like_a_given(key) or exact.sign(key) < 0
    if not all(_is_plausible(label, key, may_be_log) for label in labels):
        raise Unreadable(_MISLEADING, 0)


def require_true(labels: tuple[Node, ...], problem: ProblemText, part: Part, solved: Scope) -> None:
    """A formula to which the problem gives a value must have the key's. A lone letter is free."""
    key = solved[part.symbol]
    for label in labels:
        if label in page.names_for(part) or _is_function_of(label, part):
            continue
        is_free = isinstance(label, Name) and not _names_a_part(label.text, problem)
        value = None if is_free else value_in_problem(label, problem, solved)
        if value is not None:
            true = same_value(value, key)
        elif isinstance(key, Matrix) or has_symbols(key):
            true = True
        else:
            true = _is_plausible(label, key, _has_logarithm(key) or "log" in part.question)
        if not true:
            raise Unreadable(_MISLEADING, 0)


def _names_a_part(name: str, problem: ProblemText) -> bool:
    """As `LR` or `Sigma_F` may. One letter, Greek too, has too many uses to be held to that."""
    is_compound = "_" in name or (len(name) > 1 and name.isupper())
    return is_compound and any(part.symbol == name for part in problem.parts)


def _is_function_of(label: Node, part: Part) -> bool:
    return isinstance(label, Product) and label.left == Name(part.symbol)  # as in l(Sigma)


def value_in_problem(label: Node, problem: ProblemText, solved: Scope) -> Value | None:
    names = {part.name: solved[part.symbol] for part in problem.parts if part.symbol}
    label = _subscripted(label)
    if (gain := next(gains(problem, solved), None)) is not None:
        names |= _likelihoods(label, gain)
    for criterion in ("AIC", "BIC"):
        if isinstance(change := solved.get(f"Delta_{criterion}"), fmpq | Form):
            names |= _of_both_models(label, (criterion,), change)
    value = _value(label, {**names, **solved})
    is_general = value is not None and has_symbols(value) and not _likelihoods(label, _GAIN)
    return None if is_general else value


def gains(problem: ProblemText, solved: Scope) -> Iterator[Real]:
    """The gain in log-likelihood, wherever the problem gives it or asks for it under an alias."""
    named: list[tuple[Node, Value | None]] = [
        (formula(alias), solved[part.symbol]) for part in problem.parts for alias in part.aliases
    ]
    named += [(term, _value(term, solved)) for term in map(formula, ("LR", "l_F - l_R"))]
    for term, value in named:
        meaning = _value(term, _likelihoods(term, _GAIN))
        if meaning is None or value is None or isinstance(value, Matrix):
            continue
        if same_value(meaning, _GAIN):
            yield value
        elif same_value(meaning, exact.exp(_GAIN)):
            yield exact.log(value)


def _is_plausible(label: Node, key: Real, may_be_log: bool) -> bool:
    if isinstance(label, Name):
        return may_be_log or not _is_logarithm(label)
    label = _subscripted(label)
    likelihoods = _likelihoods(label, _GAIN)
    meaning = _value(label, likelihoods) if likelihoods else None
    if meaning is None or isinstance(meaning, Matrix):
        return may_be_log or not _is_logarithm(label)
    # The full model never fits worse. Which way up a bare LR is, though, is a convention.
    either_way = likelihoods.keys() == {"LR"}
    for way in (1, -1):
        if same_value(meaning, exact.exp(_GAIN * way)):
            is_ratio = exact.sign(key) > 0 and not _has_logarithm(key)
            return is_ratio and (either_way or exact.sign(key - 1) != -way)
    multiple = exact.divide(meaning, _GAIN)
    if has_symbols(multiple):
        return False
    return may_be_log and (either_way or exact.sign(multiple) * exact.sign(key) >= 0)


def _likelihoods(label: Node, gain: Real) -> dict[str, Value]:
    """Values for the names by which a label compares a full model with a restricted one."""
    values: dict[str, Value] = {"LR": exact.exp(gain)} if "LR" in names_in(label) else {}
    values |= _of_both_models(label, ("l", "loglik", "logL"), gain)
    return values | {x: exact.exp(y) for x, y in _of_both_models(label, ("L", "lik"), gain).items()}


def _of_both_models(label: Node, letters: tuple[str, ...], difference: Real) -> dict[str, Real]:
    """Values for one quantity under two models, of which only the difference is known."""
    found = {name: of for name in names_in(label) if (of := _model_of(name))}
    sizes = {size for _, size in found.values()}
    return {
        name: _BASE + difference if size == max(sizes) else _BASE
        for name, (letter, size) in found.items()
        if len(sizes) == 2 and letter in letters
    }


def _model_of(name: str) -> tuple[str, int] | None:
    """The quantity and the model's size, in a name such as `L_F` or `AIC_diag`."""
    if match := _OF_A_MODEL.fullmatch(name):
        word = match["model"].lower()
        for size, words in enumerate(_MODELS):
            if any(x == word or (len(word) >= 3 and x.startswith(word)) for x in words):
                return match["letter"], size
    return None


def _subscripted(node: Node) -> Node:
    """`L(Sigma_F)`, which is read as a product, as the one name `L_Sigma_F`."""
    match node:
        case Product(Name(letter), Name(model)) if _model_of(f"{letter}_{model}"):
            return Name(f"{letter}_{model}")
    return map_children(node, _subscripted)


def _value(label: Node, scope: Scope) -> Value | None:
    with suppress(NoValue, Unreadable):
        return definite(evaluate(label, scope))
    return None


def _is_logarithm(label: Node) -> bool:
    """`log(R)`, `-2*log(R)` or `log ratio`."""
    match label:
        case Name(word) | Call(word, _):
            return bool(_LOGARITHM.match(word))
        case Neg(inner):
            return _is_logarithm(inner)
        case Product(multiple, inner) if names_in(multiple) <= CONSTANTS.keys():
            return _is_logarithm(inner)
    return False


def _is_like_a_given(x: Real) -> bool:
    """A log-likelihood is a fraction only when a question gives it, as 520.4."""
    return isinstance(x, fmpq) and (10 * x).q == 1


def _has_logarithm(x: Real) -> bool:
    return isinstance(x, Form) and any(atom.kind == "log" for atom in x.atoms)
