"""Reading a student's lines: with editing and history on a terminal, plainly from a pipe."""

import sys
from collections.abc import Callable
from typing import Protocol

from prompt_toolkit import PromptSession
from prompt_toolkit.history import InMemoryHistory

from exactcov.errors import InputError
from exactcov.render.blocks import clean


class Keyboard(Protocol):
    def ask(self, prompt: str, footer: Callable[[str], str] | None = None) -> str:
        """A line, or EOFError. `footer` comments on the line while it is being typed."""


class Editor:
    def __init__(self) -> None:
        self._history = InMemoryHistory()

    def ask(self, prompt: str, footer: Callable[[str], str] | None = None) -> str:
        session: PromptSession[str] = PromptSession(history=self._history)
        if footer:
            session.bottom_toolbar = lambda: footer(session.default_buffer.text)
        return session.prompt(prompt)


class Pipe:
    def ask(self, prompt: str, footer: Callable[[str], str] | None = None) -> str:
        print(prompt, end="", flush=True)
        if not (line := sys.stdin.buffer.readline()):
            raise EOFError
        text = line.decode("utf-8-sig", errors="replace").rstrip("\r\n")
        print(clean(text))  # so that the transcript shows what was answered
        return text


def keyboard() -> Keyboard:
    if sys.stdin is None:
        raise InputError("Standard input is closed, so there is nowhere to read answers from.")
    return Editor() if sys.stdin.isatty() and sys.stdout.isatty() else Pipe()
