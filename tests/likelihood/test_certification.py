"""The Krawczyk test is only as sound as its Jacobians, and must refuse what it cannot prove."""

import pytest
from flint import arb, arb_mat, fmpq

from exactcov import exact
from exactcov.exact import Matrix
from exactcov.gaussian.likelihood.axes_equations import AxesProfile
from exactcov.gaussian.likelihood.estimate import enclosures_of
from exactcov.gaussian.likelihood.newton import StationaryPoint, descend
from exactcov.gaussian.likelihood.shared_shape import VolumesProfile
from exactcov.gaussian.likelihood.subspaces import whole_space

SCATTERS = enclosures_of(
    [
        Matrix([[4, 1, 2], [1, 3, 0], [2, 0, 5]]),
        Matrix([[6, 6, -1], [6, 12, -6], [-1, -6, 21]]),
        Matrix([[20, 4, -9], [4, 8, 8], [-9, 8, 19]]),
    ]
)
FRAME = Matrix([[3, 1, 0], [-1, 2, 1], [1, 0, 4]])
OBJECTIVES = {
    "VEE": VolumesProfile((5, 7, 9), SCATTERS, (fmpq(1), fmpq(1, 2), fmpq(3))),
    "VVE": AxesProfile(SCATTERS, (5, 7, 9), whole_space(3), FRAME),
    "EVE": AxesProfile(SCATTERS, None, whole_space(3), FRAME),
}
each_objective = pytest.mark.parametrize("objective", OBJECTIVES.values(), ids=OBJECTIVES)


@each_objective
@pytest.mark.parametrize("radius", [2**-40, 2**-10])
def test_the_jacobian_encloses_difference_quotients_across_its_box(objective, radius):
    size, h = objective.size, arb(2) ** -100
    with exact.precision(400):
        jacobian = objective.jacobian(arb_mat(size, 1, [arb(0, radius)] * size))
        corner = arb_mat([[0.99 * radius * (-1) ** k] for k in range(size)])
        for k in range(size):
            step = arb_mat([[h * (j == k)] for j in range(size)])
            slopes = (objective.gradient(corner + step) - objective.gradient(corner)) / h
            assert all(jacobian[j, k].contains(slopes[j, 0]) for j in range(size))
            assert all(jacobian[j, k].rad() < 10**6 * radius for j in range(size))


@each_objective
def test_a_point_is_proved_only_once_it_is_stationary(objective):
    assert not StationaryPoint(objective, 128).is_proved()
    with exact.precision(128):
        point = StationaryPoint(descend(objective, 128), 128)
    assert point.is_proved()
    with exact.precision(1200):
        for slope in point.objective.gradient(point.offset(1000)).entries():
            assert slope.contains(0) and slope.rad() < arb(2) ** -950


def test_a_point_that_is_not_isolated_is_refused():
    scatters = enclosures_of(
        [Matrix.diag([2, 2, 1]), Matrix.diag([5, 5, 7])]  # any axes in the first plane serve
    )
    flat = AxesProfile(scatters, (5, 6), whole_space(3), Matrix.identity(3))
    assert not StationaryPoint(flat, 128).is_proved()
