"""The subject's worked methods, each written once, for families and for a user's own numbers.

A method is given names on the page, and finds their values there. In these files an f-string puts
in names only: a value always goes through a hole.
"""
