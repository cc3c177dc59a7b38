"""Problems as documents. `outline` says what is shown, and each format is a thin writer over it."""

from exactcov.render.fonts import FontWarning
from exactcov.render.handouts import (
    document,
    documents_by_student,
    file_names,
    require_verified,
    writer_for,
)
from exactcov.render.outline import Content

__all__ = [
    "Content",
    "FontWarning",
    "document",
    "documents_by_student",
    "file_names",
    "require_verified",
    "writer_for",
]
