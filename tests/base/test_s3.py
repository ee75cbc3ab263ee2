import pytest

from rstyle import RError, c, class_, data, generic, list_, set_class, structure, summary, unclass


def test_a_generic_leaves_its_default_as_it_was():
    own = generic(summary)
    own.method("square")(lambda x: "a square")
    square = structure(list_(side=3), class_="square")
    assert own(square) == "a square"
    assert repr(own(c(1, 2))) == repr(summary(c(1, 2)))
    assert repr(summary(square)) == repr(summary(unclass(square)))


def test_a_class_without_a_method_is_named():
    with pytest.raises(RError, match=r"area\(\) has no method for the class 'character'"):
        generic("area")("a")


def test_giving_a_class_changes_only_the_result():
    plain = list_(side=3)
    square = set_class(plain, "square")
    square["side"] = 4
    assert (list(class_(plain)), plain.side) == (["list"], 3)
    assert list(class_(set_class(square, None))) == ["list"]


def test_a_frame_cannot_be_given_a_class():
    with pytest.raises(RError, match="a list, a vector or a matrix"):
        set_class(data("cars"), c("mine", "data.frame"))
