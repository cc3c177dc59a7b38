"""Pictures are measured as a reader would, by their own ticks, and compared with NumPy."""

import math
import re
import shlex
import shutil
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from statistics import NormalDist
from xml.etree import ElementTree

import mpmath
import numpy as np
import pytest

import exactcov as ec

DOCS = Path(__file__).parents[2] / "docs"
IRIS = DOCS / "examples" / "iris.csv"
FLOWERS = np.loadtxt(IRIS, delimiter=",", skiprows=1, usecols=range(4)).reshape(3, 50, 4)
LEVEL = -2 * math.log(0.05)
MIXTURE = ec.Mixture(["1/4", "3/4"], [[0, 0], [4, 1]], [[[2, 1], [1, 1]], "diag(1, 3)"])


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


def corners(outline):
    return np.cumsum(np.reshape(numbers(outline), (-1, 2)), axis=0)


class Reading:
    """The first panel of a picture, in the units of its axes."""

    def __init__(self, picture):
        self.root = ElementTree.fromstring(picture.svg)
        self.texts = [text.text for text in self.root.findall(".//{*}text")]
        across, up = [], []
        for line, text in pairwise(self.root):
            if line.get("stroke-opacity") and re.fullmatch(r"[−\d.e+]+", text.text or ""):
                x, y, u, _ = numbers(line.get("d"))
                value = float(text.text.replace("−", "-"))
                (across if x == u else up).append((x if x == u else y, value))
            elif text.get("opacity"):
                break
        lines = [np.polyfit(*zip(*ticks, strict=True), 1) for ticks in (across, up) if ticks]
        self.scale, self.shift = np.array(lines).T
        self.pixel = abs(self.scale)

    def at(self, pixels):
        return np.asarray(pixels)[..., : len(self.scale)] * self.scale + self.shift

    def contours(self):
        for ellipse in self.root.findall("{*}ellipse"):
            x, y, degrees = numbers(ellipse.get("transform"))
            cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            radii = [float(ellipse.get(name)) for name in ("rx", "ry")]
            root = np.diag(self.scale) @ np.array([[cos, -sin], [sin, cos]]) * radii
            yield self.at([x, y]), root @ root.T

    def clouds(self):
        """The observations of each group that has any."""
        return [
            self.at([corners(outline).mean(axis=0) for outline in path.get("d").split("z")[:-1]])
            for path in self.root.findall("{*}path")
            if float(path.get("opacity", 1)) < 1
        ]

    def shows(self, cloud, points):
        gaps = (abs(cloud[:, None] - np.array(points, float)) / self.pixel).max(axis=2)
        return max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 0.5

    def has_contours(self, means, covariances):
        for (centre, drawn), mean, sigma in zip(self.contours(), means, covariances, strict=True):
            spread = np.sqrt(np.diag(sigma))
            assert (abs(centre - mean) < 0.3 * self.pixel).all()
            assert (abs(drawn - sigma) < 0.03 * np.outer(spread, spread)).all()


@pytest.fixture(scope="module")
def iris():
    return ec.Groups(data=IRIS, labels="group")


@pytest.mark.parametrize(
    ("variables", "used"), [(None, [2, 3]), (["sepal_width", "sepal_length"], [1, 0])]
)
def test_a_fit_is_drawn_as_its_marginal_at_the_means_over_the_data(iris, variables, used):
    picture = ec.plot(ec.fit(iris, "VVV"), variables=variables)
    reading, data = Reading(picture), FLOWERS[:, :, used]
    reading.has_contours(data.mean(axis=1), [LEVEL * np.cov(x.T, bias=True) for x in data])
    assert list(map(reading.shows, reading.clouds(), data)) == [True] * 3
    assert reading.pixel[0] == pytest.approx(reading.pixel[1], rel=0.01)
    assert {*(iris.columns[j] for j in used), "setosa (n = 50)"} <= set(reading.texts)
    assert "marginal distribution of 2 of the 4" in " ".join(filter(None, reading.texts))
    assert reading.root.get("aria-label") == str(picture)


@pytest.mark.parametrize("units", [(1e6, 1), (1, 1e-9), (1e-40, 1e40), (1e12, 1e12), (3, 11)])
def test_contours_are_right_in_any_units(units):
    data = np.random.default_rng(3).normal(size=(40, 2)) @ [[1, -0.7], [0, 1]] * units
    picture = ec.plot(ec.fit(ec.Groups(data=data), "VVV"), level=2)
    reading = Reading(picture)
    reading.has_contours([data.mean(axis=0)], [2 * np.cov(data.T, bias=True)])
    assert reading.shows(reading.clouds()[0], data)
    is_square = reading.pixel[0] / reading.pixel[1] == pytest.approx(1, rel=0.01)
    assert ("same scale" in str(picture)) == is_square != ("different scales" in str(picture))


def test_an_offset_past_the_reach_of_floats_is_named_on_the_axis():
    near = [[0, 1], [1, 3], [4, 2], [3, 5]]
    far = [[10**20 + x, y - 10**7] for x, y in near]
    reading = Reading(ec.plot(ec.fit(ec.Groups(data=far), "VVV")))
    assert {"(variable 1) − 1e+20", "(variable 2) + 1e+7"} <= set(reading.texts)
    assert reading.shows(reading.clouds()[0], near)


def test_the_14_models_are_side_by_side_on_common_scales():
    fits = ec.fit_all(ec.Groups(data=IRIS, labels="group", columns=["sepal_length", "sepal_width"]))
    reading = Reading(ec.plot(fits))
    assert [text for text in reading.texts if text in ec.MODELS] == list(ec.MODELS)
    fitted = [np.array(S.evalf(), float) for fit in fits.values() for S in fit.covariances]
    for (_, drawn), sigma in zip(reading.contours(), fitted, strict=True):
        assert drawn == pytest.approx(LEVEL * sigma, abs=0.02)


def test_a_model_with_no_maximum_keeps_its_panel():
    groups = ec.Groups(data=[[0, 0], [1, 1], [3, 0], [4, 2], [5, 1]], labels=list("aabbb"))
    reading = Reading(ec.plot(ec.fit_all(groups, ["EEE", "VVV"])))
    assert "no fit" in reading.texts and len(list(reading.contours())) == 2
    with pytest.raises(ec.NoMaximum):
        ec.plot(ec.fit_all(groups, "VVV"))


def test_known_means_are_the_centres():
    data = np.array([[1, 2], [3, 1], [2, 5]])
    picture = ec.plot(ec.fit(ec.Groups(data=data, known_mean=[1, 0]), "VVV"), level=1)
    Reading(picture).has_contours([[1, 0]], [(data - [1, 0]).T @ (data - [1, 0]) / 3])


def test_scatters_alone_are_drawn_around_zero():
    picture = ec.plot(ec.fit(ec.Groups([8], [[[16, 8], [8, 16]]]), "VVV"), level=1)
    Reading(picture).has_contours([[0, 0]], [np.array([[2, 1], [1, 2]])])
    assert "every mean is drawn at zero" in str(picture)


def test_one_variable_has_an_interval_on_one_degree_of_freedom(iris):
    picture = ec.plot(ec.fit(iris, "VVV"), variables="petal_length", probability=0.9)
    reading, lengths = Reading(picture), FLOWERS[:, :, 2]
    bars = [numbers(p.get("d")) for p in reading.root if p.get("stroke-width") == "1.8"][::3]
    for (left, _, right, _), x in zip(bars, lengths, strict=True):
        ends = [NormalDist(x.mean(), x.std()).inv_cdf(tail) for tail in (0.05, 0.95)]
        assert reading.at([[left], [right]]).ravel() == pytest.approx(ends, abs=0.01)
    assert all(map(reading.shows, reading.clouds(), lengths[:, :, None]))


@pytest.mark.parametrize("p", [1, 2])
@pytest.mark.parametrize("probability", ["1/2", "19/20", "1/1000000", "999999999999/1000000000000"])
def test_the_level_holds_its_probability_to_50_digits(p, probability):
    level = ec.plot(ec.Mixture([1], [0], [np.eye(p)]), probability=probability).level
    with mpmath.workdps(70):
        held = mpmath.gammainc(p / 2, 0, mpmath.mpf(ec.decimal(level, 60)) / 2, regularized=True)
        assert abs(held / mpmath.mpf(probability) - 1) < 1e-50


def test_a_covariance_takes_a_probability_too():
    assert "radius about 2.4" in str(ec.plot("I(2)", probability="95%"))


def test_a_mixture_claims_each_point_for_its_most_probable_component():
    data = np.random.default_rng(5).uniform(-2, 6, size=(80, 2)).round(1)
    means, covariances = np.array([[0, 0], [4, 1]]), np.array([[[2, 1], [1, 1]], [[1, 0], [0, 3]]])
    scores = [
        math.log(share**2 / np.linalg.det(S)) - ((data - m) @ np.linalg.inv(S) * (data - m)).sum(1)
        for share, m, S in zip([0.25, 0.75], means, covariances, strict=True)
    ]
    for labels, owners in [(None, np.argmax(scores, 0)), ([2, 1] * 40, np.array([1, 0] * 40))]:
        reading = Reading(ec.plot(MIXTURE, data=data, labels=labels))
        reading.has_contours(means, LEVEL * covariances)
        assert all(reading.shows(reading.clouds()[g], data[owners == g]) for g in (0, 1))


def test_a_collapsed_component_and_a_far_outlier_are_drawn():
    collapsed = MIXTURE.collapsed([1, 1], "10^-300")
    reading = Reading(ec.plot(collapsed, data=[[1, 1], [2, 1], [500, 300]]))
    first, second = reading.clouds()
    assert reading.shows(first, [[1, 1]]) and reading.shows(second, [[2, 1], [500, 300]])


def test_weighted_points_go_by_their_largest_weight_and_weightless_ones_are_left_out():
    data = np.array([[0, 0], [1, 2], [2, 1], [5, 4], [6, 7], [900, 900]])
    weights = np.array([[0.9, 0.1], [0.5, 0.5], [0.2, 0.8], [0.3, 0.7], [0.6, 0.4], [0, 0]])
    picture = ec.plot(ec.fit(ec.Groups(data=data, weights=weights), "VVV"))
    reading = Reading(picture)
    reading.has_contours(
        [np.average(data, 0, w) for w in weights.T],
        [LEVEL * np.cov(data.T, aweights=w, bias=True) for w in weights.T],
    )
    assert all(map(reading.shows, reading.clouds(), [data[[0, 1, 4]], data[[2, 3]]]))
    assert "random sample" not in str(picture)


def test_an_m_step_on_exact_responsibilities_is_drawn():
    data = np.array([[0, 0], [1, 1], [-1, 0], [2, 1], [4, 3], [5, 0], [3, -1]])
    weights = MIXTURE.responsibilities(data)
    columns = np.array(weights.evalf(), float).T
    Reading(ec.plot(ec.fit(ec.Groups(data=data, weights=weights), "VVV"))).has_contours(
        [np.average(data, 0, w) for w in columns],
        [LEVEL * np.cov(data.T, aweights=w, bias=True) for w in columns],
    )


def test_100000_points_make_a_small_file_that_keeps_an_outlier_and_a_small_group():
    data = np.random.default_rng(0).integers(0, 1000, size=(100_000, 2))
    data[77_777] = [2000, -500]
    groups = ec.Groups(data=data, labels=["few"] * 5 + ["many"] * 99_995)
    picture = ec.plot(ec.fit(groups, "VVV"))
    reading = Reading(picture)
    few, many = reading.clouds()
    assert reading.shows(few, data[:5]) and reading.shows(many[many[:, 0] > 1100], [[2000, -500]])
    assert "Of 100,000 observations" in str(picture)
    assert len(picture.svg) < 250_000 and len(ec.plot(ec.fit_all(groups)).svg) < 1_000_000


def test_labels_stay_text():
    names = ['<b class="x">&amp;</b>', "]]>--> {0}", "pi", "Sigma_1", "a\x00b\ufffe"]
    groups = ec.Groups([5] * 5, ["I(2)"] * 5, labels=names, columns=["<i>", "x_1"])
    reading = Reading(ec.plot(ec.fit(groups, "EEE")))
    assert {*(f"{name} (n = 5)" for name in names[:4]), "<i>", "x_1"} <= set(reading.texts)
    tags = {element.tag.partition("}")[2] for element in reading.root.iter()}
    assert tags == {"svg", "desc", "rect", "g", "path", "text", "ellipse"}


def test_groups_differ_in_marker_as_well_as_colour():
    mixture = ec.Mixture([Fraction(1, 24)] * 24, [[g, g % 5] for g in range(24)], ["I(2)"])
    means = [p for p in Reading(ec.plot(mixture)).root if p.get("opacity") == "1"][:24]
    looks = [(mean.get("fill"), mean.get("d").partition("l")[2]) for mean in means]
    assert len(set(looks)) == 24 and len({shape for _, shape in looks[:7]}) == 7


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda fit: ec.plot(fit, level=1, probability=0.5), "not both"),
        (lambda fit: ec.plot(fit, probability=95), "such as 0.95"),
        (lambda fit: ec.plot(fit, probability=1), "between 0 and 1"),
        (lambda fit: ec.plot(fit, level=0), "positive"),
        (lambda fit: ec.plot(fit, level="10^400"), "must span"),
        (lambda fit: ec.plot(fit, variables=["petal_lenght"]), "nearest name is 'petal_length'"),
        (lambda fit: ec.plot(fit, variables=fit.groups.columns), "two different"),
        (lambda fit: ec.plot(fit, variables=["petal_width"] * 2), "two different"),
        (lambda fit: ec.plot(fit, data=[[1, 2]]), "Only a mixture"),
        (lambda fit: ec.plot(fit, columns=["petal_width"]), "variables="),
        (lambda fit: ec.plot(fit, "I(2)"), "One picture holds"),
        (lambda fit: ec.plot(fit.groups), "under a model"),
        (lambda fit: ec.plot(fit, ec.fit(ec.Groups([3], [1]), "V")), "one Groups"),
        (lambda _: ec.plot("I(2)", variables=[1, 2]), "a fit or a mixture"),
        (lambda _: ec.plot(MIXTURE, data=[[1, 2, 3]]), "3 columns"),
        (lambda _: ec.plot(MIXTURE, data=[[1, 2]], labels=[0]), "1 to 2"),
        (lambda _: ec.plot(ec.fit(ec.Groups([3] * 25, [1] * 25), "V")), "at most 24"),
        (lambda _: ec.plot(ec.fit(ec.Groups(["n"], ["I(2)"], where="n > 2"), "VVV")), "Symbols"),
    ],
)
def test_what_cannot_be_drawn_is_named(iris, draw, cause):
    with pytest.raises(ec.ExactcovError, match=cause):
        draw(ec.fit(iris, "EEE"))


def test_compare_draws_its_two_models(run, tmp_path):
    command = ["compare", str(IRIS), "EEE", "VVV", "--group", "group"]
    options = ["--plot-variables", "sepal_width", "petal_width", "--probability", "0.5"]
    assert "go with --plot" in run(*command, *options).stderr
    assert run(*command, *options, "--plot", "a.svg").stdout == run(*command).stdout
    svg = (tmp_path / "a.svg").read_text("utf-8")
    assert svg.count("<ellipse") == 6 and "petal_width against sepal_width" in svg and "50%" in svg
    (tmp_path / "a.svg").write_text("mine")
    assert run(*command, "--plot", "a.svg").returncode == 2
    assert (tmp_path / "a.svg").read_text() == "mine"
    assert run(*command, "--plot", "a.svg", "--force").returncode == 0


def test_the_picture_in_the_readme_is_what_its_documented_command_draws(run, tmp_path):
    name = "iris-models.svg"
    command = re.search(rf"\$ exactcov (.*{name})", (DOCS / "pictures.md").read_text("utf-8"))[1]
    shutil.copy(IRIS, tmp_path)
    assert run(*shlex.split(command)).returncode == 0
    assert (tmp_path / name).read_text("utf-8") == (DOCS / "images" / name).read_text("utf-8")
