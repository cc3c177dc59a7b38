"""What each document holds and withholds, in every format."""

from dataclasses import replace

import pytest

from exactcov.errors import VerificationError
from exactcov.render import outline
from exactcov.render.blocks import Display, Item
from exactcov.tutor import Picture, Step

ANA = ("s001", "Ana Lima", "secret@example.edu")


def test_a_students_copy_has_the_rules_labels_and_marks(text_of, class_of):
    text = text_of(class_of(ANA))
    for shown in ["Ana Lima (s001)", "[[a, b], [c, d]]", "3 significant digits", "1a.", "2a."]:
        assert shown in text.replace("{[}", "[").replace("{]}", "]").replace("\\[", "[")
    assert text.count("Give an exact answer.") == 1
    assert "Select all that apply" in text
    assert "(2 marks)" in text and "4 marks" in text


def test_a_students_copy_gives_nothing_away(text_of, class_of):
    text = text_of(class_of(ANA))
    for secret in ["secret", "4913", "7771", "right choice", "counterexample", "about 2.6"]:
        assert secret not in text.lower()
    assert "about 3.3" in text  # the question's picture is there, and the solution's is not


def test_the_key_has_answers_but_no_working(text_of, class_of):
    text = text_of(class_of(ANA), "key")
    assert "4913" in text and "A, C" in text and "typed as" in text
    assert "Secret reason" not in text and "A component" not in text


def test_solutions_show_reasons_evidence_and_what_is_unproved(text_of, class_of):
    text = text_of(class_of(ANA), "solutions")
    order = ["Secret reason", "4913", "Words alone", "about 2.6", "Secret conclusion"]
    order += ["Right choice", "Wrong choice", "Counterexample", "explained, not proved"]
    places = [text.index(words) for words in order]
    assert places == sorted(places)
    assert text.count("The words around them were not") == 1
    for never in ["Secret hint", "Secret feedback", "Secret condition", "secret-"]:
        assert never not in text


@pytest.mark.parametrize("content", ["key", "solutions"])
def test_answers_that_fail_their_check_are_never_shown(text_of, class_of, numeric, content):
    false = replace(numeric, steps=(Step("det(Sigma) = 26 - 9 = 18"), *numeric.steps))
    with pytest.raises(VerificationError, match=r"s001, problem 2 .*step 1: 26 - 9 = 18 is false"):
        text_of(class_of(ANA, problems=(numeric, false)), content)


def displays(blocks):
    for block in blocks:
        if isinstance(block, Display):
            yield block
        elif isinstance(block, Item):
            yield from displays(block.blocks)


@pytest.mark.parametrize("change", [{"claim": None}, {"counterexample": {}}])
def test_a_refutation_that_the_checker_would_skip_is_not_marked(conceptual, change):
    (part,) = conceptual.parts
    assert len(list(displays(outline.solution(conceptual)))) == 1
    options = tuple(replace(option, **change) for option in part.options)
    changed = replace(conceptual, parts=(replace(part, options=options),))
    assert not list(displays(outline.solution(changed)))


def test_a_formula_in_prose_is_displayed_without_a_mark(numeric):
    problem = replace(numeric, steps=(Step(None, "Suppose that\n\n$?1 = 2$"),))
    assert [display.checked for display in displays(outline.solution(problem))] == [False]


def test_every_step_is_shown_whatever_part_it_names(numeric):
    steps = (Step("1 = 1"), Step("2 = 2", part="other"), Step("3 = 3"), Step("4 = 4", part="gone"))
    shown = displays(outline.solution(replace(numeric, steps=steps)))
    assert [display.node.terms[0].text for display in shown] == ["1", "2", "3", "4"]


def test_the_key_gives_a_decimal_for_marking_by_hand(text_of, class_of, numeric):
    part = replace(numeric.parts[0], answer="sqrt(17)", means="R^2 = det(Sigma)", slips=())
    problem = replace(numeric, parts=(part,), steps=(Step("R = sqrt(17)"),), pictures=())
    assert "about 4.1231" in text_of(class_of(ANA, problems=(problem,)), "key")


def test_print_and_notebooks_show_the_question_until_asked(numeric, class_of):
    for shown in (numeric, class_of(ANA)):
        for text in (str(shown), shown._repr_html_()):
            assert "A component" in text and "4913" not in text and "secret" not in text.lower()
        assert "4913" in str(shown.solution()) and "4913" in shown.solution()._repr_html_()


def test_a_notebook_shows_part_of_a_class_and_says_so(class_of):
    text = str(class_of(*[(f"s{i}",) for i in range(5)]))
    assert text.count("Problem 1") == 3 and "first 3 of 5 sheets" in text


def test_a_picture_of_something_else_stops_the_solution(numeric):
    with pytest.raises(VerificationError, match="picture 1"):
        replace(numeric, pictures=(Picture({"Sigma": "diag(1, 2)"}),)).solution()
