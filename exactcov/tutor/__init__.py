"""A problem, its self-check, and the marking of answers to it."""

from exactcov.tutor.choices import chosen, spelled
from exactcov.tutor.examples import first_unmet
from exactcov.tutor.judge import check
from exactcov.tutor.marking import read_answer
from exactcov.tutor.page import (
    answer_shape,
    checked_steps,
    find_part,
    key_value,
    numbered,
    slip_values,
)
from exactcov.tutor.problem import (
    Condition,
    Kind,
    Level,
    Option,
    Part,
    Picture,
    Problem,
    Slip,
    Step,
)
from exactcov.tutor.problem_set import FORMAT, ProblemSet, Student, StudentSheet
from exactcov.tutor.selfcheck import Failure, counterexample_scope, verify
from exactcov.tutor.verdict import Outcome, Verdict
from exactcov.tutor.working import LineVerdict, WorkingReport

__all__ = [
    "FORMAT",
    "Condition",
    "Failure",
    "Kind",
    "Level",
    "LineVerdict",
    "Option",
    "Outcome",
    "Part",
    "Picture",
    "Problem",
    "ProblemSet",
    "Slip",
    "Step",
    "Student",
    "StudentSheet",
    "Verdict",
    "WorkingReport",
    "answer_shape",
    "check",
    "checked_steps",
    "chosen",
    "counterexample_scope",
    "find_part",
    "first_unmet",
    "key_value",
    "numbered",
    "read_answer",
    "slip_values",
    "spelled",
    "verify",
]
