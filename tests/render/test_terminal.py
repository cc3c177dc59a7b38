from dataclasses import replace

import pytest
from rich.cells import cell_len

from exactcov.notation import read
from exactcov.render import terminal
from exactcov.render.blocks import Display


def test_a_matrix_stands_inside_its_sentence(printed):
    assert printed(terminal.show_prose("Take $S = [[16, 8], [8, 16]]$, then stop.")) == (
        "Take S = ⎡ 16   8 ⎤, then stop.\n         ⎣  8  16 ⎦\n"
    )


def test_matrices_on_neighbouring_lines_do_not_merge(printed):
    rows = printed(terminal.show_prose("$[[1, 2], [3, 4]]$\n$[[5, 6], [7, 8]]$")).splitlines()
    assert [bool(row) for row in rows] == [True, True, False, True, True]


def displayed(text):
    return terminal.Shown((Display(read(text)),))


def test_a_fraction_is_stacked(printed):
    assert printed(displayed("256/81")).split() == ["256", "───", "81"]


def test_a_long_chain_breaks_at_its_relations(printed):
    rows = printed(displayed("x" + " = 1000 + 2000" * 6), width=40).splitlines()
    assert len(rows) == 3 and all(row.lstrip().startswith("= ") for row in rows[1:])


def test_a_term_too_wide_to_stack_loses_nothing(printed):
    terms = " + ".join(f"{k}/7" for k in range(100, 120))
    assert printed(displayed(terms), width=40).split() == terms.split()


@pytest.mark.parametrize("encoding", ["utf-8", "ascii", "cp1252"])
@pytest.mark.parametrize("width", [30, 60, 200])
def test_solutions_fit_the_width_and_the_encoding(printed, class_of, width, encoding):
    shown = terminal.show_set(class_of(("s1", "Inés 王小明")), "solutions")
    text = printed(shown, width, encoding)
    assert max(map(cell_len, text.splitlines())) <= min(width, terminal.WIDEST)
    assert text.count("✓" if encoding == "utf-8" else "[ok]") == 4 + 1  # the claims and the legend
    assert ("Inés 王小明" if encoding == "utf-8" else "Ines WangXiaoMing") in text


def test_words_cannot_steer_the_terminal(printed, class_of, numeric):
    words = "[red]a[/red] :smile: \x1b]0;b\x07\x9b2J"
    problem = replace(numeric, prompt=words, id=words, title=words)
    text = printed(terminal.show_set(class_of(title=words, problems=(problem,))), width=100)
    assert text.count("[red]a[/red] :smile:") == 4 and not set(text) & set("\x1b\x07\x9b")


def test_only_a_sheet_that_is_nobodys_shows_ids(printed, class_of):
    assert "secret-family.1.7771" in printed(terminal.show_set(class_of()))
    assert "7771" not in printed(terminal.show_set(class_of(("s1",)), "solutions"))
