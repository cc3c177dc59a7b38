"""How well each family is known, and which one should come next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal

from exactcov.author import Family
from exactcov.bank import LEVELS
from exactcov.practice.attempt import DAY, Attempt

type Stage = Literal["new", "weak", "learning", "mastered"]

TOPICS = {
    "geometry": "Volume, shape and orientation",
    "likelihood": "Likelihood comparisons",
    "both": "Both lessons together",
}
PASS = 0.6  # a latest score below this makes a family weak
MASTERED = 0.8  # reached by three faultless problems in a row


@dataclass(frozen=True, slots=True)
class Standing:
    """A student's record in one family."""

    family: str
    title: str
    topic: str
    level: str
    stage: Stage = "new"
    mastery: float = 0
    problems: int = 0
    streak: int = 0  # problems passed since the family was mastered
    problems_since: int = 0  # of other families
    seconds_since: float = 0

    @property
    def rested(self) -> float:
        """How much of its rest is over: at 1 the family is due."""
        if self.stage == "weak":
            return max(self.problems_since / 2, self.seconds_since / 600)
        if self.stage == "learning":
            return max(self.problems_since / 6, self.seconds_since / DAY)
        return self.seconds_since / (3 * DAY * (1 << min(self.streak, 5)))

    @property
    def due(self) -> bool:
        return self.rested >= 1


@dataclass(frozen=True, slots=True)
class TopicStanding:
    topic: str
    title: str
    mastery: float
    mastered: int
    families: tuple[Standing, ...]


def standings(families: Iterable[Family], history: Sequence[Attempt], now: float) -> list[Standing]:
    """The record in each family, easiest first. Attempts at other families are passed over."""
    records = {
        family.name: Standing(family.name, family.title, family.topic, family.level)
        for family in sorted(families, key=lambda family: LEVELS.index(family.level))
    }
    tried = [attempt for attempt in history if attempt.tried]
    for number, attempt in enumerate(tried, 1):
        last = attempt.events[-1]
        if record := records.get(last.family):
            records[last.family] = replace(
                record if attempt.remembered else _after(record, attempt),
                problems=record.problems + 1,
                problems_since=len(tried) - number,
                seconds_since=max(0, now - last.time),
            )
    return list(records.values())


def mastery(history: Iterable[Attempt], start: float = 0) -> float:
    """A whole problem moves mastery halfway to its score, and part of one in proportion."""
    for attempt in history:
        if not attempt.remembered:
            start += (attempt.score - attempt.tried * start) / 2
    return start


def _after(record: Standing, attempt: Attempt) -> Standing:
    reached = mastery([attempt], record.mastery)
    if attempt.score < PASS * attempt.tried:
        return replace(record, mastery=reached, stage="weak", streak=0)
    if reached < MASTERED:
        return replace(record, mastery=reached, stage="learning", streak=0)
    streak = record.streak + 1 if record.stage == "mastered" else 0
    return replace(record, mastery=reached, stage="mastered", streak=streak)


def suggest(records: Sequence[Standing], after: str | None = None) -> Standing:
    """The weakest family that is due, else the first new one, else the nearest to being due.

    The family just left, `after`, is avoided. If it was left untried, the search for a new one
    goes on from there, so that passing over one problem after another visits them all.
    """
    untried = {record.family: place for place, record in enumerate(records) if not record.problems}
    start = untried.get(after or "", 0)
    onward = [*records[start:], *records[:start]]
    records = [record for record in onward if record.family != after] or records
    if due := [record for record in records if record.due]:
        return min(due, key=lambda record: (record.stage != "weak", record.mastery))
    new = (record for record in records if record.stage == "new")
    return next(new, None) or max(records, key=lambda record: record.rested)


def topic_title(topic: str) -> str:
    return TOPICS.get(topic) or topic.replace("-", " ").capitalize()


def by_topic(records: Sequence[Standing]) -> list[TopicStanding]:
    names = [*TOPICS, *sorted({record.topic for record in records} - TOPICS.keys())]
    topics = {topic: [record for record in records if record.topic == topic] for topic in names}
    return [
        TopicStanding(
            topic,
            topic_title(topic),
            mastery=fmean(record.mastery for record in members),
            mastered=sum(record.stage == "mastered" for record in members),
            families=tuple(members),
        )
        for topic, members in topics.items()
        if members
    ]
