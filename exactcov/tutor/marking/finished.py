"""Whether an answer is worked out, or only says what would have to be worked out."""

from exactcov.claims import ELEMENTARY, Scope, evaluate
from exactcov.exact import Matrix
from exactcov.notation import Call, Index, Name, Node, Power, Product, walk
from exactcov.tutor.marking.answer_terms import kind_of
from exactcov.tutor.problem.page import formulas
from exactcov.tutor.problem.problem_text import Part, ProblemText


def is_finished(term: Node, problem: ProblemText, part: Part, scope: Scope) -> bool:
    """`(4/3)^4` and `[[16, 8], [8, 16]]/8` are finished; `S/n` and `det(...)` are not."""

    def is_matrix(node: Node) -> bool:
        return isinstance(evaluate(node, scope), Matrix)

    def is_square(node: Node) -> bool:
        return kind_of(evaluate(node, scope)) == "matrix"

    def is_undone(node: Node) -> bool:
        match node:
            case Name(name):
                return name in scope and name not in problem.unknowns
            case Call("abs" | "sqrt" | "diag", [argument]) | Power(argument, _):
                return is_square(argument)
            case Call(function, _):
                return function not in ELEMENTARY
            case Product(left, right):
                return is_matrix(left) and is_matrix(right)
        return isinstance(node, Index)

    quoted = [f.node for f in formulas(part.question) if isinstance(f.node, Call | Power)]
    return term not in quoted and not any(map(is_undone, walk(term)))
