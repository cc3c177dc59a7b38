"""Choosing families and dealing problems, on families of a known size."""

import itertools
import os
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactcov as ec
from exactcov import bank
from exactcov.author import Family
from exactcov.bank.dealing import PATIENCE
from exactcov.bank.selection import choose_families
from exactcov.errors import InputError, TooLarge

FAMILY = """
from exactcov.author import family

@family("Made up", topic="geometry", level="easy", version={version},
        a=range({answers}), b=range({each}))
def {name}(q, a, b):
    q.given("Let $s = {{a + b}}$ and $t = {{b}}$.")
    q.ask("x", "Find $x$.", means="x + t = s", key=a, marks={marks})
    q.step("x = s - t = {{x}}", why="Subtract.")
"""
EDITS = itertools.count(1)


def write_family(folder, name="made", answers=12, each=2, version=1, marks=1):
    path = folder / f"{name}.py"
    path.write_text(FAMILY.format(**locals()))
    os.utime(path, (0, next(EDITS)))  # two edits within a tick of the clock still differ
    return [folder]


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    return write_family(tmp_path_factory.mktemp("families"))


def ids(count):
    return [f"s{number:03}" for number in range(count)]


def keys(problem_set):
    return [[problem.parts[0].answer for problem in sheet.problems] for sheet in problem_set.sheets]


@given(st.integers(1, 30), st.integers(1, 5), st.integers(0, 9))
def test_answers_are_shared_only_when_they_must_be_and_then_evenly(folders, students, n, seed):
    notes = []
    made = ec.generate_set(
        "made", n=n, seed=seed, students=ids(students), folders=folders, note=notes.append
    )
    assert all(len(set(sheet)) == n for sheet in keys(made))
    for column in zip(*keys(made), strict=True):
        uses = Counter(column).values()
        assert len(uses) == min(students, 12) and max(uses) - min(uses) <= 1
    if students * n <= 12:
        assert len(set(itertools.chain(*keys(made)))) == students * n
    assert len(notes) == (n if students > 12 else 0)


def test_students_who_share_answers_have_their_own_numbers(folders):
    with pytest.warns(UserWarning, match="24 sheets share 12 sets of answers, with at most 2"):
        made = ec.generate_set("made", seed=1, students=ids(24), folders=folders)
    assert len({sheet.problems[0].prompt for sheet in made.sheets}) == 24


def test_no_problem_is_twice_on_a_sheet(folders):
    (sheet,) = ec.generate_set("made", n=24, folders=folders).sheets
    assert len({problem.prompt for problem in sheet.problems}) == 24
    with pytest.raises(InputError, match="only 24 different problems"):
        ec.generate_set("made", n=25, folders=folders)


def test_a_vast_grid_with_few_answers_is_not_searched_to_its_end(tmp_path, monkeypatch):
    looks, sketch = itertools.count(), Family.sketch
    monkeypatch.setattr(Family, "sketch", lambda *point: (next(looks), sketch(*point))[1])
    folders = write_family(tmp_path, answers=3, each=10**9)
    made = ec.generate_set("made", seed=1, sheets=6, folders=folders, note=lambda _: None)
    assert sorted(keys(made)) == [["0"], ["0"], ["1"], ["1"], ["2"], ["2"]]
    assert next(looks) < PATIENCE + 50


def test_a_seed_gives_these_problems_on_every_machine_and_in_any_row_order(folders):
    made = ec.generate_set("made", n=2, seed=7, students=ids(3), folders=folders)
    again = ec.generate_set("made", n=2, seed="7", students=ids(3)[::-1], folders=folders)
    assert bank.set_json(made) == bank.set_json(again)
    assert keys(made) == [["2", "4"], ["7", "3"], ["10", "0"]]


def test_a_random_seed_is_long_and_is_kept(folders):
    made = ec.generate_set("made", folders=folders)
    assert len(made.seed) == 32 and made.seed != ec.generate_set("made", folders=folders).seed
    assert ec.generate_set("made", seed=made.seed, folders=folders) == made


@given(st.integers(1, 11), st.integers(1, 11), st.integers(1, 3), st.integers(0, 9))
def test_late_students_change_no_sheet_and_get_unused_answers(folders, first, late, n, seed):
    everyone, options = ids(min(12, first + late)), {"folders": folders}
    before = ec.generate_set("made", n=n, seed=seed, students=everyone[-first:], **options)
    after = ec.extend_set(before, everyone, **options)
    assert after.sheets[:first] == before.sheets
    assert sorted(sheet.student.id for sheet in after.sheets) == everyone
    assert all(len(set(column)) == len(everyone) for column in zip(*keys(after), strict=True))
    assert all(len(set(sheet)) == n for sheet in keys(after))


def test_extending_after_the_family_has_changed_or_gone(tmp_path):
    before, notes = ec.generate_set("made", students=["a"], folders=write_family(tmp_path)), []
    assert ec.extend_set(before, [" A "]) is before
    with pytest.raises(InputError, match="'made' is gone"):
        ec.extend_set(before, ["b"])
    after = ec.extend_set(
        before, ["b"], folders=write_family(tmp_path, version=2), note=notes.append
    )
    assert after.sheets[1].problems[0].id.startswith("made.2.") and "version 2" in notes[0]
    with pytest.raises(InputError, match="parts, marks or level"):
        ec.extend_set(before, ["b"], folders=write_family(tmp_path, marks=2))


@given(st.text(max_size=5))
def test_the_default_set_mixes_both_topics_from_easy_to_hard(seed):
    chosen = choose_families(ec.families(), (), None, None, seed)
    levels = [bank.LEVELS.index(family.level) for family in chosen]
    assert len(set(chosen)) == 6 and levels == sorted(levels) and set(levels) == {0, 1, 2}
    assert {"geometry", "likelihood"} <= {family.topic for family in chosen}


def test_a_class_gets_families_large_enough_for_it_first(tmp_path):
    write_family(tmp_path, "small", answers=3, each=10)
    write_family(tmp_path, "large")
    pool = [bank.find_family(name, [tmp_path]) for name in ("small", "large")]
    for seed in "abcdef":
        chosen = choose_families(pool, (), 2, None, seed, sheets=10)
        assert [family.name for family in chosen] == ["large", "small"]


def test_a_family_that_has_run_out_is_passed_over(tmp_path):
    write_family(tmp_path, "small", answers=2, each=1)
    write_family(tmp_path, "large")
    pool = [bank.find_family(name, [tmp_path]) for name in ("small", "large")]
    assert Counter(choose_families(pool, (), 10, None, "1")) == {pool[0]: 2, pool[1]: 8}
    with pytest.raises(InputError, match="only 26 different problems"):
        choose_families(pool, (), 27, None, "1")


def test_a_family_runs_out_with_its_problems_and_not_with_its_grid(tmp_path):
    write_family(tmp_path, "large")
    write_family(tmp_path, "small")
    small = tmp_path / "small.py"
    small.write_text(small.read_text().replace("    q.given", "    q.require(a == 1)\n    q.given"))
    pool = [bank.find_family(name, [tmp_path]) for name in ("small", "large")]
    assert Counter(choose_families(pool, (), 10, None, "1")) == {pool[0]: 2, pool[1]: 8}


def test_a_class_gets_no_problem_that_letters_alone_would_answer():
    for problem in ec.generate_set("geometry", n=10, seed=1, students=ids(2)).sheets[0].problems:
        assert {part.kind for part in problem.parts} != {"choice"}


def test_names_topics_and_levels():
    def choose(*names, n=None, level=None):
        return choose_families(ec.families(), names, n, level, "1")

    two = ["full-vs-diagonal", "volume-from-determinant"]
    assert [family.name for family in choose(*two)] == two
    assert [family.name for family in choose(*two, n=3)] == [*two, two[0]]
    assert {(f.topic, f.level) for f in choose("Geometry", level="easy")} == {("geometry", "easy")}
    assert two[0] in [family.name for family in choose("geometry", two[0], n=2)]
    assert set(choose(n=len(ec.families()))) == set(ec.families())


@pytest.mark.parametrize(
    ("names", "options", "cause"),
    [
        (["full-v-diagonal"], {}, "nearest name is 'full-vs-diagonal'"),
        (["geometri"], {}, "nearest name is 'geometry'"),
        ([], {"level": "esay"}, "nearest name is 'easy'"),
        (["full-vs-diagonal"], {"level": "hard"}, "medium"),
        ([], {"n": 0}, "at least one problem"),
        ([], {"sheets": 0}, "at least one sheet"),
        ([], {"students": []}, "empty"),
        ([], {"students": "roster.csv"}, "as a list"),
        ([], {"students": ["a", "A"]}, "Two students"),
        ([], {"students": ["a"], "sheets": 2}, "not both"),
        ([], {"seed": "\udcff"}, "not Unicode"),
    ],
)
def test_bad_requests(names, options, cause):
    with pytest.raises(InputError, match=cause):
        ec.generate_set(*names, **options)


@pytest.mark.parametrize("options", [{"n": 10**9}, {"sheets": 10**9}])
def test_absurd_sizes_are_refused_at_once(options):
    with pytest.raises(TooLarge):
        ec.generate_set(**options)


def test_the_textbook_follows_the_lessons():
    (sheet,) = ec.textbook_set().sheets
    assert [problem.title.partition(":")[0] for problem in sheet.problems] == [
        f"{lesson} {kind} {number}"
        for lesson in ("Geometry", "Likelihood")
        for kind, count in (("example", 3), ("question", 5))
        for number in range(1, count + 1)
    ]
