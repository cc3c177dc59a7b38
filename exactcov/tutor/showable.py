"""The one place where `tutor` reaches up to `render`: showing a problem or a set."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from exactcov.render.display import View


class Showable:
    """Shows its questions, and no answers, under print() and in a notebook."""

    __slots__ = ()

    def solution(self) -> View:
        """The worked solution, verified again, to print or to show in a notebook."""
        return self._view(solved=True)

    def _view(self, *, solved: bool = False) -> View:
        from exactcov.render.display import view

        return view(self, solved=solved)

    def __str__(self) -> str:
        return str(self._view())

    def _repr_html_(self) -> str:
        return self._view()._repr_html_()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """IPython would otherwise print the fields, or save them in the notebook, key and all."""
        printer.text(str(self))
