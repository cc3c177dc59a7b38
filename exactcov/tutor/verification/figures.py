"""The figures of a page: every number on it that no checked equation vouches for.

`$n = 8$` is true or false, so it needs no more. The 8 of "take 8 points", of `$8*x$` or of
`$?Q = 8$` states nothing that can be decided. It is a figure, and has a source instead.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from exactcov.tutor.problem.problem_text import Option, ProblemText, Sources

_EVERYDAY = "one|once|single|both|first|second"  # as often grammar as arithmetic
_NUMBER_WORDS = (
    "zero|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven"
    "|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|dozen"
    "|twice|thrice|half|halve|halving|(?:doub|trip|treb|quadrup)l(?:e|ing)|quarter|third|fourth"
    "|fifth|sixth|seventh|eighth|ninth|tenth"
)
NUMERAL = re.compile(r"\d+(?:\.\d+)?(?:e-?\d+)?")
TOKEN = re.compile(
    rf"(?<!\\)\$[^$]*\$|\{{[^{{}}]*\}}|{NUMERAL.pattern}|(?<![\w)}}])[-−](?=[\d{{])|[¼-¾⅐-⅞²³¹⁰⁴-⁹]"
    rf"|\b(?:[EVI]{{3}}|(?i:{_EVERYDAY}|(?:{_NUMBER_WORDS})[sd]?))\b"  # EVI: a model's name
)
_INCIDENTAL = re.compile(rf"(?i:{_EVERYDAY})|\$[A-Za-z]\w*\$")
_EQUATION = re.compile(r"\$(?!\?)(?!.*(?:[<>!≠≤≥\\{]|any\(|not\()).*[=≈]", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Passage:
    """A field of a problem, with the figures that it shows."""

    where: str
    field: str
    texts: tuple[str, ...]  # one, but for hints and assumptions
    sources: Sources  # of the object that has the field
    decides: bool = False  # the question or the marking; otherwise it only explains
    is_formula: bool = False

    @property
    def figures(self) -> list[str]:
        return [figure for text in self.texts for figure in self.figures_in(text)]

    def figures_in(self, text: str) -> tuple[str, ...]:
        if self.is_formula:
            return (text,)
        # A condition's feedback is about the student's answer, so none of it is ever decided.
        return tokens(text) if self.decides and self.field == "feedback" else _figures(text)


@lru_cache(maxsize=4096)
def tokens(prose: str) -> tuple[str, ...]:
    """Its formulas, holes, numerals, number words and names of models, in order."""
    return tuple(TOKEN.findall(prose))


@lru_cache(maxsize=4096)
def _figures(prose: str) -> tuple[str, ...]:
    """
    >>> _figures("If $n = 8$, take half of $n$, or 4, as $n - 4$ or $?m = n$ says.")
    ('half', '4', '$n - 4$', '$?m = n$')
    """
    return tuple(token for token in tokens(prose) if token[0] != "$" or _is_figure(token))


def _is_figure(written: str) -> bool:
    if written.startswith("$?"):
        return True
    return bool(NUMERAL.search(written)) and not _EQUATION.match(written)


def is_incidental(figure: str) -> bool:
    """Whether new wording may bring it or lose it, as with "one" or the name `$Sigma_1$`."""
    return bool(_INCIDENTAL.fullmatch(figure))


def shows_its_claim(option: Option) -> bool:
    return option.text == f"$?{option.claim}$"


def passages(problem: ProblemText) -> Iterator[Passage]:
    """All but the givens, keys, definitions and steps' claims, which the checker reads itself."""
    yield Passage("prompt", "prompt", (problem.prompt,), problem.sources, decides=True)
    yield Passage("prompt", "assumptions", problem.assumptions, problem.sources, True, True)
    for part in problem.parts:
        place = f"part {part.name}"
        yield Passage(place, "question", (part.question,), part.sources, decides=True)
        yield Passage(f"hints of {place}", "hints", part.hints, part.sources)
        for option in part.options:
            where = f"option {option.letter} of {place}"
            if not shows_its_claim(option):
                yield Passage(where, "text", (option.text,), option.sources, decides=True)
                if option.claim is not None:
                    yield _formula(where, "claim", option.claim, option.sources)
            yield Passage(where, "why", (option.why,), option.sources)
        for condition in part.conditions:
            yield _formula(place, "claim", condition.claim, condition.sources)
            yield _formula(place, "miss", condition.miss, condition.sources)
            yield Passage(place, "feedback", (condition.feedback,), condition.sources, decides=True)
        for slip in part.slips:
            where = f"slip {slip.name} of {place}"
            yield _formula(where, "formula", slip.formula, slip.sources)
            yield Passage(where, "feedback", (slip.feedback,), slip.sources)
    for number, step in enumerate(problem.steps, 1):
        yield Passage(f"step {number}", "why", (step.why,), step.sources)
    for number, picture in enumerate(problem.pictures, 1):
        yield _formula(f"picture {number}", "level", picture.level, picture.sources)
    yield Passage("conclusion", "conclusion", (problem.conclusion,), problem.sources)


def _formula(where: str, field: str, text: str, sources: Sources) -> Passage:
    return Passage(where, field, (text,), sources, decides=True, is_formula=True)
