import json
import re
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from xml.etree import ElementTree

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from lms.importers import read_canvas, read_moodle

import exactcov as ec
from exactcov import tutor
from exactcov.errors import InputError, VerificationError
from exactcov.interop import to_sympy
from exactcov.problems import Problem, ProblemSet
from exactcov.tutor import Condition, Option, Part, Picture, Slip, Step
from exactcov.tutor.problem.set_text import StudentSheet


def value(key, *slips, symbol="x", feedback="A known slip.", **fields):
    known = tuple(Slip(f"slip-{i}", slip, feedback) for i, slip in enumerate(slips))
    question, means = f"Find ${symbol}$.", f"{symbol} = {key}"
    return Part(symbol, "", "value", key, question, symbol, means, slips=known, **fields)


def choice(*truths, several=False):
    options = [
        Option(letter, f"Option {letter}", "Compare.", "1 < 2" if true else "2 < 1")
        for letter, true in zip("ABCD", truths, strict=False)
    ]
    key = ", ".join(o.letter for o, true in zip(options, truths, strict=True) if true) or "none"
    return Part("which", "", "choice", key, "Which?", options=tuple(options), several=several)


EXAMPLE = Part(
    "z", "", "example", "2", "Give $z$.", "z", conditions=(Condition("z > 1", "Too small.", "0"),)
)


def problem(*parts, prompt="Given.", givens=None, **fields):
    labelled = tuple(replace(p, label=f"1{a}") for a, p in zip("abcd", parts, strict=False))
    steps = tuple(
        Step(f"{p.symbol} = {p.answer}", f"Step for {p.name}.", p.name) for p in parts if p.symbol
    )
    return Problem("made.1.0", "made", prompt, givens or {}, labelled, steps, **fields)


def set_of(*variants, title="Week"):
    distinct = [replace(v, prompt=f"{v.prompt} Case {i}.") for i, v in enumerate(variants)]
    return ProblemSet(title=title, sheets=tuple(StudentSheet(None, (v,)) for v in distinct))


def cloze(*parts, **fields):
    ((question,),) = read_moodle(
        ec.export_bank(set_of(problem(*parts, **fields)), "moodle").data
    ).values()
    return question


def items(*parts, **fields):
    groups = read_canvas(ec.export_bank(set_of(problem(*parts, **fields)), "canvas").data)
    return [item for group in groups.values() for item in group.items]


def scores(part, typed):
    """What Moodle and Canvas give for the same typing."""
    gaps, (item,) = cloze(part).gaps, items(part)
    if isinstance(typed, set):
        return gaps[0].score(typed), item.score(typed)
    marks = [gap.score(text) for gap, text in zip(gaps, typed, strict=True)]
    return Fraction(sum(marks), len(marks)), item.score(typed)


def places_asked(text):
    if found := re.search(r"rounded to (\d+) decimal place|the nearest 1([0,]+)", text):
        return int(found[1]) if found[1] else -found[2].count("0")
    assert "whole number" in text
    return 0


def typed_to(places, exact):
    """A student's decimals for a value, by SymPy's arithmetic and Python's rounding."""
    number = to_sympy(exact)
    entries = list(number) if number.is_Matrix else [number]
    unit = Decimal(1).scaleb(-places)
    digits = [Decimal(str(sympy.N(entry, 25))) for entry in entries]
    return [f"{entry.quantize(unit, ROUND_HALF_UP) + 0:f}" for entry in digits]


@pytest.fixture(scope="module")
def whole_bank():
    return ec.generate_set(*(family.name for family in ec.families()), seed="lms")


def trials(problem, part, places):
    """Typings with whether each is right: the key, its neighbours, and every slip or option."""
    if part.kind == "choice":
        key = set(tutor.chosen(part))
        yield key or {"None of these"}, True
        for option in part.options:
            wrong = key ^ {option.letter} if part.several else {option.letter}
            yield wrong or {"None of these"}, wrong == key
        return
    yield (key := typed_to(places, tutor.key_value(problem, part))), True
    unit = Decimal(1).scaleb(-places)
    precise = Decimal(typed_to(places + 9, tutor.key_value(problem, part))[0])
    for neighbour in (Decimal(key[0]) - unit, Decimal(key[0]) + unit):
        yield [f"{neighbour:f}", *key[1:]], abs(neighbour - precise) == unit / 2  # a tie
    for slip in tutor.slip_values(problem, part).values():
        if len(typed := typed_to(max(places, 2), slip)) == len(key):
            yield typed, False


def test_moodle_marks_every_family(whole_bank):
    bank = ec.export_bank(whole_bank, "moodle")
    omitted = {omission.label for omission in bank.omissions}
    for exported, (question,) in zip(bank.problems, read_moodle(bank.data).values(), strict=True):
        drawn, gaps = whole_bank.sheets[0].problems[exported.number - 1], list(question.gaps)
        total = sum(gap.weight for gap in gaps)
        for part in (part for part in drawn.parts if part.label not in omitted):
            wording = question.text.partition(f"<strong>{part.label}.")[2].partition("</em>")[0]
            tried = list(trials(drawn, part, part.kind == "value" and places_asked(wording)))
            own = [gaps.pop(0) for _ in (tried[0][0] if part.kind == "value" else [0])]
            assert sum(gap.weight for gap in own) * exported.marks == part.marks * total
            for typed, right in tried:
                texts = typed if part.kind == "value" else [typed]
                marks = [gap.score(text) for gap, text in zip(own, texts, strict=True)]
                assert (min(marks) == 1) == right, (drawn.id, part.label, typed)
        assert not gaps


def test_canvas_marks_every_family_or_reports_the_part(whole_bank):
    bank = ec.export_bank(whole_bank, "canvas")
    groups, omitted = read_canvas(bank.data), {omission.label for omission in bank.omissions}
    for drawn in whole_bank.sheets[0].problems:
        for part in drawn.parts:
            assert (f"Part {part.label}" in groups) != (part.label in omitted)
            if part.label not in omitted:
                group = groups[f"Part {part.label}"]
                (item,) = group.items
                assert group.points == part.marks
                places = part.kind == "value" and places_asked(item.text)
                for typed, right in trials(drawn, part, places):
                    assert (item.score(typed) == 1) == right, (drawn.id, part.label, typed)


@pytest.mark.parametrize(
    ("key", "typed", "score"),
    [
        ("256/81", "3.16", 1),
        ("256/81", "3.160494", 1),
        ("256/81", "3.17", 0),
        ("256/81", "256/81", 0),
        ("9/8", "1.12", 1),
        ("9/8", "1.13", 1),
        ("-9/8", "-1.13", 1),
        ("9/8", "1.14", 0),
        ("sqrt(2)/100", "0.0141", 1),
        ("sqrt(2)/100", "0.01", 0),
        ("6", "6", 1),
        ("6", "6.4", 0),
        ("0", "0", 1),
        ("0", "4/3", 0),
        ("(7/2)^20", "76095835000", 1),
    ],
)
def test_a_decimal_box(key, typed, score):
    assert scores(value(key), [typed]) == (score, score)


@given(st.fractions(-500, 500, max_denominator=64), st.integers(1, 3))
def test_the_precision_tells_the_key_from_a_near_slip(key, closeness):
    slip = key + Fraction(1, 7 * 10**closeness)
    question = cloze(value(str(key), str(slip)))
    (gap,), places = question.gaps, places_asked(question.text)
    assert gap.match(f"{float(key):.{places}f}") == (1, "")
    assert gap.match(f"{float(slip):.12f}") == (0, "A known slip.")


def test_a_matrix_has_a_box_for_each_entry():
    part = value("[[4/3, -1/2], [-1/2, 2]]", symbol="M")
    assert scores(part, ["1.333", "-.5", "-0.50", "2"]) == (1, 1)
    assert scores(part, ["1.3333", "-0.5", "0.5", "2.000"]) == (Fraction(3, 4), Fraction(3, 4))
    assert [gap.weight for gap in cloze(part, value("3", marks=2)).gaps] == [1, 1, 1, 1, 8]


def test_square_brackets_of_latex_do_not_become_blanks():
    (item,) = items(value("[1, 2]"), prompt="Take $2^(1/3)$, $cbrt(5)$ and $[[1/2, 0], [0, 1]]$.")
    assert r"\root 3 \of {5}" in item.text and item.text.count("[") == 2


def test_an_enormous_slip_gets_no_feedback_of_its_own():
    assert len(cloze(value("2", "10^9999")).gaps[0].options) == 1


def test_choices():
    assert scores(choice(False, True, False), {"B"}) == (1, 1)
    assert scores(choice(False, True, False), {"A"}) == (0, 0)
    some, none = choice(True, False, True, False, several=True), choice(False, False, several=True)
    assert scores(some, {"A", "C"}) == (1, 1)
    assert scores(some, {"A", "B", "C", "D"}) == (0, 0)
    assert scores(none, {"None of these"}) == (1, 1)
    assert scores(none, {"A"}) == (0, 0)


@pytest.mark.parametrize(
    ("part", "lms", "reason"),
    [
        (EXAMPLE, "moodle", "more than one right answer"),
        (value("p*(p + 1)/2"), "moodle", "a formula"),
        (value("4/3", accepts_rounded=False), "moodle", "exact answer"),
        (value("10^20/3"), "moodle", "too large"),
        (value("1/30000"), "canvas", "too small"),
        (value("1/3", "1/3 + 1/10^6"), "canvas", "too close"),
    ],
)
def test_a_part_that_cannot_be_marked_is_reported(part, lms, reason):
    both = problem(value("2", symbol="y"), part, unknowns={"p": "positive"})
    bank = ec.export_bank(set_of(both), lms)
    (omission,) = bank.omissions
    assert (omission.label, omission.left_out, bank.problems[0].marks) == ("1b", "part", 1)
    assert reason in str(omission)
    with pytest.raises(InputError, match=f"(?s)can mark no part.*{reason}"):
        ec.export_bank(set_of(problem(part, unknowns={"p": "positive"})), lms)


@pytest.mark.parametrize(("tiny", "left_out", "kept"), [(1, "variants", 3), (3, "part", 4)])
def test_variants_all_mark_the_same_parts(tiny, left_out, kept):
    keys = ["1/10^6"] * tiny + ["1/3"] * (4 - tiny)
    bank = ec.export_bank(
        set_of(*(problem(value("2", symbol="y"), value(k)) for k in keys)), "canvas"
    )
    assert [(each.variants, each.left_out) for each in bank.omissions] == [(tiny, left_out)]
    assert {len(group.items) for group in read_canvas(bank.data).values()} == {kept}


def test_a_canvas_item_stands_alone_and_solves_no_later_part():
    first, second = items(value("2", symbol="y"), value("3"), conclusion="The end.")
    assert "Given." in second.text and r"Find \(y\)" in second.text
    assert "Step for y" in first.solution and "Step for x" not in first.solution
    assert "Step for x" in second.solution and "The end." in second.solution


def test_pictures_are_files_of_the_question_or_of_the_solution():
    pictures = Picture({"S": "diag(4, 1)"}), Picture({"S": "diag(4, 1)"}, "2", in_solution=True)
    fields = {"givens": {"S": "diag(4, 1)"}, "pictures": pictures}
    question, (item,) = cloze(value("2"), **fields), items(value("2"), **fields)
    for shown in (question.text, question.solution, item.text, item.solution):
        assert len(re.findall(r'<img src="[^"]+\.svg" alt="Drawn', shown)) == 1
    roots = [ElementTree.fromstring(svg).tag for svg in question.files.values()]
    assert roots == ["{http://www.w3.org/2000/svg}svg"] * 2


def test_text_stays_text():
    hostile = "<script>&#126; {1:SA:=a} {#1} [box1] ~=9 \\(x\\) \x0b ]]> \\"
    part = value("[1, 2]", symbol="v"), value("2", "3", feedback=hostile)
    question, (item, _) = cloze(*part, prompt=hostile), items(*part, prompt=hostile)
    assert [len(gap.options) for gap in question.gaps] == [1, 1, 2]
    for shown in (question.text, item.text, question.gaps[2].match("3")[1]):
        assert "<script" not in shown and "\\(x\\) " not in shown.partition("<strong>")[0]
    titled = ec.export_bank(set_of(problem(value("2")), title="A/B <&>\x00"), "moodle")
    assert "/top/A//B <&>" in next(iter(read_moodle(titled.data)))


def test_a_false_solution_is_not_exported():
    false = replace(problem(value("2")), steps=(Step("x = 1 + 2 = 2", "", "x"),))
    with pytest.raises(VerificationError, match="step 1"):
        ec.export_bank(set_of(false), "moodle")


def test_two_weeks_with_one_title_do_not_merge():
    weeks = [set_of(problem(value("2"), prompt=prompt)) for prompt in ("One.", "Two.")]
    first, second = (set(read_moodle(ec.export_bank(week, "moodle").data)) for week in weeks)
    assert first.isdisjoint(second)


@pytest.mark.parametrize(("lms", "file"), [("moodle", "bank.xml"), ("canvas", "bank.zip")])
def test_the_command_exports_a_class_without_its_names(run, data, tmp_path, lms, file):
    roster = data / "sheets" / "roster_plain.csv"
    run("generate", "full-vs-diagonal", "--roster", roster, "--seed", "secret", "-o", "set.json")
    report = json.loads(run("export", "set.json", "--to", lms, "-o", file, "--json").stdout)
    kept = 5 - sum(omission["variants"] for omission in report["omissions"])
    assert kept >= 3 and report["problems"] == [
        {"number": 1, "family": "full-vs-diagonal", "variants": kept, "marks": 3}
    ]
    written = (tmp_path / file).read_bytes()
    assert written == ec.export_bank(ec.read_set("set.json"), lms).data
    read = read_moodle(written) if lms == "moodle" else read_canvas(written)
    assert not re.search("s001|Okonwe|secret|full-vs-diagonal", str(read))


def test_the_command_never_writes_over_its_set(run, tmp_path):
    run("generate", "full-vs-diagonal", "-o", "set.json")
    result = run("export", "set.json", "--to", "moodle", "-o", "set.json")
    assert (result.returncode, ec.read_set("set.json").format) == (2, 2)
    assert "--sheets" in run("export", "set.json", "--to", "moodle", "-o", "bank.xml").stdout
