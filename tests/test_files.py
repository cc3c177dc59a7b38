"""Files are written all or not at all, and no ending of a run leaves litter for good."""

import errno
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import portalocker
import pytest

from exactcov import folders
from exactcov.errors import InputError
from exactcov.files import reserving, write_file, write_files

BEFORE = {"a.txt": b"old a", "book.xlsx": b"old book", "gone.txt": b"old gone", "z.txt": b"old z"}
CHANGES = {"a.txt": "é", "new/n.txt": b"n", "gone.txt": None, "book.xlsx": b"book", "z.txt": "z"}
AFTER = {"a.txt": "é".encode(), "new": None, "new/n.txt": b"n", "book.xlsx": b"book", "z.txt": b"z"}
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and links")


@pytest.fixture(autouse=True)
def old_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, data in BEFORE.items():
        Path(name).write_bytes(data)
        os.utime(name, (1e9, 1e9))


def contents():
    return {p.as_posix(): p.read_bytes() if p.is_file() else None for p in Path().rglob("*")}


def change():
    write_files({Path(name): data for name, data in CHANGES.items()})


def test_files_are_written_and_removed():
    change()
    assert contents() == AFTER
    change()  # what is already gone is no error
    assert contents() == AFTER


@pytest.mark.parametrize("name", BEFORE)
def test_a_file_that_is_open_in_excel_leaves_all_as_they_were(name, monkeypatch):
    def replace_as_windows_does(source, target, replace=os.replace):
        if name in (Path(source).name, Path(target).name):
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", replace_as_windows_does)
    with pytest.raises(InputError, match=rf"^{name} cannot be .* open in another program"):
        change()
    assert contents() == BEFORE
    assert all(Path(old).stat().st_mtime == 1e9 for old in BEFORE)


def test_a_full_disk_leaves_all_as_they_were(monkeypatch):
    room = iter([True, True, False])

    def fsync(descriptor):
        if not next(room):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(InputError, match=r"book\.xlsx cannot be written: No space left"):
        change()
    assert contents() == BEFORE


@posix
def test_a_link_is_written_through_but_removed_alone():
    Path("one").symlink_to("a.txt")
    Path("two").symlink_to("z.txt")
    Path("a.txt").chmod(0o600)
    write_files({Path("one"): "new", Path("two"): None})
    assert contents() == BEFORE | {"a.txt": b"new", "one": b"new"}
    assert Path("one").is_symlink() and Path("a.txt").stat().st_mode & 0o777 == 0o600


KILLED = f"""
import os, signal, sys
from pathlib import Path
from exactcov.files import write_files

signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
ending, name, count = getattr(signal, sys.argv[1]), sys.argv[2], int(sys.argv[3])
real, calls = getattr(os, name), []
def then_killed(*arguments):
    real(*arguments)
    calls.append(arguments)
    if len(calls) == count:
        signal.raise_signal(ending)
setattr(os, name, then_killed)
write_files({{Path(name): data for name, data in {CHANGES!r}.items()}})
"""


def killed(*when):
    return subprocess.run([sys.executable, "-c", KILLED, *when], capture_output=True).returncode


@posix
@pytest.mark.parametrize(
    ("ending", "call", "count", "expected"),
    [
        ("SIGTERM", "fsync", "2", BEFORE),
        ("SIGTERM", "replace", "1", BEFORE),
        ("SIGHUP", "replace", "3", BEFORE),
        ("SIGINT", "replace", "5", BEFORE),
        ("SIGTERM", "unlink", "2", AFTER),
    ],
)
def test_a_run_that_is_asked_to_stop_leaves_the_old_or_the_new(ending, call, count, expected):
    assert killed(ending, call, count) != 0
    assert contents() == expected


@posix
@pytest.mark.parametrize("when", [("fsync", "3"), ("replace", "3")])
def test_what_a_run_killed_outright_leaves_goes_with_the_next(when):
    assert killed("SIGKILL", *when) == -signal.SIGKILL
    left = contents()
    assert all(left[name] in (BEFORE[name], AFTER[name]) for name in BEFORE.keys() & AFTER.keys())
    assert any(name.endswith(".tmp") for name in left)
    change()
    assert contents() == AFTER


def test_files_that_only_look_like_litter_stay():
    Path(".exactcov-notes.tmp").write_text("mine")
    change()
    assert contents() == AFTER | {".exactcov-notes.tmp": b"mine"}


def test_no_update_is_lost_while_a_file_is_reserved():
    def add_ten():
        for _ in range(10):
            with reserving(count):
                write_file(count, str(int(count.read_text()) + 1))

    write_file(count := Path("count"), "0")
    threads = [threading.Thread(target=add_ten) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert contents() == BEFORE | {"count": b"40"}


def test_a_folder_that_stays_busy_is_named(monkeypatch, caplog):
    monkeypatch.setattr(folders, "PATIENCE", 0.1)
    with portalocker.TemporaryFileLock(folders.LOCK), pytest.raises(InputError, match="another"):
        write_file(Path("a.txt"), "new")
    assert "Waiting for another run" in caplog.text and contents() == BEFORE


def test_another_users_lock_is_named(monkeypatch):
    def denied(*arguments, **options):
        raise PermissionError(errno.EACCES, "Permission denied")

    Path(folders.LOCK).touch()
    monkeypatch.setattr(portalocker.TemporaryFileLock, "acquire", denied)
    with pytest.raises(InputError, match=r"\.exactcov\.lock belongs to another user"):
        change()


@posix
def test_a_drive_without_locks_is_still_written_to(monkeypatch):
    def no_locks(*arguments):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(portalocker.portalocker, "LOCKER", no_locks)
    change()
    assert contents() == AFTER
