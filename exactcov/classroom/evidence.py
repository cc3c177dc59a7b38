"""Reasons to doubt that a row is the work of the student whose id it gives."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from exactcov.classroom import name_likeness
from exactcov.classroom.attempt_marks import verdicts_of
from exactcov.classroom.directory import Directory
from exactcov.classroom.responses import Submission
from exactcov.classroom.review import Reason
from exactcov.problems import Problem
from exactcov.tutor import Student

type Sheets = Mapping[str, Sequence[Problem]]  # by student id

_NUMBERS = re.compile(r"-?[0-9.]*[1-9][0-9.]*")
_LEAST_BORROWED = 2  # one answer may fit a classmate's sheet by chance


@dataclass(frozen=True, slots=True)
class Claim:
    """A row, and the student that it says it is from."""

    row: Submission
    student: Student
    proved: bool  # by signing in as that student, or by the instructor's word


@dataclass(frozen=True, slots=True)
class Doubt:
    message: str
    suspects: Sequence[Student]  # whose work the row may well be; their marks wait for it
    reason: Reason = "conflicting id"


type Doubts = Iterator[tuple[Claim, Doubt]]


def from_cells(claims: Iterable[Claim], directory: Directory) -> Doubts:
    """Another cell of the row names somebody else."""
    for claim in claims:
        if doubt := _other_address(claim, directory) or _other_name(claim, directory):
            yield claim, doubt


def _other_address(claim: Claim, directory: Directory) -> Doubt | None:
    row, student = claim.row, claim.student
    mentioned = [] if row.name == student.name else directory.mentioned(row.name)
    for other in (*map(directory.find, row.addresses), *mentioned):
        if other and other is not student:
            return Doubt(f"The row gives {student.id}, but another cell gives {other.id}.", [other])
    for address in () if claim.proved else (row.account, *row.addresses):
        spelt = re.sub(r"\d", "", address.partition("@")[0])  # zoe.muellner2@example.edu
        if len(name_likeness.words(spelt)) > 1 and (others := directory.called(spelt, student)):
            return Doubt(
                f"The row gives {student.id}, but {address} suggests {_ids(others)}.", others
            )
    return None


def _other_name(claim: Claim, directory: Directory) -> Doubt | None:
    name, student = claim.row.name, claim.student
    if not student.name or not name_likeness.words(name) or directory.find(name) is student:
        return None
    given = f"The id {student.id} is {student.name}'s, but the name is {name[:60]}"
    if others := directory.called(name, student):
        return Doubt(f"{given}, which fits {_ids(others)}.", others)
    if claim.proved or name_likeness.fit(name, student.name):
        return None
    return Doubt(f"{given}.", [student])


def from_accounts(claims: Sequence[Claim]) -> Doubts:
    """An account that the roster does not know, which is normal where it has no addresses.

    It is not if another account typed the same id, if this one typed another id too, or if most of
    the class signed in as the roster says.
    """
    signed = [claim for claim in claims if claim.row.account]
    unknown = [claim for claim in signed if not claim.proved]
    accounts, students = defaultdict(set), defaultdict(set)
    for claim in signed:
        accounts[claim.student.id].add(claim.row.account.casefold())
        students[claim.row.account.casefold()].add(claim.student.id)
    most_are_known = 2 * len(unknown) <= len(signed)
    for claim in unknown:
        row, student = claim.row, claim.student
        message = f"Signed in as {row.account}, but typed the id {row.id}."
        if len(accounts[student.id]) > 1 or (student.email and most_are_known):
            yield claim, Doubt(message, [])
        elif len(students[row.account.casefold()]) > 1 and not _is_named(claim):
            yield claim, Doubt(f"{message} The same account typed another id too.", [student])


def from_rival_names(claims: Sequence[Claim]) -> Doubts:
    """Where the roster has no names: one id with two names. One that has another id is suspect."""
    owners = _owners_of_names(claims)
    for group in _by_student(filter(_needs_its_peers, claims)):
        if _disagree(group):
            rest = [c for c in group if c.proved or len(owners[_spelling(c)]) == 1]
            cleared = () if _disagree(rest) else {claim.row.row for claim in rest}
            given = " and ".join(dict.fromkeys(claim.row.name[:60] for claim in group[:5]))
            for claim in group:
                if not claim.proved and claim.row.row not in cleared:
                    suspects = list(owners[_spelling(claim)].values())
                    yield claim, Doubt(f"The id {claim.student.id} was given by {given}.", suspects)


def from_shared_names(claims: Sequence[Claim]) -> Doubts:
    """Where the roster has no names: one full name with two ids."""
    owners = _owners_of_names(claims)
    for claim in filter(_needs_its_peers, claims):
        students = list(owners[_spelling(claim)].values())
        if len(students) > 1 and len(_spelling(claim)) > 1 and not claim.proved:
            yield (
                claim,
                Doubt(f"The name {claim.row.name[:60]} comes with {_ids(students)}.", students),
            )


def _needs_its_peers(claim: Claim) -> bool:
    return bool(_spelling(claim)) and not claim.student.name


def _spelling(claim: Claim) -> frozenset[str]:
    return frozenset(name_likeness.words(claim.row.name))


def _owners_of_names(claims: Iterable[Claim]) -> dict[frozenset[str], dict[str, Student]]:
    owners = defaultdict[frozenset[str], dict[str, Student]](dict)
    for claim in claims:
        owners[_spelling(claim)][claim.student.id] = claim.student
    return owners


def _disagree(claims: Iterable[Claim]) -> bool:
    pairs = combinations({claim.row.name for claim in claims}, 2)
    return any(
        not name_likeness.is_part_of(a, b) and not name_likeness.is_part_of(b, a) for a, b in pairs
    )


def from_answers(claims: Sequence[Claim], sheets: Sheets, directory: Directory) -> Doubts:
    """With nothing else to vouch for the id: the answers solve a classmate's sheet instead.

    Where both students have one row each, that is copying, and no question of whose row it is.
    """
    rows = Counter(claim.student.id for claim in claims)
    owners = _owners_of_keys(sheets)
    for claim in claims:
        if claim.proved or _is_named(claim):
            continue
        row, own = claim.row, claim.student.id
        alike = [owners.get((label, _numbers(text)), set()) for label, text in row.answers.items()]
        borrowed = Counter(other for ids in alike if own not in ids for other in ids)
        least = max(_LEAST_BORROWED, sum(own in ids for ids in alike) + 1)
        likely = sorted((-count, other) for other, count in borrowed.items() if count >= least)
        others = [
            directory.by_id[other.casefold()]
            for other in [other for _, other in likely if rows[own] > 1 or not rows[other]][:3]
            if _solves_instead(row, sheets[other], sheets[own])
        ]
        if others:
            message = f"The row gives {own}, but its answers solve the sheet of {_ids(others)}."
            yield claim, Doubt(message, others)


def _owners_of_keys(sheets: Sheets) -> dict[tuple[str, tuple[str, ...]], set[str]]:
    owners = defaultdict(set)
    for student, problems in sheets.items():
        for part in (part for problem in problems for part in problem.parts):
            if numbers := _numbers(part.answer):
                owners[part.label, numbers].add(student)
    return owners


def _numbers(answer: str) -> tuple[str, ...]:
    """Enough to pick out sheets worth checking: `diag(8, 6)` has those of `[[8, 0], [0, 6]]`."""
    return tuple(_NUMBERS.findall(answer[:200]))


def _solves_instead(row: Submission, other: Sequence[Problem], own: Sequence[Problem]) -> bool:
    there, here = _right(row, other), _right(row, own)
    return len(there - here) >= _LEAST_BORROWED and len(there) > 2 * len(here)


def _right(row: Submission, problems: Sequence[Problem]) -> set[str]:
    right = set()
    for problem in problems:
        answers = {part.label: row.answers.get(part.label, "") for part in problem.parts}
        verdicts = verdicts_of(problem, answers).items()
        right |= {label for label, v in verdicts if v.verdict in ("correct", "rounded")}
    return right


def _is_named(claim: Claim) -> bool:
    return bool(name_likeness.fit(claim.row.name, claim.student.name))


def _by_student(claims: Iterable[Claim]) -> Iterable[list[Claim]]:
    groups = defaultdict(list)
    for claim in claims:
        groups[claim.student.id].append(claim)
    return groups.values()


def _ids(students: Collection[Student]) -> str:
    shown = [student.id for student in students][:3]
    return " or ".join(shown + ["others"] * (len(students) > 3))
