"""From a set to the question bank of an LMS, with an account of what it cannot mark."""

from dataclasses import dataclass, field
from hashlib import sha256

from exactcov.bank import question_of, require_set
from exactcov.errors import InputError, unknown_name
from exactcov.lms import canvas, moodle
from exactcov.lms.pools import Omission, Pool, pool_of
from exactcov.problems import ProblemSet
from exactcov.progress_bar import ProgressBar, quietly
from exactcov.render import require_verified
from exactcov.render.blocks import clean
from exactcov.stamps import stamped
from exactcov.tutor.problem.worth import Marks

SUFFIXES = {"moodle": ".xml", "canvas": ".zip"}
_WRITERS = {
    "moodle": (moodle.write, moodle.MOST_PLACES),
    "canvas": (canvas.write, canvas.MOST_PLACES),
}


@dataclass(frozen=True, slots=True)
class ExportedProblem:
    number: int
    family: str
    variants: int
    marks: Marks  # of the parts that the LMS marks


@dataclass(frozen=True, slots=True)
class QuestionBank:
    data: bytes = field(repr=False)  # the file to import
    problems: tuple[ExportedProblem, ...]
    omissions: tuple[Omission, ...]


def export_bank(problem_set: ProblemSet, to: str, progress: ProgressBar = quietly) -> QuestionBank:
    """Verify the set, and write its sheets' problems as variants for "moodle" or "canvas".

    >>> from exactcov.bank import generate_set
    >>> export_bank(generate_set("full-vs-diagonal", seed=1, sheets=5), "moodle").problems
    (ExportedProblem(number=1, family='full-vs-diagonal', variants=5, marks=3),)
    """
    require_set(problem_set)
    if str(to) not in _WRITERS:
        raise unknown_name("LMS", to, _WRITERS)
    write, most_places = _WRITERS[to]
    require_verified(problem_set, progress)
    columns = list(zip(*(sheet.problems for sheet in problem_set.sheets), strict=True))
    pools = [
        pool_of(number, problems, most_places)
        for number, problems in enumerate(progress(columns, "Choosing precisions"), 1)
    ]
    omissions = tuple(omission for pool in pools for omission in pool.omissions)
    if not (marked := [pool for pool in pools if pool.parts]):
        reasons = (f"  {clean(str(omission))}" for omission in omissions)
        raise InputError("\n".join([f"{to.capitalize()} can mark no part of this set.", *reasons]))
    data = write(clean(problem_set.title), _code(marked), progress(marked, "Writing"))
    problems = (
        ExportedProblem(
            pool.number, pool.variants[0].problem.family, len(pool.variants), pool.marks
        )
        for pool in marked
    )
    return QuestionBank(stamped(data, SUFFIXES[to], "question bank"), tuple(problems), omissions)


def _code(pools: list[Pool]) -> str:
    """A name for this bank, made only from what students see."""
    questions = [question_of(variant.problem) for pool in pools for variant in pool.variants]
    return sha256(ascii(questions).encode()).hexdigest()[:8]
