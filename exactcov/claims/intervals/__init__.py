"""Conditions on a value that is known only to within intervals, such as a rounded example."""
