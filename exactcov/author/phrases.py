"""Sentences that several families need, so that students meet them in one wording."""

MODEL_NAMES = (
    "A model's three letters describe volume, shape and orientation: E is equal across the groups, "
    "V varies by group, and I is the identity."
)
