"""Looking students up: by id, address or login to find one, and by name to doubt one."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property

from exactcov.classroom import name_likeness
from exactcov.classroom.roster import LOGIN
from exactcov.tutor import Student


class Directory:
    def __init__(self, students: Iterable[Student]) -> None:
        self.by_id = {student.id.casefold(): student for student in students}
        self._by_alias: defaultdict[str, set[str]] = defaultdict(set)
        for key, student in self.by_id.items():
            logins = (student.identity.get(name, "") for name in (LOGIN, "SIS Login ID"))
            for alias in filter(None, (student.email, *logins, _without_zeros(key))):
                self._by_alias[alias.casefold()].add(key)

    def find(self, text: str) -> Student | None:
        """The student with this id, address or login, provided that exactly one fits."""
        key = text.casefold()
        if key in self.by_id:
            return self.by_id[key]
        if fitting := self._by_alias.get(key) or self._by_alias.get(_without_zeros(key)):
            return self.by_id[min(fitting)] if len(fitting) == 1 else None
        # s001@example.edu is s001, unless the roster puts s001 at another institution.
        student = self.find(key.partition("@")[0]) if "@" in key else None
        elsewhere = student and student.email and _institution(student.email) != _institution(key)
        return None if elsewhere else student

    def called(self, name: str, rather_than: Student | None = None) -> list[Student]:
        """The students whose name this could be, unless it fits this one as well."""
        best = self.likest(name, rather_than)
        whole = [student for student in best if name_likeness.is_whole(name, student.name)]
        return [] if rather_than in best else whole

    def likest(self, name: str, claimed: Student | None = None) -> list[Student]:
        """Of the claimed student and those with a like word, the ones whom a name fits best."""
        words = name_likeness.words(name)
        for spelling in name_likeness.spellings(name) if words else ():
            if namesakes := self._by_spelling.get(spelling):
                return namesakes
        keys = self._sharing(words) or self._sharing(word[:2] for word in words)
        keys |= {claimed.id.casefold()} if claimed else set()
        fits = {key: name_likeness.fit(name, self.by_id[key].name) for key in sorted(keys)}
        most = max(fits.values(), default=0)
        return [self.by_id[key] for key, fit in fits.items() if fit == most > 0]

    def near(self, text: str) -> list[Student]:
        """The student whose id this may be a misprint of, if there is just one."""
        keys = get_close_matches(text[:50].casefold(), self.by_id, 2, 0.75)
        return [self.by_id[keys[0]]] if len(keys) == 1 else []

    def mentioned(self, text: str) -> list[Student]:
        """The students whose ids or addresses are in a text such as `Zoe (s003)`."""
        handles = (word for word in re.findall(r"[\w@.+-]{3,}", text) if re.search(r"[@\d]", word))
        return list(filter(None, map(self.find, handles)))

    def _sharing(self, words: Iterable[str]) -> set[str]:
        return {key for word in words for key in self._by_word.get(word, ())}

    @cached_property
    def _by_spelling(self) -> dict[str | frozenset[str], list[Student]]:
        index = defaultdict[str | frozenset[str], list[Student]](list)
        for student in self.by_id.values():
            for spelling in name_likeness.spellings(student.name):
                index[spelling].append(student)
        return index

    @cached_property
    def _by_word(self) -> dict[str, list[str]]:
        """Also by first two letters, to find a name that is misspelt."""
        index = defaultdict(list)
        for key, student in self.by_id.items():
            for word in name_likeness.words(student.name):
                index[word].append(key)
                index[word[:2]].append(key)
        return index


def _institution(address: str) -> list[str]:
    return address.casefold().partition("@")[2].split(".")[-2:]


def _without_zeros(student_id: str) -> str:
    return student_id.lstrip("0") if student_id.isdigit() else ""
