"""How the benchmarks measure: CPU time, which other work on the machine hardly disturbs."""

import gc
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

# A process inherits its parent's peak memory, so a small one launches the work and reports on it.
LAUNCHER = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""
MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the units of ru_maxrss


@dataclass(frozen=True)
class Row:
    """A line of the table. `ours` and `baseline` are CPU seconds for the same work."""

    work: str
    interface: str
    ours: float
    baseline: float | None = None
    goal: str = ""
    megabytes: float | None = None


def cpu_time(function: Callable[..., object], *arguments: object) -> float:
    """The CPU seconds of one call, with nothing left in SymPy's cache from earlier ones."""
    from sympy.core.cache import clear_cache

    clear_cache()
    gc.collect()
    gc.freeze()  # or each collection would walk all of SymPy, and empty the processor's caches
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def python(*arguments: object, status: int = 0) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of a new Python process, which must exit with `status`."""
    words = [str(argument) for argument in arguments]
    launched = subprocess.run(
        [sys.executable, "-c", LAUNCHER, sys.executable, *words],
        capture_output=True,
        text=True,
        check=True,
    )
    found, seconds, peak = launched.stdout.split()
    if int(found) != status:
        raise RuntimeError(
            f"python {' '.join(words)[:200]} exited with {found}:\n{launched.stderr}"
        )
    return float(seconds), int(peak) / MEGABYTE


def command(*arguments: object, status: int = 0) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of a whole `exactcov ARGUMENTS...` process."""
    return python("-m", "exactcov", *arguments, status=status)
