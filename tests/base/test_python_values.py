"""Base functions on Python's, numpy's and pandas' own values."""

import io
import sys

import numpy as np
import pandas as pd
import pytest

import rstyle as R

CELLS = [3, 1, 2, 1]
CONTAINERS = {
    "list": CELLS,
    "tuple": tuple(CELLS),
    "uint8": np.array(CELLS, dtype="uint8"),
    "float32": np.array(CELLS, dtype="float32"),
    "object": np.array(CELLS, dtype=object),
    "shuffled series": pd.Series(CELLS, index=[9, 0, 4, 2]),
    "nullable": pd.Series(CELLS, dtype="Int64"),
}
FUNCTIONS = [R.mean, R.sd, R.sort, R.rank, R.diff, R.cumsum, R.unique, R.factor, R.scale, R.paste]
BUILDERS = [R.c, R.as_numeric, R.as_vector, R.as_matrix, R.matrix, R.cbind, R.rev, R.t, R.pmax]
BUILDERS += [R.unlist, R.drop, R.unname, R.sort, R.unique, R.rep, R.cumsum]


@pytest.mark.parametrize("x", CONTAINERS.values(), ids=CONTAINERS)
def test_any_container_gives_the_same_answer(x):
    assert [str(f(x)) for f in FUNCTIONS] == [str(f(R.c(*CELLS))) for f in FUNCTIONS]


@pytest.mark.parametrize("build", BUILDERS)
def test_a_result_and_its_source_change_independently(build):
    frame = R.data_frame(x=R.c(1, 2, 3))
    result = build(frame.x)
    before = str(result)
    frame.loc[1, "x"] = 50
    assert str(result) == before
    source = R.c(1, 2, 3)
    changed = build(source)
    changed.r[1] = 50
    assert list(source) == [1, 2, 3]


def test_setters_leave_their_argument_alone():
    plain = pd.DataFrame({"a": [1, 2]})
    R.set_names(plain, "b"), R.set_rownames(plain, ["u", "v"]), R.replace(plain, (1, 1), 9)
    assert plain.equals(pd.DataFrame({"a": [1, 2]}))


def test_python_scalars_give_python_scalars():
    found = [R.sqrt(4), R.paste("a", 1), R.is_na(1), R.nchar("abc"), R.ifelse(True, "y", "n")]
    assert list(map(type, found)) == [float, str, bool, int, str]


def test_a_python_int_is_written_as_a_count():
    assert R.paste(100000, 1e5) == "100000 1e+05"


def test_builtins_as_FUN_follow_the_rules_of_R():
    assert R.is_na(R.sapply([R.c(1, R.NA)], max).item())


def test_sapply_makes_lists_of_numbers_a_matrix():
    found = R.sapply([1, 2], lambda i: {"n": i, "half": i / 2})
    assert list(found.r["half", :]) == [0.5, 1]


def test_pmax_compares_one_number_with_every_column():
    assert list(R.pmax(pd.DataFrame({"a": [1, None], "b": [5, 0]}), 2).b) == [5, 2]


def test_a_difference_is_false_as_a_condition():
    assert not R.all_equal(1, 2)


def test_cat_writes_and_appends_to_a_file(tmp_path):
    R.cat("é", 1, file=tmp_path / "out")
    R.cat("!", file=tmp_path / "out", append=True)
    assert (tmp_path / "out").read_text(encoding="utf-8") == "é 1!"


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: R.mean(1, 2, 3), r"mean\(c\(...\)\)"),
        (lambda: R.mean([1, None], True), "na_rm=True"),
        (lambda: R.sum_(["1"]), "as_numeric"),
        (lambda: R.sd(pd.DataFrame(np.eye(2))), "sapply"),
        (lambda: R.cor(pd.DataFrame({"x": [1, 2], "kind": ["a", "b"]})), "'kind'"),
        (lambda: R.ifelse([True] * 4, [1, 2], 0), "2 values"),
        (lambda: R.cbind([1, 2], [1, 2, 3]), "cannot fill 3 rows"),
        (lambda: R.replicate(3, R.runif(1)), "lambda"),
        (lambda: R.order([2, 1], True), "by name"),
        (lambda: R.options(digit=3), "did you mean 'digits'"),
        (lambda: R.rep([1, 2], 2**31 - 1), "limit"),
        (lambda: R.matrix(0, 1e6, 1e6), "limit"),
        (lambda: R.combn(100, 50), "limit"),
        (lambda: R.set_names(np.eye(2), ["a", "b"]), "set_colnames"),
        (lambda: R.setwd("nowhere"), "no folder"),
        (lambda: R.Vectorize(lambda a: a, "b"), "no argument"),
        (lambda: R.sweep(np.eye(4), 1, [1, 2, 3]), "margin has 4"),
        (lambda: R.switch(["a", "b"], a=1), "one value"),
        (lambda: R.tryCatch(1, error=lambda e: 0), "lambda"),
        (lambda: R.arrayInd(1, None), "extents"),
        (lambda: R.exists(1), "string"),
        (lambda: R.split(pd.DataFrame({"a": [1]}), "~ log(a)"), "is no column"),
        (lambda: R.stopifnot(R.all_equal(1, 2)), "Mean relative difference: 1"),
    ],
)
def test_a_mistake_gets_its_remedy(mistake, message):
    with pytest.raises(R.RError, match=message):
        mistake()


def test_switch_warns_that_it_reads_a_factors_code():
    with pytest.warns(R.RWarning, match="as_character"):
        assert R.switch(R.factor(["b"]), a="first", b="second") == "first"


def test_options_of_the_console_are_remembered():
    old = R.options(editor="nano")
    assert R.getOption("editor") == "nano"
    R.options(old)
    assert R.getOption("editor") == "vi"


def test_file_copy_replaces_nothing_unasked(tmp_path):
    source, folder = tmp_path / "a.txt", tmp_path / "kept"
    folder.mkdir()
    source.write_text("old")
    assert R.file_copy(str(source), str(folder))
    source.write_text("new")
    assert not R.file_copy(str(source), str(folder))
    assert (folder / "a.txt").read_text() == "old"


def test_unclass_gives_a_vector_of_its_own():
    x = R.c(1, 2)
    bare = R.unclass(x)
    bare.r[1] = 0
    assert list(x) == [1, 2]


def test_dir_create_makes_parents_only_if_asked(tmp_path):
    inner = tmp_path / "a" / "b"
    with pytest.warns(R.RWarning, match="cannot make"):
        assert not R.dir_create(inner)
    assert R.dir_create(inner, recursive=True)
    assert R.dir_exists(str(inner))


def test_an_option_of_another_printout_warns_and_an_unknown_one_is_refused(capsys):
    with pytest.warns(R.RWarning, match="no effect"):
        R.print_(R.c(1, 2), row_names=False)
    assert capsys.readouterr().out == "[1] 1 2\n"
    with pytest.raises(R.RError, match="did you mean 'quote'"):
        R.print_("a", qoute=False)


def test_readline_gives_nothing_where_nobody_types(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("unread"))
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    assert (R.readline("Go on? "), capsys.readouterr().out) == ("", "Go on? \n")


def test_a_list_of_longer_elements_is_no_column():
    d = R.data_frame(k=[1, 2])
    with pytest.raises(R.RError, match="cannot hold a list"):
        d["parts"] = R.strsplit(R.c("a b", "c d"), " ")


def test_fivenum_takes_all_the_cells_of_a_frame():
    assert R.fivenum(R.data("cars")).tolist() == [2, 14, 20, 36, 120]


def test_a_list_of_longer_elements_is_found_in_a_python_list():
    nested = R.list_(a=R.c(1, 2), b="x")
    assert [1, "x", nested].index(nested) == 2


def test_a_list_with_text_is_not_ordered_against_numbers_as_text():
    with pytest.raises(R.RError, match="list with text"):
        _ = R.list_(10, "a") < 9


def test_a_factor_appended_to_nothing_stays_a_factor():
    assert R.is_factor(R.append(None, R.factor("b"), 0))


def test_an_unknown_category_of_locale_is_refused():
    with pytest.raises(R.RError, match="LC_COLLATE"):
        R.Sys_setlocale("LC_SORT", "C")
