"""A problem, its self-check, and the marking of answers to it."""

from exactcov.tutor.marking.answers import read_answer
from exactcov.tutor.marking.choices import chosen, spelled
from exactcov.tutor.marking.examples import first_unmet
from exactcov.tutor.marking.judge import check
from exactcov.tutor.marking.verdict import Outcome, Verdict
from exactcov.tutor.problem.page import (
    answer_shape,
    checked_steps,
    find_part,
    key_value,
    numbered,
    slip_values,
)
from exactcov.tutor.problem.problem_text import (
    Condition,
    Kind,
    Level,
    Option,
    Part,
    Picture,
    ProblemText,
    Slip,
    Step,
)
from exactcov.tutor.problem.set_text import FORMAT, SetText, Student, StudentSheet
from exactcov.tutor.verification.selfcheck import Failure, counterexample_scope, verify
from exactcov.tutor.working.line_verdicts import MAX_WORKING_LENGTH, LineVerdict, WorkingReport

__all__ = [
    "FORMAT",
    "MAX_WORKING_LENGTH",
    "Condition",
    "Failure",
    "Kind",
    "Level",
    "LineVerdict",
    "Option",
    "Outcome",
    "Part",
    "Picture",
    "ProblemText",
    "SetText",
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
