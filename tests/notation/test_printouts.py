"""Matrices as programs print them: every entry in its place, or a refusal with the cause."""

import random
import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import exactcov as ec
from exactcov.errors import Unreadable
from exactcov.notation import read, to_text


def pastes(text):
    """The texts between lines of ~~~."""
    return text.strip("\n").split("\n~~~\n")


def value(text, due="matrix"):
    """The entries, worked out by NumPy from the plain text of the reading."""
    plain = to_text(read(text, due=due, max_length=10**6)).split(" = ")[-1].replace("^", "**")
    plain = re.sub(r"\[.*\]", r"array(\g<0>)", plain)
    return eval(plain, {"array": np.array, "sqrt": np.sqrt})


def as_pasted(text):
    """The ways in which the same print arrives."""
    yield from (text, text.strip(), f"\n\n{text}\n\n", text.replace("\n", "\r\n"))
    yield from (text.replace("\n", "↵"), text.replace("\n", "\n\n"), text.replace("-1", "−1"))
    yield "\n".join(f"## {line}" for line in text.splitlines())
    yield from (text.replace(" ", "\xa0"), f"```text\n{text}\n```")


S = np.array([[4, -1.5, 0], [-1.5, 3, 1], [0, 1, 5]])
PRINTS = """
   1.0e-03 *

   4000  -1500      0
  -1500   3000   1000
      0   1000   5000
~~~
>> S = cov(X)

S =

   1.0e+02 *

  Columns 1 through 2

    0.0400   -0.0150
   -0.0150    0.0300
         0    0.0100

  Column 3

         0
    0.0100
    0.0500

>>
~~~
ans =

   1.0000e+01  *

 Columns 1 and 2:

   0.4000  -0.1500
  -0.1500   0.3000
        0   0.1000

 Column 3:

        0
   0.1000
   0.5000
~~~
S = 3×3
10^2 ×
 0.04 -0.015 0
 -0.015 0.03 0.01
 0 0.01 0.05
~~~
S = 1/2 *
8 -3 0
-3 6 2
0 2 10
~~~
(1/2) *
8,-3,0
-3,6,2
0,2,10
~~~
0.5 ×
8 -3 0; -3 6 2; 0 2 10
~~~
8 -3 0
-3 6 2
0 2 10
/ 2
~~~
-
-4 1.5 0
1.5 -3 -1
0 -1 -5
~~~
> S
     [,1] [,2] [,3]
[1,]  4.0 -1.5    0
[2,] -1.5  3.0    1
[3,]  0.0  1.0    5
>
~~~
     [,1] [,2]
[1,]  4.0 -1.5
[2,] -1.5  3.0
[3,]  0.0  1.0
     [,3]
[1,]    0
[2,]    1
[3,]    5
~~~
[,1] [,2] [,3] [1,]  4.0 -1.5    0 [2,] -1.5  3.0    1 [3,]  0.0  1.0    5
~~~
1/2 *
     [,1] [,2] [,3]
[1,]    8   -3    0
[2,]   -3    6    2
[3,]    0    2   10
~~~
S = 0.5*  [,1] [,2] [,3]
[1,]    8   -3    0
[2,]   -3    6    2
[3,]    0    2   10
~~~
     a    b e
a  4.0 -1.5 0
b -1.5  3.0 1
e  0.0  1.0 5
~~~
     1    2 3
1  4.0 -1.5 0
2 -1.5  3.0 1
3  0.0  1.0 5
~~~
      var 1 var 2
var 1   4.0  -1.5
var 2  -1.5   3.0
var 3   0.0   1.0
      var 3
var 1     0
var 2     1
var 3     5
~~~
            (Intercept)  x:y I(x^2)
(Intercept)         4.0 -1.5      0
x:y                -1.5  3.0      1
I(x^2)              0.0  1.0      5
~~~
    V1   V2 V3
1  4.0 -1.5  0
2 -1.5  3.0  1
3  0.0  1.0  5
~~~
   k
r      a    b c
  a  4.0 -1.5 0
  b -1.5  3.0 1
  c  0.0  1.0 5
~~~
3 x 3 sparse Matrix of class "dsCMatrix"

[1,]  4.0 -1.5 .
[2,] -1.5  3.0 1
[3,]  .    1.0 5
~~~
"";"a";"b";"c"
"a";4;-1,5;0
"b";-1,5;3;1
"c";0;1;5
~~~
"4","-1,5","0"
"-1,5","3","1"
"0","1","5"
~~~
4;-1,5;0
-1,5;3;1
0;1;5
~~~
julia> S
3×3 Symmetric{Float64, Matrix{Float64}}:
  4.0  -1.5  0.0
 -1.5   3.0  1.0
  0.0   1.0  5.0
~~~
3×3 SymTridiagonal{Rational{Int64}, Vector{Rational{Int64}}}:
   4    -3//2  ⋅
 -3//2    3    1
   ⋅      1    5
~~~
. correlate price mpg displacement, covariance
(obs=74)

             |    price      mpg displa~t
-------------+---------------------------
       price |        4
         mpg |     -1.5        3
displacement |        0        1        5
~~~
symmetric S[3,3]
      c1    c2
r1     4
r2  -1.5     3
r3     0     1

      c3
r3     5
~~~
\tColumn 1\tColumn 2\tColumn 3
Column 1\t4\t\t
Column 2\t-1.5\t3\t
Column 3\t0\t1\t5
~~~
\theight (cm)\tarm span\tage
height (cm)\t4\t-1,5\t0
arm span\t-1,5\t3\t1
age\t0\t1\t5
~~~
variable\t1\t2\t3
1\t4\t-1.5\t0
2\t-1.5\t3\t1
3\t0\t1\t5
~~~
x\ty\tz
4\t-1.5\t0
-1.5\t3\t1
0\t1\t5
~~~
x\t4\t-1.5\t0
y\t-1.5\t3\t1
z\t0\t1\t5
~~~
|       |    x | y | z |
|:------|-----:|--:|:-:|
| **x** |    4 | -3/2 | 0 |
| **y** | $-\\frac32$ | 2 + 1 | 1 |
| **z** |    0 | 1 | 5 |
~~~
|    |    0 |    1 |   2 |
|---:|-----:|-----:|----:|
|  0 |  4   | -1.5 |   0 |
|  1 | -1.5 |  3   |   1 |
|  2 |  0   |  1   |   5 |
~~~
| 4 | -1.5 | 0 |
| -1.5 | 3 | 1 |
| 0 | 1 | 5 |
~~~
>>> np.cov(X.T)
array([[ 4. , -1.5,  0. ],
       [-1.5,  3. ,  1. ],
       [ 0. ,  1. ,  5. ]])
~~~
Out[3]:
     0    1    2
0  4.0 -1.5  0.0
1 -1.5  3.0  1.0
2  0.0  1.0  5.0
"""


@pytest.mark.parametrize("text", pastes(PRINTS))
def test_a_print_is_read_whole(text):
    for pasted in as_pasted(text):
        assert value(pasted) == pytest.approx(S), pasted


NAMES = {
    "numbers": lambda p: range(p),
    "from one": lambda p: range(1, p + 1),
    "letters": lambda p: list("abcdefghijkl"[:p]),
    "phrases": lambda p: [f"{word} length (cm)" for word in "abcdefghijkl"[:p]],
    "numbered": lambda p: [f"item {i + 1}" for i in range(p)],
    "run together": lambda p: [f"x{i}" for i in range(p)],
}


@pytest.mark.parametrize("names", NAMES.values(), ids=NAMES)
@pytest.mark.parametrize("p", [2, 3, 5, 12])
def test_whatever_pandas_prints(names, p):
    entries = np.random.default_rng(p).integers(-999, 999, (p, p))
    for matrix in (entries, entries / 4):
        named = pd.DataFrame(matrix, index=names(p), columns=names(p))
        for frame in (named, named.reset_index(drop=True), named.rename_axis("variable")):
            prints = frame.to_string(), frame.to_string(line_width=50), frame.to_csv()
            for text in (*prints, frame.to_csv(sep="\t"), frame.to_csv(sep=";", decimal=",")):
                assert value(text).tolist() == matrix.tolist(), text


@pytest.mark.parametrize("limits", [{"max_cols": 4}, {"max_rows": 4}])
def test_a_truncated_print_is_refused_with_the_cause(limits):
    for text in (pd.DataFrame(np.eye(9)).to_string(**limits), str(np.eye(40))):
        with pytest.raises(Unreadable, match="truncated"):
            ec.decompose(text)


@pytest.mark.parametrize(
    "text",
    [
        "ans =\n\n   1.0e+03 *\n\n    0.0040\n    0.0015\n",
        "1.0e+03 *\n 0.0040 0.0015",
        "2 *\n2, 0.75",
        "[1] 4.0\n[2] 1.5",
        "     [,1]\n[1,]  4.0\n[2,]  1.5",
        "PC1 PC2 \n4.0 1.5 ",
        "2-element Vector{Float64}:\n 4.0\n 1.5",
        str(pd.Series([4, 1.5])),
        str(pd.Series([4, 1.5], index=["a", "b"], name="size")),
    ],
)
def test_printed_vectors(text):
    assert value(text, "vector") == pytest.approx([4, 1.5])


def test_a_printed_number():
    assert ec.check("     [,1]\n[1,] 3.16", "256/81").verdict == "rounded"
    assert ec.check(">> r\n\nans =\n\n  3.1605\n", "256/81").verdict == "rounded"


# The cause that each must be given. ▸ marks the place that it must point at.
REFUSED = {
    "one entry or to them all": [
        "1000 ▸* 1.2 0.3; 0.3 0.5",
        "1000 ▸* 1.2 0.3\n0.3 0.5",
        "1/2▸*5 3; 3 5",
        "S = 1000 ▸× 1.2, 0.3; 0.3, 0.5",
        "5 3; 3 5 ▸/ 2",
        "5 3\n3 5 ▸* 1e3",
        "2 1; 1 2 ▸^-1",
        "1 2\n3 4 ▸× 10^3",
        "1 2\n3 4 ▸x 10^3",
        "1 2; 3 4▸'",
        "▸- 2 1; 1 2",
        "2 1\n1 2 ▸*\n3\n4 5",
    ],
    "could be headings": [
        "▸0 1\n4 1\n1 3",
        "▸1 4 1\n2 1 3",
        "▸1 0\n1 4 1\n0 1 3",
        "\t▸1\t0\n1\t4\t1\n0\t1\t3",
        "| ▸2 | 1 |\n|---|---|\n| 1 | 2 |",
        "|id|a|b|\n|-|-|-|\n|▸1|4|1|\n|2|1|3|",
        "▸0\t1\t2\n1\t4\t1\n2\t1\t3",
    ],
    "which labels": ["▸id,a,b\n1,4,1\n2,1,3", "▸a b c d\na 2 1\nb 1 2"],
    "lacks a number": [",a,b\na,▸#DIV/0!,1\nb,1,2", ",a,b\na,2,1\nb,▸,2"],
    "different orders": ["  ▸a b\nb 1 2\na 3 1"],
    "missing": [
        "▸Columns 3 through 4\n1 2\n3 4",
        "Columns 1 through 2\n1 2\n3 4\n▸Column 3\n5",
        "     ▸[,1] [,2]\n[2,] 1 2\n[3,] 3 4",
    ],
    "does not go on": ["  a b\na 2 1\nb 1 2\n  a b\na ▸3 1\nb 1 3"],
    "3 x 3 matrix": ["3×3 Matrix{Int64}:\n▸ 1 2 3\n 4 5 6"],
    "superscript": ["S = 2×2\n▸103 ×\n1.2 0.3\n0.3 0.5"],
    "truncated": ["     [,1] [,2]\n[1,] 1 2\n ▸[ reached 'max' -- omitted 1 row ]"],
    "finite": ["   a  b\na  2  ▸NaN\nb  1  2"],
    "two ways": ["\ta\tb\na\t▸1,250\t1\nb\t1\t2"],
    "differ in length": ["▸4\n1 3", "▸1\n1 2", "▸2 1\n1 2 0\n0 1 3"],
}


@pytest.mark.parametrize(
    ("marked", "cause"), [(text, cause) for cause, texts in REFUSED.items() for text in texts]
)
def test_two_readings_and_damage_are_refused(marked, cause):
    with pytest.raises(Unreadable, match=cause) as refusal:
        read(marked.replace("▸", ""), due="matrix")
    assert refusal.value.position == marked.index("▸")


@pytest.mark.parametrize("text", ["1.0e+03 * 1.2 0.3", "1/√2 * 1, 1", "4, 1 * 1000", "4 1 / 2"])
def test_a_factor_on_the_line_of_a_list_is_refused(text):
    with pytest.raises(Unreadable, match="one entry or to them all"):
        read(text, due="vector")


@pytest.mark.parametrize(
    ("text", "due", "plain"),
    [
        ("2*pi 0; 0 1/2", "matrix", "[[2*pi, 0], [0, 1/2]]"),
        ("2*3 0\n0 2*4", "matrix", "[[2*3, 0], [0, 2*4]]"),
        ("1.2*10^3 0\n0 2^-1", "matrix", "[[1.2*10^3, 0], [0, 2^(-1)]]"),
        ("1 / 2, 0; 0, 1 / 3", "matrix", "[[1/2, 0], [0, 1/3]]"),
        ("[1000 * 1.2 0; 0 1]", "matrix", "[[1000*1.2, 0], [0, 1]]"),
        ("1 2\n2 5", "matrix", "[[1, 2], [2, 5]]"),
        ("0 1\n1 0", "matrix", "[[0, 1], [1, 0]]"),
        ("a b\nb a", "matrix", "[[a, b], [b, a]]"),
        ("a b\n2 1", "matrix", "[[a, b], [2, 1]]"),
        ("a 1\nb 2", "matrix", "[[a, 1], [b, 2]]"),
        ("Sigma:\n1\te\na\t2", "matrix", "Sigma = [[1, e], [a, 2]]"),
        ("a, 2\n", "vector", "[a, 2]"),
        ("so 3, 2\n", "vector", "[3, 2]"),
        ("so [2 1\n1 2]", "matrix", "[[2, 1], [1, 2]]"),
        ("pi e\n1 2", "matrix", "[[pi, e], [1, 2]]"),
        ("inv(2) 0\n0 1", "matrix", "[[2^(-1), 0], [0, 1]]"),
        ("2 1\n1 2\n^-1", "matrix", "[[2, 1], [1, 2]]^(-1)"),
        ("sqrt\n4 0\n0 9", "matrix", "sqrt([[4, 0], [0, 9]])"),
        ("2 * sqrt(2), 1 / 3", "vector", "[2*sqrt(2), 1/3]"),
        ("4*9, 4", "vector", "[4*9, 4]"),
        ("sqrt 2\nsqrt 3", "vector", "[sqrt(2), sqrt(3)]"),
    ],
)
def test_plain_rows_keep_their_entries(text, due, plain):
    assert to_text(read(text, due=due)) == plain


@pytest.mark.parametrize("factor", ["1.0e+03 *", "1.0000e+03 *", "1000 *"])
@pytest.mark.parametrize(
    ("corner", "verdict"),
    [("1.3333", "rounded"), ("1.33", "rounded"), ("1.3334", "incorrect"), ("1.3", "incorrect")],
)
def test_a_scale_factor_is_exact_and_its_entries_may_be_rounded(factor, corner, verdict):
    answer = f"ans =\n\n   {factor}\n\n    {corner}    0.0020\n    0.0020    0.6667\n"
    assert ec.check(answer, "[[4000/3, 2], [2, 2000/3]]").verdict == verdict


@pytest.mark.parametrize("words", ["one half", "in thousands", "inverse of", "not this", "minus"])
def test_words_that_change_the_value_are_not_headings(words):
    assert ec.check(f"{words}\n2 1\n1 2", "[[2, 1], [1, 2]]").verdict == "unreadable"


def test_the_engine_reads_prints():
    scaled = "S =\n\n   1.0e+03 *\n\n    2.5000    1.5000\n    1.5000    2.5000\n"
    assert ec.decompose(scaled).eigenvalues == (4000, 1000)
    groups = ec.Groups([8], ["    x   y\nx  16   8\ny   8  16"], means="known")
    assert ec.compare(groups, "diagonal", "full").ratio == Fraction(256, 81)


def test_a_damaged_print_is_read_or_refused():
    generator, texts = random.Random(1), pastes(PRINTS)
    for _ in range(3000):
        parts = re.split(r"(\s)", generator.choice(texts))
        for _ in range(generator.randint(1, 4)):
            parts[generator.randrange(len(parts))] = generator.choice(["", "", "\n", *parts, '"'])
        text = "".join(parts)
        try:
            assert to_text(read(text, due=generator.choice(["matrix", "vector", "number"])))
        except Unreadable as refusal:
            assert 0 <= refusal.position <= len(text)
