"""The progress file: an SQLite log of events.

Recording an event is one transaction and everything else is derived from the log, so a crash loses
nothing, and a terminal and a browser can write at once without undoing each other. An event goes
first to SQLite's `-wal` file; `settle` moves it to the named file, the one that people copy.
"""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import astuple, fields
from pathlib import Path
from typing import Self

import msgspec
from platformdirs import user_data_path

from exactcov.errors import InputError
from exactcov.practice.attempt import Event

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"xcov")
OWNER = ""  # the student at this computer; visitors to a class server have other names

# What anonymous visitors may store: each one's latest events, and a bound on the whole file.
VISITOR_EVENTS = 5_000
VISITORS_BYTES = 500_000_000

WAIT = 10  # seconds, for another process that is writing

_COLUMNS = ", ".join(field.name for field in fields(Event))
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS events (
        id INTEGER PRIMARY KEY, student TEXT NOT NULL, time REAL NOT NULL, family TEXT NOT NULL,
        problem TEXT NOT NULL, action TEXT NOT NULL, part TEXT NOT NULL, share REAL NOT NULL,
        answer TEXT NOT NULL, feedback TEXT NOT NULL, reading TEXT NOT NULL DEFAULT '',
        edition TEXT NOT NULL DEFAULT '');
    CREATE INDEX IF NOT EXISTS by_student ON events (student);
    CREATE INDEX IF NOT EXISTS by_problem ON events (student, problem);
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""
_FROM_FORMAT_1 = (
    "ALTER TABLE events ADD COLUMN reading TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE events ADD COLUMN edition TEXT NOT NULL DEFAULT ''",
    f"PRAGMA user_version = {FORMAT}",
)


class ProgressError(InputError):
    """A progress file that cannot be read or written."""


def default_path() -> Path:
    return user_data_path("exactcov", appauthor=False) / "progress.sqlite3"


class Progress:
    """An open progress file, which threads may share."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or default_path()
        self._lock = threading.Lock()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._in_turn():
            self._database = sqlite3.connect(self.path, timeout=WAIT, check_same_thread=False)
        try:
            with self._in_turn():
                self._prepare()
        except ProgressError:
            self._database.close()
            raise
        self.settled = False  # a run that was killed may have left a log
        self.settle()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._database.close()

    def events(self, student: str, problem: str = "", *, family: str = "") -> list[Event]:
        """A student's events, oldest first: all of them, or those of one problem or family."""
        where = " AND problem = :problem" * bool(problem) + " AND family = :family" * bool(family)
        query = f"SELECT * FROM events WHERE student = :student{where} ORDER BY id"
        wanted = {"student": student, "problem": problem, "family": family}
        with self._in_turn():
            rows = self._database.execute(query, wanted)
            rows.row_factory = sqlite3.Row
            return msgspec.convert([dict(row) for row in rows], list[Event])

    def record(self, student: str, event: Event) -> None:
        """The owner's event is settled at once; a server chooses when to settle its visitors'."""
        row = (student, *astuple(event))
        with self._in_turn(), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            self._upgrade()
            if student != OWNER:
                self._make_room(student)
            self._database.execute(
                f"INSERT INTO events (student, {_COLUMNS}) VALUES ({', '.join('?' * len(row))})",
                row,
            )
            self.settled = False
        if student == OWNER:
            self.settle()

    def settle(self) -> None:
        """Make the named file whole by itself. If that must wait, the log still has every event."""
        with self._in_turn(), suppress(sqlite3.OperationalError):
            if self.settled:
                return
            self._database.execute("PRAGMA busy_timeout = 100")
            try:
                busy, _, _ = self._database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                self.settled = not busy
            finally:
                self._database.execute(f"PRAGMA busy_timeout = {WAIT * 1000}")

    def _prepare(self) -> None:
        """Lay out an empty file, and refuse any other that is not ours before writing to it."""
        application, version, tables = self._database.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if (application, version, tables) == (0, 0, 0):
            self._database.executescript(_SCHEMA)
        elif application != APPLICATION_ID:
            raise self._unusable("it belongs to another program")
        elif version > FORMAT:
            raise self._unusable(f"it has format {version}, which needs a newer exactcov")
        # With a write-ahead log a class shares one wait for the disk, and no reader waits.
        # If another process is in the way of the switch, the ordinary journal is as safe.
        with suppress(sqlite3.OperationalError):
            self._database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")

    def _upgrade(self) -> None:
        """Done with the first event, so that a file that is only looked at stays as it was."""
        if self._database.execute("PRAGMA user_version").fetchone()[0] == 1:
            for statement in _FROM_FORMAT_1:
                self._database.execute(statement)

    def _make_room(self, visitor: str) -> None:
        if self.path.stat().st_size > VISITORS_BYTES:
            raise self._unusable("it is full")
        self._database.execute(
            "DELETE FROM events WHERE student = :visitor AND id <= (SELECT id FROM events "
            "WHERE student = :visitor ORDER BY id DESC LIMIT 1 OFFSET :kept)",
            {"visitor": visitor, "kept": VISITOR_EVENTS - 1},
        )

    @contextmanager
    def _in_turn(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except (msgspec.ValidationError, UnicodeDecodeError) as error:
                raise self._unusable(f"it is damaged ({error})") from error
            except sqlite3.Error as error:
                raise self._unusable(str(error)) from error

    def _unusable(self, cause: str) -> ProgressError:
        return ProgressError(
            f"The progress file {self.path} cannot be used: {cause}. It has been left as it was; "
            "to practise without it, name another with --progress."
        )
