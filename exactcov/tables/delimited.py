"""The records of a text table, whatever separates its cells."""

import csv
import io
from collections.abc import Iterator

from exactcov.errors import InputError

MAX_STRAY_QUOTES = 100

_SAMPLE_CHARACTERS = 10_000  # finding the separator is slow, and needs only the first rows


def records(name: str, content: str) -> Iterator[list[str]]:
    """The rows of a text table. No character is an escape, since LaTeX is full of backslashes."""
    text = io.StringIO(content, newline=None)
    separator = _separator(text.readlines(_SAMPLE_CHARACTERS))
    start = text.seek(0)
    for _ in range(MAX_STRAY_QUOTES):
        try:
            for record in csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True):
                start = text.tell()
                yield record
            return
        except csv.Error:
            # A stray quotation mark spoils its own line; it must not swallow the lines below.
            text.seek(start)
            yield text.readline().split(separator)
            start = text.tell()
    raise InputError(f"{name} is damaged: its quotation marks do not pair up.")


def _separator(lines: list[str]) -> str:
    from clevercsv import Detector

    # The first line may be a title with commas of its own, so the others count double.
    sample = "".join(line[:_SAMPLE_CHARACTERS] for line in lines + lines[1:])
    dialect = Detector().detect(sample, delimiters=",;\t")
    return (dialect and dialect.delimiter) or "\t"
