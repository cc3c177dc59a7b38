"""Contours of 2 x 2 covariances, drawn to scale and described in words."""

from exactcov.render.picture.scene import caption, describe, scene_of
from exactcov.render.picture.svg import contours_svg
from exactcov.render.picture.tikz import contours_tikz

__all__ = ["caption", "contours_svg", "contours_tikz", "describe", "scene_of"]
