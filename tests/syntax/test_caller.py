import pickle
import textwrap

import pandas as pd
import pytest

from rstyle.syntax.caller import r_names

# Stand-ins for rstyle's functions: only frames of the package are looked through.
LIBRARY = {"__name__": "rstyle.stand_in"}
exec(
    textwrap.dedent("""
    from functools import singledispatch
    from rstyle.syntax.caller import call_site
    from rstyle.syntax.model_call import model_call

    def label(x): return call_site(label).label("x", x)
    def headings(*args): return [x.heading or None for x in call_site(headings).arguments(args, {})]
    def indirect(first, second): return label(second), headings(second, first)
    def rpart_control(min_split=20): return None
    def seq(a, b): return [a, b]

    @singledispatch
    def generic(x, *args): ...
    @generic.register
    def _(x: list, y): return call_site(generic).label("y", y)

    def fit(formula, data=None, subset=None, na_action="omit", control=None):
        return model_call(fit, formula=formula, data=data, subset=subset, na_action=na_action)
    """),
    LIBRARY,
)
label, headings, indirect, rpart_control, seq, generic, fit = (
    LIBRARY[name]
    for name in ("label", "headings", "indirect", "rpart_control", "seq", "generic", "fit")
)


class Anything:
    def __getattr__(self, name):
        return self

    def __getitem__(self, index):
        return self

    def __call__(self, **options):
        return self


def test_arguments_are_spelled_as_in_r():
    d, n, iris = Anything(), 3, pd.DataFrame({"Species": [1], "Sepal.Length": [2]})
    spelled = {
        "d[1:2, ]": label(d.r[1:2, :]),
        "d[-n, 1:(n - 1), drop = FALSE]": label(d.r(drop=False)[-n, 1 : n - 1]),
        'd[["a"]]': label(d.r.item["a"]),
        "iris$Species": label(iris.Species),
        "iris$Sepal.Length^2/3": label(iris["Sepal.Length"] ** 2 / 3),
        "n > 1 & !(n == 2 | TRUE)": label((n > 1) & ~((n == 2) | True)),
        "rpart.control(min.split = 1e+05)": label(rpart_control(min_split=100000)),
        "1:n": label(seq(1, n)),
        "fit(y ~ x, subset = x > 1)": label(fit("y~x", subset="x>1")),
        "iris.Species.mean()": label(iris.Species.mean()),
    }
    assert list(spelled) == list(spelled.values())


def test_headings_are_bare_names_only():
    a, b = [1], [2]
    found = headings(a, b + a), headings(*[b, a])
    assert found == (["a", None], ["b", "a"])


def test_labels_reach_through_other_functions_and_dispatch():
    a = [1]
    found = indirect(a, a * 2), generic(a, a * 3)
    assert found == (("a * 2", [None, "a"]), "a * 3")


def test_another_call_is_not_mistaken_for_ours():
    a = [1]
    found = list(map(label, [a, [2]]))
    assert found == ["a", None]


def test_a_script_can_give_rs_spelling_of_its_variables():
    r_names(glm_pred="glm.pred")
    glm_pred = [1]
    found = headings(glm_pred)
    assert found == ["glm.pred"]


def test_a_call_names_and_orders_its_arguments_and_pickles():
    d = [1]
    call = fit("y~x", control=rpart_control(), na_action="omit", subset="x>1", data=d)
    assert pickle.loads(pickle.dumps(call)).lines() == [
        'fit(formula = y ~ x, data = d, subset = x > 1, na.action = "omit", ',
        "    control = rpart.control())",
    ]


@pytest.mark.parametrize(("data", "shown"), [("d", "d"), ("[2]", "data")])
def test_without_source_a_call_shows_what_is_not_default(data, shown):
    call = eval(f"fit('y~x', {data})", {"fit": fit, "d": [1]})
    assert str(call) == f"fit(formula = y ~ x, data = {shown})"
