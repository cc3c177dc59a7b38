"""`exactcov practice` and `exactcov serve`: the two front ends of one practice loop."""

import re
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from exactcov.cli.output import AsJson, Folders, console, note, print_json
from exactcov.folders import exiting_on_signals

ProgressFile = Annotated[
    Path | None,
    typer.Option(
        "--progress",
        metavar="FILE",
        envvar="EXACTCOV_PROGRESS",
        help="Keep progress in this file, not in your data folder.",
    ),
]


def practice(
    choice: Annotated[
        str | None,
        typer.Argument(
            metavar="[TOPIC, FAMILY or ID]", help="What to practise. By default, what is suggested."
        ),
    ] = None,
    seed: Annotated[str | None, typer.Option(help="Draw the same problems again.")] = None,
    status: Annotated[bool, typer.Option("--status", help="Show mastery, and stop.")] = False,
    as_json: AsJson = False,
    progress_file: ProgressFile = None,
    folders: Folders = None,
) -> None:
    """Practise in the terminal, with verdicts and hints."""
    import secrets

    from exactcov import bank
    from exactcov.practice import Practice, Progress, by_topic
    from exactcov.practice.dialogue import Dialogue
    from exactcov.practice.keyboard import keyboard
    from exactcov.practice.screen import Screen, show_mastery, show_unfinished

    with exiting_on_signals(), Progress(progress_file) as progress:
        loop = Practice(bank.families(folders or ()), progress)
        if as_json:
            print_json({"topics": [asdict(topic) for topic in by_topic(loop.standings())]})
        elif status:
            mastery = show_mastery(by_topic(loop.standings()))
            Screen(console()).show(mastery, *show_unfinished(loop.unfinished()))
        else:
            problem = loop.find_problem(choice) if choice and re.search(r"\.\d", choice) else None
            seed = secrets.token_hex(8) if seed is None else seed
            screen = Screen(console())
            Dialogue(loop, screen, keyboard(), seed, None if problem else choice).run(problem)


def serve(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65_535, help="By default 8642 if it is free; 0 is any free port."),
    ] = None,
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 lets a class in.")
    ] = "127.0.0.1",
    classroom: Annotated[
        bool,
        typer.Option(
            "--classroom",
            help="Give each visitor their own progress, as any address but loopback does. "
            "Use it behind a proxy.",
        ),
    ] = False,
    progress_file: ProgressFile = None,
    folders: Folders = None,
) -> None:
    """Practise in the browser, with an explorer and a calculator."""
    from exactcov import bank, web
    from exactcov.practice import Practice, Progress

    with (
        exiting_on_signals(),
        web.listen(host, port) as listener,
        Progress(progress_file) as progress,
    ):
        classroom = classroom or not web.is_loopback(listener.getsockname()[0])
        loop = Practice(bank.families(folders or ()), progress)
        ours = bank.families()
        for family in loop.families:
            if family not in ours:
                loop.try_out(family)
        app = web.create_app(loop, classroom=classroom)
        with suppress(KeyboardInterrupt):
            print(f"The tutor is at {web.address_of(listener)}", flush=True)
            whose = "Each visitor's progress" if classroom else "Your progress"
            note(f"{whose} is kept in {progress.path}. Press Ctrl-C to stop.")
            web.run(app, listener)
