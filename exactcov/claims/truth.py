"""Whether a statement holds. With unknowns in it, "holds" means for all their values."""

from dataclasses import dataclass
from functools import lru_cache

from exactcov import exact
from exactcov.claims.arithmetic import Quantity, ScaledIdentity, has_symbols, number, sized
from exactcov.claims.evaluation import NO_NAMES, Defined, Scope, call, evaluate, own_function
from exactcov.claims.rounding import rounds_to
from exactcov.claims.vocabulary import CONNECTIVES, PREDICATES
from exactcov.errors import NoValue, Undecided
from exactcov.exact import Matrix, Value
from exactcov.notation import Call, Chain, Node, Relation, needs


@dataclass(frozen=True, slots=True)
class Link:
    """Two neighbouring terms of a chain, with their values."""

    left: Node
    relation: Relation
    right: Node
    left_value: Quantity
    right_value: Quantity


def is_statement(node: Node) -> bool:
    if isinstance(node, Call):
        return node.function in PREDICATES or node.function in CONNECTIVES
    return isinstance(node, Chain)


def holds(statement: Node, scope: Scope = NO_NAMES) -> bool:
    """True if proved and False if refuted; otherwise raises Undecided.

    >>> from exactcov.notation import read
    >>> holds(read("1 < (4/3)^4 = 256/81 ≈ 3.1605")), holds(read("exp(4.4629) = 1.5625^10"))
    (True, False)
    """
    match statement:
        case Chain():
            return first_false_link(statement, scope) is None
        case Call("all", parts):
            return all(holds(part, scope) for part in parts)
        case Call("any", parts):
            return any(holds(part, scope) for part in parts) or _settled(False, statement, scope)
        case Call("not", [part]):
            return not holds(part, scope) and _settled(True, statement, scope)
        case Call(name, _) if name in PREDICATES:
            return call(PREDICATES[name], statement, scope)
    raise NoValue("This is a value, where a statement is needed.")


def first_false_link(chain: Chain, scope: Scope) -> Link | None:
    if (defined := own_function(chain.terms[0], scope)) and defined.statement == chain:
        return None  # true by definition
    left_value = evaluate(chain.terms[0], scope)
    for left, relation, right in chain.links():
        right_value = evaluate(right, scope)
        if relation == "≈":
            true = rounds_to(sized(left_value, right_value), right, scope)
        else:
            true = related(left_value, relation, right_value)
        if not true:
            return Link(left, relation, right, left_value, right_value)
        left_value = right_value
    return None


def related(left: Quantity, relation: Relation, right: Quantity) -> bool:
    """Decide an exact relation between two values."""
    if relation == "=":
        return same_value(left, right)
    if relation == "!=":
        return _always_differ(left, right)
    if relation == "~":
        raise NoValue("A distribution can be mentioned, but not checked.")
    gap = number(right) - number(left) if "<" in relation else number(left) - number(right)
    return exact.is_nonnegative(gap) if relation.endswith("=") else exact.sign(gap) > 0


def same_value(a: Quantity, b: Quantity) -> bool:
    if isinstance(a, ScaledIdentity):
        a, b = b, a
    if isinstance(a, ScaledIdentity):
        return isinstance(b, ScaledIdentity) and exact.equal(a.scale, b.scale)
    if isinstance(b, ScaledIdentity):
        return isinstance(a, Matrix) and exact.equal(a, sized(b, a))
    return exact.equal(a, b)


def is_general(statement: Node, scope: Scope) -> bool:
    """Whether a statement speaks of unknowns."""
    return any(_is_unknown(scope[name]) for name in needs(statement) if name in scope)


@lru_cache(maxsize=256)
def _uses_unknowns(function: Defined) -> bool:
    return any(map(_is_unknown, function.known.values()))


def _is_unknown(meaning: Value | Defined) -> bool:
    return _uses_unknowns(meaning) if isinstance(meaning, Defined) else has_symbols(meaning)


def _always_differ(a: Quantity, b: Quantity) -> bool:
    if same_value(a, b):
        return False
    if not any(has_symbols(x) for x in (a, b) if not isinstance(x, ScaledIdentity)):
        return True
    return exact.sign(number(a) - number(b)) != 0


def _settled(truth: bool, statement: Node, scope: Scope) -> bool:
    # That a part fails for some values of the unknowns does not show that it fails for all.
    if is_general(statement, scope):
        raise Undecided("'not' and 'any' cannot be decided for all values of the unknowns.")
    return truth
