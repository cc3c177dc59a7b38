import csv
import io
import zipfile
from datetime import datetime
from decimal import Decimal

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exactcov.errors import InputError, TooLarge
from exactcov.tables import holds_table, read_table, reading, table_bytes

ROWS = [
    ("id", "name", "answer"),
    ("s1", "Inés Albarrán", r"\frac{4}{3}\,"),
    ("s2", "Zoë O'Dwyer", "[[2, 0]; [0, 1]]"),
    ("s3", "Müllner, Zoë", "2 0\n0 1/2"),
]


def cells(path, **options):
    return [row.cells for row in read_table(path, **options).rows]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_gives_the_same_cells(tmp_path, encoding, separator, ending):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(ROWS)
    (tmp_path / "t.csv").write_bytes(text.getvalue().replace("\r\n", ending).encode(encoding))
    assert cells(tmp_path / "t.csv") == ROWS


def test_rows_keep_the_numbers_that_a_spreadsheet_shows(tmp_path):
    (tmp_path / "t.csv").write_text('Title\n\na,b\n"two\nlines",1\n,\nlast,2\n')
    assert [row.number for row in read_table(tmp_path / "t.csv").rows] == [1, 3, 4, 6]


def test_a_stray_quote_spoils_only_its_own_line(tmp_path):
    (tmp_path / "t.csv").write_text('id,a\ns1,"4/3\ns2,"1,5"\ns3,"7\ns4,8\n')
    expected = [("s1", '"4/3'), ("s2", "1,5"), ("s3", '"7'), ("s4", "8")]
    assert cells(tmp_path / "t.csv")[1:] == expected


def test_an_accent_far_into_a_plain_file_is_read(tmp_path):
    (tmp_path / "t.csv").write_bytes(("s001,plain text\n" * 20_000 + "s002,−3/2\n").encode())
    assert cells(tmp_path / "t.csv")[-1] == ("s002", "−3/2")


def test_workbook_cells_are_text_and_a_cover_sheet_is_passed_over(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["About this file"])
    sheet = book.create_sheet("Data")
    sheet.append([0.1, 123.0, 1e-7, datetime(2027, 4, 3), "=-3/2"])
    sheet["B4"] = datetime(2027, 4, 3, 9, 5)
    book.save(tmp_path / "t.xlsx")
    table = read_table(tmp_path / "t.xlsx", formulas=True)
    assert table.rows == (
        (1, ("0.1", "123", "1e-07", "2027-04-03", "=-3/2")),
        (4, ("", "2027-04-03 09:05:00")),
    )
    assert "'Data'" in table.notes[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\n ,\n", "empty"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), r"\.xls workbook"),
        (table_bytes(ROWS, ".xlsx")[:900], "damaged"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "not a CSV"),
    ],
    ids=["empty", "blank", "xls", "truncated", "binary"],
)
def test_a_file_that_is_no_table_names_the_cause(tmp_path, content, cause):
    (tmp_path / "t.xlsx").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_table(tmp_path / "t.xlsx")


def test_a_zipped_download_is_read(data, tmp_path):
    sample = data / "sheets" / "responses_google_forms.csv"
    with zipfile.ZipFile(tmp_path / "Week 1.csv.zip", "w") as archive:
        archive.write(sample, "Week 1.csv")
    assert cells(tmp_path / "Week 1.csv.zip") == cells(sample)


def test_a_set_is_not_taken_for_a_table(tmp_path):
    (tmp_path / "set.json").write_text('{"id": 1, "1a": 2}')
    with pytest.raises(InputError, match="not a table"):
        read_table(tmp_path / "set.json")


def test_a_missing_file_is_our_error(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        read_table(tmp_path / "absent.csv")


@pytest.mark.parametrize("limit", ["MAX_FILE_BYTES", "MAX_ROWS", "MAX_CELLS"])
def test_limits(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(reading, limit, 10)
    (tmp_path / "t.csv").write_text("1,2\n" * 11)
    with pytest.raises(TooLarge, match="limit"):
        read_table(tmp_path / "t.csv")


def test_a_small_zip_that_unpacks_large_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_UNPACKED_BYTES", 10**6)
    with zipfile.ZipFile(tmp_path / "t.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(2 * 10**6))
    with pytest.raises(TooLarge, match="unpacks"):
        read_table(tmp_path / "t.xlsx")


def test_text_is_never_written_as_a_formula():
    texts = ["=1+1", "+1", "-3/2", "@SUM(A1)", "\t=1", "#NAME?"]
    rows = [["answer", "score"], *([text, Decimal("1.5")] for text in texts)]
    written = list(csv.reader(io.StringIO(table_bytes(rows, ".csv").decode())))
    assert written[1:6] == [[f"'{text}", "1.5"] for text in texts[:5]]
    sheet = openpyxl.load_workbook(io.BytesIO(table_bytes(rows, ".xlsx"))).active
    assert [(a.value, a.data_type, b.value) for a, b in list(sheet.rows)[1:]] == [
        (text, "s", 1.5) for text in texts
    ]


@settings(max_examples=20)
@given(st.lists(st.text(max_size=12), min_size=1, max_size=4))
def test_a_workbook_holds_what_was_written(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "written.xlsx"
    rows = [["id", "score"], ["s1", 2, *texts]]
    path.write_bytes(table_bytes(rows, ".xlsx"))
    assert holds_table(path, rows)
    assert not holds_table(path, [rows[0], ["s1", 3, *texts]])


CODE_PAGES = [
    ("cp1252", "cp1252", "Zoë Núñez, 4²/3²"),
    ("latin-1", "cp1252", "Søren O’Dwyer"),
    ("Windows-1251", "cp1251", "Иван Петров"),
    ("windows-1250", "cp1250", "Łukasz Dvořák"),
    ("cp1254", "cp1254", "Ayşe Yılmaz"),
    ("mac-roman", "mac-roman", "Chloé √2"),
    ("macintosh", "mac-roman", "Anaïs"),
    ("cp850", "cp850", "João Åberg"),
    ("shift_jis", "cp932", "髙橋 ①"),
    ("cp932", "cp932", "山田 太郎"),
    ("euc-kr", "cp949", "김민준"),
    ("gbk", "gbk", "王小明"),
    ("big5", "cp950", "陳美玲"),
    ("windows-874", "cp874", "สมชาย"),
]


@pytest.mark.parametrize(("typed", "saved", "name"), CODE_PAGES)
def test_a_code_page_is_never_guessed_and_is_read_when_named(tmp_path, typed, saved, name):
    (tmp_path / "t.csv").write_text(f'id,name\ns1,"two\nlines"\n\ns2,"{name}"\n', encoding=saved)
    with pytest.raises(InputError, match=r"t.csv, row 4: .*CSV UTF-8 or as XLSX.*--encoding"):
        read_table(tmp_path / "t.csv")
    assert cells(tmp_path / "t.csv", encoding=typed)[-1] == ("s2", name)


@pytest.mark.parametrize("saved", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_outranks_the_option(tmp_path, saved):
    (tmp_path / "t.csv").write_text("id,name\ns1,Zoë\n", encoding=saved)
    assert cells(tmp_path / "t.csv", encoding="cp1252") == [("id", "name"), ("s1", "Zoë")]


def test_utf_16_without_its_mark_must_be_named(tmp_path):
    (tmp_path / "t.csv").write_text("id,name\ns1,Bo\n", encoding="utf-16-le")
    with pytest.raises(InputError, match="--encoding utf-16"):
        read_table(tmp_path / "t.csv")
    assert cells(tmp_path / "t.csv", encoding="utf-16")[1] == ("s1", "Bo")


@pytest.mark.parametrize("name", ["ansi-ish", "", "hex", "rot13", "idna", "a\0", "\udcff"])
@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_an_unknown_encoding_is_named(tmp_path, name, suffix):
    (tmp_path / f"t{suffix}").write_bytes(table_bytes(ROWS, suffix))
    with pytest.raises(InputError, match="no encoding named"):
        read_table(tmp_path / f"t{suffix}", encoding=name)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("title", ["Stats, Spring", "A; B"])
@pytest.mark.parametrize(
    "rows",
    [
        [("id", "name"), ("s1", "Lee, Ann"), ("s2", "Wu, Bo")],
        [("x", "y"), ("1,5", "2,5"), ("3,1", "-4,2"), ("5,1", "7,2")],
        [("id", "1a"), ("s1", "2 1; 1 2"), ("s2", "3 1; 1 3")],
        [("id", "1a"), ("s1", "2\t1\n1\t2"), ("s2", "[[3, 1],\n[1, 3]]")],
    ],
)
def test_a_title_does_not_choose_the_separator(tmp_path, separator, title, rows):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    (tmp_path / "t.csv").write_text(f"{title}\n{text.getvalue()}")
    assert cells(tmp_path / "t.csv")[-len(rows) :] == rows


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("Stats 101, Spring\nid;name\ns1;Lee, Ann\ns2;Wu, Bo\n", ("s2", "Wu, Bo")),
        ("Lab data, week 3, group B\n\nx\ty\n1,5\t2,5\n3,1\t4,2\n5,1\t7,2\n", ("5,1", "7,2")),
        ('id, name\ns1, "Lee, Ann"\n', ("s1", "Lee, Ann")),
        ("id,name\ns1,a+AOk-b\n", ("s1", "a+AOk-b")),
    ],
)
def test_text_that_looks_like_another_dialect(tmp_path, text, last):
    (tmp_path / "t.csv").write_text(text)
    assert cells(tmp_path / "t.csv")[-1] == last


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("title", ["", "Stats, Spring\n", "Lab, week 3, B\nRoom 4, east\n\n"])
@pytest.mark.parametrize("heading", ["1a", "1a. Find S, then D"])
@pytest.mark.parametrize(
    "cell", ["matrix(c(9,1,1,#),nrow=2)", "[[#, 1], [1, 9]]", "Lee, Ann", "#,5"]
)
def test_commas_in_cells_do_not_outvote_the_header(tmp_path, separator, title, heading, cell):
    rows = [("id", heading, "1b"), *((f"s{i}", cell.replace("#", str(i)), "9") for i in range(10))]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    (tmp_path / "t.csv").write_text(title + text.getvalue())
    assert cells(tmp_path / "t.csv")[-11:] == rows


def test_semicolons_in_cells_do_not_outvote_the_header(tmp_path):
    (tmp_path / "t.csv").write_text("id,1a\n" + "".join(f"10{i},4;{i};1\n" for i in range(9)))
    assert cells(tmp_path / "t.csv")[1] == ("100", "4;0;1")


@pytest.mark.parametrize("formulas", [False, True])
def test_a_workbook_escapes_its_carriage_returns(tmp_path, formulas):
    book = openpyxl.Workbook()
    book.active.append(["4 1_x000D_\n1 3", "9_x000d_\n", "1_x0009_2_x000D_3", "pos_x0041_"])
    book.save(tmp_path / "t.xlsx")
    assert cells(tmp_path / "t.xlsx", formulas=formulas) == [
        ("4 1\n1 3", "9", "1\t2\n3", "pos_x0041_")
    ]


def with_saved_value(path, cell, recalculate):
    """A workbook whose cell B2 is a formula, saved as this XML."""
    book = openpyxl.Workbook()
    book.active.append(["x", "y"])
    book.active.append([0, 777])
    book.calculation.fullCalcOnLoad = recalculate
    book.save(plain := io.BytesIO())
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b't="n"><v>777</v>', cell))
    return path


@pytest.mark.parametrize(
    ("cell", "recalculate", "row"),
    [
        (b"><f>A2+5</f><v>5</v>", True, ("0", "5")),
        (b"><f>A2</f><v>0</v>", False, ("0", "0")),
        (b't="str"><f>""</f><v></v>', False, ("0",)),
    ],
)
def test_a_formula_gives_its_saved_value(tmp_path, cell, recalculate, row):
    assert cells(with_saved_value(tmp_path / "t.xlsx", cell, recalculate))[1] == row


@pytest.mark.parametrize("cell", [b"><f>A2+5</f>", b"><f>A2+5</f><v/>", b"><f>A2+5</f><v>0</v>"])
def test_a_formula_that_was_never_worked_out_is_refused(tmp_path, cell):
    path = with_saved_value(tmp_path / "t.xlsx", cell, recalculate=True)
    with pytest.raises(InputError, match=r"row 2, column 2: the formula '=A2\+5' has no saved"):
        read_table(path)
    assert cells(path, formulas=True)[1] == ("0", "=A2+5")


@pytest.mark.parametrize("named", ["cp1252", "mac-roman", "cp1251", "gbk"])
@pytest.mark.parametrize("cell", ["Zoë", "4²/3²", "Иван"])
def test_utf_8_is_not_garbled_by_an_encoding_meant_for_another_file(tmp_path, named, cell):
    (tmp_path / "t.csv").write_bytes(table_bytes([["id", "x"], ["s1", cell]], ".csv"))
    with pytest.raises(InputError, match=f"{cell}.* in UTF-8.*leave out --encoding"):
        read_table(tmp_path / "t.csv", encoding=named)
    assert cells(tmp_path / "t.csv", encoding="utf_8_sig")[1] == ("s1", cell)
