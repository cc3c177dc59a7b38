"""The sheet that a family fills in: givens, questions, steps and slips, in the order read."""

import re
from collections.abc import Mapping
from string import ascii_lowercase
from types import SimpleNamespace

from exactcov.author.choice import Choice
from exactcov.author.holes import Keywords, Values, exact_value
from exactcov.author.keywords import KeywordUse, authors_line
from exactcov.author.provenance import Remark
from exactcov.claims import (
    CONSTANTS,
    Ledger,
    define_function,
    general_member,
    holds,
    is_built_in,
    same_value,
)
from exactcov.errors import FamilyError
from exactcov.exact import Value
from exactcov.notation import Call, Chain, Name, definition, formula, to_text
from exactcov.notation.reading.spellings import FUNCTIONS as SPELLINGS
from exactcov.tutor import Condition, Kind, Part, Picture, ProblemText, Slip, Step
from exactcov.tutor.problem import page
from exactcov.tutor.problem.worth import as_marks
from exactcov.writing import express, fill_text

_DEFINITION = r"([A-Za-z]\w*)\(\w+(?:, *\w+)*\) *=(?!=)"  # how one starts: f(x, y) =


class Skipped(Exception):
    """This point of the grid makes no fair problem."""


class _Fields(SimpleNamespace):
    """Those of a Part, while it is being written."""


class Sheet:
    """One problem being written.

    Text is prose with formulas in `$...$`, or a formula alone. In either, `{...}` shows a value
    in place: of the grid point, of the page so far, or passed as a keyword.
    """

    def __init__(self, point: Mapping[str, object], *, pinned: bool = False) -> None:
        self._values = Values(point)
        self._pinned = pinned
        self._stated: dict[str, Value] = {}  # what the student is given
        self._solved = Ledger()  # with the keys and the steps' own names
        self._answers: list[Value] = []  # of the current part: its key, then its slips
        self._key_style = ""
        self.paragraphs: list[str] = []
        self.givens: dict[str, str] = {}
        self.functions: list[str] = []
        self.unknowns: dict[str, str] = {}
        self.pictures: list[Picture] = []
        self._parts: list[_Fields] = []
        self.choices: dict[str, Choice] = {}
        self.steps: list[Step] = []
        self.conclusion = ""
        self.keyless: list[str] = []  # parts whose method alone supplies the key
        self.lines: dict[str, int] = {}  # the author's line for each place a check can fail
        self.remarks: set[Remark] = set()  # on numbers that are bound to nothing checked

    # The question

    def require(self, condition: object) -> None:
        """Skip this point of the grid unless the condition holds. A pin is never skipped."""
        if not (condition or self._pinned):
            raise Skipped("require")

    def let(self, **values: object) -> None:
        """Name values for the holes from here on. The student and the checker never see them."""
        self._values.let(values)

    def given(self, text: str, /, **values: object) -> None:
        """A paragraph of the question. Each `$name = ...$` in it becomes a given, and each
        `$f(x) = ...$` a function."""
        self._note_line("prompt", "givens")
        self.paragraphs.append(self._stating(text, values))

    def define(self, /, *functions: str, **meanings: object) -> None:
        """Give meaning to names that the question describes in words or shows in a picture.
        A function is a formula such as `"f(x) = x^2"`."""
        for text in functions:
            self._values.functions += self._new_functions(f"${text}$")
            self._give_function(self._values.formula(text, self._stated, {}))
        for name, meaning in meanings.items():
            if isinstance(meaning, str):
                self._give(name, self._values.formula(meaning, self._stated, {}))
            else:
                self._give(name, fill_text("{value}", {"value": exact_value(meaning)}))

    def for_any(self, **domains: str) -> None:
        """Unknowns: `real`, `positive`, or `vector`, `diagonal`, `shape`, `covariance` or
        `orthogonal` with a dimension, as in `U="covariance({p})"`."""
        for name, template in domains.items():
            self.unknowns[name] = domain = self._values.prose(template, {}, {})
            self._stated[name] = self._solved[name] = general_member(name, domain)

    def picture(self, *covariances: str, level: str = "1", points: tuple[str, ...] = ()) -> None:
        """Draw named covariances: in the question, or in the solution once a step is written."""

        def drawn(text: str) -> str:
            return to_text(express(page.value(text, self._solved)))

        contours, dots = ({name: drawn(name) for name in names} for names in (covariances, points))
        picture = Picture(contours, drawn(level), dots, bool(self.steps))
        picture.sources["level"] = (f"{{{level}}}",)
        self.pictures.append(picture)
        self._note_line(f"picture {len(self.pictures)}")

    # The parts

    def ask(
        self,
        symbol: str,
        question: str,
        /,
        *,
        means: str,
        key: object = None,
        name: str = "",
        style: str = "",
        answer: str = "",
        aliases: tuple[str, ...] = (),
        marks: object = 1,
        exact: bool = False,
        **values: object,
    ) -> None:
        """Ask for a value. `means` is its definition and `key` an independent computation of it.

        `style="diag"` writes the key as diag(...), and `answer` is a formula that writes it any
        other way; `exact` gives a rounded answer no marks.
        """
        part = self._open(name or symbol, "value", question, marks, values)
        part.symbol, part.aliases, part.accepts_rounded = symbol, aliases, not exact
        part.means = self._values.formula(means, self._stated, values)
        self._expect(key, style)
        if answer:
            self._write_key(self._values.formula(answer, self._stated, values))

    def ask_example(
        self,
        symbol: str,
        question: str,
        /,
        *,
        key: object = None,
        name: str = "",
        style: str = "",
        marks: object = 1,
        **values: object,
    ) -> None:
        """Ask for anything that meets the conditions given next by `must`."""
        self._open(name or symbol, "example", question, marks, values).symbol = symbol
        self._expect(key, style)

    def must(self, claim: str, feedback: str, /, *, miss: str, **values: object) -> None:
        """A condition on an example. Holes in `feedback` are filled from the student's answer."""
        claim, miss = (self._values.formula(t, self._stated, values) for t in (claim, miss))
        feedback = self._values.with_calls(feedback, is_prose=True)
        self._part.conditions += (Condition(claim, feedback, miss),)

    def ask_choice(
        self,
        name: str,
        question: str,
        /,
        *,
        several: bool = False,
        pick: int | None = None,
        shuffle: bool = True,
        marks: object = 1,
        **values: object,
    ) -> Choice:
        """Ask for the one right option, or for all of `several`. `pick` shows only that many."""
        self._open(name, "choice", question, marks, values).several = several
        self.choices[name] = Choice(self._values, self._stated, self._solved, pick, shuffle)
        return self.choices[name]

    def hints(self, *hints: str, **values: object) -> None:
        """Hints for this part, from a nudge to the method. Their holes cannot show a key."""
        self._note_line(f"hints of part {self._part.name}")
        self._values.shown("", values)  # even with no hints, a keyword must be used
        self._part.hints = tuple(self._values.prose(h, self._stated, values) for h in hints)

    def slip(
        self, name: str, wrong: str, feedback: str, /, *, optional: bool = False, **values: object
    ) -> None:
        """A known mistake. Where it gives the key or another slip's answer the point is skipped,
        but an `optional` slip is left out there instead."""
        if not self._part.answer:
            raise FamilyError("A slip comes after the step that finds the answer.")
        wrong = self._values.formula(wrong, self._stated, values)
        self._values.shown(feedback, values)  # though the slip may be left out
        value = page.value(wrong, self._solved)
        if not any(same_value(value, other) for other in self._answers):
            self._note_line(f"slip {name} of part {self._part.name}")
            self._answers.append(value)
            feedback = self._values.prose(feedback, self._stated, values)
            self._part.slips += (Slip(name, wrong, feedback),)
        elif not (optional or self._pinned):
            raise Skipped(f"slip {name}")

    # The solution

    def step(self, claim: str, /, *, why: str, **values: object) -> None:
        """A checked line of the solution. One that starts `name = ...` can introduce a name."""
        self._note_line(f"step {len(self.steps) + 1}")
        if self._part.symbol and not self._part.answer:
            self._find_key_by_method(claim, values)
        text = self._values.formula(claim, self._solved, values)
        page.define(formula(text), self._solved)
        why = self._values.prose(why, self._solved, values)
        self.steps.append(Step(text, why, self._part.name))

    def explain(self, text: str, /, **values: object) -> None:
        """A line of the solution in words, which are not checked."""
        self._note_line(f"step {len(self.steps) + 1}")
        why = self._values.prose(text, self._solved, values)
        self.steps.append(Step(None, why, self._part.name))

    def conclude(self, text: str, /, **values: object) -> None:
        """The closing sentence: what the result means."""
        self._note_line("conclusion")
        self.conclusion = self._values.prose(text, self._solved, values)

    def tie(self, claim: str, /, **values: object) -> None:
        """A true statement that students never see, to bind values that only prose shows."""
        text = self._values.formula(claim, self._solved, values)
        if not holds(formula(text), self._solved):
            raise FamilyError(f"The tie {text} is false.")
        self._values.provenance.ties.append(self._values.provenance.formulas[text])

    def holds(self, claim: str, /, **values: object) -> bool:
        """Decide a statement about the page so far, for instance to choose the closing words."""
        return holds(formula(self._values.formula(claim, self._solved, values)), self._solved)

    def value(self, text: str, /) -> Value:
        """The value of a formula on the page so far."""
        return page.value(text, self._solved)

    # Bookkeeping

    def bound[P: ProblemText](self, problem: P) -> P:
        """The problem written here, with the source of every figure that it shows."""
        problem, self.remarks = self._values.provenance.bound(
            problem, self.paragraphs, self._solved
        )
        return problem

    @property
    def parts(self) -> tuple[Part, ...]:
        return tuple(Part(**vars(fields)) for fields in self._parts)

    @property
    def keywords(self) -> KeywordUse:
        return self._values.keywords

    @property
    def _part(self) -> _Fields:
        if not self._parts:
            raise FamilyError("Ask a question before giving its steps, hints or slips.")
        return self._parts[-1]

    def _open(self, name: str, kind: Kind, text: str, marks: object, values: Keywords) -> _Fields:
        if any(part.name == name for part in self._parts):
            raise FamilyError(f"There is already a part named {name}.")
        if not (marks := as_marks(marks)):
            raise FamilyError("A part must be worth more than 0 marks.")
        self._note_line(f"part {name}", f"key of part {name}")
        part = _Fields(name=name, kind=kind, marks=marks, label=ascii_lowercase[len(self._parts)])
        part.question = self._stating(text, values)
        part.symbol, part.answer, part.conditions, part.slips = "", "", (), ()
        self._parts.append(part)
        return part

    def _stating(self, text: str, values: Keywords) -> str:
        """Fill in prose of the question, and learn the givens that it states."""
        self._values.functions += (new := self._new_functions(text))
        prose = self._values.prose(text, self._stated, values)
        for statement in page.assertions(prose):
            if (parts := definition(statement)) and parts[0] in new:
                new.remove(parts[0])
                self._give_function(to_text(statement))
            elif isinstance(statement, Chain):
                for name in (names := page.new_names(statement, self._solved)):
                    self._give(name, to_text(statement.terms[len(names)]))
        return prose

    def _new_functions(self, prose: str) -> list[str]:
        """The f of each `$f(x) = ...$`, unless it means something already."""
        names = re.findall(rf"\$ *{_DEFINITION}", prose) if isinstance(prose, str) else []
        taken = {*CONSTANTS, *self._solved, *self._values.functions}
        return [
            name
            for name in dict.fromkeys(names)
            if not (name in taken or is_built_in(name))
            and formula(f"{name}.(x)") == Call(name, (Name("x"),))
            and name.lower() not in SPELLINGS
        ]

    def _give_function(self, text: str) -> None:
        define_function(statement := formula(text), self._stated)
        self._solved |= {key: self._stated[key] for key in self._stated.keys() - self._solved}
        self.functions.append(to_text(statement))

    def _give(self, name: str, text: str) -> None:
        self.givens[name] = text
        self._stated[name] = self._solved[name] = page.value(text, self._stated)

    def _expect(self, key: object, style: str) -> None:
        self._key_style = style
        if key is not None:
            self._settle(exact_value(key))

    def _settle(self, key: Value) -> None:
        template = f"{{key:{self._key_style}}}" if self._key_style else "{key}"
        self._part.answer = fill_text(template, {"key": key})
        self._solved[self._part.symbol] = key
        self._answers = [key]

    def _write_key(self, answer: str) -> None:
        value = page.value(answer, self._stated)
        if not self._part.answer:
            self._settle(value)
        elif not same_value(value, self._answers[0]):
            raise FamilyError(f"The answer {answer} is not the key, {self._part.answer}.")
        self._part.answer = answer

    def _find_key_by_method(self, claim: str, values: Keywords) -> None:
        """With no key given, the first step that starts at the part's symbol supplies one."""
        terms = re.split(r"[=≈]", claim)
        if len(terms) > 1 and terms[0].strip() == self._part.symbol:
            method = self._values.formula(terms[1].strip(), self._solved, values)
            self._settle(page.value(method, self._solved))
            self.keyless.append(self._part.name)

    def _note_line(self, *places: str) -> None:
        self.lines |= dict.fromkeys(places, authors_line())
