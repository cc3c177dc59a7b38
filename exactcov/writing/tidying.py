"""Tidying a formula once a number has been put into it."""

from exactcov.notation import Chain, Neg, Node, Number, Power, Product, Quotient, Relation, Sum


def tidied(node: Node) -> Node:
    """Remove what a particular number makes silly: 1*x, x/1, x^1, x + 0*y, a = a."""
    match node:
        case Chain():
            return _without_repeats(node)
        case Product(Neg(factor), right):
            return Neg(tidied(Product(factor, right)))
        case Quotient(Neg(numerator), denominator):
            return Neg(tidied(Quotient(numerator, denominator)))
        case Product(Number("1"), rest) if not _is_plain_number(rest):
            return rest
        case Product(rest, Number("1")) if not _is_plain_number(rest):
            return rest
        case Quotient(rest, Number("1")) | Power(rest, Number("1")):
            return rest
        case Sum(terms):
            kept = [term for term in terms if not _is_zero_multiple(term)] or [Number("0")]
            return Sum(tuple(kept)) if len(kept) > 1 else kept[0]
    return node


def _is_plain_number(node: Node) -> bool:
    """In 1*4 the 1 is an entry that the reader should see being used."""
    match node:
        case Neg(operand):
            return _is_plain_number(operand)
        case Quotient(Number(), Number()) | Number():
            return True
    return False


def _is_zero_multiple(node: Node) -> bool:
    match node:
        case Neg(operand):
            return _is_zero_multiple(operand)
        case Product(Number("0"), rest):
            return not _is_plain_number(rest)
        case Product(left, _):
            return _is_zero_multiple(left)
    return False


def _without_repeats(chain: Chain) -> Chain:
    terms = [chain.terms[0]]
    relations: list[Relation] = []
    for left, relation, right in chain.links():
        if relation not in "=≈" or not _same_print(left, right, relation):
            terms.append(right)
            relations.append(relation)
    return Chain(tuple(terms), tuple(relations)) if relations else chain


def _same_print(left: Node, right: Node, relation: Relation) -> bool:
    match left, right:
        case Neg(a), Neg(b):
            return _same_print(a, b, relation)
        case Number(a), Number(b) if relation == "≈":
            return a == (b.rstrip("0").rstrip(".") if "." in b and "e" not in b else b)
    return left == right
