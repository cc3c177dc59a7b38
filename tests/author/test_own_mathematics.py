"""A family's own topic, functions, sums and distributions, and keywords that nothing uses."""

import json
import re
from dataclasses import replace
from pathlib import Path

import mutations
import pytest
from starlette.testclient import TestClient

import exactcov as ec
from exactcov import tutor
from exactcov.practice import Practice, Progress, by_topic
from exactcov.tutor import StudentSheet
from exactcov.web import create_app

SQUARES = """
q.given("Let $?X ~ N(mu, Sigma)$ have $n = {n}$, and put $f(x) = x^2 + n$.")
q.define("H(A, k) = k*log(det(A))/2 + f(0)")
q.ask("s", "Find $sum(f(i), i, 1, n)$.", means="s = sum(f(i), i, 1, n)", marks=0.5,
      key=n * (n + 1) * (2 * n + 1) // 6 + n * n)
q.hints("The first term is $f(1) = {f(1)}$, and the second is {f(2)}.")
q.step("s = sum(i^2, i, 1, n) + n^2 = {s}", why="Each term has an $n$, since $f(0) = n$.")
q.slip("squared", "f(sum(i, i, 1, n))", "Apply $f$ to each term.")
q.ask("t", "Find $f(s)^2/f(0)$.", means="t*f(0) = f(s)^2")
q.step("t = {term}/f(0) = {t}", term="f(s)^2", why="Note that $H(I(2), 3) = n$.")
q.ask_example("y", "Give a $y$ with $?f(y) > 2*n$.", key=n)
q.must("f(y) > 2*n", "Yours gives {f(y)}.", miss="0")
q.step("y = n = {y}", why="It is large enough.")
"""
DOUBLE = """
q.given("Let $n = {n}$.")
q.ask("x", "Double it.", means="x = 2*n")
q.step("x = 2*n = {x}", why="Double.")
"""


def complaints(run, path):
    result = run("verify", path)
    return result.stdout + result.stderr if result.returncode else ""


@pytest.mark.parametrize(
    ("line", "keyword", "nearest"),
    [
        ('q.ask("y", "More.", means="y = n", kye=7, mark=3)', "kye", "key"),
        ('q.ask("y", "More.", means="y = n", kye=7, mark=3)', "mark", "marks"),
        ('q.ask("y", "For {n}.", means="y = n", alias=("a b",))', "alias", "aliases"),
        ('q.ask_example("y", "More.", key=1, stlye="diag")', "stlye", "style"),
        ('q.ask_choice("c", "Which?", sevral=True)', "sevral", "several"),
        ('q.ask_choice("c", "Which?").option("A", "n > 0", agianst={})', "agianst", "against"),
        ('q.ask_choice("c", "Which?").statement("n > 0", why="", wy="")', "wy", "why"),
        ('q.ask_choice("c", "Which?").explained("A", right=True, why="", rigt=1)', "rigt", "right"),
        ('q.slip("a", "n", "No.", optinal=True)', "optinal", "optional"),
        ('q.step("n = {n}", why="It is m.", m=1)', "m", None),
        ('q.must("x > 0", "Not {m}.", miss="0", m=1)', "m", None),
        ('q.hints(hint="Think.")', "hint", None),
        ('q.given("More.", m=1)', "m", None),
        ('q.explain("More.", m=1)', "m", None),
        ('q.conclude("More {a}.", a="words", b="{m}", m=1)', "m", None),
        ('q.holds("n > 0", m=1)', "m", None),
        ("q.let(m=1)", "m", None),
        ('find_the_wrong_line(q, ["n = 0"], marks=2)', "marks", None),
    ],
)
def test_a_keyword_that_nothing_uses_is_refused(own, line, keyword, nearest):
    own(DOUBLE + line)
    with pytest.raises(ec.ExactcovError, match=r"^mine.py:7:") as refusal:
        ec.generate("mine", 1, "own")
    assert re.search(
        f"keyword {keyword} .*" + (f"'{nearest}'" if nearest else ""), str(refusal.value)
    )


@pytest.mark.parametrize("grid", ["range(3, 7)", "range(3, 10**6)"])
@pytest.mark.parametrize(
    "line",
    [
        'q.conclude("It is {m}." if n == 4 else "Done.", m=1)',
        'q.let(m=1)\nif n == 4: q.conclude("It is {2m}.")',
        'q.slip("same", "2*n", "It is {m}.", optional=True, m=1)',
        'q.conclude("{a}", a="It is {m:3}.", m=1)',
    ],
)
def test_a_keyword_may_serve_only_some_points(run, own, line, grid):
    assert run("verify", own(DOUBLE + line, grid=grid), "--sample", 4).returncode == 0


def test_a_huge_grid_does_not_hide_an_idle_keyword(own):
    own(DOUBLE + "q.let(m=1)", grid="range(3, 10**9)")
    with pytest.raises(ec.ExactcovError, match="keyword m"):
        ec.generate("mine", 1, "own")


def test_a_topic_of_ones_own(run, own):
    own(DOUBLE, topic="Time_series")
    own(DOUBLE, name="other", topic="time-series")
    assert re.search(r"\ntime-series\n  mine .*\n  other ", run("list", "--from", "own").stdout)
    made = json.loads(run("generate", "time-series", "--from", "own", "--json").stdout)
    assert {problem["family"] for problem in made["sheets"][0]["problems"]} == {"mine", "other"}
    assert made["format"] == 2
    assert "'time-series'" in run("list", "time-seris", "--from", "own").stderr
    own(DOUBLE, name="time_series")
    assert "Rename one" in run("list", "--from", "own").stderr


@pytest.mark.parametrize("topic", ["", "two words", "<b>", "1.2", None])
def test_a_topic_is_a_plain_word(run, own, topic):
    assert "mine.py:2: The topic is one word" in complaints(run, own(DOUBLE, topic=topic))


def test_practice_follows_the_topic(own):
    own(DOUBLE, topic="bayes")
    practice = Practice(ec.families("own"), Progress(Path("progress.sqlite3")))
    assert practice.next_problem(1, "bayes").family == "mine"
    assert by_topic(practice.standings())[-1].title == "Bayes"


def test_the_web_follows_the_topic(own):
    own(SQUARES, topic="bayes")
    with Progress(Path("progress")) as progress:
        app = create_app(Practice(ec.families("own"), progress))
        client = TestClient(app, base_url="http://127.0.0.1:8642")
        assert "Bayes" in client.get("/").text and "Bayes" in client.get("/progress").text
        page = client.post("/next?choice=bayes").text
    assert all(piece in page for piece in ("Bayes", "Next in this topic", "∑", "∼"))


def test_the_manuals_families_verify(run):
    manual = (Path(__file__).parents[2] / "docs" / "families.md").read_text("utf-8")
    found = re.findall(r'```python\n(""".*?def (\w+)\(q.*?)```', manual, re.DOTALL)
    assert len(found) >= 2
    for source, name in found:
        Path(f"{name}.py").write_text(source, encoding="utf-8")
        assert complaints(run, f"{name}.py") == ""


def test_functions_and_sums_serve_everywhere(run, own):
    assert complaints(run, own(SQUARES)) == ""


@pytest.fixture
def stored(data):
    return ec.read_set(data / "set_format_2.json").sheets[0].problems[0]


def test_a_stored_set_of_format_2_needs_no_family(run, data, stored):
    assert run("verify", data / "set_format_2.json").returncode == 0
    assert stored.givens == {"n": "3"}

    def verdict(part, text, **earlier):
        return stored.check(earlier | {part: text})[part]

    assert verdict("s", "4 + 7 + 12").verdict == "correct"
    assert verdict("s", "sum(f(k), k, 1, 3) = 23").verdict == "correct"
    assert verdict("s", "sum(f(k), k, 1, 2) = 23").verdict == "incorrect"
    assert verdict("s", "f(1) = 23").verdict == "incorrect"
    assert verdict("s", "f(1) + f(2) + f(3)").verdict == "unfinished"
    assert verdict("s", "sum(i^2 + 3, i, 1, 3)").verdict == "unfinished"
    assert verdict("s", "39").slip == "squared"
    assert verdict("s", "f(1, 2)").verdict == "unreadable"
    assert verdict("t", "(22^2 + 3)^2/3", s="22").verdict == "carried"
    assert verdict("y", "1").feedback == "Yours gives 4."
    assert verdict("y", "2.5").verdict == "correct"


@pytest.mark.parametrize(
    "functions",
    [
        ("f.(x) = x^2 + n + 1",),
        ("f.(x) = f.(x)",),
        ("f.(x) = g.(x)", "g.(x) = f.(x)"),
        ("f.(x) = x^2 + n", "f.(x) = x^2 + n"),
        ("f.(x) = x^2 + n", "det(x) = 1"),
        ("f.(x) = x^2 + n", "n.(x) = 1"),
        ("f.(x) = x^2 + n", "3"),
        ("f.(x) = x^2 + s",),
        (),
    ],
)
def test_a_damaged_function_fails_verification(stored, functions):
    assert tutor.verify(stored) == []
    assert tutor.verify(replace(stored, functions=(*functions, stored.functions[1])))


def test_a_function_keeps_the_meaning_of_its_other_names(run, own):
    body = DOUBLE + 'q.define("g(x) = x*n", "h(n) = g(n)")\n'
    body += 'q.step("h(2) = 2*n", why="And $sum(g(n), n, 1, 2) = 3*n$.")'
    assert complaints(run, own(body)) == ""


def test_an_unknown_inside_a_function_is_still_unknown(run, own):
    body = 'q.for_any(u="real")\nq.define("g(x) = x*u")' + DOUBLE
    assert "cannot be decided" in complaints(run, own(body + 'q.step("not(g(1) = 0)", why="")'))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("det(x) = x", "already names"),
        ("solve(x) = x", "does not define"),
        ("g(x) = g(x - 1)", "no function named g"),
        ("g(x) = x + c", "c has no value"),
        ("g(x, x) = x", "does not define"),
        ("g(e) = e", "cannot be parameters"),
    ],
)
def test_a_bad_definition_is_refused_at_its_line(run, own, text, complaint):
    assert re.search(
        f"mine.py:7:.*\n.*{complaint}", complaints(run, own(f"{DOUBLE}q.define({text!r})"))
    )


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("$?X ~ N(0, 1)$", 2),
        ("$sum(i, i, 1, 2) = 3$", 2),
        ("$g(x) = x$", 2),
        ("$?x ~ 3.16$, $pi ~ 3.14$, $?x ~ {n}$ and ~a sum(mary)", 1),
    ],
)
def test_the_lowest_format_that_holds_a_set_without_sources(own, text, format):
    own(f"q.given({text!r})" + DOUBLE)
    [problem] = ec.generate_set("mine", folders="own").sheets[0].problems
    bare = mutations.loaded(mutations.without_sources(mutations.stored(problem)))
    sheet = StudentSheet(None, (bare,))
    ec.write_set(made := ec.ProblemSet(sheets=(sheet,)), "set.json")
    assert json.loads(Path("set.json").read_text("utf-8"))["format"] == format
    assert ec.read_set("set.json") == made


@pytest.mark.parametrize(
    ("name", "signs"),
    [("a.md", (r"\sim", r"\sum")), ("a.tex", (r"\sim", r"\sum")), ("a.html", ("∼", "∑"))],
)
def test_handouts_print_sums_and_distributions(run, data, name, signs):
    run("render", data / "set_format_2.json", "-o", name)
    assert all(sign in Path(name).read_text("utf-8") for sign in signs)


@pytest.mark.parametrize("family", ec.families(), ids=lambda family: family.name)
def test_a_copy_of_any_of_ours_passes(run, family):
    assert run("new", "my-own", "--like", family.name).returncode == 0
    assert run("verify", "my_own.py", "--sample", 2, "--json").returncode == 0


@pytest.mark.parametrize("arguments", [("matrix",), ("range",), ("mine", "--like", "nothing")])
def test_new_writes_no_file_that_would_fail(run, arguments):
    assert run("new", *arguments).returncode == 2
    assert not list(Path().iterdir())
