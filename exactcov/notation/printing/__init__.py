"""A tree into each format.

printer.py places the brackets, textbook.py adds the conventions of print, and each format supplies
only its own marks.
"""
