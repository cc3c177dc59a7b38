"""The XML around the questions."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.filters import do_forceescape

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TEMPLATES = Environment(
    loader=PackageLoader("exactcov.lms"),
    autoescape=True,
    finalize=do_forceescape,  # the XML holds HTML as text, although it is marked as safe
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


def filled(name: str, **values: object) -> bytes:
    pieces = _TEMPLATES.get_template(name).stream(values)
    pieces.enable_buffering(100)
    return b"".join(_NOT_XML.sub("", piece).encode() for piece in pieces)
