"""Tables of many kinds, drawn at random, each with the reading that its author meant."""

import ast
import re
import statistics
from dataclasses import dataclass
from fractions import Fraction

from exactcov.errors import InputError
from exactcov.tables import read_observations

HEADINGS = ["length", "width", "mass", "depth", "pH", "Höhe", "temp", "yield"]
GROUPS = ["control", "low", "high", "placebo"]
NAMES = [a + b for a in ("An", "Be", "Ca", "Do", "El", "Fi", "Gu", "Ha") for b in "lmnrstvxyz"]
STATISTICS = [statistics.mean, statistics.stdev, min, max, statistics.median, len]


@dataclass
class Invented:
    header: list | None
    cells: list
    values: list  # the rows of the variables
    labels: list | None

    def insert(self, at, heading, column):
        self.header = self.header and [*self.header[:at], heading, *self.header[at:]]
        self.cells = [[*r[:at], str(c), *r[at:]] for r, c in zip(self.cells, column, strict=True)]
        return self

    def text(self):
        return "\n".join(",".join(row) for row in [self.header or [], *self.cells]).lstrip("\n")

    def is_read_as(self, found):
        rows = [tuple(map(Fraction, row)) for row in self.values]
        return found.rows == rows and found.labels == (self.labels and tuple(self.labels))


def measured(r, n=None, p=None, grouped=False, places=None, shuffled=False):
    n, p = n or r.choice([6, 8, 12, 20, 30, 60, 150]), p or r.randint(2, 5)
    k = r.choice([2, 3]) if grouped else 1
    groups = [g * k // n for g in range(n)]
    if shuffled:
        r.shuffle(groups)
    columns = []
    for _ in range(p):
        digits = r.choice([0, 1, 1, 2, 3]) if places is None else places
        sd = r.uniform(5, 40) / 10**digits
        mean, shift = sd * r.uniform(3, 12), sd * r.uniform(-1, 2)
        columns.append([f"{r.gauss(mean + g * shift, sd):.{digits}f}" for g in groups])
    rows = [list(row) for row in zip(*columns, strict=True)]
    labels = [GROUPS[g] for g in groups] if grouped else None
    table = Invented(r.sample(HEADINGS, p), [*rows], rows, labels)
    return table.insert(r.choice([0, p]), "Art", labels) if grouped else table


def teaching(r):
    n, p, (low, high) = (
        r.randint(3, 10),
        r.randint(2, 3),
        r.choice([(0, 5), (-3, 3), (1, 9), (1, 20)]),
    )
    rows = [[str(r.randint(low, high)) for _ in range(p)] for _ in range(n)]
    if r.random() < 0.3:
        rows = [[str(i), *row[1:]] for i, row in enumerate(rows, 1)]
    return Invented(
        r.choice([["x", "y", "z"], ["x1", "x2", "x3"], ["X", "Y", "Z"]])[:p], rows, rows, None
    )


def headerless(r):
    table = measured(r, places=r.randint(1, 3))
    table.header = None
    return table


def headerless_whole(r):
    table = measured(r, p=r.randint(3, 5), places=0)
    table.header = None
    return table


def indexed(r):
    table, start = measured(r, grouped=r.random() < 0.5), r.randint(0, 1)
    index = list(range(start, start + 3 * len(table.cells)))
    index = r.choice([index[: len(table.cells)], r.sample(index, len(table.cells))])
    return table.insert(0, r.choice(["", "Unnamed: 0", "id", "Plant ID", "rownames"]), index)


def with_names(r):
    table = measured(r, n=r.choice([8, 20, 40]), grouped=r.random() < 0.5)
    names = r.sample([*NAMES, "Max", "Min"], len(table.cells) - 1)
    return table.insert(0, r.choice(["name", "label"]), [*names, names[0]])  # two share a name


def ratings(r):
    n, p = r.choice([15, 40, 100]), r.randint(2, 6)
    rows = [[str(r.randint(1, 5)) for _ in range(p)] for _ in range(n)]
    return Invented([f"q{j}" for j in range(p)], rows, rows, None)


CLEAN = {
    "measurements": measured,
    "groups": lambda r: measured(r, grouped=True, shuffled=r.random() < 0.5),
    "one variable": lambda r: measured(r, p=1, grouped=r.random() < 0.5),
    "teaching": teaching,
    "headerless": headerless,
    "headerless whole numbers": headerless_whole,
    "R or pandas index": indexed,
    "names": with_names,
    "ratings": ratings,
}


def summary(r, rows, statistic):
    extra = r.choice([0, 1, 2, 6])
    return [
        f"{statistic(list(map(float, c))):.{len(c[0].partition('.')[2]) + extra}f}"
        for c in zip(*rows, strict=True)
    ]


def summarised(r, labels):
    table = measured(r, n=r.choice([8, 12, 20, 30, 60, 150]))
    first = r.choice([statistics.mean, statistics.mean, sum, statistics.stdev])
    kinds = [first, *r.sample(STATISTICS[1:], r.choice([0, 0, 1, 3]))]
    extra = [summary(r, table.values, kind) for kind in kinds]
    if labels:
        table.insert(0, "plot", [f"p{i}" for i in range(len(table.cells))])
        extra = [[label, *row] for label, row in zip(labels, extra, strict=False)]
    table.cells = table.cells + extra if r.random() < 0.75 else extra + table.cells
    return table


def subtotalled(r):
    table = measured(r, n=r.choice([18, 30, 60, 150]), p=r.randint(3, 5), grouped=True)
    statistic, word = r.choice([statistics.mean, sum]), r.choice([None, "Keskiarvo", "Mean"])
    at, cells, last = table.header.index("Art"), [], []
    is_gathered = not word and r.random() < 0.5
    for group in dict.fromkeys(table.labels):
        members = [i for i, label in enumerate(table.labels) if label == group]
        row = summary(r, [table.values[i] for i in members], statistic)
        cells += [table.cells[i] for i in members]
        (last if is_gathered else cells).append([*row[:at], word or group, *row[at:]])
    table.cells = cells + last
    return table


def added_to_after_the_mean(r):
    table = measured(r, n=r.choice([20, 60, 150]), p=r.randint(3, 5))
    at = r.randint(8, len(table.cells) - 2)
    table.cells.insert(at, summary(r, table.values[:at], r.choice([statistics.mean, sum])))
    return table


def numeric_headings(r):
    table = measured(r, grouped=r.random() < 0.3)
    start, step = r.choice([(0, 1), (0, 1), (1, 1), (2019, 1), (450, 100), (1990, 10)])
    numbers = iter(range(start, 10**4, step))
    table.header = [h if h == "Art" else str(next(numbers)) for h in table.header]
    return table


def class_numbers(r):
    n = r.choice([8, 12, 20, 30, 60, 150])
    table = measured(r, n=n, grouped=True, shuffled=n > 12 and r.random() < 0.5)
    codes = r.choice(["0 1 2", "1 2 3", "0.0 1.0 2.0", "10 20 30", "-1 1 0", "2024 2025 2026"])
    table.labels = [codes.split()[GROUPS.index(label)] for label in table.labels]
    at = table.header.index("Art")
    table.header[at] = r.choice(["target", "y", "g", "V5", "Sorte", "laji", "site_id", "group_id"])
    table.cells = [
        [*c[:at], g, *c[at + 1 :]] for c, g in zip(table.cells, table.labels, strict=True)
    ]
    return table


def row_numbers(r):
    table = measured(r, n=r.choice([12, 20, 30, 60, 150]), grouped=r.random() < 0.5)
    n = len(table.cells)
    numbers = r.choice(
        [
            range(1, n + 1),
            range(n),
            range(101, 101 + n),
            range(n, 0, -1),
            r.sample(range(1, n + 1), n),
            sorted(r.sample(range(1, n + n // 5), n)),
            [i % (n // 2) + 1 for i in range(n)],
            r.sample(range(20270000, 20279999), n),
        ]
    )
    heading = r.choice(["X", "...1", "V1", "lfd", "Kasvi", "n", "№"])
    return table.insert(r.choice([0, 0, len(table.header)]), heading, numbers)


def groups_under_other_headings(r):
    table = measured(r, grouped=True)
    at = table.header.index("Art")
    table.header[at] = r.choice(["site_id", "batchID", "date", "Notebook", "Datenquelle", "Art"])
    return table


def respelt(r):
    table = measured(r, n=30, grouped=True)
    row, at = table.cells[r.randint(1, 8)], table.header.index("Art")
    row[at] = r.choice(["Control", "CONTROL", "con trol", "control.", "contrôl", "\u200bcontrol"])
    return table


def decimal_commas(r):
    table = measured(r, p=1, places=r.randint(1, 2))
    table.header = r.choice([None, ["Länge"], ["length, cm"]])
    table.cells = [[x.rstrip("0").rstrip(".").replace(".", ",")] for [x] in table.cells]
    return table


FAULTY = {
    "summaries in English": lambda r: summarised(r, [r.choice(["Mean", "TOTAL:"]), "SD", "a", "b"]),
    "summaries in Finnish": lambda r: summarised(r, ["Keskiarvo", "Hajonta", "Pienin", "Suurin"]),
    "unlabelled summaries": lambda r: summarised(r, None),
    "summaries of groups": subtotalled,
    "a summary in the middle": added_to_after_the_mean,
    "numeric headings": numeric_headings,
    "class numbers": class_numbers,
    "row numbers": row_numbers,
    "groups under other headings": groups_under_other_headings,
    "labels respelt": respelt,
    "decimal commas": decimal_commas,
}


def outcome(table, path, depth=4, **options):
    """`right`, `wrong`, or for a stop, whether options that it offers lead to the right reading."""
    path.write_text(table.text(), encoding="utf-8")
    try:
        found = read_observations(path, **options)
    except InputError as error:
        offers = offered(error) if depth else []
        results = (outcome(table, path, depth - 1, **options | offer) for offer in offers)
        return "settled" if any(x in ("right", "settled") for x in results) else "refused"
    return "right" if table.is_read_as(found) else "wrong"


def offered(error):
    calls = (
        ast.parse(f"f({x})", mode="eval") for x in re.findall(r"in Python, (.*)\)", str(error))
    )
    return [
        {
            "group" if k.arg == "labels" else k.arg: ast.literal_eval(k.value)
            for k in call.body.keywords
        }
        for call in calls
    ]
