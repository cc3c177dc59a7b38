from itertools import permutations

import pytest

import exactcov as ec
from exactcov.gaussian.models import model_name

COVERS = """EII<VII EII<EEI VII<VEI EEI<VEI EEI<EVI EEI<EEE VEI<VVI VEI<VEE EVI<VVI EVI<EVE VVI<VVE
EEE<VEE EEE<EVE EEE<EEV VEE<VVE VEE<VEV EVE<VVE EVE<EVV VVE<VVV EEV<VEV EEV<EVV VEV<VVV EVV<VVV"""


def test_nesting_is_the_closure_of_the_covering_edges():
    pairs = {tuple(edge.split("<")) for edge in COVERS.split()}
    while longer := {(a, d) for a, b in pairs for c, d in pairs if b == c} - pairs:
        pairs |= longer
    assert len(pairs) == 61
    assert {pair for pair in permutations(ec.MODELS, 2) if ec.is_nested(*pair, 3, 2)} == pairs


@pytest.mark.parametrize(("p", "K", "counts"), [(3, 1, {1, 3, 6}), (1, 4, {1, 4}), (1, 1, {1})])
def test_with_one_group_or_variable_the_models_form_a_chain(p, K, counts):
    assert {ec.cov_params(model, p, K) for model in ec.MODELS} == counts
    for a, b in permutations(ec.MODELS, 2):
        assert ec.is_nested(a, b, p, K) == (ec.cov_params(a, p, K) <= ec.cov_params(b, p, K))


@pytest.mark.parametrize(
    ("alias", "p", "K", "name"),
    [
        (" vev ", 2, 2, "VEV"),
        ("Full", 2, 1, "VVV"),
        ("spherical", 3, 1, "VII"),
        ("common", 2, 2, "EEE"),
        ("Diagonal_shared", 2, 2, "EEI"),
        ("separate spherical", 2, 3, "VII"),
        ("separate", 1, 2, "V"),
    ],
)
def test_aliases(alias, p, K, name):
    assert model_name(alias, p, K) == name


@pytest.mark.parametrize(
    ("model", "p", "K", "cause"),
    [
        ("diagonal", 2, 2, r"shared-diagonal \(EEI\) or separate-diagonal \(VVI\)"),
        ("diagnal", 2, 1, "nearest name is 'diagonal'"),
        ("V", 2, 2, "one variable"),
        (3, 2, 2, "named by text"),
        ("VVV", 0, 2, "dimension p"),
        ("VVV", 2, 1.5, "number of groups"),
    ],
)
def test_bad_names_and_counts(model, p, K, cause):
    with pytest.raises(ec.ExactcovError, match=cause):
        ec.cov_params(model, p, K)
