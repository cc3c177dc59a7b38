import json
import os
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactcov.bank import set_json
from exactcov.render import file_names, pdf


@pytest.fixture
def saved(run, class_of):
    path = Path("week.json")
    path.write_bytes(set_json(class_of(("s001", "Ana Lima"), ("../x", "王小明"))))
    return path


def files():
    return sorted(path.as_posix() for path in Path().rglob("*") if path.is_file())


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.md", b"# Week"), ("a.TEX", b"\\doc"), ("a.html", b"<!DOC"), ("a.pdf", b"%PDF")],
)
def test_the_suffix_picks_the_format(run, saved, name, start):
    result = run("render", saved, "-o", name, "--json")
    assert result.returncode == 0 and json.loads(result.stdout) == {"files": [name]}
    assert Path(name).read_bytes().startswith(start)


def test_without_a_file_the_set_is_shown(run, saved):
    assert "4913" not in run("render", saved).stdout
    assert "4913" in run("render", saved, "--key").stdout


def test_each_student_gets_a_file_and_solutions_lie_apart(run, saved):
    run("render", saved, "-o", "out/w.md", "--per-student")
    run("render", saved, "-o", "out/w.md", "--per-student", "--solutions")
    copies = [path.read_text("utf-8") for path in sorted(Path("out").glob("w-*"))]
    assert ["Ana Lima" in text for text in copies] == [False, True]
    assert not any("4913" in text for text in copies)
    assert "4913" in Path("out/solutions-w-s001.md").read_text("utf-8") and len(files()) == 5


@given(st.lists(st.text("aA./\\ +é\0:", min_size=1, max_size=3) | st.text(min_size=1), unique=True))
def test_file_names_are_safe_and_distinct_on_any_disk(ids):
    names = file_names(ids)
    assert len({name.casefold() for name in names}) == len(ids)
    assert all(name.isascii() and len(name) < 100 for name in names)
    assert not set("".join(names)) & set('/\\:*?"<>| \0')


def test_no_file_is_named_as_a_windows_device():
    names = file_names(["aux", "NUL", "con.lee", "com1", "connor"])
    assert [name[0] for name in names[:4]] == ["_"] * 4 and names[4] == "connor"


def test_a_tampered_set_is_refused_and_the_old_file_kept(run, saved):
    saved.write_bytes(saved.read_bytes().replace(b"289*17", b"289*18"))
    Path("a.html").write_text("old")
    result = run("render", saved, "-o", "a.html", "--solutions")
    assert result.returncode == 1 and re.search("s001, problem 1 .*step 2", result.stderr)
    assert Path("a.html").read_text() == "old"


def test_a_fault_in_the_last_sheet_writes_no_file_and_is_located(run, saved):
    stored = json.loads(saved.read_bytes())
    stored["sheets"][1]["problems"][1]["prompt"] = "It costs $5."
    saved.write_text(json.dumps(stored))
    result = run("render", saved, "-o", "a.md", "--per-student")
    assert result.returncode == 2 and "../x, problem 2" in result.stderr
    assert files() == ["week.json"]


@pytest.mark.parametrize("disguise", [Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize("options", [["-o", "w-s001.md"], ["-o", "w.md", "--per-student"]])
def test_a_set_is_never_written_over(run, saved, disguise, options):
    before = saved.read_bytes()
    disguise(Path("w-s001.md"), saved)
    result = run("render", saved, *options)
    assert result.returncode == 2 and "is being read" in result.stderr
    assert Path("w-s001.md").read_bytes() == before and len(files()) == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "week.json"], "not .json"),
        (["-o", "handout"], "no suffix"),
        (["--per-student"], "Name the file"),
        (["-o", "a.md", "--key", "--solutions"], "Choose --key or --solutions"),
    ],
)
def test_bad_options_are_named(run, saved, options, cause):
    result = run("render", saved, *options)
    assert result.returncode == 2 and cause in result.stderr and files() == ["week.json"]


def test_without_the_extra_the_install_command_is_named(run, saved, monkeypatch):
    monkeypatch.setattr(pdf, "find_spec", lambda name: None)
    result = run("render", saved, "-o", "a.pdf")
    assert result.returncode == 2 and 'pip install ".[pdf]"' in result.stderr


def test_an_undrawable_name_is_reported_on_standard_error(run, saved):
    result = run("render", saved, "-o", "a.tex")
    assert result.returncode == 0 and "cannot draw the name 王小明" in result.stderr


def test_an_interrupted_write_leaves_the_old_file(run, saved, monkeypatch):
    def interrupt(descriptor):
        raise KeyboardInterrupt

    Path("a.md").write_text("old")
    monkeypatch.setattr(os, "fsync", interrupt)
    assert run("render", saved, "-o", "a.md", "--force").returncode == 130
    assert Path("a.md").read_text() == "old" and files() == ["a.md", "week.json"]
