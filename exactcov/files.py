"""Naming files, and writing them so that an interruption leaves the old contents or the new."""

import os
import shutil
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

from exactcov.errors import InputError, require_type
from exactcov.folders import spare_name, working_in
from exactcov.stamps import stamp_of

MOST_NAMED = 6

type File = str | os.PathLike[str]


def as_path(name: File) -> Path:
    """The path that a caller gave."""
    require_type(name, str | os.PathLike, "A file or folder is given by its path")
    if "\0" in str(name):
        raise InputError(f"A path cannot hold a null character, as {name!r} does.")
    return Path(name)


def as_paths(names: File | Iterable[File]) -> tuple[Path, ...]:
    """One path or several."""
    if isinstance(names, str) or not isinstance(names, Iterable):
        return (as_path(names),)
    return tuple(map(as_path, names))


def save_files(
    files: Mapping[Path, str | bytes], *, force: bool, superseded: Container[Path] = ()
) -> None:
    """Write files under names that a user chose. Only `force` lets that lose anything.

    A file is `superseded` if its new contents include all that it holds.
    """
    with reserving(*files):
        if not force:
            _refuse_losses({path: files[path] for path in files if path not in superseded})
        write_files(files)


def write_file(path: Path, content: str | bytes) -> None:
    """Replace `path` atomically, creating its folder if need be. Text is written as UTF-8."""
    write_files({path: content})


def write_files(files: Mapping[Path, str | bytes | None]) -> None:
    """Write all these files or, after a failure or an interruption, leave all as they were.

    None removes a file. Removals come first, and the rest follow in the order given.
    """
    removed = [path for path, data in files.items() if data is None and os.path.lexists(path)]
    written = {path: data for path, data in files.items() if data is not None}
    for path in [*removed, *written]:
        _require_replaceable(path)
    # Writing goes through a link, and removing takes the link alone.
    targets = {path: Path(os.path.realpath(path)) for path in written}
    folders = {path.parent: path for path in removed} | {t.parent: p for p, t in targets.items()}
    with _reserving(folders), ExitStack() as undo:
        drafts = {path: _draft(path, targets[path], data) for path, data in written.items()}
        for path in removed:
            with _blaming(path, "removed"):
                undo.callback(_put_back, spare := spare_name(path), path)
                path.replace(spare)
        for path, draft in drafts.items():
            with _blaming(path):
                _swap(draft, targets[path], undo)
        undo.pop_all()


def reserving(*paths: Path) -> AbstractContextManager[None]:
    """Keep other runs from writing these files, so that what was read or checked stays true."""
    return _reserving({Path(os.path.realpath(path)).parent: path for path in paths})


@contextmanager
def _reserving(folders: Mapping[Path, Path]) -> Iterator[None]:
    """Each folder comes with a file in it, for an error to name."""
    with ExitStack() as held:
        for folder in sorted(folders):  # one order for all runs, or two could wait for each other
            with _blaming(folders[folder]):
                held.enter_context(working_in(folder))
        yield


def _require_replaceable(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder; give the name of a file.")
    if path.exists() and not path.is_file():  # replacing a device or a pipe would destroy it
        raise InputError(f"{path} is not an ordinary file; give the name of one.")
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"{path} cannot be written: it is read-only.")


def _draft(path: Path, target: Path, content: str | bytes) -> Path:
    draft = spare_name(target)
    with _blaming(path), draft.open("xb") as file:
        if target.exists():
            shutil.copymode(target, draft)
        file.write(as_bytes(content))
        file.flush()
        os.fsync(file.fileno())
    return draft


def _swap(draft: Path, target: Path, undo: ExitStack) -> None:
    """The old file is copied aside, not moved, so that its name is never without a whole file."""
    old = Path(shutil.copy2(target, spare_name(target))) if target.exists() else None

    @undo.callback  # before the step, since an interruption can come just after it
    def take_back() -> None:
        if draft.exists():
            return
        if old:
            _put_back(old, target)
        else:
            target.unlink()

    draft.replace(target)


def _put_back(spare: Path, path: Path) -> None:
    if spare.exists():
        with _blaming(path, "put back as it was"):
            spare.replace(path)


@contextmanager
def _blaming(path: Path, action: str = "written") -> Iterator[None]:
    try:
        yield
    except FileExistsError as error:
        raise InputError(f"{path} cannot be {action}: {error.filename} is not a folder.") from None
    except OSError as error:
        # Windows says no more than "Access is denied" of a workbook that is open in Excel.
        in_use = isinstance(error, PermissionError) and os.path.lexists(path)
        advice = " If it is open in another program, close it and try again." if in_use else ""
        cause = str(error.strerror or error).rstrip(".")
        raise InputError(f"{path} cannot be {action}: {cause}.{advice}") from None


def as_bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def is_among(path: Path, others: Iterable[Path]) -> bool:
    """Whether `path` is one of these existing files, under any name."""
    return path.exists() and any(other.exists() and path.samefile(other) for other in others)


def refuse_to_replace(outputs: Iterable[Path], *inputs: Path) -> None:
    """Raise if a command would write over a file that it reads, which no --force allows."""
    for output in outputs:
        if is_among(output, inputs):
            raise InputError(f"{output} is being read; choose another name to write to.")


def refuse_to_overwrite(path: Path, content: str | bytes) -> None:
    """Raise if writing `content` to `path` would lose something."""
    _refuse_losses({path: content})


def _refuse_losses(files: Mapping[Path, str | bytes]) -> None:
    """All are named, since one --force would replace them all."""
    losses = [loss for path, data in files.items() if (loss := _loss(path, as_bytes(data)))]
    if len(losses) > MOST_NAMED:
        losses[MOST_NAMED - 1 :] = [f"{len(losses) - MOST_NAMED + 1:,} more files are in the way."]
    if losses:
        remedy = "Choose another name, or pass --force (in Python, force=True)."
        raise InputError(("\n" if losses[1:] else " ").join([*losses, remedy]))


def _loss(path: Path, new: bytes) -> str | None:
    """Nothing is lost with an empty file, the same file, or our own unedited one of that kind."""
    with _blaming(path):
        old = path.read_bytes() if path.is_file() else b""
    if old in (b"", new):
        return None
    there, ours = stamp_of(old), stamp_of(new)
    if ours is None:
        return f"{path} already exists and is different."
    if there is None:
        return f"{path} already exists, and does not bear exactcov's stamp."
    if there.edited:
        return f"{path} already exists, and has been edited since exactcov wrote it."
    if there.kind != ours.kind:
        return f"{path} already exists, and holds the {there.kind}, not the {ours.kind}."
    return None
