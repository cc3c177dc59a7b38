import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

import exactcov as ec
from exactcov.analysis.report import sentences
from exactcov.claims.definitions.constraints import in_model
from exactcov.errors import InputError
from exactcov.gaussian.models import MODELS
from exactcov.interop import as_matrix
from exactcov.render.markdown import blocks_markdown

R = sp.Rational
TURNED = sp.Matrix([[5, 3], [3, 5]]) / 2


def test_composing_the_lessons_covariances():
    assert ec.compose(2, axis_ratio=2, angle=45) == TURNED
    assert ec.compose(2, "diag(2, 1/2)", "[[1, -1], [1, 1]]/sqrt(2)") == TURNED
    assert ec.compose(2, [3, "1/3"]) == sp.diag(6, R(2, 3))
    assert ec.compose(4, angle=30) == 4 * sp.eye(2)


@pytest.mark.parametrize("angle", [0, 15, 20, R(45, 2), 30, 36, 45, 90, -60])
def test_decomposing_undoes_composing(angle):
    d = ec.decompose(ec.compose(3, axis_ratio="5/2", angle=angle))
    assert (d.volume, d.axis_ratio, d.angle) == (3, R(5, 2), angle)


@pytest.mark.parametrize(
    "matrix", [[[2, 1], [1, 1]], [[10**36 + 7, 1], [1, 7]], [[4, 1, 2], [1, 3, 0], [2, 0, 5]]]
)
def test_composing_undoes_decomposing(matrix):
    d = ec.decompose(matrix)
    assert ec.compose(d.volume, d.shape, d.orientation) == sp.Matrix(matrix)


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"volume": 0, "axis_ratio": 2}, "volume must be above 0"),
        ({"shape": [4, 1]}, "determinant 1, not 4"),
        ({"shape": [-1, -1]}, "entry 1 must be above 0"),
        ({"shape": [[1, 1], [0, 1]]}, "diagonal"),
        ({"orientation": [[1, -1], [1, 1]]}, "column 1 has squared length 2"),
        ({"orientation": [[1, 0.6], [0, 0.8]]}, "columns 1 and 2"),
        ({"orientation": [1, 0]}, "not square"),
        ({"shape": [1, 1, 1], "angle": 30}, "p = 3"),
        ({"shape": [1, 1], "axis_ratio": 1}, "not both"),
        ({"orientation": "I(2)", "angle": 0}, "not both"),
        ({"volume": 2}, "Give a shape"),
    ],
)
def test_bad_parts_are_named(parts, cause):
    with pytest.raises(InputError, match=cause):
        ec.compose(**parts)


def test_the_ends_of_the_semiaxes_lie_on_the_contour():
    d, mean = ec.decompose(TURNED), sp.Matrix([1, -2])
    contour = d.contour(9, mean)
    for i, length in enumerate(d.semiaxes(9)):
        x, y = end = mean + length * d.orientation[:, i]
        assert ec.mahalanobis(end, TURNED, mean) == 3
        assert ec.mahalanobis(end, TURNED, "(1, -2)", squared=True) == 9
        assert sp.expand(contour.lhs.subs({"x": x, "y": y})) == contour.rhs == 9
    assert ec.mahalanobis(mean, TURNED, mean) == 0


def test_bad_points_and_levels():
    with pytest.raises(InputError, match="2 coordinates, not 3"):
        ec.mahalanobis([1, 2, 3], TURNED)
    with pytest.raises(InputError, match="level c"):
        ec.decompose(TURNED).semiaxes(-1)


@pytest.mark.parametrize(
    ("covariances", "parts", "minimal"),
    [
        (["I(2)", "4*I(2)"], (False, True, True), ("VII",)),
        (["diag(4, 1)", "diag(6, 2/3)"], (True, False, True), ("EVI",)),
        (["diag(4, 1)", TURNED], (True, True, False), ("EEV",)),
        (["diag(4, 1)", "diag(1, 4)"], (True, True, True), ("EVI", "EEV")),
        (["diag(4, 1)", "2*I(2)", TURNED], (True, False, False), ("EVV",)),
        ([TURNED, "sqrt(2)*[[5, 3], [3, 5]]"], (False, True, True), ("VEE",)),
        ([TURNED], (True, True, True), ("EEE",)),
        ([1, 2], (False, True, True), ("V",)),
    ],
)
def test_what_is_shared(covariances, parts, minimal):
    found = ec.shared(covariances)
    assert (found.volume, found.shape, found.orientation) == parts
    assert found.minimal_models == minimal


@given(st.lists(st.tuples(*map(st.sampled_from, ([1, 2], [1, 2, 3], [0, 30, 90]))), min_size=2))
def test_the_engine_and_the_checker_agree_on_the_models(parts):
    matrices = [as_matrix(ec.compose(v, axis_ratio=r, angle=a)) for v, r, a in parts[:3]]
    assert ec.shared(matrices).models == tuple(m for m in MODELS if in_model(m, *matrices))


@pytest.mark.parametrize(
    ("covariances", "cause"),
    [([], "at least one"), ("I(2)", "list"), (["I(2)", "I(3)"], "size"), ([1, -1], "matrix 2")],
)
def test_bad_lists_of_covariances(covariances, cause):
    with pytest.raises(InputError, match=cause):
        ec.shared(covariances)


def test_labels_stay_text_in_markdown():
    assert blocks_markdown([sentences("<b>$a_1$\n# x")]) == r"\<b\>\$a\_1\$ \# x"


def test_composing_undoes_decomposing_in_six_dimensions():
    d = ec.decompose(sp.Matrix(6, 6, lambda i, j: R(1, i + j + 1)))
    assert ec.compose(d.volume, d.shape, d.orientation) == d.covariance


def test_the_angle_is_an_arctangent_of_the_entries():
    assert ec.decompose([[7, 2], [2, 1]]).angle == 90 * sp.atan(R(2, 3)) / sp.pi
    assert ec.decompose([[1, -2], [-2, 7]]).angle == 90 * sp.atan(R(2, 3)) / sp.pi - 90


def test_a_nearly_spherical_covariance_has_the_axes_of_its_departure():
    departure = sp.Matrix(7, 7, lambda i, j: R(1, i + j + 1))
    near, far = ec.decompose(sp.eye(7) + departure / 10**40), ec.decompose(departure)
    assert list(map(ec.decimal, near.orientation)) == list(map(ec.decimal, far.orientation))
    assert ec.decimal((near.eigenvalues[-1] - 1) * 10**40) == ec.decimal(far.eigenvalues[-1])
