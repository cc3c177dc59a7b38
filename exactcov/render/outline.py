"""What a question, a key and a worked solution contain, whatever the format."""

import re
from collections.abc import Iterator
from typing import Literal

from exactcov.errors import InputError
from exactcov.exact import Matrix, decimal, symbols_in
from exactcov.notation import Chain, formula
from exactcov.render.blocks import (
    Block,
    Display,
    Handout,
    Heading,
    Item,
    Note,
    Paragraph,
    Span,
    Spans,
    Tick,
    Words,
    clean,
    closed_by,
    opened_by,
    prose,
    words,
)
from exactcov.tutor import (
    Option,
    Part,
    ProblemText,
    Step,
    Student,
    StudentSheet,
    checked_steps,
    chosen,
    key_value,
    spelled,
)
from exactcov.tutor.problem.worth import shown

type Content = Literal["questions", "key", "solutions"]


def _with_typed(text: str) -> Spans:
    runs = enumerate(text.split("`"))
    return tuple(Words(run, "typed" if odd % 2 else "plain") for odd, run in runs if run)


# The examples are unlike any key, so that none gives an answer away.
SYNTAX = Note(
    (
        Words("Writing answers.", "strong"),
        *_with_typed(
            " Exact answers are best: type `17/13`, `3*sqrt(19)`, `(13/11)^7` or `2*log(23)`, where"
            " `log` is the natural logarithm. Type a vector as `[a, b]`, a matrix by rows as"
            " `[[a, b], [c, d]]`, and a choice by its letters. Unless a part asks for an exact"
            " answer, you may give a decimal that is rounded correctly, not cut short, to at least"
            " 3 significant digits. Round only at the end: the value must be within 0.5% of the"
            " true one."
        ),
    )
)
LEGEND = Note(
    (
        Words("Formulas marked "),
        Tick(),
        Words(" and the answers were checked in exact arithmetic, unless labelled otherwise."),
        Words(" The words around them were not."),
    )
)
UNPROVED = Words("(explained, not proved)", "quiet")


def handout(title: str, sheet: StudentSheet, content: Content, *, ids: bool = False) -> Handout:
    """One sheet. An id gives the key away, so it is shown only on request."""
    write = {"questions": question, "key": key, "solutions": worked}[content]
    blocks: list[Block] = [SYNTAX if content == "questions" else LEGEND]
    for number, problem in enumerate(sheet.problems, 1):
        # A title names the family, and often the point of the question.
        named = problem.title and (ids or content != "questions")
        text = f"Problem {number}. {problem.title}" if named else f"Problem {number}"
        aside = _marks(problem.parts) + (f", id {problem.id}" if ids else "")
        try:
            blocks += [Heading(clean(text), clean(aside)), *write(problem)]
        except InputError as error:
            owner = f"student {clean(sheet.student.id)}, " if sheet.student else ""
            raise InputError(f"Cannot show {owner}problem {number}. {error}") from error
    total = _marks(tuple(part for problem in sheet.problems for part in problem.parts))
    summary = {"questions": total, "key": "Answer key", "solutions": "Worked solutions"}[content]
    student = sheet.student and Student(clean(sheet.student.id), clean(sheet.student.name))
    return Handout(clean(title), student, summary, tuple(blocks))


def statement(problem: ProblemText) -> tuple[Block, ...]:
    """What is given, before the parts."""
    return *prose(problem.prompt), *(shown for shown in problem.pictures if not shown.in_solution)


def question(problem: ProblemText) -> tuple[Block, ...]:
    return *statement(problem), *map(asked, problem.parts)


def asked(part: Part) -> Item:
    options = (_item(option.letter, prose(option.text)) for option in part.options)
    return _item(part.label, (*_request(part), *options))


def key(problem: ProblemText) -> tuple[Block, ...]:
    return tuple(
        _item(part.label, (Paragraph(((*_answer(part), *_for_marking(problem, part)),)),))
        for part in problem.parts
    )


def worked(problem: ProblemText) -> tuple[Block, ...]:
    return *statement(problem), *solution(problem)


def solution(problem: ProblemText) -> tuple[Block, ...]:
    """Each part with its steps and its answer, then what the result means."""
    steps, checked = _steps_by_part(problem), set(checked_steps(problem))
    blocks = list(_working(steps[None], checked))
    for part in problem.parts:
        body = (
            *_request(part),
            *_working(steps[part.name], checked),
            *(_judged(part, option) for option in part.options),
            Paragraph((_answer(part),)),
        )
        blocks.append(_item(part.label, body))
    blocks += (shown for shown in problem.pictures if shown.in_solution)
    if problem.conclusion:
        blocks += opened_by((Words("What this means.", "strong"),), prose(problem.conclusion))
    return tuple(blocks)


def _item(label: str, blocks: tuple[Block, ...]) -> Item:
    return Item(clean(f"{label}."), blocks)


def _marks(parts: tuple[Part, ...]) -> str:
    total = shown(sum(part.marks for part in parts))
    return "1 mark" if total == 1 else f"{total} marks"


def _request(part: Part) -> tuple[Block, ...]:
    """The question of a part, the kind of answer that it takes, and its marks."""
    if part.kind == "choice":
        rule = "Select all that apply, or answer “none”. " if part.several else "Choose one. "
    else:
        rule = "" if part.accepts_rounded else "Give an exact answer. "
    marks = Words(f"({_marks((part,))})", "quiet")
    return closed_by((Words(rule), marks), prose(part.question))


def _steps_by_part(problem: ProblemText) -> dict[str | None, list[Step]]:
    """A step that names no part stays with the one before it; under None are the opening steps."""
    steps: dict[str | None, list[Step]] = {None: []} | {part.name: [] for part in problem.parts}
    current = None
    for step in problem.steps:
        if step.part is not None and step.part in steps:
            current = step.part
        steps[current].append(step)
    return steps


def _working(steps: list[Step], checked: set[Step]) -> Iterator[Block]:
    for step in steps:
        yield from prose(step.why)
        if step.claim is not None:
            yield Display(formula(step.claim), checked=step in checked)


def _judged(part: Part, option: Option) -> Item:
    right = option.letter in chosen(part)
    verdict = Words("Right choice." if right else "Wrong choice.", "strong")
    if option.why:
        blocks = [*prose(option.text), *opened_by((verdict,), prose(option.why))]
    else:
        blocks = [*closed_by((verdict,), prose(option.text))]
    if option.claim is None:
        return _item(option.letter, closed_by((UNPROVED,), tuple(blocks)))
    if option.counterexample:
        blocks.append(Paragraph((tuple(_counterexample(option)),)))
        if option.refutation is not None:  # it is checked at the counterexample, and only there
            blocks.append(Display(formula(option.refutation), checked=True))
    return _item(option.letter, tuple(blocks))


def _counterexample(option: Option) -> Iterator[Span]:
    for position, (name, value) in enumerate(option.counterexample.items()):
        joint = " and " if position == len(option.counterexample) - 1 else ", "
        yield Words(joint if position else "Counterexample: ")
        yield Chain((formula(name), formula(value)), ("=",))
    yield Words(".")


def _answer(part: Part) -> Spans:
    if part.kind == "choice":
        answer = Words("Answer:", "strong"), words(f" {spelled(chosen(part))}")
        proved = all(option.claim is not None for option in part.options)
        return answer if proved else (*answer, Words(" "), UNPROVED)
    lead = Words("One right answer:" if part.kind == "example" else "Answer:", "strong")
    return lead, Words(" about " if part.exact else " "), formula(part.answer)


def _for_marking(problem: ProblemText, part: Part) -> Iterator[Words]:
    """What a person who marks by hand needs beside the key."""
    if part.kind != "choice" and not re.fullmatch(r"-?[0-9.]+", part.answer):
        yield from (Words(", typed as "), words(part.answer, "typed"))
        value = key_value(problem, part)
        if not (isinstance(value, Matrix) or symbols_in(value)):
            yield Words(f", about {decimal(value, 5)}")
    yield from (Words(" "), Words(f"({_marks((part,))})", "quiet"))
