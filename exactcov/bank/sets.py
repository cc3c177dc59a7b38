"""Making sets: a sheet for everyone or for each student, late additions, and the textbook."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from numbers import Integral
from typing import TYPE_CHECKING

from exactcov.bank.dealing import answers_of, deal
from exactcov.bank.loading import LESSONS, Folders, families, seed_or_random
from exactcov.bank.selection import choose_families
from exactcov.bank.set_file import plain_id, repeated, require_set
from exactcov.errors import InputError, TooLarge, require_type
from exactcov.problems import Problem, ProblemSet
from exactcov.progress_bar import ProgressBar, quietly
from exactcov.tutor import numbered
from exactcov.tutor.problem.set_text import Student, StudentSheet

if TYPE_CHECKING:
    from exactcov.author import Family

type Students = Iterable[Student | str]  # a string is an id
type Notify = Callable[[str], None]

MAX_PROBLEMS = 200_000  # on all sheets together


def generate_set(
    *names: str,
    n: int | None = None,
    seed: int | str | None = None,
    level: str | None = None,
    students: Students | None = None,
    sheets: int | None = None,
    title: str | None = None,
    folders: Folders = (),
    note: Notify = warnings.warn,
    progress: ProgressBar = quietly,
) -> ProblemSet:
    """Draw `n` verified problems from the named families or topics, for each of the `students`.

    Without students there is one sheet, or `sheets` anonymous ones. `note` is told when a family
    has too few problems for everyone to have answers of their own.

    >>> week = generate_set("full-vs-diagonal", n=2, seed=1, students=["s002", "s001"])
    >>> [(sheet.student.id, len(sheet.problems)) for sheet in week.sheets]
    [('s001', 2), ('s002', 2)]
    """
    if students is not None and sheets is not None:
        raise InputError("Give either students or a number of anonymous sheets, not both.")
    require_type(n, Integral | None, "n is a whole number")
    require_type(sheets, Integral | None, "sheets is a whole number")
    seed = _storable(seed_or_random(seed), "seed")
    readers: Sequence[Student | None] = () if students is None else _enrolled(students)
    count = len(readers) or (1 if sheets is None else sheets)
    if count < 1:
        raise InputError(f"A set needs at least one sheet, not {count}.")
    _check_size(count * (n or 1))  # before the search for families
    plan = choose_families(families(folders), names, n, level, seed, count, progress)
    drawn = _draw(plan, seed, count, (), progress)
    made = tuple(map(StudentSheet, readers or [None] * count, drawn))
    _tell_of_sharing(made, note)
    return retitled(ProblemSet(seed=seed, sheets=made), title)


def extend_set(
    problem_set: ProblemSet,
    students: Students,
    *,
    folders: Folders = (),
    note: Notify = warnings.warn,
    progress: ProgressBar = quietly,
) -> ProblemSet:
    """The same sheets, followed by one for each of the `students` who has none yet."""
    require_set(problem_set)
    known = {plain_id(sheet.student.id) for sheet in problem_set.sheets if sheet.student}
    if not known:
        raise InputError("This set has no students, so none can be added. Use it as it is.")
    late = [student for student in _enrolled(students) if plain_id(student.id) not in known]
    if not late:
        return problem_set
    pattern = problem_set.sheets[0].problems
    offered = {family.name: family for family in families(folders)}
    plan = [_family_now(problem, offered, note) for problem in pattern]
    seed = seed_or_random(problem_set.seed)
    drawn = _draw(plan, seed, len(late), problem_set.sheets, progress)
    for old, new in zip(pattern, drawn[0], strict=True):
        if _scheme(old) != _scheme(new):
            raise InputError(
                f"The family {old.family} has changed: its parts, marks or level are no longer "
                "those of the set, so a new sheet would not match. Restore the family's old file, "
                "or give the new students a set of their own."
            )
    everyone = (*problem_set.sheets, *map(StudentSheet, late, drawn))
    _tell_of_sharing(everyone, note)
    return ProblemSet(title=problem_set.title, seed=problem_set.seed, sheets=everyone)


def textbook_set() -> ProblemSet:
    """The lessons' worked examples and questions in their own order, solved and verified.

    >>> textbook_set().sheets[0].problems[0].title.partition(":")[0]
    'Geometry example 1'
    """
    items = [
        pin for family in families() for pin in family.textbook() if pin[0].startswith(LESSONS)
    ]
    # Geometry before likelihood, and examples before questions, is alphabetical order.
    problems = (
        numbered(replace(problem, title=f"{item.capitalize()}: {problem.title}"), number)
        for number, (item, problem) in enumerate(sorted(items, key=lambda pair: pair[0]), 1)
    )
    return ProblemSet(
        title="The lessons' examples and questions", sheets=(StudentSheet(None, tuple(problems)),)
    )


def retitled(problem_set: ProblemSet, title: str | None) -> ProblemSet:
    return problem_set if title is None else replace(problem_set, title=_storable(title, "title"))


def _storable(text: str, role: str) -> str:
    require_type(text, str, f"The {role} is text")
    if text.encode(errors="ignore").decode() != text:
        raise InputError(f"The {role} {text!r} is not Unicode text; check the terminal's encoding.")
    return text


def _enrolled(students: Students) -> list[Student]:
    """The students in order of id, so that the order of a roster's rows does not matter."""
    if isinstance(students, str) or not isinstance(students, Iterable):
        raise InputError("Give the students as a list; read_roster(FILE).students reads a roster.")
    listed = [each if isinstance(each, Student) else Student(str(each)) for each in students]
    if not listed:
        raise InputError("The list of students is empty.")
    if not all(student.id.strip() for student in listed):
        raise InputError("Every student needs an id.")
    for name in repeated(student.id for student in listed):
        raise InputError(f"Two students have the id {name!r}.")
    return sorted(listed, key=lambda student: student.id)


def _check_size(problems: int) -> None:
    if problems > MAX_PROBLEMS:
        raise TooLarge(f"A set can hold {MAX_PROBLEMS:,} problems in all, not {problems:,}.")


def _draw(
    plan: Sequence[Family],
    seed: str,
    count: int,
    earlier: Sequence[StudentSheet[Problem]],
    progress: ProgressBar,
) -> list[tuple[Problem, ...]]:
    """The problems of `count` new sheets, each with one from every family of the plan."""
    _check_size((count + len(earlier)) * len(plan))
    points: dict[int, list[int]] = {}
    for family in progress(list(dict.fromkeys(plan)), "Choosing numbers"):
        places = [place for place, planned in enumerate(plan) if planned is family]
        given = [[sheet.problems[place] for sheet in earlier] for place in places]
        points.update(zip(places, deal(family, seed, count, given), strict=True))

    @cache
    def solved(place: int, index: int) -> Problem:
        return numbered(plan[place].verified(plan[place].draft(index)), place + 1)

    return [
        tuple(solved(place, points[place][row]) for place in range(len(plan)))
        for row in progress(range(count), "Solving and checking")
    ]


def _family_now(problem: Problem, offered: dict[str, Family], note: Notify) -> Family:
    if (family := offered.get(problem.family)) is None:
        raise InputError(
            f"The family {problem.family!r} is gone, so no new sheet can be drawn. If it is one "
            "of your own, add --from FOLDER. The set's sheets still render and grade."
        )
    if not problem.id.startswith(f"{family.name}.{family.version}."):
        note(
            f"The family {family.name} has changed since the set was made, and is now at version "
            f"{family.version}. Only the new sheets are drawn from that version."
        )
    return family


def _scheme(problem: Problem) -> tuple[object, ...]:
    return problem.level, *(
        (part.name, part.label, part.kind, part.marks) for part in problem.parts
    )


def _tell_of_sharing(sheets: Sequence[StudentSheet], note: Notify) -> None:
    for number, problems in enumerate(zip(*(sheet.problems for sheet in sheets), strict=True), 1):
        uses = Counter(map(answers_of, problems))
        if len(uses) < len(sheets):
            note(
                f"Problem {number}: the family {problems[0].family} does not have enough different "
                f"problems. {len(sheets):,} sheets share {len(uses):,} sets of answers, "
                f"with at most {max(uses.values()):,} sheets to each."
            )
