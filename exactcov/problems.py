"""Problems and sets as users hold them: their text, which can mark answers and show itself."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from exactcov.errors import require_type
from exactcov.tutor import ProblemText, SetText, Verdict, WorkingReport
from exactcov.tutor.marking.answers import mark
from exactcov.tutor.working.line_verdicts import check_working

if TYPE_CHECKING:
    from exactcov.render.display import View


class _Shown:
    """Shows its questions, and no answers, under print() and in a notebook."""

    __slots__ = ()

    def solution(self) -> View:
        """The worked solution, verified again, to print or to show in a notebook."""
        return self._view(solved=True)

    def _view(self: Any, *, solved: bool = False) -> View:
        from exactcov.render.display import view

        return view(self, solved=solved)

    def __str__(self) -> str:
        return str(self._view())

    def _repr_html_(self) -> str:
        return self._view()._repr_html_()

    def _repr_markdown_(self) -> str:
        return self._view()._repr_markdown_()

    def _repr_latex_(self) -> str:
        return self._view()._repr_latex_()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """IPython would otherwise print the fields, or save them in the notebook, key and all."""
        printer.text(str(self))


class Problem(_Shown, ProblemText):
    """A question with its keys and worked solution. Printing it shows the question alone."""

    __slots__ = ()

    def check(self, answers: Mapping[str, str], *, reveal: bool = False) -> dict[str, Verdict]:
        """Mark the parts answered, by name or letter. Feedback gives a key only with `reveal`."""
        require_type(answers, Mapping, 'Answers are given by part, as in {"a": "4/3"}')
        return mark(self, answers, reveal=reveal)

    def check_working(self, working: str) -> WorkingReport:
        """Find the first false line in a student's own working."""
        require_type(working, str, "Working is one text, with a statement on each line")
        return check_working(self, working)


class ProblemSet(_Shown, SetText[Problem]):
    """One sheet of problems, or one for each student. Printing it shows the questions alone."""

    __slots__ = ()
