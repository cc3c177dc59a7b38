from pathlib import Path
from textwrap import indent

import pytest

HEAD = """from exactcov.author import *
@family("Mine", topic={topic!r}, level="easy", version=1, n={grid})
def {name}(q, n):
"""


@pytest.fixture
def own(run):
    """Write a family into the folder `own`. Its body starts at line 4."""

    def write(body, name="mine", topic="geometry", grid="range(3, 7)"):
        path = Path("own", f"{name}.py")
        path.parent.mkdir(exist_ok=True)
        head = HEAD.format(name=name, topic=topic, grid=grid)
        path.write_text(head + indent(body.strip(), "    ") + "\n", encoding="utf-8")
        return path

    return write
