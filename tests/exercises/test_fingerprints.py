"""The same family, version and seed give the same problem on any machine, in any release."""

import pytest
from fingerprints import RENEW, examined, of_file, of_sample, recorded

import exactcov as ec
from exactcov.bank import load_family
from exactcov.bank.starter import start_family


@pytest.mark.parametrize("family", ec.families(), ids=lambda family: family.name)
def test_problems_change_only_with_the_version(family):
    """An edited family has its whole grid walked, which is slow until the record is renewed."""
    old = recorded().get(family.name)
    assert old and old["version"] == family.version, f"This version is not on record: {RENEW}."
    assert of_sample(family) == old["sample"], f"Raise the version, then {RENEW}."
    if of_file(family) != old["file"]:
        assert examined(family, old)[1] == []


@pytest.fixture
def edited(tmp_path_factory):
    def family_with(*changes):
        path = start_family("mine", tmp_path_factory.mktemp("family"))
        source = path.read_text().replace("range(2, 8)", "[2, 3]")
        for old, new in changes:
            assert old in source
            source = source.replace(old, new)
        path.write_text(source)
        return load_family(path)

    return family_with


@pytest.mark.parametrize(
    "change",
    [
        ("Find its volume", "Find the reciprocal of its volume"),
        ('volume(Sigma)")', 'volume(Sigma)", marks=2)'),
        ('volume(Sigma)")', 'volume(Sigma)", marks=0.5)'),
        ('volume(Sigma)")', 'volume(Sigma)", exact=True)'),
        ("q.slip(", "# q.slip("),
        ("q.hints(", "# q.hints("),
        ("Expand the", "Ignore the"),
        ("a * b > c * c", "a * b > c * c and (a, b, c) != (3, 3, 2)"),
        ("q.slip(", "if (a, b, c) != (3, 2, -1): q.slip("),
    ],
)
def test_any_change_to_any_problem_needs_a_new_version(edited, change):
    old, _ = examined(edited(), None)
    assert "Raise its version" in examined(edited(change), old)[1][0]
    assert examined(edited(change, ("version=1", "version=2")), old)[1] == []


def test_a_new_comment_needs_no_new_version(edited):
    old, _ = examined(edited(), None)
    new, faults = examined(edited(("# skip", "# leave out")), old)
    assert faults == [] and new["file"] != old["file"]


def test_a_false_step_at_one_point_keeps_a_family_off_the_record(edited):
    false = 'if (a, b, c) == (3, 2, -1): q.step("1 = 2", why="No.")\n    q.slip('
    assert "is false" in examined(edited(("q.slip(", false)), None)[1][0]
