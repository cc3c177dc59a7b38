"""Worked calculations on the user's own numbers, with each step checked before it is shown."""

from exactcov.calculator.comparison import comparison_steps
from exactcov.calculator.decomposition import decomposition_steps

__all__ = ["comparison_steps", "decomposition_steps"]
