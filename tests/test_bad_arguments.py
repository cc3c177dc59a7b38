"""A wrong argument to the public interface is an ExactcovError that says what was wanted."""

import os

import pytest

import exactcov as ec
from exactcov.files import write_file

FAMILY = "full-vs-diagonal"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ec.generate([FAMILY]), "named by text, not ['full-vs-diagonal']"),
        (lambda: ec.generate(FAMILY, seed=1.5), "whole number or text, not 1.5"),
        (lambda: ec.generate(FAMILY, seed=1).check("3.16"), "given by part"),
        (lambda: ec.generate(FAMILY, seed=1).check_working(["1 = 1"]), "one text"),
        (lambda: ec.generate_set([FAMILY]), "an argument of its own"),
        (lambda: ec.generate_set(n="3"), "n is a whole number, not '3'"),
        (lambda: ec.generate_set(sheets=2.0), "sheets is a whole number"),
        (lambda: ec.generate_set(level=1), "level is named by text"),
        (lambda: ec.generate_set(students=30), "as a list"),
        (lambda: ec.generate_set(FAMILY, title=2), "title is text"),
        (lambda: ec.families(folders=None), "by its path, not None"),
        (lambda: ec.read_set("a\0.json"), "null character"),
        (lambda: ec.read_roster(["s001"]), "by its path"),
        (lambda: ec.extend_set("week1.json", ["s001"]), "Give a set"),
        (lambda: ec.export_bank("week1.json", "moodle"), "Give a set"),
        (lambda: ec.write_set("week1.json", None), "Give a set"),
        (lambda: ec.grade("week1.json", "r.csv", credit=0.5), "credit is a Credit"),
        (lambda: ec.write_results(None, "marks.csv"), "Give the gradebook"),
        (lambda: ec.plot([[1, 0], [0, 1]]).save(None), "by its path"),
        (lambda: ec.Groups(data=[1, 2], known_mean=["x"]), "known mean"),
    ],
)
def test_a_wrong_argument_is_named(call, message):
    with pytest.raises(ec.ExactcovError) as refusal:
        call()
    assert message in str(refusal.value)


def test_one_name_serves_where_several_may_be_given(tmp_path):
    assert ec.families(str(tmp_path)) == ec.families()
    assert list(ec.fit_all(ec.Groups([8], [[[16, 8], [8, 16]]]), "VVV")) == ["VVV"]


def test_a_pipe_is_never_replaced_by_a_file(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(ec.ExactcovError, match="not an ordinary file"):
        write_file(pipe, "text")
    assert pipe.is_fifo()
