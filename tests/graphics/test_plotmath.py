import matplotlib.pyplot as plt
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.mathtext import MathTextParser

import rstyle as R
from rstyle.graphics.labels import as_texts
from rstyle.graphics.plotmath import mathtext
from rstyle.syntax.nodes import Binary, Name, String

PARSER = MathTextParser("path")


def glyphs(label):
    return "".join(chr(glyph[2]) for glyph in PARSER.parse(label).glyphs)


@pytest.mark.parametrize(
    ("code", "drawn"),
    [
        ("pi + beta[1] * x[i, j]^2", "π+β1xi,j2"),
        ('paste("cost in $", Sigma, "_%")', "costin$Σ_%"),
        ("f(x, y) %~~% infinity", "f(x,y)≈∞"),
        ("bold(a) ~ italic(b) ~ ~phantom(c)", "ab"),
    ],
)
def test_the_symbols_are_rs(code, drawn):
    assert sorted(glyphs(*as_texts(R.expression(code)))) == sorted(drawn)


def test_every_construct_can_be_drawn():
    codes = [
        " * ".join(f"`{name}`" for name in mathtext._SYMBOLS),
        *(f"a {op} b" for op in mathtext._OPERATORS if op != "!"),
        *(f"{name}({', '.join('x' * count)})" for name, count in mathtext._LAYOUTS),
        *(f"{name}(x[i], i == 1, n)" for name in mathtext._BIG_OPERATORS),
        *(f'bgroup("{mark}", x, "{mark}")' for mark in mathtext._DELIMITERS),
        '!-x^y^z * {} * ""^2 * a[b][c] * d$e %o% hat("")',
    ]
    assert all(map(glyphs, as_texts(R.expression(*codes))))


@settings(max_examples=25)
@given(st.text("ab $\\{}^_~%#&'\"-,", max_size=8))
def test_quoted_text_stays_text(text):
    label = mathtext.as_mathtext(Binary("*", Name("x"), String(text)))
    assert glyphs(label).replace(" ", "") == "x" + text.replace(" ", "")


def test_only_expressions_are_drawn_as_mathematics():
    math, plain = R.expression("mu"), "$a_b_c$"
    R.barplot([1, 2], names_arg=[math, plain], main=math, xlab=plain, legend_text=[math, plain])
    R.text(1, 1, math)
    R.mtext([plain, math], line=[0, 1])
    axes = plt.gca()
    labels = [axes.title, axes.xaxis.label, *axes.texts, *axes.get_legend().get_texts()]
    assert all(label.get_parse_math() == (label.get_text() != plain) for label in labels)
    assert [label.get_text() for label in axes.get_xticklabels()][1] == r"\$a_b_c\$"
    plt.gcf().canvas.draw()


def test_bquote_puts_values_in_as_data():
    assert repr(R.bquote("a[.(i)] == .(s)", {"i": -2, "s": "mu"})) == 'expression(a[-2] == "mu")'
    with pytest.raises(R.RError, match="one value"):
        R.bquote(".(1:2)")


def test_what_cannot_be_drawn_is_refused():
    R.plot_new()
    with pytest.raises(R.RError, match="underline"):
        R.title(R.expression("underline(x)"))
