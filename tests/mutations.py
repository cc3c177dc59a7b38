"""Spoil each number of a stored problem in turn, and see whether `verify` notices.

    python tests/mutations.py [PROBLEMS]    so many of each family, with every survivor

It works on the JSON, and finds numbers by its own rules, not by those of the checker.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import partial, reduce
from itertools import islice
from operator import getitem

import msgspec
from fingerprints import FOR_VERIFY

import exactcov as ec
from exactcov.tutor import verify

COUNTS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
OTHER_WORD = dict(zip(COUNTS, [*COUNTS[1:], "zero"], strict=True)) | {
    "half": "third",
    "halve": "double",
    "twice": "thrice",
    "double": "triple",
    "first": "second",
    "second": "first",
}
NUMBER = re.compile(rf"\d+|\b(?:{'|'.join(OTHER_WORD)})\b", re.IGNORECASE)
PROSE = {"prompt", "question", "text", "why", "hints", "feedback", "conclusion"}
LABELS = {"id", "family", "title", "name", "label", "symbol", "part", "aliases"}
BY_NAME = {"givens", "unknowns", "covariances", "points", "counterexample", "data", "sources"}


@dataclass(frozen=True)
class Mutant:
    field: str  # such as parts.slips.formula
    kind: str
    change: str
    fields: Callable[[], dict]

    @property
    def problem(self):
        return loaded(self.fields())

    @property
    def survives(self):
        return not verify(self.problem)


def stored(problem):
    return json.loads(msgspec.json.encode(problem, enc_hook=float))


def loaded(fields):
    return msgspec.convert(fields, ec.Problem, dec_hook=lambda _, marks: marks)


def without_sources(value):
    """As format 1 would have it."""
    if isinstance(value, dict):
        return {k: without_sources(v) for k, v in value.items() if k not in FOR_VERIFY}
    return list(map(without_sources, value)) if isinstance(value, list) else value


def texts(value, path=()):
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from texts(item, (*path, key))


def field_of(path):
    names = [key for key in path if isinstance(key, str)]
    last = next((i for i, name in enumerate(names) if name in BY_NAME), len(names))
    return ".".join(names[: last + 1])


def with_text(fields, path, text):
    copy = deepcopy(fields)
    reduce(getitem, path[:-1], copy)[path[-1]] = text
    return copy


def kind_of(field, text, found):
    if field.rpartition(".")[2] not in PROSE:
        return "formula"
    before = text[: found.start()].split("$")
    if len(before) % 2:
        return "numeral" if found[0].isdigit() else "number word"
    inside = text.split("$")[len(before) - 1]
    return "quoted" if inside[0] == "?" else "statement" if re.search("[=<>≈]", inside) else "bare"


def mutants(fields):
    """The problem with one number changed, for each number in each of its texts."""
    for path, text in texts(fields):
        if (field := field_of(path)).rpartition(".")[2] in LABELS:
            continue
        for found in NUMBER.finditer(text):
            old = found[0]
            new = str(int(old) + 1).zfill(len(old)) if old.isdigit() else OTHER_WORD[old.lower()]
            before, after = text[: found.start()], text[found.end() :]
            change = f"{before[-40:]}<{old} to {new}>{after[:25]}"
            changed = partial(with_text, fields, path, before + new + after)
            yield Mutant(field, kind_of(field, text, found), change, changed)


def shortened(fields):
    """The problem with one step deleted, for each step."""
    for place, step in enumerate(steps := fields["steps"]):
        rest = [*steps[:place], *steps[place + 1 :]]
        yield Mutant("steps", "deleted", str(step["claim"]), partial(dict, fields, steps=rest))


def main(size=1):
    tried, missed = Counter(), Counter()
    for family in ec.families():
        for problem in islice(filter(None, map(family.at, family.order("mutations"))), size):
            for mutant in (*mutants(stored(problem)), *shortened(stored(problem))):
                tried[row := f"{mutant.field} ({mutant.kind})"] += 1
                if mutant.survives:
                    missed[row] += 1
                    print(f"{problem.id} {row}: {mutant.change!r}")
    for row in sorted(tried):
        print(f"{row:48} missed {missed[row]:4} of {tried[row]:4}")
    print(f"{'all':48} missed {missed.total():4} of {tried.total():4}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
