"""A user's own numbers as a verified problem, solved by the methods that the families use."""

from exactcov.calculator.pasted import pasted_comparison, pasted_decomposition
from exactcov.calculator.worked_results import MAX_GROUPS, as_set, worked

__all__ = ["MAX_GROUPS", "as_set", "pasted_comparison", "pasted_decomposition", "worked"]
