import math
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactcov as ec
from exactcov.render import terminal
from exactcov.render.picture import contours_svg, contours_tikz, describe, scene_of
from exactcov.tutor import Picture

TURNED = "[[5/2, 3/2], [3/2, 5/2]]"


def elements(svg, tag):
    return ElementTree.fromstring(svg).findall(f"{{*}}{tag}")


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


@given(st.integers(1, 6), st.integers(-6, 6), st.integers(1, 6), st.integers(1, 9))
def test_the_drawn_contour_measured_by_its_own_ticks_solves_its_equation(a, b, c, level):
    root = np.array([[a, 0], [b, c]])
    sigma = root @ root.T
    svg = contours_svg(Picture({"S": str(sigma.tolist())}, str(level)))
    across = [text for text in elements(svg, "text") if text.get("text-anchor") == "middle"]
    up = [text for text in elements(svg, "text") if text.get("text-anchor") == "end"]

    def scale(ticks, axis):
        return (float(ticks[-1].get(axis)) - float(ticks[0].get(axis))) / (
            2 * float(ticks[-1].text)
        )

    assert scale(across, "x") == pytest.approx(-scale(up, "y"), rel=0.01)
    (ellipse,) = elements(svg, "ellipse")
    turn = -math.radians(numbers(ellipse.get("transform"))[2])
    axes = np.array([[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]])
    radii = np.array([float(ellipse.get("rx")), float(ellipse.get("ry"))]) / scale(across, "x")
    drawn = axes @ np.diag(radii**2) @ axes.T
    assert np.allclose(drawn, level * sigma, atol=0.005 * level * sigma.trace())


def test_a_point_on_the_contour_is_drawn_on_it_in_svg_and_tikz():
    picture = Picture({"S": TURNED}, points={"x": "[sqrt(2), sqrt(2)]"})
    svg, tikz = contours_svg(picture), contours_tikz(picture, lambda label: "")
    (ellipse,), (dot,) = elements(svg, "ellipse"), elements(svg, "circle")
    x, y, turn = numbers(ellipse.get("transform"))
    reach = float(ellipse.get("rx")) / math.sqrt(2)
    assert turn == -45  # the y axis of SVG points down
    assert numbers(dot.get("cx") + " " + dot.get("cy")) == pytest.approx(
        [x + reach, y - reach], abs=0.2
    )

    x, y, turn, _, _, major, _ = numbers(re.search(r"shift=.*", tikz)[0])
    reach = major / math.sqrt(2)
    assert turn == 45
    assert numbers(re.search(r"\\fill \(.*?\)", tikz)[0]) == pytest.approx(
        [x + reach, y + reach], abs=0.1
    )


def test_contours_differ_in_dash_as_well_as_colour_and_leak_no_matrix():
    svg = contours_svg(Picture({f"S_{g}": f"diag(1237, {g}000)" for g in range(1, 7)}))
    ellipses = elements(svg, "ellipse")
    assert len({e.get("stroke") for e in ellipses}) == 6
    assert len({e.get("stroke-dasharray") for e in ellipses}) == 6
    assert not re.search(r"1237| id=|style", svg)


@pytest.mark.parametrize(
    ("matrix", "words"),
    [
        ("diag(9, 2)", "about 3 and 1.4, the longer one horizontal"),
        ("diag(2, 9)", "about 3 and 1.4, the longer one vertical"),
        ("[[2, -1], [-1, 2]]", "falling to the right at about 45 degrees"),
        ("diag(sqrt(8), 2*sqrt(2))", "a circle of radius about 1.7"),
        ("diag(1 + 10^-30, 1)", "an ellipse"),
        ("[[1, 1], [1, 1 + 2*10^-40]]", "about 1.4 and 1e-20"),
        ("diag(10^90, 10^-90)", "about 1e+45 and 1e-45"),
    ],
)
def test_the_text_alternative(matrix, words):
    picture = Picture({"S": matrix})
    assert words in describe(picture) and words in contours_svg(picture)


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (Picture({}), "at least one"),
        (Picture({"S": "diag(1, 2, 3)"}), "not 2 x 2"),
        (Picture({"S": "4"}), "not 2 x 2"),
        (Picture({"S": "[[1, 2], [2, 1]]"}), "positive definite"),
        (Picture({"S": "[[2, 1], [0, 2]]"}), "symmetric"),
        (Picture({"S": TURNED}, level="0"), "positive number"),
        (Picture({"S": TURNED}, points={"x": "[1, 2, 3]"}), "two coordinates"),
        (Picture({"S": "diag(10^400, 1)"}), "too large"),
        (Picture({"S": "diag(10^-400, 10^-400)"}), "too small"),
        (Picture(dict.fromkeys("ABCDEFG", TURNED)), "at most 6"),
    ],
)
def test_what_cannot_be_drawn_is_named(picture, cause):
    with pytest.raises(ec.ExactcovError, match=cause):
        scene_of(picture)


def test_a_circle_is_round_in_the_terminal(printed):
    text = printed(terminal.Shown((Picture({"S": "diag(4, 4)"}),)), encoding="ascii")
    rows = [row for row in text.split("* S")[0].splitlines() if "*" in row]
    widest = max(row.rindex("*") - row.index("*") for row in rows)
    assert widest == pytest.approx(2 * (len(rows) - 1), abs=2)  # a cell is twice as tall as wide


def test_plot_takes_any_form_of_matrix_and_saves_svg(tmp_path):
    picture = ec.plot(np.array([[2.5, 1.5], [1.5, 2.5]]), "diag(1, 1)", level="9/4")
    picture.save(tmp_path / "a.svg")
    assert (tmp_path / "a.svg").read_text("utf-8") == picture._repr_svg_()
    assert "about 3 and 1.5" in str(picture) and "radius about 1.5" in str(picture)
    with pytest.raises(ec.ExactcovError, match=r"\.svg"):
        picture.save(tmp_path / "a.png")


def test_rendering_does_not_load_sympy():
    script = "import sys, exactcov.render.display; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
