"""Whose work a row is. Any evidence against its id sends it to review; a name is never enough."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from exactcov.classroom import evidence
from exactcov.classroom.decisions import Decisions
from exactcov.classroom.directory import Directory
from exactcov.classroom.evidence import Claim, Doubt, Doubts, Sheets
from exactcov.classroom.identity_columns import has_lost_digits
from exactcov.classroom.responses import Submission
from exactcov.classroom.review import IGNORE, ReviewItem, row_item
from exactcov.tutor import Student

_MOST_SUGGESTIONS = 50  # each searches the whole roster


@dataclass(slots=True)
class Matches:
    attempts: dict[str, list[Submission]] = field(default_factory=dict)  # by student id
    authored: dict[str, list[Submission]] = field(default_factory=dict)  # counted or not
    review: list[ReviewItem] = field(default_factory=list)
    held: set[str] = field(default_factory=set)  # students whose marks wait on one of those rows
    unplaced: bool = False  # one of those rows could be anybody's
    notes: list[str] = field(default_factory=list)


def students_named(submissions: Sequence[Submission], decisions: Decisions) -> list[Student]:
    """The class of a set that has no roster: everybody who gave an id, or was given marks."""
    students: dict[str, Student] = {}
    for submission in submissions:
        decided = decisions.on_row(submission).right_id
        given = decided or submission.id or submission.account
        if given and decided != IGNORE and not has_lost_digits(given):
            login = submission.account.partition("@")[0]
            spelt = login if login.casefold() == given.casefold() else given
            students.setdefault(given.casefold(), Student(spelt, "", given if "@" in given else ""))
    for given in decisions.on_paper():
        students.setdefault(given.casefold(), Student(given))
    return sorted(students.values(), key=lambda student: student.id.casefold())


def match(
    submissions: Sequence[Submission], directory: Directory, sheets: Sheets, decisions: Decisions
) -> Matches:
    """Give each row to its student, or to the review queue. A row with no answer is no attempt."""
    rows = [row for row in submissions if row.answers or row.surplus]
    rulings = {row.row: decisions.on_row(row).right_id for row in rows}
    counting = [row for row in rows if rulings[row.row] != IGNORE]
    claims, doubts = _weighed(counting, rulings, directory, sheets)
    matches = Matches(notes=_restored_zeros([c for c in claims if not rulings[c.row.row]]))
    for claim in claims:
        matches.attempts.setdefault(claim.student.id, []).append(claim.row)
    for row in counting:
        if doubt := doubts.get(row.row):
            _hold(matches, row, doubt, directory)
    if len(counting) < len(rows):  # an ignored row may still carry a comment for its author
        standing = {row: "" if ruling == IGNORE else ruling for row, ruling in rulings.items()}
        claims = [*_weighed(rows, standing, directory, sheets)[0], *claims]
    authors = {claim.row.row: claim.student for claim in claims}
    for row in rows:
        if author := authors.get(row.row) or directory.find(row.account):
            matches.authored.setdefault(author.id, []).append(row)
    return matches


def _weighed(
    rows: Sequence[Submission], rulings: dict[int, str], directory: Directory, sheets: Sheets
) -> tuple[list[Claim], dict[int, Doubt]]:
    """The claims that stand, and by row the first doubt about each of the others."""
    claims, doubts = list[Claim](), dict[int, Doubt]()
    for row in rows:
        match _claim(row, rulings[row.row], directory, len(doubts) < _MOST_SUGGESTIONS):
            case Claim() as claim:
                claims.append(claim)
            case doubt:
                doubts[row.row] = doubt
    tests: list[Callable[[Sequence[Claim]], Doubts]] = [
        partial(evidence.from_cells, directory=directory),
        partial(evidence.from_accounts, directory=directory),
        evidence.from_rival_names,
        evidence.from_shared_names,
        partial(evidence.from_answers, sheets=sheets, directory=directory),
        partial(evidence.from_loose_names, sheets=sheets, directory=directory),
    ]
    for test in tests:
        doubts |= {c.row.row: doubt for c, doubt in test(claims) if not rulings[c.row.row]}
        claims = [claim for claim in claims if claim.row.row not in doubts]
    return claims, doubts


def _claim(row: Submission, ruling: str, directory: Directory, suggest: bool) -> Claim | Doubt:
    """What the instructor, or else the id and the account, make of a row."""
    if ruling and (student := directory.find(ruling)):
        return Claim(row, student, proved=True)
    typed, signed_in = directory.find(row.id), directory.find(row.account)
    known = [student for student in (signed_in, typed) if student]
    if ruling:
        fault = f"The right id {ruling!r} has no sheet."
    elif row.surplus:
        message = (
            "The row has more cells than there are headings, so its answers may have shifted. "
            "Mend the file: an answer with a comma needs quotation marks."
        )
        return Doubt(message, known or directory.called(row.name), "row")
    elif signed_in and row.id and typed is not signed_in:
        return Doubt(f"Signed in as {row.account}, but typed the id {row.id}.", [signed_in])
    elif known:
        return Claim(row, known[0], proved=bool(signed_in))
    elif has_lost_digits(row.id):
        fault = "A spreadsheet has dropped digits from this id."
    else:
        given = row.id or row.account
        fault = f"No sheet has the id {given!r}." if given else "The row has no id."
    likely = known or _suspects(row, directory) or (directory.near(row.id) if suggest else [])
    hint = f" It may be {likely[0].id}." if len(likely) == 1 else ""
    return Doubt(fault + hint, likely, "unknown id")


def _suspects(row: Submission, directory: Directory) -> list[Student]:
    return directory.mentioned(" ".join((*row.addresses, row.name)))[:1] or directory.called(
        row.name
    )


def _hold(matches: Matches, row: Submission, doubt: Doubt, directory: Directory) -> None:
    matches.review.append(row_item(row, doubt.reason, doubt.message))
    waiting = {student.id for student in doubt.suspects}
    typed, signed_in = directory.find(row.id), directory.find(row.account)
    if signed_in:
        waiting.add(signed_in.id)
    # A row that points to somebody else does not hold up the marks of the id's own work.
    for student in filter(None, (typed, *directory.likest(row.name, typed))):
        if student.id not in matches.attempts:
            waiting.add(student.id)
    matches.held |= waiting
    matches.unplaced |= not doubt.suspects and not typed


def _restored_zeros(claims: Sequence[Claim]) -> list[str]:
    short = {c.row.id: c.student.id for c in claims if c.row.id.isdigit()}
    pairs = ", ".join(f"{typed} as {whole}" for typed, whole in short.items() if typed != whole)
    return [f"Ids were matched without their leading zeros: {pairs}."] if pairs else []
