"""A set as documents: one for the class, or one for each student."""

import ntpath
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import get_args

from exactcov.errors import InputError, VerificationError, unknown_name
from exactcov.progress_bar import ProgressBar, quietly
from exactcov.render import html, latex, markdown, pdf
from exactcov.render.blocks import Handout, clean
from exactcov.render.outline import Content, handout
from exactcov.stamps import stamped
from exactcov.tutor import SetText
from exactcov.tutor.verification.audit import audit

MOST_FAILURES_SHOWN = 20

_WRITERS = {".md": markdown.page, ".tex": latex.page, ".html": html.page, ".pdf": pdf.page}


def writer_for(suffix: str) -> Callable[[str, Iterable[Handout]], bytes]:
    if (writer := _WRITERS.get(suffix.lower())) is None:
        found = f"not {suffix}" if suffix else "and this name has no suffix"
        raise InputError(f"A handout's name ends in .md, .tex, .html or .pdf, {found}.")
    if writer is pdf.page:
        pdf.require_extra()
    return writer


def document(
    problem_set: SetText,
    suffix: str,
    *,
    content: Content = "questions",
    progress: ProgressBar = quietly,
) -> bytes:
    """Every sheet in one file, each starting a page. Keys and solutions are verified first."""
    write = writer_for(suffix)
    page = write(clean(problem_set.title), handouts(problem_set, content, progress))
    return stamped(page, suffix, content)


def documents_by_student(
    problem_set: SetText,
    path: Path,
    *,
    content: Content = "questions",
    progress: ProgressBar = quietly,
) -> dict[Path, bytes]:
    """A file for each sheet: `week1.pdf` gives `week1-s001.pdf` or `key-week1-s001.pdf`."""
    write = writer_for(path.suffix)
    ids = [sheet.student.id for sheet in problem_set.sheets if sheet.student]
    if len(ids) < len(problem_set.sheets):
        raise InputError("This set has no students. Generate it with --roster for a file each.")
    # With a prefix of their own, answers neither replace the questions nor match `week1-*`.
    prefix = "" if content == "questions" else f"{content}-"
    paths = [path.with_stem(f"{prefix}{path.stem}-{name}") for name in file_names(ids)]
    sheets = zip(paths, handouts(problem_set, content, progress), strict=True)
    return {
        path: stamped(write(sheet.title, [sheet]), path.suffix, content) for path, sheet in sheets
    }


def handouts(
    problem_set: SetText, content: Content, progress: ProgressBar = quietly, *, ids: bool = False
) -> Iterator[Handout]:
    """The one way from a set to its pages, so that no key is shown unverified."""
    if content not in get_args(Content.__value__):
        raise unknown_name("kind of content", content, get_args(Content.__value__))
    if not problem_set.sheets:
        raise InputError("This set has no sheets.")
    if content != "questions":
        require_verified(problem_set, progress)
    for sheet in progress(problem_set.sheets, "Rendering"):
        yield handout(problem_set.title, sheet, content, ids=ids and sheet.student is None)


def require_verified(problem_set: SetText, progress: ProgressBar = quietly) -> None:
    """Raise, naming what fails, unless every step and key of the set is proved."""
    if faults := audit(problem_set, progress).failures:
        lines = [f"  {fault}" for fault in faults[:MOST_FAILURES_SHOWN]]
        if len(faults) > len(lines):
            lines.append(f"  and {len(faults) - len(lines)} more: `exactcov verify` names them all")
        raise VerificationError("\n".join(["No answers are shown, because a check fails:", *lines]))


def file_names(ids: Sequence[str]) -> list[str]:
    """A safe piece of a file name for each id, distinct even on a disk that ignores case.

    >>> file_names(["s001", "../x"])
    ['s001', '_._x+551622b6f0']
    """
    if repeated := [id for id, count in Counter(ids).items() if count > 1]:
        raise InputError(f"Two students have the id {repeated[0]!r}, so one file would be lost.")
    spellings = Counter(id.lower() for id in ids)

    def name(id: str) -> str:
        safe = re.sub(r"[^A-Za-z0-9@._-]|\.(?=\.)", "_", id)[:60]
        if ntpath.isreserved(f"{safe}.txt"):  # on Windows, aux.txt and con.lee.txt are devices
            safe = f"_{safe}"
        if safe == id and spellings[id.lower()] == 1:
            return id
        return f"{safe}+{sha256(ascii(id).encode()).hexdigest()[:10]}"

    return [name(id) for id in ids]
