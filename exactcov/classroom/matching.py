"""Whose work a row is. A signed-in address outranks a typed id, and a name is never enough."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from exactcov.classroom.headings import has_lost_digits
from exactcov.classroom.responses import Submission
from exactcov.classroom.review import IGNORE, Decisions, Reason, ReviewItem, row_item
from exactcov.classroom.roster import LOGIN
from exactcov.tutor import Student

_MOST_SUGGESTIONS = 50  # each searches the whole roster


class Directory:
    """Finds a student by id, address or login, provided that exactly one fits."""

    def __init__(self, students: Iterable[Student]) -> None:
        self.by_id = {student.id.casefold(): student for student in students}
        self._by_alias: defaultdict[str, set[str]] = defaultdict(set)
        for key, student in self.by_id.items():
            logins = (student.identity.get(name, "") for name in (LOGIN, "SIS Login ID"))
            for alias in filter(None, (student.email, *logins, _without_zeros(key))):
                self._by_alias[alias.casefold()].add(key)

    def find(self, text: str) -> Student | None:
        key = text.casefold()
        if key in self.by_id:
            return self.by_id[key]
        if fitting := self._by_alias.get(key) or self._by_alias.get(_without_zeros(key)):
            return self.by_id[min(fitting)] if len(fitting) == 1 else None
        # s001@example.edu is s001, unless the roster puts s001 at another institution.
        student = self.find(key.partition("@")[0]) if "@" in key else None
        elsewhere = student and student.email and _institution(student.email) != _institution(key)
        return None if elsewhere else student


def _institution(address: str) -> list[str]:
    return address.casefold().partition("@")[2].split(".")[-2:]


def _without_zeros(student_id: str) -> str:
    return student_id.lstrip("0") if student_id.isdigit() else ""


@dataclass(slots=True)
class Matches:
    attempts: dict[str, list[Submission]] = field(default_factory=dict)  # by student id
    review: list[ReviewItem] = field(default_factory=list)
    held: set[str] = field(default_factory=set)  # students whose marks wait on one of those rows
    notes: list[str] = field(default_factory=list)


def students_named(submissions: Sequence[Submission], decisions: Decisions) -> list[Student]:
    """The class of a set that has no roster: everybody who gave an id."""
    students: dict[str, Student] = {}
    for submission in submissions:
        decided = decisions.owner(submission)
        given = decided or submission.id or submission.account
        if given and decided != IGNORE and not has_lost_digits(given):
            login = submission.account.partition("@")[0]
            spelt = login if login.casefold() == given.casefold() else given
            email = given if "@" in given else ""
            students.setdefault(given.casefold(), Student(spelt, submission.name, email))
    return sorted(students.values(), key=lambda student: student.id.casefold())


def match(submissions: Sequence[Submission], directory: Directory, decisions: Decisions) -> Matches:
    """Give each row to its student, or to the review queue. A row with no answer is no attempt."""
    submissions = [row for row in submissions if row.answers or row.surplus]
    matches = Matches()
    strangers = _strangers(submissions, directory)
    claimed, restored = set(), {}
    for submission in submissions:
        decided = decisions.owner(submission)
        if decided == IGNORE:
            continue
        typed, signed_in = directory.find(submission.id), directory.find(submission.account)
        student = directory.find(decided) if decided else signed_in or typed
        doubt: tuple[Reason, str] | None
        if decided:
            doubt = None if student else ("unknown id", f"The right id {decided!r} has no sheet.")
        else:
            doubt = _doubt(submission, typed, signed_in, submission.row in strangers)
        if student and not doubt:
            matches.attempts.setdefault(student.id, []).append(submission)
            if not decided and submission.id.isdigit() and submission.id != student.id:
                restored[submission.id] = student.id
        elif doubt:
            reason, message = doubt
            if reason == "unknown id" and len(matches.review) < _MOST_SUGGESTIONS:
                message += _suggestion(submission, directory)
            matches.review.append(row_item(submission, reason, message))
            matches.held.update(s.id for s in (signed_in, typed if reason == "row" else None) if s)
            claimed.update([typed.id] if typed else [])
    matches.held |= claimed - matches.attempts.keys()
    if restored:
        pairs = ", ".join(f"{short} as {whole}" for short, whole in restored.items())
        matches.notes.append(f"Ids were matched without their leading zeros: {pairs}.")
    return matches


def _doubt(
    submission: Submission, typed: Student | None, signed_in: Student | None, stranger: bool
) -> tuple[Reason, str] | None:
    if submission.surplus:
        return "row", (
            "The row has more cells than there are headings, so its answers may have shifted. "
            "Mend the file: an answer with a comma needs quotation marks."
        )
    if has_lost_digits(submission.id) and not signed_in:
        return "unknown id", "A spreadsheet has dropped digits from this id."
    if not typed and not signed_in:
        given = submission.id or submission.account
        return "unknown id", f"No sheet has the id {given!r}." if given else "The row has no id."
    if stranger or (signed_in and submission.id and typed is not signed_in):
        return "conflicting id", (
            f"Signed in as {submission.account}, but typed the id {submission.id}."
        )
    return None


def _strangers(submissions: Sequence[Submission], directory: Directory) -> set[int]:
    """Rows from an unknown account that cannot be taken on trust.

    An unknown account is normal where the roster has no addresses. It is not if another account
    typed the same id, or if most of the class signed in as the roster says.
    """
    signed = [submission for submission in submissions if submission.account]
    unknown = [submission for submission in signed if not directory.find(submission.account)]
    accounts = defaultdict(set)
    for submission in signed:
        owner = directory.find(submission.account) or directory.find(submission.id)
        accounts[owner and owner.id].add(submission.account.casefold())
    most_are_known = 2 * len(unknown) <= len(signed)
    return {
        submission.row
        for submission in unknown
        if (typed := directory.find(submission.id))
        and (len(accounts[typed.id]) > 1 or (typed.email and most_are_known))
    }


def _suggestion(submission: Submission, directory: Directory) -> str:
    name = submission.name.casefold()
    namesakes = [key for key, s in directory.by_id.items() if name and s.name.casefold() == name]
    near = namesakes or get_close_matches(submission.id[:50].casefold(), directory.by_id, 2, 0.75)
    return f" It may be {directory.by_id[near[0]].id}." if len(near) == 1 else ""
