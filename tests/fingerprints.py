"""The record of what each family writes, so that no problem changes without a new version.

    python tests/fingerprints.py           check every grid, and renew the record
    python tests/fingerprints.py --check   check every grid, and write nothing

For each family the record holds its version and three digests: of its file, of a sample of its
problems, and of all of them. Every grid is written out again, since shared code can change a
problem too. A family whose file or problems are not those on record is also verified in full.
"""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from hashlib import sha256
from itertools import islice
from pathlib import Path

import msgspec

import exactcov as ec
from exactcov.author.trial import try_family
from exactcov.bank import find_family

RECORD = Path(__file__).parent / "data" / "fingerprints.json"
FOR_VERIFY = ("sources", "data", "ties", "stepless")  # they change nothing shown or marked
UNUSED = (("exact", ""), ("any_signs", False))  # later fields, at their defaults
RENEW = "run `python tests/fingerprints.py`"


def digest(problems):
    """Of every field of every problem. An empty field adds nothing, so a new one can be added."""
    filled = [_without_blanks(msgspec.to_builtins(each, enc_hook=str)) for each in problems]
    return sha256(json.dumps(filled, sort_keys=True).encode()).hexdigest()[:16]


def _without_blanks(value):
    if isinstance(value, dict):
        kept = {k: v for k, v in value.items() if v not in ((), [], {}) and (k, v) not in UNUSED}
        return {k: _without_blanks(v) for k, v in kept.items() if k not in FOR_VERIFY}
    return list(map(_without_blanks, value)) if isinstance(value, list | tuple) else value


def of_file(family):
    source = Path(family.write.__code__.co_filename).read_text(encoding="utf-8")
    return sha256(source.encode()).hexdigest()[:16]


def of_sample(family):
    """In a seed's order, which must not change either."""
    return digest(islice(filter(None, map(family.sketch, family.order(0))), 10))


def of_grid(family):
    pinned = [family.draft(pin).problem for pin in family.pins]
    return digest([*pinned, *map(family.sketch, range(family.size))])


def examined(family, old):
    """The family's new entry, and whatever is against recording it."""
    new = {
        "version": family.version,
        "file": of_file(family),
        "sample": of_sample(family),
        "grid": of_grid(family),
    }
    if old and family.version <= old["version"] and new | {"file": old["file"]} != old:
        return new, [f"The problems of {family.name} have changed. Raise its version and {RENEW}."]
    return new, [] if new == old else try_family(family).failures


def recorded():
    return json.loads(RECORD.read_text(encoding="utf-8"))


def _examined(name):
    return examined(find_family(name), recorded().get(name))


def main(arguments):
    if arguments not in ([], ["--check"]):
        return __doc__
    names, old, record, complaints = sorted(f.name for f in ec.families()), recorded(), {}, []
    with ProcessPoolExecutor() as pool:
        for name, (entry, faults) in zip(names, pool.map(_examined, names), strict=True):
            complaints += faults
            if kept := old.get(name) if faults else entry:
                record[name] = kept
    if not arguments:
        RECORD.write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
    elif record != old:
        complaints.append(f"The record is out of date: {RENEW}.")
    return "\n".join(complaints) or 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
