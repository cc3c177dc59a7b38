"""Figures are held to their sources: what fails, what passes, and what is said of older sets."""

import json
from pathlib import Path

import pytest
from mutations import loaded, stored, texts, with_text, without_sources

import exactcov as ec
from exactcov.tutor import verify


def fields_of(family, seed=1):
    return stored(ec.generate(family, seed=seed))


def edited(fields, *changes, only=""):
    """With each (old, new) replaced in every text, or in those of one field."""
    for old, new in changes:
        places = [(path, text) for path, text in texts(fields) if old in text]
        places = [(p, text) for p, text in places if only in ("", *p) and "sources" not in p]
        assert places, old
        for path, text in places:
            fields = with_text(fields, path, text.replace(old, new))
    return fields


def complaints(fields):
    return [str(failure) for failure in verify(loaded(fields))]


def verdict(run, *problems, format=2):
    sheets = [{"student": None, "problems": list(problems)}]
    Path("set.json").write_text(json.dumps({"format": format, "sheets": sheets}))
    return run("verify", "set.json")


@pytest.fixture(scope="module")
def contour():
    """3x² - 2xy + 5y² = 42 at level 1."""
    return fields_of("contour-to-covariance")


def test_the_message_shows_both_formulas(contour):
    assert complaints(edited(contour, ("= 42$", "= 84$"), only="prompt")) == [
        "prompt: it has 3*x^2 - 2*x*y + 5*y^2 = 84, "
        "but its source gives 3*x^2 - 2*x*y + 5*y^2 = 42."
    ]


def test_a_question_changed_with_its_datum_contradicts_the_key(contour):
    changed = edited(contour, ("= 42$", "= 84$"), only="prompt")
    changed["data"]["k"] = "84"
    assert complaints(changed)[0].startswith("tie 1: all(is_covariance(Sigma), 84*")
    assert "nothing that is checked uses" in complaints(changed | {"ties": []})[0]


def test_a_problem_changed_throughout_passes(contour):
    changed = edited(
        contour,
        ("42", "84"),
        ("[[15, 3], [3, 9]]", "[[30, 6], [6, 18]]"),
        ("[[1/14, -1/84], [-1/84, 5/84]]", "[[1/28, -1/84], [-1/84, 5/84]]"),
        ("15*9 - 9 = 126", "30*18 - 36 = 504"),
        ("3*sqrt(14)", "6*sqrt(14)"),
    )
    assert complaints(changed) == ["conclusion: it has 3, but its source gives 6."]
    assert complaints(edited(changed, ("$3$", "$6$"), only="conclusion")) == []


@pytest.mark.parametrize(
    ("field", "old", "new"),
    [
        ("prompt", "A component has mean zero.", "Zero is the mean of a Gaussian component."),
        ("prompt", "= 42$", "=6*7$"),
        ("question", "Find its covariance", "Find, for one component, the covariance"),
        ("why", "until its right side is 1.", "as far as it takes."),
        ("why", "To invert", "As $det(B) = 15 - 1$, to invert"),
        ("claim", "15*9 - 9 = 126", "135 - 3^2"),
        ("means", "= c*(3*x^2 - 2*x*y + 5*y^2)", "= 3*x^2 + 5*y^2 - 2*x*y"),
        ("formula", "Sigma^-1", "B/42"),
        ("level", "1", "2/2"),
    ],
)
def test_an_edit_that_is_still_true_passes(contour, field, old, new):
    assert complaints(edited(contour, (old, new), only=field)) == []


def test_true_steps_may_be_added(contour):
    steps = [{"claim": "z = 7", "why": "Take $z = 7$."}, {"claim": "6*z = 42"}, *contour["steps"]]
    assert complaints(contour | {"steps": steps}) == []


@pytest.mark.parametrize(
    ("field", "old", "new"),
    [
        ("prompt", "mean zero", "mean one"),
        ("prompt", "mean zero", "mean (1, 2)"),
        ("prompt", "mean zero", "some mean"),
        ("prompt", "$c = 1$", "$?c = 2$"),
        ("prompt", "$c = 1$", "$c = 1$, or 2,"),
        ("prompt", "- 2*x*y", "+ 2*x*y"),
        ("prompt", "$?3*x^2 - 2*x*y + 5*y^2 = 42$", "that you like"),
        ("question", "matrix $Sigma$", "matrix $2*Sigma$"),
        ("question", "Find its covariance", "Find twice its covariance"),
        ("why", "right side is 1.", "right side is -1."),
        ("why", "right side is 1.", "right side is 1.5."),
        ("why", "and half that", "and a quarter of that"),
        ("formula", "Sigma^-1", "Sigma^T"),
        ("level", "1", "c + 1"),
    ],
)
def test_an_edit_that_changes_a_quantity_fails(contour, field, old, new):
    assert complaints(edited(contour, (old, new), only=field))


def test_a_models_name_is_held_like_a_number():
    assert complaints(edited(fields_of("model-count"), ("VVE", "VVV"), only="prompt"))


@pytest.mark.parametrize("dropped", ["data", "ties", "sources"])
def test_dropping_some_of_the_sources_fails(contour, dropped):
    assert complaints({field: value for field, value in contour.items() if field != dropped})


@pytest.mark.parametrize("kept", ["parts", "steps", "pictures"])
def test_any_source_that_is_left_commits_to_them_all(contour, kept):
    assert complaints(without_sources(contour) | {kept: contour[kept]})


@pytest.mark.parametrize("format", [1, 2])
def test_dropping_all_of_them_is_said_in_the_verdict(run, contour, format):
    assert verdict(run, contour, format=format).stdout.startswith("Verified: ")
    result = verdict(run, without_sources(contour), format=format)
    assert result.returncode == 0 and result.stdout.startswith("Verified in part: ")
    assert json.loads(run("verify", "set.json", "--json").stdout)["unsourced"] == 1


@pytest.mark.parametrize(
    "tie", ["Hole_7 = {k}", "{k:²} = 1", "{k", "{9^9^9} = 1", "{k} = 41", "{k}", ""]
)
def test_a_senseless_tie_is_a_failure_and_no_crash(contour, tie):
    assert complaints(contour | {"ties": [*contour["ties"], tie]})


def test_a_datum_cannot_stand_in_for_a_given(contour):
    assert "already names" in complaints(contour | {"data": contour["data"] | {"c": "2"}})[0]


def test_a_step_must_do_more_than_name_the_answer(contour):
    changed = edited(contour, ("lambda = det(Sigma)^(1/2) = 3*sqrt(14)", "lambda = lambda > 1"))
    assert "no step finds the answer" in complaints(changed)[0]
    assert "no step finds the answer" in complaints(without_sources(changed))[0]


# Format 1


def test_a_stored_set_verifies_in_part(run, data):
    result = run("verify", data / "set_format_1.json")
    assert result.returncode == 0
    assert "Verified in part" in result.stdout and "could not be checked" in result.stdout


def test_four_changed_questions_are_named(run, data):
    result = run("verify", data / "faults" / "set_with_changed_questions.json", "--json")
    failures = json.loads(result.stdout)["failures"]
    assert result.returncode == 1 and [fault["problem"] for fault in failures] == [1, 2, 3, 4]
    assert failures[0]["message"] == "it shows 84, but the key is worked out for 42."


def test_a_number_that_another_author_may_have_converted_is_a_doubt(run, contour):
    theirs = without_sources(contour) | {"id": "theirs.1.5", "family": "theirs"}
    result = verdict(run, edited(theirs, ("= 42$", "= 84$"), only="prompt"), format=1)
    assert result.returncode == 0
    assert "Check by hand: problem 1 (theirs.1.5), prompt: it shows 84" in result.stdout
    assert complaints(edited(theirs, ("$?3*x^2", "$?4*x^2"), only="prompt"))
