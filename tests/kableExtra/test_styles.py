"""Styled tables keep the user's text as text, and refuse what they cannot do."""

from html.parser import HTMLParser
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstyle as R
from rstyle import kableExtra as K
from rstyle.errors import RError, RWarning

PIECES = ["<b>", "</td>", "</table>", '"', "'", "&amp;", "&", "<!--", " id=", ">", "a", "|", "\\"]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map(lambda x: "".join(x).strip())


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, [name for name, _ in attrs]))

    def handle_data(self, data):
        self.text += data


def cars():
    return K.kbl(R.head(R.data("cars"), 2))


def full_of(text, make):
    table = make(R.data_frame(x=[text]), col_names=text, caption=text)
    table = K.add_header_above(K.kable_styling(table, htmltable_class=text), {text: 1})
    table = K.pack_rows(K.row_spec(table, 1, extra_css=text), text, 1, 1, label_row_css=text)
    table = K.footnote(table, text, general_title=text)
    return Page(K.scroll_box(table, box_css=text)._repr_html_())


@given(TEXTS, st.sampled_from([K.kbl, R.kable]))
def test_text_adds_no_tag_and_no_attribute(text, make):
    page = full_of(text, make)
    assert page.tags == full_of("plain", make).tags
    assert page.text.partition("</style>")[0].count(text) >= 7


@pytest.mark.parametrize("value", ["red; position: fixed", 'red"', "url(a.png)", "red /*", "a\\3b"])
def test_a_value_brings_no_other_css(value):
    for styled in (
        lambda: K.row_spec(cars(), 1, background=value),
        lambda: K.column_spec(cars(), 1, width=value),
        lambda: K.column_spec(cars(), 1, border_left=value),
        lambda: K.kable_classic(cars(), html_font=value),
        lambda: K.scroll_box(cars(), height=value),
    ):
        with pytest.raises(RError, match="one CSS value"):
            styled()


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: K.kable_styling(R.data("cars")), "from kbl"),
        (lambda: K.kable_styling(cars(), "stripy"), "'bootstrap_options' should be"),
        (lambda: K.row_spec(cars(), 3), "from 0 to 2"),
        (lambda: K.column_spec(cars(), 0), "from 1 to 2"),
        (lambda: K.add_header_above(cars(), {"A": 3}), "spans 3 columns"),
        (lambda: K.pack_rows(cars(), "A", 2, 3), "'end_row' must be"),
        (lambda: K.save_kable(cars(), "cars.png"), "only be saved as .html"),
        (lambda: R.kable(R.data("cars"), align=[]), "'align' is empty"),
    ],
)
def test_bad_input_is_refused(mistake, cause):
    with pytest.raises(RError, match=cause):
        mistake()


def test_latex_is_left_as_it_is():
    table = R.kable(R.data("cars"), "latex")
    with pytest.warns(RWarning, match="without row_spec"):
        assert K.row_spec(table, 1, bold=True) == table
    K.save_kable(table, "cars.tex")
    assert Path("cars.tex").read_text().strip() == table


def test_a_saved_page_holds_the_table():
    K.save_kable(table := K.kable_paper(cars()), "cars.html")
    assert table in Path("cars.html").read_text()
