"""Faults in an instructor's families: they hear of each, and their students carry on."""

import logging
from dataclasses import dataclass, field

from exactcov.errors import ExactcovError, FamilyError

FAULTS_IN_A_ROW = 5  # after which a family is withdrawn


class Withheld(ExactcovError):
    """What a student is told of a fault. The author's own message may quote a key."""

    def __init__(self, what: str) -> None:
        super().__init__(
            f"{what} has a fault that its author must mend, so it is not offered for now. "
            "Your progress is kept, and the other kinds of problem are open."
        )


@dataclass(slots=True)
class Faults:
    """What has been found since the families were loaded, by any student."""

    withdrawn: set[str] = field(default_factory=set)
    told: set[str] = field(default_factory=set)

    def failed(self, family: str, error: FamilyError) -> None:
        self._tell(
            f"The family {family} has a faulty problem, which no student is shown. "
            "`exactcov verify` on its file finds them all.",
            f"\n{error}",
        )

    def withdraw(self, family: str) -> None:
        self.withdrawn.add(family)
        self._tell(f"The family {family} gave no sound problem, and is withdrawn until a restart.")

    def edited(self, family: str) -> None:
        self._tell(
            f"The family {family} was edited without a new version, so its ids now mean other "
            "problems. Students start those afresh, and keep their mastery."
        )

    def _tell(self, news: str, detail: str = "") -> None:
        if news not in self.told:
            self.told.add(news)
            logging.getLogger(__name__).warning("%s%s", news, detail)
