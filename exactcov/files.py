"""Writing files so that an interruption leaves the old contents or the new, never a mixture."""

import os
import shutil
from pathlib import Path
from uuid import uuid4

from exactcov.errors import InputError


def write_file(path: Path, content: str | bytes) -> None:
    """Replace `path` atomically, creating its folder if need be. Text is written as UTF-8."""
    target = path.resolve()  # through a link, not over it
    if target.is_dir():
        raise InputError(f"{path} is a folder; give the name of a file.")
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def refuse_to_overwrite(path: Path, content: str | bytes) -> None:
    """Raise if `path` already holds something other than `content`."""
    data = content.encode() if isinstance(content, str) else content
    if path.is_file() and path.read_bytes() != data:
        raise InputError(
            f"{path} already exists and is different. Choose another name, or pass --force."
        )
