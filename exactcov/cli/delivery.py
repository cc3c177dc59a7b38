"""Where a new set goes: to the terminal, to its own file, or into handouts with the set beside."""

import sys
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from exactcov.cli.documents import check_destination, content_of, show_documents, write_documents
from exactcov.cli.output import note
from exactcov.errors import InputError

if TYPE_CHECKING:
    from exactcov.tutor.problem_set import ProblemSet


@dataclass(frozen=True)
class Delivery:
    """The output options of a command. Making one refuses a bad choice before any long work."""

    output: Path | None
    solutions: bool
    key: bool
    markdown: bool
    as_json: bool
    force: bool
    per_student: bool = False
    extended: Path | None = None  # a set that the new one contains, and so may replace

    def __post_init__(self) -> None:
        content_of(self.solutions, self.key)
        if self.markdown and self.as_json:
            raise InputError("Choose --json or --markdown, not both.")
        if self.handout:
            check_destination(self.handout)
        elif self.per_student:
            raise InputError("--per-student needs a name for the handouts, such as -o week1.pdf.")

    @property
    def handout(self) -> Path | None:
        return self.output if self.output and self.output.suffix.lower() != ".json" else None

    def deliver(self, problem_set: "ProblemSet") -> None:
        """The set is saved first, so that no handout ever exists without its key."""
        from exactcov.bank import set_json
        from exactcov.render import document

        if home := self._home(problem_set):
            self._save(problem_set, home)
        shown = {"solutions": self.solutions, "key": self.key}
        if self.handout:
            write_documents(problem_set, self.handout, **shown, per_student=self.per_student)
        if self.as_json:
            _print_bytes(set_json(problem_set))
        elif self.markdown:
            _print_bytes(document(problem_set, ".md", content=content_of(**shown)))
        elif self.output is None:
            show_documents(problem_set, **shown)

    def _home(self, problem_set: "ProblemSet") -> Path | None:
        """The file for the set, if one was asked for or its sheets are individual."""
        from exactcov.bank import set_json

        if self.output and not self.handout:
            return self.output
        if len(problem_set.sheets) == 1 and problem_set.sheets[0].student is None:
            return None
        if self.handout:
            return self.handout.with_suffix(".json")
        if self.as_json:  # what is printed is the set
            return None
        # Named after its contents, it can be in the way of no other set.
        return self.extended or Path(f"set-{sha256(set_json(problem_set)).hexdigest()[:8]}.json")

    def _save(self, problem_set: "ProblemSet", path: Path) -> None:
        from exactcov.bank import write_set

        grows = self.extended is not None and path.exists() and path.samefile(self.extended)
        write_set(problem_set, path, force=self.force or grows)
        note(f"Wrote the set to {path}. It holds the answers, so keep it from students.")


def _print_bytes(data: bytes) -> None:
    """Files are UTF-8 even on their way through a terminal that is not."""
    sys.stdout.flush()
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()
