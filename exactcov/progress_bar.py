"""How long work lets its caller show progress, without knowing about terminals."""

from collections.abc import Iterable
from typing import Protocol


class ProgressBar(Protocol):
    """Hands `items` on, one by one. `total` is their number, if they have no length."""

    def __call__[T](
        self, items: Iterable[T], description: str, total: int | None = None
    ) -> Iterable[T]: ...


def quietly[T](items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    return items
