"""The manual's examples are run, page by page, from top to bottom in a copy of docs/examples.

`pycon` blocks are doctests. In a `console` block each `$ exactcov ...` line must exit with 0, or
with N if it ends in `# exit N`, and must print the lines shown below it; `...` stands for any text.
"""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^ *```(pycon|console)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^ *\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)


def squeezed(text):
    return " ".join(text.split())


def first_missing(shown, printed):
    """The first piece of `shown` that `printed` lacks, in that order and whatever the spacing."""
    rest = squeezed(printed)
    for piece in filter(None, map(squeezed, re.split(r"\n|\.\.\.", shown))):
        _, found, rest = rest.partition(piece)
        if not found:
            return piece
    return None


def run_console(block, run):
    _, *commands_and_outputs = COMMAND.split(block)
    for line, shown in zip(commands_and_outputs[::2], commands_and_outputs[1::2], strict=True):
        program, *arguments = shlex.split(line.replace("\\\n", " "), comments=True)
        assert program == "exactcov", f"$ {line}\nis not run: put it in an sh block"
        status = re.search(r"# exit (\d)$", line)
        result = run(*arguments)
        printed = result.stderr + result.stdout + result.stderr  # notes come before or after
        report = f"$ {line}\n{result.stdout}{result.stderr}"
        assert result.returncode == (int(status[1]) if status else 0), report
        assert first_missing(shown, printed) is None, report


def run_pycon(block, names, page, line):
    test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), line)
    runner = doctest.DocTestRunner(
        verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    )
    report = []
    runner.run(test, out=report.append, clear_globs=False)
    assert not report, "".join(report)
    names.update(test.globs)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))],
    ids=lambda page: page.name,
)
def test_examples_run_as_shown(page, run, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    shutil.copytree(ROOT / "docs" / "examples", tmp_path, dirs_exist_ok=True)
    text, names = page.read_text("utf-8"), {"__name__": "__main__"}
    for block in BLOCK.finditer(text):
        if block[1] == "console":
            run_console(block[2], run)
        else:
            run_pycon(block[2], names, page, text.count("\n", 0, block.start(2)))


def test_links_between_pages_lead_somewhere():
    broken = [
        f"{page.name}: {target}"
        for page in PAGES
        for target in re.findall(r"\]\(([\w./-]+\.\w+)(?:#[\w-]+)?\)", page.read_text("utf-8"))
        if not (page.parent / target).exists()
    ]
    assert not broken


@pytest.mark.parametrize(
    ("shown", "missing"),
    [
        ("ratio 256/81\n...\nAIC", None),
        ("ratio ... 81", None),
        ("255", "255"),
        ("AIC\nratio", "ratio"),
    ],
)
def test_shown_output_must_occur_in_order(shown, missing):
    assert first_missing(shown, "ratio   256/81\nadded 1\nAIC") == missing
