"""Contours of covariances, drawn to scale and described in words.

A handout's contours are a `scene` around the origin, and fitted groups are a `chart`, which
`panels` lays out along `rulers`. Both become strokes of `drawing`, which `svg` or `tikz` writes.
"""

from exactcov.render.picture.scene import caption, describe, scene_of
from exactcov.render.picture.svg import contours_svg
from exactcov.render.picture.tikz import contours_tikz

__all__ = ["caption", "contours_svg", "contours_tikz", "describe", "scene_of"]
