import json
from contextlib import suppress
from functools import reduce
from operator import getitem

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactcov as ec
from exactcov import bank, render, tutor
from exactcov.bank import set_file
from exactcov.errors import InputError, TooLarge

FIRST = ("sheets", 0, "problems", 0)


@pytest.fixture(scope="module")
def stored(data):
    """A set written by the first release, which every later one must read."""
    return (data / "set_format_1.json").read_text("utf-8")


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("sets") / "set.json"

    def read_bytes(content):
        path.write_bytes(content)
        return ec.read_set(path)

    return read_bytes


def changed(text, place, value):
    tree = json.loads(text)
    reduce(getitem, place[:-1], tree)[place[-1]] = value
    return json.dumps(tree).encode()


def places(tree, above=()):
    steps = tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ()
    for step in steps:
        yield (*above, step)
        yield from places(tree[step], (*above, step))


def test_a_set_of_format_1_still_verifies_marks_and_renders(stored, read):
    problem_set = read(stored.encode())
    for problem in (problem for sheet in problem_set.sheets for problem in sheet.problems):
        assert tutor.verify(problem) == []
        verdicts = problem.check({part.label: part.answer for part in problem.parts})
        assert {verdict.verdict for verdict in verdicts.values()} == {"correct"}
    assert "Inés Albarrán" in render.document(problem_set, ".md", content="solutions").decode()
    assert read(bank.set_json(problem_set)) == problem_set


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_set_saved_again_on_windows(stored, read, encoding):
    assert read(stored.replace("\n", "\r\n").encode(encoding)) == read(stored.encode())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a complete JSON file"),
        (b'{"format": 1, "sheets": [{"stud', "truncated"),
        (b"id,name\ns001,Mei\n", "not a complete JSON file"),
        (b"\x89PNG\xff\xfe", "not a complete JSON file"),
        (b"[1, 2]", "not an exactcov set"),
        (b'{"sizes": [8]}', "missing required field `format`"),
        (b'{"format": 3, "sheets": "another layout"}', "format 3, from a newer exactcov"),
        (b'{"format": 1, "sheets": []}', "no sheets"),
        pytest.param(b'{"a": ' * 1_000_000, "nested too deeply", id="nesting"),
        pytest.param(b'{"format": 1' + b"0" * 5000 + b"}", "not an exactcov set", id="digits"),
    ],
)
def test_files_that_are_no_sets(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        (("sheets", 1, "student", "id"), "S001", "two sheets have the student id 's001'"),
        (("sheets", 1, "student"), None, "no student id"),
        (("sheets", 1, "problems"), [], "sheet 2 has no problems"),
        (("sheets", 1, "problems", 0, "parts", 0, "label"), "9z", "sheet 2 does not have the part"),
        ((*FIRST, "parts", 1, "label"), "1a", "two parts have the label '1a'"),
        ((*FIRST, "parts", 1, "name"), "ratio", "two parts are named 'ratio'"),
        ((*FIRST, "parts", 0, "marks"), -1, "cannot be worth -1 marks"),
        ((*FIRST, "parts", 0, "kind"), "choice", "no options"),
        ((*FIRST, "parts", 0, "answer"), 3, r"got `int`.*parts\[0\]\.answer"),
        ((*FIRST, "steps", 0, "part"), "other", "step 1 solves 'other'"),
    ],
)
def test_a_fault_is_named(stored, read, place, value, cause):
    with pytest.raises(InputError, match=cause):
        read(changed(stored, place, value))


def test_size_is_limited(stored, read, monkeypatch):
    monkeypatch.setattr(set_file, "MAX_BYTES", 1000)
    with pytest.raises(TooLarge, match="limit"):
        read(stored.encode())


def test_a_different_set_is_overwritten_only_by_force(tmp_path):
    first, second = (ec.generate_set("full-vs-diagonal", seed=seed) for seed in (1, 2))
    path = tmp_path / "set.json"
    ec.write_set(first, path)
    ec.write_set(first, path)
    with pytest.raises(InputError, match="already exists"):
        ec.write_set(second, path)
    assert ec.read_set(path) == first
    ec.write_set(second, path, force=True)
    assert ec.read_set(path) == second


STRANGE = st.sampled_from(
    [None, [], {}, 0, True, "", "$", "$x$", "1/0", "9^9^9", "[[1]]", "[1, 2]", "x = y", "I", "A"]
) | st.sampled_from(["__import__('os').abort()", "covariance(99)", "\x1b[2J", "example", "value"])


@pytest.mark.filterwarnings("ignore::exactcov.render.FontWarning")
@given(data=st.data())
def test_a_damaged_set_raises_only_our_errors(stored, read, data):
    tree = json.loads(stored)
    del tree["sheets"][1:]
    place = data.draw(st.sampled_from(list(places(tree))))
    content = changed(json.dumps(tree), place, data.draw(STRANGE | st.text(max_size=8)))
    uses = [
        lambda found: render.document(found, ".html"),
        lambda found: render.document(found, ".tex", content="solutions"),
        lambda found: ec.export_bank(found, data.draw(st.sampled_from(["moodle", "canvas"]))),
    ]
    for use in uses:
        with suppress(ec.ExactcovError):
            assert use(read(content))
