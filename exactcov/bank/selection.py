"""Which family each problem of a sheet comes from."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, cycle, islice
from typing import TYPE_CHECKING, get_args

from exactcov.bank.dealing import questions, serves
from exactcov.bank.loading import LESSONS, TOPICS
from exactcov.errors import InputError, TooLarge, require_type, unknown_name
from exactcov.progress_bar import ProgressBar, quietly
from exactcov.tutor import Level

if TYPE_CHECKING:
    from exactcov.author import Family

LEVELS: tuple[Level, ...] = get_args(Level.__value__)
USUAL_LENGTH = 6
MAX_LENGTH = 1000


def catalogue(
    families: Sequence[Family], names: Sequence[str] = (), level: str | None = None
) -> list[Family]:
    """The families of this level that are named, or whose topic is. No names means all."""
    named, topics = _resolve(names, families)
    allowed = [
        family for family in families if not names or family in named or family.topic in topics
    ]
    return _at_level(allowed, level)


def choose_families(
    families: Sequence[Family],
    names: Sequence[str],
    n: int | None,
    level: str | None,
    seed: str,
    sheets: int = 1,
    progress: ProgressBar = quietly,
) -> list[Family]:
    """Named families take turns in the order given; a topic is sampled, from easy to hard."""
    if n is not None and n < 1:
        raise InputError(f"A sheet needs at least one problem, not {n}.")
    if n is not None and n > MAX_LENGTH:
        raise TooLarge(f"A sheet can have at most {MAX_LENGTH:,} problems, not {n:,}.")
    named, topics = _resolve(names, families)
    pool = catalogue(families, names, level)
    for family in named:
        if family not in pool:
            raise InputError(f"The family {family.name} is {family.level}, not {level}.")
    if named and not topics:
        return list(islice(cycle(named), n or len(named)))
    usual = max(min(USUAL_LENGTH, len(pool)), len(named) + len(topics))
    picks = _balanced(pool, named, seed, sheets)
    chosen = [next(picks) for _ in progress(range(n or usual), "Choosing families")]
    return sorted(chosen, key=lambda family: LEVELS.index(family.level))


def _resolve(names: Sequence[str], families: Sequence[Family]) -> tuple[list[Family], set[str]]:
    by_name = {family.name: family for family in families}
    for name in names:
        require_type(name, str, "Each family or topic is an argument of its own, in text")
    spelt = [name.strip().casefold().replace("_", "-") for name in names]
    topics = [*TOPICS, *(family.topic for family in families)]
    for name, plain in zip(names, spelt, strict=True):
        if plain not in by_name and plain not in topics:
            raise unknown_name("family or topic", name, [*by_name, *topics])
    return [by_name[name] for name in spelt if name in by_name], set(spelt) - set(by_name)


def _at_level(families: list[Family], level: str | None) -> list[Family]:
    if level is not None and level not in LEVELS:
        raise unknown_name("level", level, LEVELS)
    found = [family for family in families if level in (None, family.level)]
    if not found:
        offered = [other for other in LEVELS if any(family.level == other for family in families)]
        raise InputError(
            f"None of these families is {level}: they are {' or '.join(offered)}."
            if offered
            else "No family has this topic."
        )
    return found


def _balanced(pool: list[Family], named: list[Family], seed: str, sheets: int) -> Iterator[Family]:
    """After those named, always the family least used so far: itself, its lesson, its level."""
    from exactcov.author.shuffle import stable_hash

    shuffled = sorted(pool, key=lambda family: stable_hash(seed, family.name))
    unspent = {family: questions(family, seed) for family in shuffled}
    by_name: Counter[str] = Counter()
    by_lesson: Counter[str] = Counter()
    by_level: Counter[str] = Counter()

    def load(family: Family) -> tuple[int, int, int]:
        lesson_load = max(by_lesson[lesson] for lesson in _lessons(family))
        return by_name[family.name], lesson_load, by_level[family.level]

    @cache
    def fit(family: Family) -> bool:
        return sheets == 1 or serves(family, seed, sheets)

    def next_family() -> Family:
        """One that is too small for the class waits until the others have had their turn."""
        if not unspent:
            raise InputError(
                f"These families have only {by_name.total():,} different problems. "
                "Ask for fewer, or name more families."
            )
        best, *_ = ranked = sorted(unspent, key=load)
        in_turn = (family for family in ranked if by_name[family.name] == by_name[best.name])
        return next(filter(fit, in_turn), best)

    for family in chain(named, iter(next_family, None)):
        if family not in unspent or next(unspent[family], None) is None:
            unspent.pop(family, None)
            continue
        yield family
        by_name[family.name] += 1
        by_lesson.update(_lessons(family))
        by_level[family.level] += 1


def _lessons(family: Family) -> tuple[str, ...]:
    return LESSONS if family.topic == "both" else (family.topic,)
