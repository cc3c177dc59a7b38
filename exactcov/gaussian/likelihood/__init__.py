"""Maximum likelihood for the covariance models.

`maxima` sends a model through `existence` to its estimate: `closed_forms`, `own_axes`, or an
iteration (`shared_shape`, `shared_axes`) that `newton` certifies. `fits` and `comparison` draw the
consequences, and `densities` evaluates parameters that are given. `weighted_sums` makes groups from
weighted observations, which turns every fit into an M step.
"""
