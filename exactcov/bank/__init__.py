"""Families of exercises, and the sets that are drawn from them."""

from exactcov.bank.set_file import read_set, set_json, write_set

__all__ = [
    "read_set",
    "set_json",
    "write_set",
]
