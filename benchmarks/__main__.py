"""Time exactcov against plain SymPy and print one Markdown table.

An area is a module of this folder with a function `rows()`.
"""

import argparse
import platform
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from benchmarks.measure import Row

SUPPORT = {"__init__", "__main__", "baseline_sympy", "measure"}
AREAS = sorted({path.stem for path in Path(__file__).parent.glob("*.py")} - SUPPORT)
COLUMNS = {
    "Work": 64,
    "Interface": 12,
    "exactcov": 9,
    "Baseline": 9,
    "Speed-up": 8,
    "Memory": 7,
    "Goal": 24,
}


def figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{figure(seconds)} s"
    return f"{figure(seconds * 1e3)} ms" if seconds >= 1e-3 else f"{figure(seconds * 1e6)} µs"


def cells(row: Row) -> list[str]:
    return [
        row.work,
        row.interface,
        duration(row.ours),
        "" if row.baseline is None else duration(row.baseline),
        "" if row.baseline is None else f"{figure(row.baseline / row.ours)}x",
        "" if row.megabytes is None else f"{row.megabytes:.0f} MB",
        row.goal,
    ]


def print_line(texts: list[str]) -> None:
    padded = (text.ljust(width) for text, width in zip(texts, COLUMNS.values(), strict=True))
    print("|", " | ".join(padded), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("areas", nargs="*", metavar="AREA", help=f"any of {', '.join(AREAS)}")
    areas = parser.parse_args().areas or AREAS
    if unknown := [area for area in areas if area not in AREAS]:
        parser.error(f"there is no area {unknown[0]!r}; choose from {', '.join(AREAS)}")

    libraries = ", ".join(f"{name} {version(name)}" for name in ("sympy", "python-flint"))
    print(f"CPU time on {platform.machine()}, Python {platform.python_version()}, {libraries}.")
    print('The rows marked "waiting" give the time on the clock until a reply.\n')
    print_line(list(COLUMNS))
    print_line(["-" * width for width in COLUMNS.values()])
    for area in areas:
        for row in import_module(f"benchmarks.{area}").rows():
            print_line(cells(row))


if __name__ == "__main__":
    main()
