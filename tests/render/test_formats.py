"""Formulas keep their meaning, and words stay words, as each format's own reader sees them."""

import io
import re
import shutil
import subprocess
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree

import pypdf
import pytest
from markdown_it import MarkdownIt

import exactcov as ec
from exactcov.claims import value_of
from exactcov.notation import read
from exactcov.problems import ProblemSet
from exactcov.render import FontWarning, document, html, pdf
from exactcov.render.blocks import Display
from exactcov.tutor import Picture, Step, StudentSheet

HOSTILE = (
    r'<script>x</script> [a](b) *c* _d_ `e` #import "f" \input{g} %h &amp; ^^41 ~i @j //k {{7*7}}'
)
CLAIMS = [
    "(1/2)*3 = 3/2",
    "(1/2)*(3/4) = 3/8",
    "(6/2)*(1 + 4) = 15",
    "(4/3)^4 = 256/81",
    "-2^2 = -4",
    "-1 - (2 + 3) + (4 - 5) - 6*7 = 1 + 2 - (-3) - 55",
    "(-2)^2 = 4",
    "(2^3)^2 = 64",
    "[[1, 1/2], [-3, 4]]*[[1, 0], [0, 2]] = [[1, 1], [-3, 8]]",
]


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


@pytest.fixture
def solved(class_of, numeric):
    def make(suffix, claims=CLAIMS):
        problem = replace(numeric, id="by-hand", steps=tuple(map(Step, claims)), pictures=())
        return document(class_of(problems=(problem,)), suffix, content="solutions")

    return make


@pytest.fixture
def hostile(class_of, numeric):
    prompt = f"{HOSTILE}\n- one\n1. two\n===\n\n    four \\$5\x1b[2J\u202e"
    part = replace(numeric.parts[0], label="]<b>", question=HOSTILE)
    picture = Picture({"</text>&}": "diag(1, 2)"})
    problem = replace(numeric, prompt=prompt, parts=(part,), pictures=(picture,))
    return class_of(("<i>", HOSTILE + " $x$"), title=HOSTILE, problems=(problem,))


def pages(data):
    return [
        " ".join(page.extract_text().split()) for page in pypdf.PdfReader(io.BytesIO(data)).pages
    ]


def pdflatex(source, folder):
    (folder / "handout.tex").write_bytes(source)
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "handout.tex"]
    log = subprocess.run(command, cwd=folder, capture_output=True, timeout=60).stdout
    assert b"Output written" in log and b"Overfull" not in log, log[-2000:]
    return pages((folder / "handout.pdf").read_bytes())


def assert_same_meaning(found):
    """Each side of each claim, read back from the page, has the value of the stored text."""
    assert len(found) == len(CLAIMS)
    for shown, claim in zip(found, CLAIMS, strict=True):
        assert list(map(value_of, shown.split("="))) == list(map(value_of, claim.split("=")))


def test_markdown_keeps_the_meaning_of_formulas(solved):
    assert_same_meaning(re.findall(r"\$\$\n(.*?) \\quad \\checkmark", solved(".md").decode()))


def test_latex_keeps_the_meaning_of_formulas(solved):
    formulas = re.findall(r"^\\formula\{(.*?)\}\{\\tick\}", solved(".tex").decode(), re.M | re.S)
    links = [re.findall(r"\\link\{(?:\{\})?(.*)\}%?$", formula, re.M) for formula in formulas]
    assert_same_meaning([" ".join(pieces) for pieces in links])


def spoken(element):
    """MathML as plain text, bracketed wherever its layout groups."""
    parts = [spoken(child) for child in element]
    match element.tag:
        case "mfrac":
            return "(({})/({}))".format(*parts)
        case "msup":
            return "{}^({})".format(*parts)
        case "mtable":
            return ", ".join(parts)
        case "mtr":
            return f"[{', '.join(parts)}]"
    return (element.text or "").replace("\u2062", "*") + "".join(parts)


def test_html_keeps_the_meaning_of_formulas(solved):
    links = re.findall(r'<div class="links">.*?</div>', solved(".html").decode())
    assert_same_meaning([spoken(ElementTree.fromstring(display)) for display in links])


@needs("pdftotext")
def test_pdf_stacks_fractions_raises_powers_and_aligns_matrices(solved):
    claims = ["(701/702)*703 > 0", "(704/705)^706 > 0", "det([[711, 712], [713, 714]]) < 0"]
    command = ["pdftotext", "-bbox", "-", "-"]
    boxes = subprocess.run(command, input=solved(".pdf", claims), capture_output=True).stdout
    found = re.findall(rb'xMin="([\d.]+)" yMin="([\d.]+)"[^>]*>\D*(7\d\d)\D*</word', boxes)
    x = {int(number): float(left) for left, _, number in found}
    y = {int(number): -float(top) for _, top, number in found}
    assert y[701] > y[703] > y[702] and x[701] == pytest.approx(x[702]) and x[703] > x[702]
    assert y[706] > y[704] > y[705] and x[706] > x[704]
    assert y[711] == y[712] > y[713] == y[714] and x[711] == x[713] < x[712] == x[714]


@needs("pdftotext")
def test_pdf_sets_a_space_on_each_side_of_a_relation(solved):
    command = ["pdftotext", "-", "-"]
    text = subprocess.run(command, input=solved(".pdf", ["700 + 1 = 701"]), capture_output=True)
    assert b"700 + 1 = 701" in text.stdout


@needs("pdftotext")
@pytest.mark.parametrize("zeros", [59, 95, 150])
def test_a_term_wider_than_the_page_is_not_cut_off(solved, zeros):
    number = "1" + "0" * zeros
    data = solved(".pdf", [f"10^{zeros} = {number}"])
    assert (
        number.encode()
        in subprocess.run(["pdftotext", "-", "-"], input=data, capture_output=True).stdout
    )


def test_a_long_chain_is_set_in_rows_in_markdown(solved):
    chain = " = ".join(f"{1000 + k} - {k}" for k in range(9))
    rows = re.search(r"aligned}\n(.*)\n.end{aligned", solved(".md", [chain]).decode(), re.S)[1]
    assert (
        rows.count("& = ") == 2 and rows.replace("&", "").replace("\\", "").split() == chain.split()
    )


def test_words_stay_text_in_markdown(hostile):
    page = MarkdownIt().enable(["strikethrough", "table"]).render(document(hostile, ".md").decode())
    allowed = {"h1", "h2", "p", "blockquote", "strong", "em", "code", "br"}
    assert set(re.findall(r"<(\w+)", page)) <= allowed and page.count("<h1") == 1
    assert unescape(page).count(HOSTILE) == 4 and "\x1b" not in page


def test_words_stay_text_in_html(hostile):
    page = document(hostile, ".html").decode()
    main = ElementTree.fromstring(re.search(r"<main.*</main>", page, re.S)[0].replace("<br>", ""))
    assert "".join(main.itertext()).count(HOSTILE) == 4
    assert not re.search(r"<(script|b|i|a|link)\b|\b(src|href)=|url\((?!data:)|[\x1b\u202e]", page)


def test_words_stay_text_in_pdf(hostile):
    (page,) = pages(document(hostile, ".pdf"))
    assert page.replace(" ", "").count(HOSTILE.replace(" ", "")) == 5  # the footer has one too


@needs("pdflatex")
def test_latex_compiles_and_words_stay_text(hostile, class_of, tmp_path):
    ordinary = class_of(("s1", "Zoë O'Dwyer-Müllner"), ("s2", "Đặng Phương Thảo"), ("s3", "Łukasz"))
    sheets = document(ordinary, ".tex", content="solutions").partition(b"\\end{document}")[0]
    short = replace(hostile, sheets=(replace(hostile.sheets[0], student=None),))
    text = " ".join(pdflatex(sheets + document(short, ".tex").split(b"n{document}")[1], tmp_path))
    assert "Müllner" in text and "Łukasz" in text and text.count("Secret conclusion") == 3
    assert text.count(r"\input{g}") == 3 and "<script>x</script>" in text


def test_a_name_that_latex_cannot_draw_is_reported(class_of):
    with pytest.warns(FontWarning) as caught:
        source = document(class_of(("s1", "王小明"), title="Σ 周"), ".tex").decode()
    assert r"\sheet{$\Sigma$ (U+5468)}{s1}" in source
    assert "王小明 (s1)" in str(caught[0].message) and "周" in str(caught[1].message)


def test_a_name_that_no_font_can_draw_is_reported(class_of):
    unassigned = "\U00050000"
    with pytest.warns(FontWarning, match=r"\(s2\), so that sheet shows the id alone"):
        first, second = pages(
            document(class_of(("s1", "Дарья"), ("s2", f"Li {unassigned}")), ".pdf")
        )
    assert "Дарья (s1)" in first and "s2" in second and "Li " not in second


def test_a_class_joined_from_parts_keeps_its_order_and_page_numbers(class_of, monkeypatch):
    monkeypatch.setattr(pdf, "CHARACTERS_AT_ONCE", 12_000)
    students = class_of(*[(f"s{i}", "Name") for i in range(5)])
    data = document(students, ".pdf")
    footers = [re.findall(r"\((s\d)\) ?(\d)$", page) for page in pages(data)]
    assert footers == [[(f"s{i}", "1")] for i in range(5)]
    assert data == document(students, ".pdf")


def test_fragments_for_other_pages():
    assert html.prose_html("One.\n\n$x$ & $y$.") == (
        "<p>One.</p>\n<p><math><mi>x</mi></math> &amp; "
        '<span class="tied"><math><mi>y</mi></math>.</span></p>'
    )
    assert html.blocks_html([Display(read("a = b ≈ c"))]).count("<math") == 3


@pytest.fixture(scope="module")
def one_of_each_family():
    problems = tuple(family.draw("handouts") for family in ec.families())
    return ProblemSet(sheets=(StudentSheet(None, problems),))


@needs("pdflatex")
def test_every_family_compiles_with_pdflatex(one_of_each_family, tmp_path):
    text = " ".join(pdflatex(document(one_of_each_family, ".tex", content="solutions"), tmp_path))
    assert f"Problem {len(ec.families())}." in text


def test_every_family_can_be_shown_in_every_format(one_of_each_family, text_of):
    assert f"Problem {len(ec.families())}." in text_of(one_of_each_family, "solutions")
