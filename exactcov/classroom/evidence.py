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
_TELLING = 2  # right answers; one may fit a sheet by chance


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
    if _is_named(claim, directory) and (others := directory.called(claim.row.name, claim.student)):
        return Doubt(f"{_mismatch(claim)}, which fits {_ids(others)}.", others)
    return None


def from_accounts(claims: Sequence[Claim], directory: Directory) -> Doubts:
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
        elif len(students[row.account.casefold()]) > 1 and not _is_vouched(claim, directory):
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
    return not all(name_likeness.agree(a, b) for a, b in pairs)


def from_answers(claims: Sequence[Claim], sheets: Sheets, directory: Directory) -> Doubts:
    """With nothing else to vouch for the id: the answers solve a classmate's sheet instead.

    Where each has one row and no name is in doubt, that is copying, and the row is the id's own.
    """
    rows = Counter(claim.student.id for claim in claims)
    owners = _owners_of_keys(sheets)
    for claim in claims:
        if _is_vouched(claim, directory):
            continue
        row, own = claim.row, claim.student.id
        alike = [owners.get((label, _numbers(text)), set()) for label, text in row.answers.items()]
        borrowed = Counter(other for ids in alike if own not in ids for other in ids)
        least = max(_TELLING, sum(own in ids for ids in alike) + 1)
        likely = sorted((-count, other) for other, count in borrowed.items() if count >= least)
        is_open = rows[own] > 1 or _is_named(claim, directory)
        others = [
            directory.by_id[other.casefold()]
            for other in [other for _, other in likely if is_open or not rows[other]][:3]
            if _solves_instead(row, sheets[other], sheets[own])
        ]
        if others:
            message = f"The row gives {own}, but its answers solve the sheet of {_ids(others)}."
            yield claim, Doubt(message, others)


def from_loose_names(claims: Sequence[Claim], sheets: Sheets, directory: Directory) -> Doubts:
    """A name that does not single the student out is a nickname, or it is somebody else's."""
    for group in _by_student(claims):
        loose = defaultdict(list)
        for claim in group:
            if _is_named(claim, directory) and not _is_vouched(claim, directory):
                loose[_spelling(claim)].append(claim)
        for alike in loose.values():
            if not _is_borne_out(alike, group, sheets, directory):
                yield from ((c, Doubt(f"{_mismatch(c)}.", [c.student])) for c in alike)


def _is_borne_out(
    alike: Sequence[Claim], group: Sequence[Claim], sheets: Sheets, directory: Directory
) -> bool:
    """Whether the rows with one loose name may stand, among the `group` of rows with their id."""
    name, student = alike[0].row.name, alike[0].student
    likest = directory.likest(name, student)
    others = [c for c in group if _spelling(c) != _spelling(alike[0])]
    if name_likeness.agree(name, student.name):  # Wei, in a class with two
        is_plain = likest == [student] or not _clash(alike, others)
    else:
        rivals = [c for c in others if not (_spelling(c) and name_likeness.agree(name, c.row.name))]
        is_nickname = not likest and name_likeness.may_be_nickname(name, student.name)
        if _clash(alike, rivals) or not (student in likest or is_nickname):
            return False
        is_plain = likest == [student] and not rivals  # Bill Carter, in a class with one Carter
    return is_plain or any(_solves_own(claim, sheets) for claim in alike)


def _clash(some: Sequence[Claim], others: Sequence[Claim]) -> bool:
    """Whether an answer on one side could replace a different one on the other."""
    pairs = ((a.row.answers, b.row.answers) for a in some for b in others)
    return any(a[label] != b[label] for a, b in pairs for label in a.keys() & b.keys())


def _solves_own(claim: Claim, sheets: Sheets) -> bool:
    """Right answers say whose row it is only if they would be wrong for most of the class."""
    own = sheets[claim.student.id]
    right, keys = _right(claim.row, own), _keys(own)
    sharing = sum(
        all(theirs.get(label) == keys[label] for label in right)
        for theirs in map(_keys, sheets.values())
    )
    return len(right) >= min(_TELLING, len(keys)) and 2 * sharing <= len(sheets) + 1


def _keys(problems: Sequence[Problem]) -> dict[str, str]:
    return {part.label: part.answer for problem in problems for part in problem.parts}


def _owners_of_keys(sheets: Sheets) -> dict[tuple[str, tuple[str, ...]], set[str]]:
    owners = defaultdict(set)
    for student, problems in sheets.items():
        for label, key in _keys(problems).items():
            if numbers := _numbers(key):
                owners[label, numbers].add(student)
    return owners


def _numbers(answer: str) -> tuple[str, ...]:
    """Enough to pick out sheets worth checking: `diag(8, 6)` has those of `[[8, 0], [0, 6]]`."""
    return tuple(_NUMBERS.findall(answer[:200]))


def _solves_instead(row: Submission, other: Sequence[Problem], own: Sequence[Problem]) -> bool:
    there, here = _right(row, other), _right(row, own)
    return len(there - here) >= _TELLING and len(there) > 2 * len(here)


def _right(row: Submission, problems: Sequence[Problem]) -> set[str]:
    right = set()
    for problem in problems:
        answers = {part.label: row.answers.get(part.label, "") for part in problem.parts}
        verdicts = verdicts_of(problem, answers).items()
        right |= {label for label, v in verdicts if v.verdict in ("correct", "rounded")}
    return right


def _is_named(claim: Claim, directory: Directory) -> bool:
    """Whether the row has a name, and the roster has one to compare it with."""
    is_handle = directory.find(claim.row.name) is claim.student
    return bool(claim.student.name and _spelling(claim)) and not is_handle


def _is_vouched(claim: Claim, directory: Directory) -> bool:
    """By signing in, or by a name that is wholly this student's and fits no classmate as well."""
    name, student = claim.row.name, claim.student
    is_own = name_likeness.agree(name, student.name) and any(w[1:] for w in _spelling(claim))
    return claim.proved or (is_own and directory.likest(name, student) == [student])


def _mismatch(claim: Claim) -> str:
    student = claim.student
    return f"The id {student.id} is {student.name}'s, but the name is {claim.row.name[:60]}"


def _by_student(claims: Iterable[Claim]) -> Iterable[list[Claim]]:
    groups = defaultdict(list)
    for claim in claims:
        groups[claim.student.id].append(claim)
    return groups.values()


def _ids(students: Collection[Student]) -> str:
    shown = [student.id for student in students][:3]
    return " or ".join(shown + ["others"] * (len(students) > 3))
