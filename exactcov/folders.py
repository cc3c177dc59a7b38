"""One run at a time writes in a folder, and it leaves nothing there but its results.

A run holds the folder's lock for as long as it has spare files there. So whatever spare files the
holder finds are its own, or those of a run that was killed outright, and it removes them all.
"""

import errno
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NoReturn

LOCK = ".exactcov.lock"
PATIENCE = 600  # seconds; extending a set by a large class can take minutes

_held: set[tuple[int, Path]] = set()  # by thread, so that a holder may ask again


def spare_name(beside: Path) -> Path:
    """For a draft, or for old contents. It is in the same folder, where renaming is atomic."""
    return beside.with_name(f".exactcov-{os.urandom(16).hex()}.tmp")


@contextmanager
def working_in(folder: Path) -> Iterator[None]:
    """Wait for the folder, making it if need be. A new folder that stays empty is removed."""
    claim = (threading.get_ident(), folder.resolve())
    if claim in _held:
        yield
        return
    with exiting_on_signals(), ExitStack() as leaving:
        for new in reversed([place for place in (folder, *folder.parents) if not place.exists()]):
            leaving.callback(_remove_if_empty, new)
        folder.mkdir(parents=True, exist_ok=True)
        _lock(folder, leaving)
        leaving.callback(_sweep, folder)
        leaving.callback(_held.discard, claim)
        _held.add(claim)
        yield
        _sweep(folder)  # should this be interrupted, the callback finishes it


@contextmanager
def exiting_on_signals() -> Iterator[None]:
    """Let `kill` and a closed terminal unwind the stack as Ctrl-C does, if unhandled."""
    endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    with ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():
            for ending in endings:
                if signal.getsignal(ending) == signal.SIG_DFL:
                    restore.callback(signal.signal, ending, signal.SIG_DFL)
                    signal.signal(ending, _exit)
        yield


def _exit(number: int, frame: object) -> NoReturn:
    signal.signal(number, signal.SIG_IGN)  # a second one must not cut the tidying short
    raise SystemExit(128 + number)


def _lock(folder: Path, leaving: ExitStack) -> None:
    import logging

    from portalocker import AlreadyLocked, LockException, TemporaryFileLock

    lock = TemporaryFileLock(folder / LOCK, check_interval=0.05, fail_when_locked=False)
    leaving.callback(lock.release)
    try:
        try:
            lock.acquire(timeout=2)
        except AlreadyLocked:
            logging.getLogger("exactcov").warning(
                "Waiting for another run to finish in %s.", folder
            )
            lock.acquire(timeout=PATIENCE)
    except AlreadyLocked:
        raise OSError(errno.EBUSY, "another run of exactcov is still writing there") from None
    except PermissionError:
        if not (folder / LOCK).exists():
            raise
        cause = f"{folder / LOCK} belongs to another user's run. If that has ended, delete it"
        raise OSError(errno.EBUSY, cause) from None
    except LockException:  # some network drives have no locks, and must still be written to
        leaving.callback((folder / LOCK).unlink, missing_ok=True)


def _sweep(folder: Path) -> None:
    for spare in folder.glob(f".exactcov-{'[0-9a-f]' * 32}.tmp"):
        with suppress(OSError):  # the next run tries again
            spare.unlink()


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
