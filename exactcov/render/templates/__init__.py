"""The fixed part of each format: style sheets and preambles."""

from functools import cache
from importlib.resources import files


@cache
def template(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
