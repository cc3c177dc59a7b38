"""A decision holds for every gradebook of its set, and stays in the queue where it was written."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from exactcov.classroom.decisions import SetIdentity
from exactcov.classroom.record import read_record, record_path
from exactcov.classroom.review import QUEUE_ENDING, Decision, read_queue
from exactcov.errors import InputError
from exactcov.files import is_among


def queues_in(folders: Iterable[Path], but: Sequence[Path]) -> list[Path]:
    found = {path.resolve() for folder in folders for path in folder.glob(f"*{QUEUE_ENDING}")}
    return sorted(path for path in found if not is_among(path, but))


def borrowed(paths: Iterable[Path], scope: SetIdentity, own: Iterable[Decision]) -> list[Decision]:
    """What these queues add to the decisions on the set. Nothing says which of two is the newer."""
    known = defaultdict(list)
    for decision in own:
        known[decision.set_code, *decision.item.subject[:2]].append(decision)
    added = []
    for path in paths:
        new = [
            replace(decision, borrowed=True)
            for decision in _on_set(path, scope)
            if _is_new(decision, known[scope.set_code, *decision.item.subject[:2]])
        ]
        for decision in new:
            known[scope.set_code, *decision.item.subject[:2]].append(decision)
        added += new
    return added


def _on_set(path: Path, scope: SetIdentity) -> list[Decision]:
    try:
        queue = read_queue(path)
        decisions = scope.decisions(queue) if all(row.set_code for row in queue.rows) else []
    except InputError:
        record = read_record(record_path(path.parent, path.name.removesuffix(QUEUE_ENDING)))
        if record.set_code == scope.set_code:
            raise
        return []  # another set's trouble, or no file of ours
    return [d for d in decisions if d.set_code == scope.set_code and any(d.ruling)]


def _is_new(decision: Decision, on_same_part: Iterable[Decision]) -> bool:
    """A row typed by hand has no code, and is about whatever answer stands."""
    item = decision.item
    twins = [
        other
        for other in on_same_part
        if other.item.subject == item.subject or not (other.item.code and item.code)
    ]
    if twins and twins[-1].ruling != decision.ruling:
        raise InputError(f"{decision.source} contradicts {twins[-1].source}; keep one of them.")
    return not twins
