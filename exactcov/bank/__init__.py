"""Families of exercises, and the sets that are drawn from them."""

from exactcov.bank.dealing import question_of
from exactcov.bank.loading import (
    families,
    find_family,
    generate,
    load_family,
    problem_among,
    problem_by_id,
)
from exactcov.bank.selection import LEVELS, catalogue
from exactcov.bank.set_file import read_set, require_set, set_json, write_set
from exactcov.bank.sets import extend_set, generate_set, retitled, textbook_set

__all__ = [
    "LEVELS",
    "catalogue",
    "extend_set",
    "families",
    "find_family",
    "generate",
    "generate_set",
    "load_family",
    "problem_among",
    "problem_by_id",
    "question_of",
    "read_set",
    "require_set",
    "retitled",
    "set_json",
    "textbook_set",
    "write_set",
]
