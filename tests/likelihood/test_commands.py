import json
import re
import shlex
from pathlib import Path

import pytest

import exactcov as ec
from exactcov.errors import InputError

TABLE = "x,y,kind\n1,2,a\n2,1,a\n4,4,a\n0,3,a\n1,1,<b>\n2,2,<b>\n"


def written(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def report(run, *arguments):
    result = run(*arguments, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_fit_reports_all_models(run, data):
    found = report(run, "fit", data / "iris.csv", "--group", "group", "--digits", 12)
    assert len(found["fits"]) == 14 and found["best"]["bic"] == ["VEV"]
    assert found["fits"][9]["loglik"] == {"exact": None, "decimal": "-56.1908237246"}
    assert found["fits"][13]["covariances"][0][0][0]["exact"] == "30441/250000"
    assert found["groups"]["columns"][0] == "sepal_length"


@pytest.mark.parametrize("words", ["--model eii VII", "--model EII,VII", "--model=EII --model VII"])
def test_ways_to_list_models(run, words):
    found = report(run, "fit", written("t.csv", TABLE), *words.split())
    assert [fit["model"] for fit in found["fits"]] == ["EII", "VII"]


@pytest.mark.parametrize(
    ("mean", "variance"),
    [
        ("0", "61/12"),
        ("1,-1", "79/12"),
        ("1 -1", "79/12"),
        ("[1,-1]", "79/12"),
        ("0,0 1,1", "53/12"),
        ("[[0,0],[1,1]]", "53/12"),
        ("<b>=1,1 a=0", "53/12"),
    ],
)
def test_ways_to_give_known_means(run, mean, variance):
    table = written("t.csv", TABLE)
    fit = report(run, "fit", table, "--known-mean", *mean.split(), "--model", "EII")["fits"][0]
    assert (fit["covariances"][0][0][0]["exact"], fit["params"]) == (variance, 1)


def test_a_model_with_no_maximum_leaves_the_others(run):
    table = written("t.csv", TABLE)
    everything, asked = run("fit", table), run("fit", table, "--model", "EEE", "VVV")
    assert everything.returncode == 0
    assert "'x', 'y'" in everything.stdout and "Model VVV has no maximum" in everything.stdout
    assert asked.returncode == 2 and "EEE" in asked.stdout and "group '<b>'" in asked.stderr
    assert "<b>" not in run("fit", table, "--markdown").stdout.replace(r"\<b", "")


def test_compare_reads_json_decimals_exactly(run):
    text = '{"sizes": [8], "scatters": [[[0.2, 1e-1], ["1/10", 0.20]]], "means": "known"}'
    found = report(run, "compare", written("g.json", "\ufeff" + text), "diagonal", "full")
    assert found["ratio"]["exact"] == "256/81" and found["added_params"] == 1
    assert found["log_ratio"] == {
        "exact": "4*log(4/3)",
        "decimal": "1.15072828980712370975687602398",
    }
    long = written("h.json", '{"sizes": [1], "scatters": [1.00000000000000000001]}')
    assert report(run, "fit", long)["fits"][0]["covariances"][0][0][0]["exact"].startswith("1000")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"sizes": [8], "scatters": [1]', "cannot be read as JSON"),
        ("[" * 10**5, "cannot be read as JSON"),
        ("[1]", "An object is needed"),
        ('{"sizes": [8], "scatters": [1], "mean": "known"}', "nearest name is 'means'"),
        ('{"sizes": [8], "sizes": [9], "scatters": [1]}', "given twice"),
        ('{"sizes": [8], "scatters": [NaN]}', "finite number"),
        ('{"sizes": [8], "scatters": [1e999999999]}', "exponent"),
        ('{"data": "other.csv"}', "list of rows"),
    ],
    ids=range(8),
)
def test_bad_json_names_its_cause(run, text, cause):
    result = run("fit", written("g.json", text))
    assert result.returncode == 2 and result.stderr.startswith("g.json") and cause in result.stderr


def test_options_may_come_before_the_data(run, data):
    result = run("fit", "--json", "--group", "group", data / "iris.csv", "--model", "EEE", "VVV")
    assert [fit["model"] for fit in json.loads(result.stdout)["fits"]] == ["EEE", "VVV"]


def test_a_bare_decimal_lines_up_with_the_formulas(run, data):
    lines = run("compare", data / "iris.csv", "EEE", "VEE", "--group", "group").stdout.splitlines()
    ratio, log_ratio = (x for x in lines if x.startswith(("ratio", "log ratio")))
    assert ratio.index("LR") == log_ratio.index("≈")


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("0,1,2\n5,3,1\n2,4,4\n1,1,7\n", [[3], [4]]),
        ("1,5\n2,25\n4,1\n", [[3], [3]]),
        ("p,x\na,1\nb,2\nc,6\nMean,3\n", [[3], [4]]),
        ("x,group\n1,a\n2,a\n4,A\n3,A\n", [[4], [2, 2]]),
        ("dry mass,my g\n1.5,0\n2,0\n4,0\n3,1\n7,1\n5,1\n", [[3, 3], [6], [6]]),
        ('x\n"1,250"\n3\n4\n', [[3], [3]]),
    ],
)
def test_the_options_that_a_stop_names_can_be_pasted(run, text, sizes):
    stop = run("fit", written("t.csv", text))
    offers = map(shlex.split, re.findall(r": (--.*) \(in Python", stop.stderr))
    assert stop.returncode == 2
    assert [
        report(run, "fit", *words, "--json", "t.csv")["groups"]["sizes"] for words in offers
    ] == sizes


def test_every_reader_of_observations_takes_an_encoding(run):
    Path("t.csv").write_text("Höhe,Art\n1,é\n2,é\n4,ü\n7,ü\n", encoding="cp1252")
    assert "row 1" in run("fit", "t.csv").stderr
    assert report(run, "fit", "t.csv", "--encoding", "cp1252")["groups"]["labels"] == ["é", "ü"]
    assert report(run, "compare", "t.csv", "E", "V", "--encoding", "latin-1")["added_params"] == 1
    assert ec.Groups(data="t.csv", encoding="cp1252").columns == ("Höhe",)
    mixture = ec.Mixture([1], means=[0], covariances=[1])
    from_file = mixture.observed("t.csv", columns=["Höhe"], encoding="cp1252")
    assert from_file.loglik == mixture.observed([1, 2, 4, 7]).loglik


@pytest.mark.parametrize("source", [{"data": [1, 2]}, {"sizes": [2], "scatters": [1]}])
def test_options_for_a_file_are_not_ignored_elsewhere(source):
    with pytest.raises(InputError, match="skip_rows= is for data in a file"):
        ec.Groups(**source, skip_rows=2)
