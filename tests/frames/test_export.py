from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import RError, data, data_frame, kable, lm, print_, summary, table

MARKUP = st.text("<>&\"'|\\*_$%#{}[]~^ab", min_size=1, max_size=12)


@given(MARKUP)
def test_text_stays_text_in_html(text):
    frame = data_frame(**{text: [text]}, check_names=False)
    page = ElementTree.fromstring(kable(frame, "html", caption=text))
    assert [page.find(f".//{tag}").text.strip() for tag in ("caption", "th", "td")] == [text] * 3


def test_text_stays_text_in_markdown_and_latex():
    frame = data_frame(x=["a|b\n*c* <i>"])
    assert kable(frame).splitlines()[-1] == r"|a&#124;b \*c\* \<i\> |"
    assert r"5\% \& \textbackslash{}input\{x\}" in kable(data_frame(x=[r"5% & \input{x}"]), "latex")


def test_text_that_looks_like_a_number_is_kept_as_written():
    assert "007" in kable(data_frame(code=["007"]))


def test_a_summary_gives_its_coefficients():
    lines = kable(summary(lm("dist ~ speed", data("cars"))), digits=2).splitlines()
    assert lines[-1].replace(" ", "") == "|speed|3.93|0.42|9.46|0.00|"


def test_a_two_way_table_keeps_its_shape():
    lines = kable(table(["a", "b", "b"], ["u", "u", "v"])).replace(" ", "").splitlines()
    assert [lines[0], *lines[2:]] == ["||u|v|", "|a|1|0|", "|b|1|1|"]


def test_an_unknown_format_is_refused():
    with pytest.raises(RError, match="'format' should be one of"):
        kable(data("cars"), "word")


def test_print_shows_the_markup_itself(capsys):
    markup = kable(data_frame(x=[1]))
    print_(markup)
    assert capsys.readouterr().out == "\n\n|  x|\n|--:|\n|  1|\n"


def test_long_identifiers_stay_exact():
    assert str(2**60 + 1) in kable(data_frame(id=[2**60 + 1, None]))
