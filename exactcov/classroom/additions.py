"""Carrying the instructor's changes to a report into its next version."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from exactcov.classroom.record import digest


class Merged(NamedTuple):
    text: str
    clashes: bool  # a line that the instructor rewrote has changed too, so both are there


def line_digests(text: str) -> list[str]:
    return [digest(line.rstrip()) for line in text.splitlines()]


def merged(written: Sequence[str], saved: str, new: str) -> Merged:
    """The `new` text, changed as `saved` differs from the lines that were `written`.

    >>> merged(line_digests("Score: 1\\nEnd"), "Score: 1\\nSee me.\\nEnd", "Score: 2\\nEnd").text
    'Score: 2\\nSee me.\\nEnd\\n'
    """
    saved_lines, new_lines = saved.splitlines(), new.splitlines()
    unchanged: dict[int, int] = {}  # where each written line is now
    places = {0: 0}  # the same for the gaps between lines
    for kind, start, end, new_start, new_end in _changes(written, new):
        if kind == "equal":
            unchanged |= zip(range(start, end), range(new_start, new_end), strict=True)
        if kind != "insert":
            places |= {i + 1: min(new_start + i + 1 - start, new_end) for i in range(start, end)}
        if kind == "replace":
            places[end] = new_end
    places[len(written)] = len(new_lines)
    added, removed, clashes = defaultdict[int, list[str]](list), set[int](), False
    for kind, start, end, saved_start, saved_end in _changes(written, saved):
        if kind != "equal":
            added[places[end]] += saved_lines[saved_start:saved_end]
            removed |= {unchanged[i] for i in range(start, end) if i in unchanged}
            clashes |= any(i not in unchanged for i in range(start, end))
    lines: list[str] = []
    for number, line in enumerate(new_lines):
        lines += added[number] if number in removed else [*added[number], line]
    return Merged("".join(f"{line}\n" for line in lines + added[len(new_lines)]), clashes)


def _changes(written: Sequence[str], text: str) -> Iterator[tuple[str, int, int, int, int]]:
    yield from SequenceMatcher(None, written, line_digests(text), autojunk=False).get_opcodes()
