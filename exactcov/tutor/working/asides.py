"""Clauses that nothing checked. One that may give an answer or draw a conclusion in words, such
as "the long axis is horizontal", keeps the working from being called correct."""

import re
from typing import NamedTuple

from exactcov.notation import prose_to_unicode
from exactcov.tutor.problem.problem_text import Part
from exactcov.tutor.working.lexicon import terms_of, words_of
from exactcov.tutor.working.loose_ends import Doubt, may_answer
from exactcov.tutor.working.notebook import Notebook

# Such words say nothing of the problem.
_CHAT = re.compile(
    r"(?i)\b(?:done|finished|qed|thanks|stuck|no idea|not sure|don't know|part \w)\b$"
)


class Aside(NamedTuple):
    line: int
    text: str
    answers_before: int

    def doubt(self, book: Notebook) -> Doubt | None:
        wanted = [part for part in book.problem.parts if part.name not in book.reached]
        if not (book.reached and wanted):
            return None
        if self.answers_before == len(book.reached):  # it leads to no answer, so it may be one
            is_claim = any(len(word) > 1 for word in terms_of(_CHAT.sub("", self.text)))
        else:
            is_due = may_answer(book.problem, book.reached, self.line)
            is_claim = is_due and any(self._describes(part, book) for part in wanted if part.symbol)
        advice = "It was not checked. Write an answer or a claim as an equation."
        return Doubt(self.line, advice) if is_claim else None

    def _describes(self, part: Part, book: Notebook) -> bool:
        """Whether the part's quantity, by its symbol or in words, is the subject of a sentence."""
        subject, *predicate = re.split(r" (?:is|are|has|stays|remains)\b", self.text)
        is_named = prose_to_unicode(f"${part.symbol}$") == subject.rpartition(" ")[2]
        words = words_of(subject)
        is_described = bool(words) and words <= book.glossary.named[part.symbol].about
        return bool(predicate) and (is_named or is_described)
