"""Conclusions in words, such as "so the point is outside", against the choices and the facts."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations, pairwise

from exactcov.claims import Scope, holds, is_general
from exactcov.errors import NoValue, Undecided, Unreadable
from exactcov.exact import Matrix
from exactcov.notation import Call, Chain, Node, formula, names_in, prose_to_unicode, to_unicode
from exactcov.tutor.marking.choices import chosen, spelled
from exactcov.tutor.marking.verdict import Finding
from exactcov.tutor.problem.problem_text import Part
from exactcov.tutor.working.lexicon import Words, terms_of
from exactcov.tutor.working.notebook import Notebook

_LETTERS = r"\(?[A-H]\)?(?:(?:,? and |, ?| & | )\(?[A-H]\)?)*"
_ANSWER = re.compile(
    rf"(?i:\b(?P<whole>answers?|only)|\boptions?|\bchoices?|\bchoose|\bpick)(?: is| are|:| =)? "
    rf"(?P<letters>{_LETTERS})(?![\w(])(?! ?[=^*/]| (?:is|are) (?:shared|not|false|wrong))"
)
_ALONE = re.compile(
    rf"(?:^(?i:it is |it's )?|[:,] | (?=\([A-H]\)$))(?P<letters>{_LETTERS})(?P<whole> only)?"
    r"(?:(?: is| are)? (?:(?P<denied>false|wrong|fails?|incorrect)|true|right|correct|holds?))?$"
)
_NONE = re.compile(r"(?i)(?:(?:the )?answer(?: is|:) )?none(?: of (?:them|these|the above))?")
_FACT_END = re.compile(
    r"[,;:]| but | though | and (?=(?:the )?(?:same|equal|differ|[AB]IC (?<!AIC and BIC )))"
)
_NEGATION = re.compile(r"\b(?:not|never|cannot|neither|nor|no)\b|n't\b", re.I)
_LIKELIER = re.compile(
    r"\bfits? (?:\w+ ){0,3}?(?:better|(worse))|\b(?:better|(worse)) fit|\b(?:more|(less)) likely"
    r"|\b(?:higher|greater|(lower)) (?:log.?)?likelihood",
    re.I,
)
_ASPECTS = {
    "volume": "det({}) = det({})",
    "shape": "same_shape({}, {})",
    "orientation": "same_axes({}, {})",
}
_ALSO = {"area": "volume", "det": "volume", "axis": "orientation", "direction": "orientation"}
_SIDES = {"full": "full", "separate": "full", "long": "full"}
_SIDES |= dict.fromkeys(["restricted", "shared", "spherical", "short"], "restricted")
_MODELS = frozenset({*_SIDES, "diagonal"} - {"long", "short"})
_IDLE = frozenset(
    {"both", "only", "two", "contour", "covariance", "criteria", "criterion", "point"}
)
_IDLE |= {"enclose", "principal", "parameter", "x", "favour", "same", "different"}
_IDLE |= {"variance", "estimate", "fit", "not", "doesn't"}


@dataclass(slots=True)
class Conclusions:
    """What a student has concluded so far, and which options that leaves."""

    book: Notebook
    said: dict[str, set[str]] = field(default_factory=dict)  # the words that hold, for each part
    affirmed: dict[str, set[str]] = field(default_factory=dict)  # right options, for each part

    def parts(self, letter: str = "") -> list[Part]:
        choices = [part for part in self.book.glossary.problem.parts if part.kind == "choice"]
        return [part for part in choices if part.letter == letter] or choices

    def by_letter(self, clause: str, letter: str) -> Finding | None:
        """`Answer: C`, `only C and D`, `B is false`, or a letter that ends a sentence."""
        if _NONE.fullmatch(clause) and (parts := [x for x in self.parts(letter) if x.several]):
            if part := next((x for x in parts if not chosen(x)), None):
                return self._affirm(part, set())
            return "false", f"At least one option of part {parts[0].label} is right."
        found = _ANSWER.search(clause) or _ALONE.search(clause)
        letters = set(re.findall("[A-H]", found["letters"])) if found else set()
        parts = [p for p in self.parts(letter) if letters <= {x.letter for x in p.options}]
        if not found or not parts or _NEGATION.search(clause[: found.start()][-8:]):
            return None
        if found.re is _ALONE and found.start() and letters <= self.book.glossary.shown.keys():
            return None  # "the orientation (D)"
        is_denied = bool(found.groupdict().get("denied"))
        for part in parts:
            key = chosen(part)
            if is_denied and not letters & key:
                return "true", f"This rightly rules out {spelled(frozenset(letters))}."
            if not is_denied and (letters == key or (letters < key and not found["whole"])):
                return self._affirm(part, letters)
        if is_denied:
            return "false", "This rules out an option that is right."
        part = next((part for part in parts if part.name not in self.book.reached), parts[-1])
        wrong = f"{spelled(frozenset(letters))} is not the answer to part {part.label}."
        return "false", wrong + self._needs(part, letters)

    def by_formula(self, claim: Node) -> list[Finding]:
        """A true statement may be just what an option claims."""
        claims = [claim]
        if isinstance(claim, Chain):
            claims.append(Chain((claim.terms[0], claim.terms[-1]), claim.relations[-1:]))
        return [
            self._affirm(part, {option.letter})
            for part in self.parts()
            for option in part.options
            if option.claim and formula(option.claim) in claims and option.letter in chosen(part)
        ]

    def by_words(self, clause: str, scope: Scope) -> Iterator[Finding]:
        if _is_negative(clause.rpartition(": ")[0]):  # "Not inside: it is on the contour."
            clause = clause.rpartition(": ")[2]
        terms = terms_of(clause)
        facts = _facts(clause)
        rest = set(terms) - _IDLE - {*_ASPECTS, *_ALSO, *_SIDES, "aic", "bic", "diagonal", "1", "2"}
        for fact in facts:
            if finding := self._fact(fact, scope, is_plain=not rest):
                yield finding
        for part in self.parts():
            if finding := self._option(part, clause, facts):
                yield finding
        if not facts and (finding := self._likelier(clause, terms)):
            yield finding

    def bears_on(self, clause: str) -> list[Part]:
        """The choices that a clause may be meant to answer: by its words, or as next in turn."""
        words, parts = set(terms_of(clause)), self.book.problem.parts
        due = [b for a, b in pairwise(parts) if a.name in self.book.reached]
        return [part for part in self.parts() if part in due or words & _telling(part)]

    def _fact(self, fact: str, scope: Scope, *, is_plain: bool) -> Finding | None:
        """Two covariances share an aspect or do not; a criterion favours one model or the other."""
        subject, stance = fact.split(":")
        if subject in _ASPECTS:
            shown = [x for x in self.book.glossary.shown if x in scope and _is_covariance(x, scope)]
            claims = [formula(_ASPECTS[subject].format(*pair)) for pair in combinations(shown, 2)]
            wanted = stance == "same"
            said = f"the covariances {'have the same' if wanted else 'differ in'} {subject}"
        else:
            scope, stance = self.book.glossary.solved, self._side(stance)
            changes = [
                f"Delta_{x.upper()}" for x in ("aic", "bic") if subject in (x, "a criterion")
            ]
            claims = [formula(f"{change} < 0") for change in changes if change in scope]
            wanted = stance == "full"
            judge = subject.upper() if len(subject) == 3 else subject
            said = f"{judge} favours the {'larger' if wanted else 'smaller'} model"
        with suppress(NoValue, Unreadable, Undecided):
            for claim in claims:
                if not wanted and is_general(claim, scope):
                    return None  # that they need not agree does not make them differ
                if holds(claim, scope) == wanted:
                    if wanted:
                        self.by_formula(claim)
                    return "true", f"It is true that {said}."
            if claims and is_plain:
                why = "" if subject in _ASPECTS else " The model with the lower value is favoured."
                return "false", f"It does not follow that {said}.{why}"
            if claims and subject not in _ASPECTS:
                return "undecided", f"If it says that {said}, it is false."
        return None

    def _likelier(self, clause: str, terms: tuple[str, ...]) -> Finding | None:
        """`The full model fits better`, where the problem has a likelihood ratio in its favour."""
        if not (found := _LIKELIER.search(clause)):
            return None
        solved, models = self.book.glossary.solved, [x for x in terms if x in _MODELS]
        claims = [
            claim for claim in map(formula, ["LR > 1", "G > 0"]) if names_in(claim) <= solved.keys()
        ]
        if not (models and claims) or _is_negative(clause) or {"aic", "bic"} & {*terms}:
            return None
        with suppress(NoValue, Unreadable, Undecided):
            if holds(claims[0], solved):
                if (self._side(models[0]) == "full") != any(found.groups()):
                    return "true", "It is true that the larger model has the higher likelihood."
                return "false", "It is the larger model that has the higher likelihood."
        return None

    def _side(self, word: str) -> str:
        """A diagonal model is the larger only beside a spherical one."""
        is_larger = word == "diagonal" and "spherical" in self.book.glossary.problem.prompt
        return "full" if is_larger else _SIDES.get(word, "restricted")

    def _option(self, part: Part, clause: str, facts: list[str]) -> Finding | None:
        """A clause in the words of the options is false if no right option has those words."""
        wordings, negations = _wordings(part), {"not", "never", "cannot"}
        words = set(facts or terms_of(clause)) - {"answer"}
        telling = words & _telling(part)
        known = _IDLE.union(terms_of(prose_to_unicode(part.question)), *wordings.values())
        is_turned = not facts and _is_negative(clause) and not telling & negations
        if not telling or not words <= known or is_turned:
            return None
        fitting = {letter for letter, wording in wordings.items() if telling <= wording}
        alike = {
            x.letter for x in part.options if terms_of(prose_to_unicode(x.text)) == terms_of(clause)
        }
        if len(alike) == 1:  # "VEE allows all that VVI does" has the same words either way round
            return (
                self._affirm(part, alike)
                if alike <= chosen(part)
                else ("false", self._not_right(part, alike))
            )
        # A word or two in common with a long option is chance.
        is_stated = bool(facts) or any(
            _is_stated(words, x.text) for x in part.options if x.letter in fitting
        )
        if not fitting & chosen(part):
            return (
                ("false", self._not_right(part, fitting))
                if fitting and is_stated and not facts
                else None
            )
        said = self.said.setdefault(part.name, set())
        if not (is_stated or (said and not part.several)):
            return None
        said |= telling
        left = fitting if part.several else {x for x in wordings if said <= wordings[x]}
        return self._affirm(part, left) if len(left) == 1 else None

    def _not_right(self, part: Part, letters: set[str]) -> str:
        option = f"option {' or '.join(sorted(letters))} of part {part.label}"
        return f"This is {option}, which is not right.{self._needs(part, letters)}"

    def _needs(self, part: Part, letters: set[str]) -> str:
        """What a wrong option claims, if that can be said in the names on the page."""
        option = next((x for x in part.options if x.letter in letters - chosen(part)), None)
        claim = formula((option and option.claim) or "0")
        links = claim.arguments if isinstance(claim, Call) and claim.function == "all" else (claim,)
        if names_in(claim) - self.book.glossary.shown.keys() or not all(
            isinstance(x, Chain) for x in links
        ):
            return ""
        return f" It would need {' and '.join(map(to_unicode, links))}."

    def _affirm(self, part: Part, letters: set[str]) -> Finding:
        affirmed = self.affirmed.setdefault(part.name, set())
        affirmed |= letters
        if affirmed != chosen(part):
            return "true", f"This is a right option of part {part.label}."
        self.book.reached.setdefault(part.name, self.book.line)
        return "true", f"This is the answer to part {part.label}."


def _is_covariance(name: str, scope: Scope) -> bool:
    value = scope[name]
    return name.startswith("Sigma") and isinstance(value, Matrix)


def _is_stated(words: set[str], option: str) -> bool:
    """Whether the words are more than half of one of an option's clauses."""
    clauses = re.split(r"[:,] ", prose_to_unicode(option))
    gists = (set(terms_of(clause)) - _IDLE - {"stay", "grow"} for clause in clauses)
    shared = ((words & gist, gist) for gist in gists)
    return any(2 * len(x) > len(gist) and max(map(len, x)) > 1 for x, gist in shared)


def _is_negative(clause: str) -> bool:
    return bool(_NEGATION.search(re.sub(r"(?i)^no\b", "", clause)))


def _wordings(part: Part) -> dict[str, Words]:
    texts = {option.letter: prose_to_unicode(option.text) for option in part.options}
    return {x: frozenset([*terms_of(text), *_facts(text)]) for x, text in texts.items()}


def _telling(part: Part) -> Words:
    """The words that some options have and others lack."""
    wordings = _wordings(part).values()
    return frozenset.union(*wordings) - frozenset.intersection(*wordings) - {"point", "contour"}


def _facts(text: str) -> list[str]:
    """What a sentence says of the aspects and the criteria.

    >>> _facts("Equal volumes, but the shape and axes differ"), _facts("Only AIC prefers the full")
    (['volume:same', 'shape:different', 'orientation:different'], ['aic:full', 'bic:restricted'])
    """
    facts = []
    for clause in _FACT_END.split(text):
        terms = [_ALSO.get(term, term) for term in terms_of(clause)]
        is_negative = _is_negative(clause)
        stances = {term for term in terms if term in ("same", "different")}
        if len(stances) == 1 and "ratio" not in terms:
            stance = ({"same", "different"} - stances if is_negative else stances).pop()
            facts += [f"{term}:{stance}" for term in terms if term in _ASPECTS]
        sides = [term for term in terms if term in _SIDES or term == "diagonal"]
        if "favour" in terms and len(sides) == 1 and not is_negative:
            side = _SIDES.get(sides[0], sides[0])
            criteria = [x for x in ("aic", "bic") if x in terms or "both" in terms]
            facts += [
                f"{criterion}:{side}"
                for criterion in criteria
                or ["a criterion"] * bool({"we", "it"} & set(clause.lower().split()))
            ]
            if "only" in terms and len(criteria) == 1:
                other = "bic" if criteria == ["aic"] else "aic"
                facts.append(f"{other}:{'restricted' if side == 'full' else 'full'}")
    return facts
