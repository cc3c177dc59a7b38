import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from exactcov.practice import OWNER, Event, Progress, ProgressError
from exactcov.practice import progress as module

EVENT = Event(1.5, "f", "f.1.2", "incorrect", "ratio", 0.5, "√2'); DROP TABLE events; --", "No.")
WRITER = """
import os, sys
from pathlib import Path
from exactcov.practice import Event, Progress
print(flush=True); input()
progress = Progress(Path(sys.argv[1]))
for k in range(100):
    progress.record("", Event(k, sys.argv[2], "p", "hint"))
os._exit(1)  # a crash: nothing is closed
"""


def changed(path, statement):
    with Progress(path) as progress:
        progress.record(OWNER, EVENT)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def test_a_file_of_format_1_is_still_read(run, data, progress_file):
    shutil.copy(data / "progress_format_1.sqlite3", progress_file)
    topics = json.loads(run("practice", "--json").stdout)["topics"]
    (tried,) = [record for topic in topics for record in topic["families"] if record["problems"]]
    # Its one problem has a right part, a part right after a hint, and one right at the second try.
    assert tried["family"] == "full-vs-diagonal"
    assert tried["mastery"] == pytest.approx((1 + 0.8 + 0.5) / 3 / 2)


def test_a_file_of_format_1_is_upgraded_whole_by_its_first_new_step(data, progress_file):
    before = Path(shutil.copy(data / "progress_format_1.sqlite3", progress_file)).read_bytes()
    with Progress(progress_file) as progress, Progress(progress_file) as other:
        old = progress.events(OWNER)
        assert len(old) == 5 and progress_file.read_bytes()[100:] == before[100:]
        progress.record(OWNER, new := replace(EVENT, reading="sqrt(2)", edition="e"))
        other.record(OWNER, new)
        assert progress.events(OWNER) == other.events(OWNER) == [*old, new, new]


def test_two_processes_that_create_the_file_at_once_and_crash_lose_nothing(progress_file):
    command = [sys.executable, "-c", WRITER, progress_file]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    writers = [subprocess.Popen([*command, name], **pipes) for name in "ab"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
    for writer in writers:
        writer.communicate(timeout=60)
    with Progress(progress_file) as progress:
        events = progress.events(OWNER)
    for name in "ab":
        assert [event.time for event in events if event.family == name] == list(range(100))


def test_two_open_copies_see_each_others_events_and_students_do_not(progress_file):
    with Progress(progress_file) as terminal, Progress(progress_file) as browser:
        terminal.record(OWNER, EVENT)
        assert browser.events(OWNER) == browser.events(OWNER, "f.1.2") == [EVENT]
        assert browser.events("visitor") == browser.events(OWNER, "f.1.3") == []


def cut_short(path):
    changed(path, "SELECT 1")
    path.write_bytes(path.read_bytes()[:5000])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("my lecture notes\n" * 50), "not a database"),
        (lambda path: changed(path, "PRAGMA user_version = 3"), "needs a newer exactcov"),
        (lambda path: changed(path, "PRAGMA application_id = 7"), "another program"),
        (lambda path: changed(path, "UPDATE events SET share = 'half'"), "damaged"),
        (lambda path: changed(path, "UPDATE events SET share = 9e999"), "damaged"),
        (cut_short, "malformed"),
    ],
)
def test_an_unusable_file_is_named_and_left_as_it_was(run, progress_file, spoil, cause):
    spoil(progress_file)
    before = progress_file.read_bytes()
    result = run("practice", "--status")
    assert result.returncode == 2
    assert cause in result.stderr
    assert str(progress_file) in result.stderr
    assert progress_file.read_bytes() == before


def test_the_option_overrides_the_environment_and_makes_its_folder(run, progress_file, tmp_path):
    assert run("practice", "--status", "--progress", "new/mine").returncode == 0
    assert (tmp_path / "new" / "mine").exists()
    assert not progress_file.exists()


def test_what_visitors_store_is_bounded_and_the_owners_record_is_not(progress_file, monkeypatch):
    monkeypatch.setattr(module, "VISITOR_EVENTS", 3)
    with Progress(progress_file) as progress:
        for time in range(5):
            for student in (OWNER, "ana", "bo"):
                progress.record(student, Event(time, "f", "p", "hint"))
        assert [event.time for event in progress.events("ana")] == [2, 3, 4]
        monkeypatch.setattr(module, "VISITORS_BYTES", 100)
        with pytest.raises(ProgressError, match="full"):
            progress.record("cy", EVENT)
        progress.record(OWNER, EVENT)
        assert len(progress.events(OWNER)) == 6
