"""A name in any script is drawn rightly or reported, and never disturbs what stands beside it."""

import io
import warnings

import pypdf
import pytest
import uharfbuzz as hb

from exactcov.render import FontWarning, document, shaping, terminal

ID = "2023-45"
RIGHT_TO_LEFT = [
    "שרה כהן",
    "שָׂרָה 2",
    "محمد عبد الله",
    "علی\u200cرضا",
    "Ali علي",
    "Ana\u200f",
    "Bo ٣",
]
JOINED = ["प्रिया शर्मा", "চক্রবর্তী", "ஸ்ரீ", "น้ำใจ", "ស្រីពៅ", "مُحَمَّد"]


@pytest.fixture
def fonts(monkeypatch):
    """Choose the fonts that the computer has."""

    def install(files):
        shaping._families.cache_clear()
        monkeypatch.setattr(shaping, "_system_fonts", lambda: files)

    yield install
    shaping._families.cache_clear()


def as_drawn(pdf):
    """The ASCII characters of the first page, in the order in which they are painted."""
    return "".join(
        c
        for c in pypdf.PdfReader(io.BytesIO(pdf)).pages[0].extract_text(extraction_mode="layout")
        if c.isascii() and not c.isspace()
    )


@pytest.mark.filterwarnings("ignore::exactcov.render.FontWarning")
@pytest.mark.parametrize("name", [*RIGHT_TO_LEFT, "\u202eAna", "\u2067Ana"])
def test_a_pdf_keeps_the_id_and_the_marks_in_order(class_of, name):
    drawn = as_drawn(document(class_of((ID, name)), ".pdf")).replace(")", "")
    assert f"{ID}4marks" in drawn and drawn.endswith(f"{ID}1")


@pytest.mark.parametrize("name", RIGHT_TO_LEFT)
def test_other_formats_set_the_name_apart(class_of, printed, name):
    week = class_of((ID, name), title="תרגיל 3")
    page, text = document(week, ".html").decode(), document(week, ".md").decode()
    assert f"<bdi>{name}</bdi> ({ID})" in page and "<h1><bdi>תרגיל 3</bdi>" in page
    assert f"\u2068{name}\u2069 ({ID})" in text
    title, _, *reader = printed(terminal.show_set(week)).splitlines()[:4]
    assert (title, reader) == ("תרגיל 3", [name, ID])


@pytest.mark.parametrize("name", ["\u202aAna Lima\u202c", "Ana\u200b Lima\u200e"])
@pytest.mark.parametrize("suffix", [".tex", ".pdf"])
def test_an_invisible_character_does_not_cost_a_student_their_name(class_of, name, suffix):
    with warnings.catch_warnings(action="error"):
        data = document(class_of((ID, name)), suffix)
    assert f"AnaLima({ID})" in (
        as_drawn(data) if suffix == ".pdf" else data.decode().replace(" ", "")
    )


@pytest.mark.parametrize("name", JOINED)
def test_without_a_font_that_joins_it_a_name_is_reported(class_of, fonts, name):
    fonts({})
    with pytest.warns(FontWarning, match=rf"\({ID}\), so that sheet shows the id alone"):
        data = document(class_of((ID, name)), ".pdf")
    assert data == document(class_of((ID, "")), ".pdf")


@pytest.mark.parametrize("name", JOINED)
def test_a_font_with_the_letters_and_not_the_rules_is_passed_over(class_of, fonts, tmp_path, name):
    (script,) = shaping.scripts_in(name)
    if not (family := script.font()):
        pytest.skip(f"no font for {script.code} is installed")
    with warnings.catch_warnings(action="error"):
        page = pypdf.PdfReader(io.BytesIO(document(class_of((ID, name)), ".pdf"))).pages[0]
    assert any(
        family.replace(" ", "") in font["/BaseFont"]
        for font in map(
            pypdf.generic.IndirectObject.get_object, page["/Resources"]["/Font"].values()
        )
    )

    path, index = shaping._system_fonts()[family]
    letters = hb.SubsetInput()
    letters.unicode_set.update(set(map(ord, name)))
    letters.drop_table_tag_set.update({int.from_bytes(tag) for tag in (b"GSUB", b"GPOS", b"morx")})
    bare = tmp_path / "bare.ttf"
    bare.write_bytes(hb.subset(hb.Face(hb.Blob.from_file_path(path), index), letters).blob.data)
    fonts({"Noto Serif": (str(bare), 0), "Plain": (path, index)})
    assert script.font() == "Plain"
