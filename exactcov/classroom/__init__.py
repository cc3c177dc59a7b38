"""The classroom: rosters in, and responses marked into a gradebook.

A response file is read (`responses`), its rows are given to students (`matching`), each student's
rows become one piece of work (`attempts`), and that is marked (`grading`). What a person must
decide goes to `review` and comes back as `decisions`. `result_files` writes the files.
"""

from exactcov.classroom.gradebook import Credit, Gradebook, Mark, Result
from exactcov.classroom.grading import grade
from exactcov.classroom.layouts import GradebookForm, gradebook_json, import_advice
from exactcov.classroom.reports import feedback, scores, summary
from exactcov.classroom.result_files import check_destination, write_results, write_template
from exactcov.classroom.review import ReviewItem
from exactcov.classroom.roster import Roster, read_roster

__all__ = [
    "Credit",
    "Gradebook",
    "GradebookForm",
    "Mark",
    "Result",
    "ReviewItem",
    "Roster",
    "check_destination",
    "feedback",
    "grade",
    "gradebook_json",
    "import_advice",
    "read_roster",
    "scores",
    "summary",
    "write_results",
    "write_template",
]
