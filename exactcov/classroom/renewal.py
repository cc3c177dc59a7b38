"""Replacing an earlier marking's files, and keeping what the instructor put in them."""

import json
from collections.abc import Collection
from dataclasses import asdict
from itertools import count
from pathlib import Path

from exactcov.classroom.additions import line_digests, merged
from exactcov.classroom.gradebook import Gradebook
from exactcov.classroom.layouts import GradebookForm, gradebook_json, gradebook_table
from exactcov.classroom.record import Record, Written, digest, file_digest, read_record, record_path
from exactcov.classroom.reports import is_feedback, probably_written
from exactcov.classroom.review import Queue, ReviewItem, read_queue, review_table
from exactcov.errors import InputError
from exactcov.files import as_bytes, is_among, write_files
from exactcov.plurals import counted
from exactcov.tables import holds_table, same_cells, stored_text, table_bytes

_UNKNOWN = "already exists and is different"


class Renewal:
    """The changes that one marking makes. Nothing is touched until `write`."""

    def __init__(self, book: Gradebook, path: Path, force: bool, key: bool) -> None:
        self._book, self._path, self._force = book, path, force
        self._record = record_path(path.parent, path.stem)
        self._shelf = path.with_name(f"{path.stem}-earlier")
        self._old = read_record(self._record)
        self._same_set = self._old.set_code == book.scope.set_code
        others = dict(self._old.gradebooks) if self._same_set else {}
        self._new = Record(book.scope.set_code, others, key=key)
        self._files: dict[Path, str | bytes | None] = {}
        self._shelved: list[str] = []
        self._clashing: list[str] = []

    def write(self) -> None:
        if file_digest(self._record) != digest(self._new.encoded()):
            self._files = {self._record: self._new.encoded()} | self._files
        # The gradebook goes last: if it is new, so is everything beside it.
        write_files(dict(sorted(self._files.items(), key=lambda file: file[0] == self._path)))

    @property
    def notes(self) -> list[str]:
        notes = []
        if self._shelved:
            notes.append(
                f"Kept in {self._shelf}, in case of anything that you wrote there: "
                f"the earlier {_listed(self._shelved)}."
            )
        if self._clashing:
            notes.append(
                f"Check {_listed(self._clashing)}: a line that you changed is out of date."
            )
        return notes

    def gradebook(self, form: GradebookForm) -> None:
        book, path = self._book, self._path
        if path.suffix.lower() == ".json":
            content = as_bytes(json.dumps(gradebook_json(book), indent=2) + "\n")
            same = file_digest(path) == digest(content)
        else:
            rows = gradebook_table(book, form)
            content = table_bytes(rows, path.suffix)
            same = path.is_file() and holds_table(path, rows)
        shares = [book.credit.share(name) for name in asdict(book.credit)]
        options = digest(ascii((form.layout, form.assignment, form.maximum, book.attempt, shares)))
        answered = [row.code for row in book.scope.rows if row.answers]
        old, new = self._old.gradebooks.get(path.name), Written(digest(content), options, answered)
        if same and old and path.suffix.lower() == ".xlsx":
            new.digest = old.digest  # a workbook may hold more than the cells that were compared
        elif not same:
            if path.is_file() and (objection := self._objection(old, new)):
                self._refuse(path, objection)
            self._files[path] = content
        self._new.gradebooks[path.name] = new

    def _objection(self, old: Written | None, new: Written) -> str | None:
        """Why replacing the gradebook could lose something."""
        if not old:
            return _UNKNOWN
        if not self._same_set:
            return "holds the marks of another set"
        if old.digest != file_digest(self._path):
            return "has been edited since it was written"
        if old.options != new.options:
            return "was written with other options"
        if gone := len(set(old.rows) - set(new.rows)):
            return (
                f"was marked from other responses, with {counted(gone, 'row')} now changed or gone"
            )
        return None

    def queue(self, path: Path) -> None:
        """Even with `force`, the decisions in the old queue are carried into the new one."""
        book = self._book
        saved = next((queue for queue in book.queues if is_among(path, [queue.path])), None)
        applied = [d for d in book.applied if not d.borrowed]
        unapplied = [d for d in book.lapsed if not d.borrowed]
        if saved and saved.digest != file_digest(path):
            raise InputError(f"{path} has been saved again since it was read. Mark again.")
        if not saved and path.exists():
            saved = read_queue(path)
            known = {(d.set_code, d.item.subject) for d in applied + unapplied}
            unread = book.scope.decisions(saved)
            unapplied += [d for d in unread if (d.set_code, d.item.subject) not in known]
        rows = review_table(book.review, applied, unapplied, book.scope.set_code)
        items = (*book.review, *(decision.item for decision in applied + unapplied))
        self._new.queue = list(map(_item_digest, items))
        if same_cells(saved.table, rows) if saved else len(rows) == 1:
            return
        if saved:
            self._check_queue(saved)
        self._files[path] = table_bytes(rows, path.suffix)

    def _check_queue(self, saved: Queue) -> None:
        if saved.table.sheets > 1:
            raise InputError(
                f"{saved.path} has a sheet of your own, which writing the queue again would lose. "
                "Move that sheet to another file."
            )
        written = set(self._old.queue)
        strays = [
            row for row in saved.rows if row.is_blank and _item_digest(row.item) not in written
        ]
        if strays and self._old.set_code and not self._force:
            raise InputError(
                f"{strays[0].source} has been changed, but holds no decision. Write yours under "
                "'score', 'corrected answer' or 'right id', or pass --force to drop the change."
            )
        if strays and not self._old.set_code:
            self._refuse(saved.path, _UNKNOWN)
        # Notes pinned to cells are a part of their own in a workbook's zip archive.
        if b"xl/comments" in _content(saved.path):
            self._shelve(saved.path)

    def clear_out(self, folder: Path, reports: Collection[Path]) -> None:
        """Remove the feedback of ids that are gone, so that it cannot be sent."""
        inputs = [*self._book.sources, *(queue.path for queue in self._book.queues)]
        spellings = {report.name.casefold(): report for report in reports}
        for path in sorted(set(folder.glob("*.txt")) - set(reports)):
            twin = spellings.get(path.name.casefold())  # the same file, on a disk that ignores case
            if not path.is_file() or is_among(path, [*inputs, twin] if twin else inputs):
                continue
            text, written = _text(path), self._written(path)
            if written is not None or is_feedback(text or ""):
                self._files[path] = None
                if text is None or line_digests(text) != written:
                    self._shelve(path)

    def report(self, path: Path, text: str) -> None:
        """A feedback file or the summary, with whatever the instructor has changed in it."""
        lines = line_digests(text)
        self._new.reports[self._name(path)] = " ".join(lines)
        if not path.is_file():
            self._files[path] = text
            return
        saved, written = _text(path), self._written(path)
        if saved == text or (written == lines and self._same_set):
            return
        if written is None or not self._same_set:
            self._refuse(path, _UNKNOWN if written is None else "is about another set")
        elif self._old.key != self._new.key:
            self._refuse(path, f"was written {'with' if self._old.key else 'without'} --key")
        self._files[path] = text
        if saved is not None and line_digests(saved) == written:
            return
        if saved is not None and written is not None and self._same_set:
            self._files[path], clashes = merged(written, saved, text)
            self._clashing += [path.name] * clashes
            return
        self._shelve(path)
        if saved is not None and written is None and (ours := probably_written(saved, text)):
            self._files[path] = merged(line_digests(ours), saved, text).text

    def _name(self, report: Path) -> str:
        return report.relative_to(self._path.parent).as_posix()

    def _written(self, report: Path) -> list[str] | None:
        lines = self._old.reports.get(self._name(report))
        return None if lines is None else lines.split()

    def _shelve(self, path: Path) -> None:
        content = _content(path)
        names = (path.name if n == 1 else f"{path.stem}~{n}{path.suffix}" for n in count(1))
        places = (self._shelf / name for name in names)
        self._files[next(p for p in places if file_digest(p) in ("", digest(content)))] = content
        self._shelved.append(path.name)

    def _refuse(self, path: Path, objection: str) -> None:
        if not self._force:
            raise InputError(f"{path} {objection}. Choose another name, or pass --force.")


def _item_digest(item: ReviewItem) -> str:
    """The same after a spreadsheet has saved the row."""
    cells = ("" if cell is None else stored_text(str(cell)) for cell in item.cells)
    return digest("|".join("".join(cell.split()).lstrip("'") for cell in cells))


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def _text(path: Path) -> str | None:
    """None if an editor has saved it as something other than UTF-8."""
    try:
        return _content(path).decode("utf-8-sig")
    except UnicodeError:
        return None


def _listed(names: list[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5:,} more" if len(names) > 5 else "")
