import collections

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import (
    RError,
    data,
    expand_grid,
    lda,
    predict,
    prop_table,
    rbind,
    rpart,
    seq,
    str_,
    table,
)
from rstyle.tidyverse import tibble


@given(st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 200)), min_size=1))
def test_each_cell_counts_its_pairs(pairs):
    counts = table(*map(list, zip(*pairs)))
    assert sum(counts) == len(pairs)
    for (letter, number), count in collections.Counter(pairs).items():
        assert counts[letter, str(number)] == count


def test_blocks_of_rows_add_up():
    codes = np.random.default_rng(1).integers(0, 300, 700_000)
    assert list(table(codes)) == np.bincount(codes).tolist()


def test_sizes_past_the_limits_are_refused_at_once():
    with pytest.raises(RError, match="50,000 x 50,000 cells"):
        table(seq(1, 50_000), seq(1, 50_000))
    with pytest.raises(RError, match="the limit is"):
        expand_grid(seq(1, 50_000), seq(1, 50_000))


def test_a_whole_prediction_is_not_mistaken_for_its_classes():
    iris = data("iris")
    with pytest.raises(RError, match=r"\.class_"):
        table(iris.Species, predict(lda("Species ~ .", iris)))
    with pytest.raises(RError, match='type="class"'):
        table(iris.Species, predict(rpart("Species ~ .", iris)))


def test_shares_need_counts():
    with pytest.raises(RError, match=r"table\(x\)"):
        prop_table(["a", "b"])


def test_headings_may_be_numbers():
    assert table([1], [2], dnn=[2023, 2024]).titles == ("2023", "2024")


def test_a_tibble_keeps_its_class_in_rbind_and_shows_it_in_str(capsys):
    one = tibble(a=seq(1, 2))
    str_(rbind(one, one))
    assert capsys.readouterr().out.splitlines() == [
        "tibble [4 \u00d7 1] (S3: tbl_df/tbl/data.frame)",
        " $ a: int [1:4] 1 2 1 2",
    ]
