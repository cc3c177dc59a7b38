"""However the tutor is stopped, a copy of the named file alone holds every step."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import httpx2
import pytest

from exactcov.practice import OWNER, Event, Progress

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
PROBLEM = "steady-example.1.p0"


def steps_in_a_copy(path):
    with closing(sqlite3.connect(shutil.copy(path, path.with_name("copy")))) as copy:
        return copy.execute("SELECT count(*) FROM events").fetchone()[0]


@contextmanager
def stopped_by(ending, *arguments):
    with subprocess.Popen(
        [sys.executable, "-m", "exactcov", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as process:
        try:
            yield process
            process.send_signal(getattr(signal, ending))
            process.wait(30)
            assert "Traceback" not in process.stderr.read()
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("ending", "options"),
    [("SIGTERM", []), ("SIGHUP", []), ("SIGKILL", []), ("SIGKILL", ["--classroom"])],
)
def test_the_server(progress_file, folder, ending, options):
    def answer(k):
        with httpx2.Client(base_url=address, trust_env=False, timeout=30) as visitor:
            visitor.get("/")
            typed = {"part": "ratio", "text": str(100 + k)}
            visitor.post(f"/problem/{PROBLEM}/answer", json=typed).raise_for_status()

    with stopped_by(ending, "serve", "--port", "0", "--from", folder, *options) as server:
        address = server.stdout.readline().split()[-1]
        with ThreadPoolExecutor(12) as pool:
            list(pool.map(answer, range(12)))
    assert steps_in_a_copy(progress_file) == 12
    assert ending == "SIGKILL" or not list(progress_file.parent.glob("*-wal"))


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_the_terminal(progress_file, folder, ending):
    with stopped_by(ending, "practice", PROBLEM, "--from", folder) as tutor:
        print("[[5, 1], [1, 5]]", file=tutor.stdin, flush=True)
        assert any("Incorrect" in line for line in tutor.stdout)
    assert steps_in_a_copy(progress_file) == 1
    assert ending == "SIGKILL" or not list(progress_file.parent.glob("*-wal"))


def test_a_log_that_the_first_release_left_is_taken_in(data, progress_file, tmp_path):
    live = shutil.copy(data / "progress_format_1.sqlite3", tmp_path / "live")
    before = steps_in_a_copy(live)
    with closing(sqlite3.connect(live, autocommit=True)) as old:
        old.execute("PRAGMA journal_mode = WAL")
        old.execute("INSERT INTO events VALUES (NULL, '', 1, 'f', 'p', 'hint', '', 0, '', '')")
        for ending in ("", "-wal"):
            shutil.copy(f"{live}{ending}", f"{progress_file}{ending}")
    assert steps_in_a_copy(progress_file) == before
    with Progress(progress_file) as progress:
        assert len(progress.events(OWNER)) == steps_in_a_copy(progress_file) == before + 1


def test_a_reader_in_another_program_only_puts_the_settling_off(progress_file):
    with Progress(progress_file) as progress, closing(sqlite3.connect(progress_file)) as reader:
        reader.executescript("BEGIN; SELECT * FROM events")
        progress.record(OWNER, Event(1, "f", "p", "hint"))
        assert not progress.settled
        reader.rollback()
        progress.settle()
        assert steps_in_a_copy(progress_file) == 1
