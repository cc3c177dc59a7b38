"""Which of an author's keywords the holes use. One that none uses is usually a misspelt option."""

import inspect
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from types import CodeType, FrameType

from exactcov.errors import unknown_name


@dataclass(frozen=True, slots=True)
class Keyword:
    line: int
    name: str
    call: CodeType = field(compare=False)

    def complaint(self) -> str:
        code = self.call
        options = code.co_varnames[code.co_posonlyargcount :][: _option_count(code)]
        nearest = str(unknown_name("option", self.name, set(options) - {"self", "q"}))
        return (
            f"Nothing uses the keyword {self.name} of {code.co_name}(): no hole shows it. {nearest}"
        )


def _option_count(code: CodeType) -> int:
    return code.co_argcount + code.co_kwonlyargcount - code.co_posonlyargcount


class KeywordUse:
    """The keywords given, and those used, in writing one problem."""

    def __init__(self) -> None:
        self.given: dict[Keyword, None] = {}
        self.used: set[Keyword] = set()
        self._standing: dict[str, list[Keyword]] = {}  # from `let`

    @property
    def idle(self) -> list[Keyword]:
        return [keyword for keyword in self.given if keyword not in self.used]

    def let(self, keywords: Mapping[str, object]) -> None:
        for keyword in self._own(keywords):
            self._standing.setdefault(keyword.name, []).append(keyword)

    def note(self, keywords: Mapping[str, object], shown: Iterable[str]) -> None:
        """A call has these keywords, and a text of it has holes that name those `shown`."""
        self.used.update(keyword for keyword in self._own(keywords) if keyword.name in shown)
        for name in self._standing.keys() & shown:
            self.used.update(self._standing.pop(name))

    def _own(self, keywords: Mapping[str, object]) -> list[Keyword]:
        """Those that the author wrote, as against those that our own pieces add."""
        if not keywords:
            return []
        call = _authors_call()
        *_, rest, arguments = inspect.getargvalues(call)
        written = arguments[rest] if rest else ()
        own = [Keyword(authors_line(), name, call.f_code) for name in keywords if name in written]
        self.given |= dict.fromkeys(own)
        return own


def _authors_call() -> FrameType:
    """The frame of the function of this package that the family called."""
    frame = inspect.currentframe()
    assert frame is not None
    while (caller := frame.f_back) and caller.f_globals.get("__name__", "").startswith(__package__):
        frame = caller
    return frame


def authors_line() -> int:
    """The line of the family that is calling into this package."""
    caller = _authors_call().f_back
    return caller.f_lineno if caller else 0
