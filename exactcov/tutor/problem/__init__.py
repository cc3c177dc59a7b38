"""A problem and a set as they are stored, and the values that their text states."""
