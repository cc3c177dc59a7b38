"""What a question and its solution say in an LMS, where answers are decimals."""

from dataclasses import replace
from itertools import takewhile

from exactcov.lms.boxes import Boxes, Choices
from exactcov.plurals import counted
from exactcov.problems import Problem
from exactcov.render import outline
from exactcov.render.blocks import Block, Item, Words, clean, closed_by, prose
from exactcov.tutor import Part


def instruction(boxes: Boxes, *, whole: bool) -> str:
    if isinstance(boxes, Choices):
        return "Select all that apply." if boxes.several else "Choose one."
    what = "each entry, zeros too," if len(boxes.targets) > 1 else "your answer"
    if whole:
        return f"Type {what} as a whole number."
    if boxes.places > 0:
        precision = counted(boxes.places, "decimal place")
    else:
        precision = f"the nearest {10**-boxes.places:,}" if boxes.places else "a whole number"
    return (
        f"Type {what} as a decimal, not a fraction, rounded to {precision}. Round only at the end."
    )


def asked(part: Part, remark: str, *, options: bool = True) -> Item:
    """A part's question, followed by how to answer it."""
    question = closed_by((Words(remark, "quiet"),), prose(part.question))
    listed = (Item(clean(f"{each.letter}."), prose(each.text)) for each in part.options if options)
    return Item(clean(f"{part.label}."), (*question, *listed))


def solution(problem: Problem, parts: tuple[Part, ...]) -> tuple[Block, ...]:
    """The worked solution of the problem's first `parts`, which need not be all of them."""
    if later := {part.name for part in problem.parts[len(parts) :]}:
        steps = tuple(takewhile(lambda step: step.part not in later, problem.steps))
        problem = replace(problem, steps=steps, pictures=(), conclusion="")
    return *outline.solution(replace(problem, parts=parts)), outline.LEGEND
