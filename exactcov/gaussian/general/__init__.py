"""The engine on symbols: results that hold wherever some assumptions do.

`structure` splits a matrix into pieces that have formulas, `factoring` keeps those formulas tidy,
and `general_spectrum` and `general_fits` give what `decompose` and `fit` give for numbers.
"""
