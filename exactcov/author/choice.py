"""The options of a choice. The author never ticks one: evidence decides."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from string import ascii_uppercase

from exactcov.author.holes import Keywords, Values
from exactcov.author.keywords import authors_line
from exactcov.author.shuffle import shuffled
from exactcov.claims import Scope, definite, first_false_link, holds, is_general
from exactcov.errors import FamilyError
from exactcov.notation import Chain, Node, Relation, formula, to_text
from exactcov.problems import Problem
from exactcov.tutor import Option, Part, counterexample_scope, spelled
from exactcov.writing import express

CONTRARY: dict[Relation, Relation] = {
    "=": "!=",
    "!=": "=",
    "<": ">=",
    "<=": ">",
    ">": "<=",
    ">=": "<",
}


@dataclass(frozen=True, slots=True)
class Candidate:
    option: Option
    right: bool
    line: int


class Choice:
    """A pool of options, of which a problem shows some or all."""

    def __init__(
        self, values: Values, stated: Scope, solved: Scope, pick: int | None, shuffle: bool
    ) -> None:
        self._values, self._stated, self._solved = values, stated, solved
        self._pick, self._shuffle = pick, shuffle
        self._pool: list[Candidate] = []

    def option(
        self,
        text: str,
        claim: str,
        /,
        *,
        why: str = "",
        against: Mapping[str, str] | None = None,
        **values: object,
    ) -> None:
        """An option in words, right if `claim` holds for all values of the unknowns.

        If it does not, `against` gives the values of a counterexample.
        """
        text = self._values.prose(text, self._stated, values)
        claim = self._values.formula(claim, self._stated, values)
        self._add(text, claim, self._values.prose(why, self._solved, values), against, values)

    def statement(
        self, chain: str, /, *, why: str, against: Mapping[str, str] | None = None, **values: object
    ) -> None:
        """An option in symbols. A chain of equalities is shown as its ends, and is their proof."""
        claim = self._values.formula(chain, self._stated, values)
        why = self._values.prose(why, self._solved, values)
        proof = formula(claim)
        if isinstance(proof, Chain) and proof.relations[1:] and set(proof.relations) == {"="}:
            record = self._values.provenance.prose
            reason, why = record[why], f"{why} In symbols, ${claim}$."
            record[why] = reason
            claim = to_text(Chain((proof.terms[0], proof.terms[-1]), ("=",)))
        self._add(f"$?{claim}$", claim, why, against, values)

    def explained(self, text: str, /, *, right: bool, why: str, **values: object) -> None:
        """An option that no machine can decide. It is labelled as explained, not proved."""
        text = self._values.prose(text, self._stated, values)
        why = self._values.prose(why, self._solved, values)
        self._pool.append(Candidate(Option("", text, why, held=right), right, authors_line()))

    def _add(
        self, text: str, claim: str, why: str, against: Mapping[str, str] | None, values: Keywords
    ) -> None:
        counterexample = {
            name: self._values.formula(template, self._stated, values)
            for name, template in (against or {}).items()
        }
        # The self-check demands the proof of a general claim that has no counterexample.
        tree = formula(claim)
        right = not against and (is_general(tree, self._solved) or holds(tree, self._solved))
        option = Option("", text, why, claim, counterexample)
        self._pool.append(Candidate(option, right, authors_line()))

    def dealt(self, part: Part, problem: Problem, lines: dict[str, int]) -> Part:
        """The part with its options picked, ordered and lettered, and so with its key."""
        options, key = [], set()
        for letter, candidate in zip(ascii_uppercase, self._shown(part, problem.id), strict=False):
            lines[f"option {letter} of part {part.name}"] = candidate.line
            refutation = _refutation(candidate.option, problem)
            options.append(replace(candidate.option, letter=letter, refutation=refutation))
            if candidate.right:
                key.add(letter)
        if not part.several and len(key) != 1:
            raise FamilyError(
                f"{len(key)} options of the choice {part.name} are right. Make it one, "
                "or pass several=True."
            )
        return replace(part, options=tuple(options), answer=spelled(frozenset(key)))

    def _shown(self, part: Part, seed: str) -> list[Candidate]:
        if len(self._pool) < 2:
            raise FamilyError(f"The choice {part.name} needs at least two options.")
        places = list(range(len(self._pool)))
        if self._pick:
            order = list(shuffled(len(places), seed, part.name, "pick"))
            sure = [i for i in order if self._pool[i].right][:1]
            rest = [i for i in order if i not in sure and (part.several or not self._pool[i].right)]
            places = sorted((sure + rest)[: self._pick])
        if self._shuffle:
            places = [places[i] for i in shuffled(len(places), seed, part.name)]
        return [self._pool[place] for place in places]


def _refutation(option: Option, problem: Problem) -> str | None:
    """The failing link with both its values, as in `det(V) = 16 != 4 = 4*det(U)`."""
    if not (option.counterexample and option.claim):
        return None
    claim = formula(option.claim)
    scope = counterexample_scope(problem, option.counterexample)
    link = first_false_link(claim, scope) if isinstance(claim, Chain) else None
    if link is None or link.relation not in CONTRARY:
        return None
    left: list[Node] = list(dict.fromkeys([link.left, express(definite(link.left_value))]))
    right: list[Node] = list(dict.fromkeys([express(definite(link.right_value)), link.right]))
    equal: list[Relation] = ["="]
    relations = [*equal * (len(left) - 1), CONTRARY[link.relation], *equal * (len(right) - 1)]
    return to_text(Chain((*left, *right), tuple(relations)))
