"""Practice for a student alone: the loop, its memory and schedule, and the terminal's front end."""

from exactcov.practice.attempt import Attempt, Event
from exactcov.practice.editions import edition
from exactcov.practice.loop import Practice, letters
from exactcov.practice.notes import notes
from exactcov.practice.progress import OWNER, Progress, ProgressError
from exactcov.practice.schedule import (
    TOPICS,
    Standing,
    TopicStanding,
    by_topic,
    suggest,
    topic_title,
)
from exactcov.practice.stakes import Stakes
from exactcov.practice.wording import HEADINGS, LINE_HEADINGS, OUTDATED

__all__ = [
    "HEADINGS",
    "LINE_HEADINGS",
    "OUTDATED",
    "OWNER",
    "TOPICS",
    "Attempt",
    "Event",
    "Practice",
    "Progress",
    "ProgressError",
    "Stakes",
    "Standing",
    "TopicStanding",
    "by_topic",
    "edition",
    "letters",
    "notes",
    "suggest",
    "topic_title",
]
