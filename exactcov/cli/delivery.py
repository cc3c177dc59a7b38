"""Where a new set goes: to the terminal, to its own file, or into handouts with the set beside."""

import sys
from contextlib import AbstractContextManager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from exactcov.cli.documents import make_documents, report_documents, show_documents
from exactcov.cli.output import note, require_one_format
from exactcov.errors import InputError
from exactcov.files import is_among, refuse_to_replace, reserving, save_files

if TYPE_CHECKING:
    from exactcov.problems import ProblemSet
    from exactcov.render import Content


@dataclass(frozen=True)
class Delivery:
    """The output options of a command. Making one refuses a bad choice before any long work."""

    output: Path | None
    content: Content
    markdown: bool
    as_json: bool
    force: bool
    per_student: bool = False
    source: Path | None = None  # a roster or data, which must not be replaced
    extended: Path | None = None  # a set that the new one contains, and so may replace
    repeatable: bool = True  # whether the command itself says how to make the set again

    def __post_init__(self) -> None:
        from exactcov.render import writer_for

        require_one_format(self.as_json, self.markdown)
        if self.handout:
            writer_for(self.handout.suffix)
        elif self.per_student:
            raise InputError("--per-student needs a name for the handouts, such as -o week1.pdf.")

    @property
    def handout(self) -> Path | None:
        return self.output if self.output and self.output.suffix.lower() != ".json" else None

    def deliver(self, problem_set: ProblemSet) -> None:
        from exactcov.bank import set_json
        from exactcov.render import document

        text = set_json(problem_set)
        self._write(problem_set, text)
        if self.as_json:
            _print_bytes(text)
        elif self.markdown:
            _print_bytes(document(problem_set, ".md", content=self.content))
        elif self.output is None and not (self.extended and self.content == "questions"):
            show_documents(problem_set, self.content)

    def reserved(self) -> AbstractContextManager[None]:
        """Keep other runs off a set from before it is read until it has grown."""
        home = self._class_home() if self.extended else None
        return reserving(*filter(None, (home, self.handout) if home else ()))

    def _write(self, problem_set: ProblemSet, text: bytes) -> None:
        """Make everything, then save it together, the set first: no handout is without its key."""
        home = self._home(problem_set, text)
        the_set = {home: text} if home else {}
        handouts = {}
        if self.handout:
            handouts = make_documents(
                problem_set, self.handout, self.content, per_student=self.per_student
            )
        refuse_to_replace(the_set, *filter(None, (self.source,)))
        refuse_to_replace(handouts, *filter(None, (self.source, self.extended)))
        grown = [path for path in the_set if self.extended and is_among(path, [self.extended])]
        save_files(the_set | handouts, force=self.force, superseded=grown)
        if home:
            note(f"Wrote the set to {home}. It holds the answers, so keep it from students.")
        if handouts:
            report_documents(handouts, self.content)

    def _home(self, problem_set: ProblemSet, text: bytes) -> Path | None:
        """The file for the set, if one was asked for or a handout would lack its key."""
        if self.output and not self.handout:
            return self.output
        if len(problem_set.sheets) == 1 and problem_set.sheets[0].student is None:
            if self.handout and not self.repeatable:
                return self.handout.with_name(_spare_name(text))
            return None
        # With --json, what is printed is the set.
        return self._class_home() or (None if self.as_json else Path(_spare_name(text)))

    def _class_home(self) -> Path | None:
        if self.handout:
            return self.handout.with_suffix(".json")
        return self.output or (None if self.as_json else self.extended)


def _spare_name(text: bytes) -> str:
    """Named after its contents, a set's file can be in the way of no other set."""
    return f"set-{sha256(text).hexdigest()[:8]}.json"


def _print_bytes(data: bytes) -> None:
    """Files are UTF-8 even on their way through a terminal that is not."""
    sys.stdout.flush()
    while data:  # an unbuffered stream may take only a part, and say nothing
        data = data[sys.stdout.buffer.write(data) :]
    sys.stdout.buffer.flush()
