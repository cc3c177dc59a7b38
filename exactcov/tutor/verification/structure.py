"""What a problem must be like before its mathematics can be decided."""

from collections import Counter
from itertools import takewhile
from string import ascii_uppercase

from exactcov.claims import CONSTANTS, entries, general_member
from exactcov.errors import VerificationError
from exactcov.exact import symbols_in
from exactcov.notation import Chain, Name, formula, names_in
from exactcov.tutor.problem.page import functions_of, stated_names
from exactcov.tutor.problem.problem_text import Part, ProblemText

LONG_KEY = 60  # characters; a solution may give a longer one in decimals alone
_LETTERS = frozenset(ascii_uppercase)


def require_distinct_names(problem: ProblemText) -> None:
    """Nothing redefines pi or a given, and no unknown is secretly an entry of another."""
    symbols = [
        symbol
        for name, domain in problem.unknowns.items()
        for symbol in set().union(*map(symbols_in, entries(general_member(name, domain))))
    ]
    functions = [key.removesuffix("()") for key in functions_of(problem)]
    for names in ([*CONSTANTS, *stated_names(problem), *functions], sorted(symbols)):
        if len(set(names)) < len(names):
            [(name, _)] = Counter(names).most_common(1)
            raise VerificationError(f"{name} already names something else.")


def require_well_formed(part: Part) -> None:
    """A part holds what the marker will use for its kind, and nothing that would go unchecked."""
    if (part.kind == "choice") != bool(part.options):
        raise VerificationError("a choice needs options, and only a choice may have them.")
    if (part.kind == "example") != bool(part.conditions):
        raise VerificationError("an example needs conditions, and only an example may have them.")
    if len(_LETTERS.intersection(option.letter for option in part.options)) < len(part.options):
        raise VerificationError("each option needs a capital letter of its own.")


def require_found(problem: ProblemText, part: Part) -> None:
    """A solution must arrive at each answer that the problem asks for."""
    if part.kind == "choice":
        if not any(step.part == part.name for step in problem.steps):
            raise VerificationError("the steps that lead to its answer are gone.")
        return
    arrivals = ("=", "≈") if part.exact or len(part.answer) > LONG_KEY else ("=",)
    for claim in (formula(step.claim) for step in problem.steps if step.claim):
        if isinstance(claim, Chain) and claim.terms[0] == Name(part.symbol):
            links = takewhile(lambda link: link[1] in arrivals, claim.links())
            if any(part.symbol not in names_in(term) for _, _, term in links):
                return
    raise VerificationError(f"no step finds the answer; add `{part.symbol} = ...`.")
