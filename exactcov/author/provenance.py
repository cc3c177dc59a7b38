"""Where each figure of a problem came from, so that `verify` can hold it to its source."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count

from exactcov.claims import CONSTANTS, Scope
from exactcov.errors import ExactcovError
from exactcov.exact import Value
from exactcov.notation import Name, Node, formula, map_children, names_in, to_text
from exactcov.tutor import ProblemText
from exactcov.tutor.problem import page
from exactcov.tutor.verification.figures import NUMERAL, TOKEN, Passage, passages, tokens
from exactcov.tutor.verification.sources import agrees
from exactcov.writing import express
from exactcov.writing.templates import HOLE, inlined, inlined_prose, names_shown

BARE = '"{0}" has the bare numeral {1}. Show a value by a hole, or a constant as {{{1}}}.'
LOOSE = "{} shows a value that nothing checks. Work it out from the page, or use q.tie."
LONGEST_DATUM = 2000  # characters
_NAMING = re.compile(r"(\w+) = \{(\w+)(?::[a-z]+)?\}$")  # Sigma = {M}
_BARE = re.compile(rf"{NUMERAL.pattern}|\$[-\d./ ]+\$")


@dataclass(frozen=True, slots=True)
class Filling:
    """A template, the text that it gave, and what was in reach of its holes."""

    template: str
    text: str
    line: int = 0
    numbers: Mapping[str, Value] = field(default_factory=dict)
    fragments: Mapping[str, str] = field(default_factory=dict)

    def pieces(self) -> list[tuple[str, str]]:
        """Each token of the prose, with the template of that token."""
        shown, written = tokens(self.text), tokens(inlined_prose(self.template, self.fragments))
        return list(zip(shown, written if len(written) == len(shown) else shown, strict=True))


@dataclass(frozen=True, slots=True, order=True)
class Remark:
    """About a number in an author's prose that is not bound to what the checker uses."""

    line: int
    message: str


@dataclass(frozen=True, slots=True)
class Source:
    template: str
    data: frozenset[str]  # the names in its holes that are not on the page


class Provenance:
    """What a sheet's texts were filled from, by the text."""

    def __init__(self) -> None:
        self.prose: dict[str, Filling] = {}
        self.formulas: dict[str, Filling] = {}
        self.ties: list[Filling] = []  # the author's own

    def bound[P: ProblemText](
        self, problem: P, paragraphs: Sequence[str], solved: Scope
    ) -> tuple[P, set[Remark]]:
        """The problem with its sources, which are written into it, and its data and ties."""
        binder = _Binder(self, solved)
        places = list(passages(problem))
        places[0] = replace(places[0], texts=tuple(paragraphs))
        ties = binder.ties(problem, places)
        ties += (own := binder.own_ties())
        claims = [source for p in places if p.field == "claim" for source in binder.sources(p)]
        tied = frozenset[str]().union(*(source.data for source in (*claims, *ties)))
        needed: set[str] = set()
        for passage in places:
            if sources := binder.sources(passage, tied):
                passage.sources[passage.field] = tuple(source.template for source in sources)
                needed.update(*(source.data for source in sources))
        # One statement for each datum will do, and those of the question come first.
        kept = [tie for tie in own if tie.data <= needed]
        waiting = needed.difference(*(tie.data for tie in kept))
        for tie in ties:
            if tie.data & waiting:
                kept.append(tie)
                waiting -= tie.data
        needed.update(*(tie.data for tie in kept))
        checked = page.checked_steps(problem)
        naming = [step.claim for step in problem.steps if step.claim and step not in checked]
        data = {name: text for name, text in binder.data.items() if name in needed}
        ties_kept = (*(tie.template for tie in kept), *naming)
        worked = {step.part for step in problem.steps}
        parts = tuple(p if p.name in worked else replace(p, stepless=True) for p in problem.parts)
        return replace(problem, parts=parts, data=data, ties=ties_kept), binder.remarks


class _Binder:
    """Rewrites holes in one set of names: those of the page, and data for the other values."""

    def __init__(self, provenance: Provenance, solved: Scope) -> None:
        self._provenance = provenance
        self._scope = dict(solved)
        self._known: dict[str, list[tuple[Value, str]]] = {}  # by the author's name for it
        self.data: dict[str, str] = {}
        self.remarks: set[Remark] = set()

    def ties(self, problem: ProblemText, places: Sequence[Passage]) -> list[Source]:
        """The templates of the true statements that have data in them, the question's first."""
        asked = list(self._statements([passage for passage in places if passage.decides]))
        for template, filling in asked:
            if (found := _NAMING.search(template)) and found[2] in filling.numbers:
                self._alias(found[2], filling.numbers[found[2]], found[1])
        said = [
            *self._formulas([("", part.means) for part in problem.parts]),
            *asked,
            *self._formulas([(f"{name} = ", text) for name, text in problem.givens.items()]),
            *self._formulas([("", step.claim) for step in problem.steps]),
            *self._statements([passage for passage in places if not passage.decides]),
        ]
        sources = (self._renamed(template, filling) for template, filling in said)
        return [source for source in sources if source and source.data]

    def own_ties(self) -> list[Source]:
        ties = self._provenance.ties
        return list(
            filter(None, (self._renamed(inlined(t.template, t.fragments), t) for t in ties))
        )

    def _statements(self, places: Sequence[Passage]) -> Iterator[tuple[str, Filling]]:
        for text in (text for place in places if not place.is_formula for text in place.texts):
            if (filling := self._provenance.prose.get(text)) and filling.template != text:
                for shown, template in filling.pieces():
                    if "{" in template and page.assertions(shown):
                        yield template.strip("$"), filling

    def _formulas(self, texts: Sequence[tuple[str, str | None]]) -> Iterator[tuple[str, Filling]]:
        for start, text in texts:
            if (filling := self._provenance.formulas.get(text or "")) and filling.template != text:
                yield start + inlined(filling.template, filling.fragments), filling

    def sources(self, passage: Passage, tied: frozenset[str] | None = None) -> list[Source]:
        """One for each figure. Where no `tied` value gives it, the figure is its own source."""
        found = []
        for figure, template, filling in self._figures(passage):
            source = self._renamed(template, filling) if template != figure else None
            if source and tied is not None and not source.data <= tied:
                if not passage.is_formula:
                    self.remarks.add(Remark(filling.line, LOOSE.format(template)))
                source = None
            elif template == figure and filling.line and _is_bare(passage, figure):
                self.remarks.add(Remark(filling.line, _about_bare(figure, filling.template)))
            if not (source and self._gives(passage, figure, source)):
                source = Source(figure, frozenset())
            found.append(source)
        return found

    def _figures(self, passage: Passage) -> Iterator[tuple[str, str, Filling]]:
        if passage.field == "level":  # which the sheet has given its source
            [level], [template] = passage.texts, passage.sources["level"]
            yield level, template, Filling(template, level)
            return
        record = self._provenance.formulas if passage.is_formula else self._provenance.prose
        for text in passage.texts:
            if not (figures := passage.figures_in(text)):
                continue
            filling = record.get(text) or Filling(text, text)
            if passage.is_formula:
                yield text, inlined(filling.template, filling.fragments), filling
                continue
            pieces = [piece for piece in filling.pieces() if piece[0] in figures]
            for figure in figures:
                template = pieces.pop(0)[1] if pieces and pieces[0][0] == figure else figure
                yield figure, template, filling

    def _gives(self, passage: Passage, figure: str, source: Source) -> bool:
        """It may not, where a hole and the text beside it run together into one number."""
        with suppress(ExactcovError):
            return agrees(passage, figure, source.template, self._scope)
        return False

    def _renamed(self, template: str, filling: Filling) -> Source | None:
        """None if a value has no formula to be stored by."""
        used = sorted(names_shown(template) & filling.numbers.keys())
        names = {name: self._name(name, filling.numbers[name]) for name in used}
        if "" in names.values():
            return None
        if changed := tuple((old, new) for old, new in names.items() if old != new):
            template = _with_names(template, changed)
        return Source(template, frozenset(self.data.keys() & names.values()))

    def _name(self, name: str, value: Value) -> str:
        if self._is_named(value, name):
            return name
        for other, known in self._known.setdefault(name, []):
            if other is value or other == value:
                return known
        self._known[name].append((value, new := self._new_datum(name, value)))
        return new

    def _is_named(self, value: Value, name: str) -> bool:
        return name in self._scope and (self._scope[name] is value or self._scope[name] == value)

    def _alias(self, name: str, value: Value, on_the_page: str) -> None:
        if self._is_named(value, on_the_page):
            self._known.setdefault(name, []).append((value, on_the_page))

    def _new_datum(self, name: str, value: Value) -> str:
        try:
            text = to_text(express(value))
        except ExactcovError:
            return ""
        if len(text) > LONGEST_DATUM:
            return ""
        if name in self._scope or name in CONSTANTS:
            name = next(new for k in count(1) if (new := f"value_{k}") not in self._scope)
        self._scope[name], self.data[name] = value, text
        return name


def _is_bare(passage: Passage, figure: str) -> bool:
    """In an explanation, 0 and 1 are taken for constants of the subject."""
    if passage.is_formula or (not passage.decides and figure.strip("$") in ("0", "1")):
        return False
    return bool(_BARE.fullmatch(figure))


def _about_bare(figure: str, template: str) -> str:
    start, end = next((m.span() for m in TOKEN.finditer(template) if m[0] == figure), (0, 0))
    before, after = template[:start].split(" ")[-4:], template[end:].split(" ")[:2]
    return BARE.format(" ".join(before) + figure + " ".join(after), figure.strip("$"))


@lru_cache(maxsize=4096)
def _with_names(template: str, changes: tuple[tuple[str, str], ...]) -> str:
    new = dict(changes)

    def renamed(node: Node) -> Node:
        if isinstance(node, Name):
            return Name(new.get(node.text, node.text))
        return map_children(node, renamed)

    def hole(found: re.Match[str]) -> str:
        if not names_in(tree := formula(found[1].strip())) & new.keys():
            return found[0]
        return f"{{{to_text(renamed(tree))}{found[0][1 + len(found[1]) :]}"

    return HOLE.sub(hole, template)
