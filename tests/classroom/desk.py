"""What an instructor does with the files in the current folder."""

import csv
from pathlib import Path

import openpyxl


def table(name):
    with Path(name).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def standing(name="marks.csv"):
    return {row[0]: (row[2], row[4]) for row in table(name)[1:]}


def decide(student, heading, value):
    book = openpyxl.load_workbook("marks-review.xlsx")
    header, *rows = book.active.rows
    columns = [cell.value.partition(" (")[0] if cell.value else "" for cell in header]
    row = next(row for row in rows if row[columns.index("id")].value == student)
    row[columns.index(heading)].value = value
    book.save("marks-review.xlsx")


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def add_to_queue(**cells):
    book = openpyxl.load_workbook("marks-review.xlsx")
    book.active.append([cells.get(cell.value.replace(" ", "_")) for cell in book.active[1]])
    book.save("marks-review.xlsx")


def told(student):
    return Path(f"marks-feedback/{student}.txt").read_text(encoding="utf-8")
