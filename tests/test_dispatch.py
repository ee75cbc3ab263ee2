import pytest

import rstyle as R
from rstyle.dispatch import generic_function


def test_help_gives_each_method_as_it_is_registered():
    @generic_function
    def grow(object, *args, **kwargs):
        """Make it larger."""

    class Oak:
        r_class = ("oak", "tree")

    @grow.register(Oak)
    def _(tree, years=1, *more, by=R.mean):
        """Rings are added.

        >>> grow(Oak())
        """
        return years

    assert grow(Oak(), years=3) == grow(years=3, tree=Oak()) == 3
    assert grow.__doc__.endswith("grow(<oak>, years=1, *more, by=mean)\n    Rings are added.\n")
    with pytest.raises(R.RError, match="did you mean 'years'"):
        grow(Oak(), yaers=3)


def test_the_help_of_predict_tells_the_models_arguments():
    for word in ("<lda>", "dimen : int", "<glm>", "type=", "interval=", "se_fit="):
        assert word in R.predict.__doc__


@pytest.mark.parametrize("generic", [R.fitted, R.residuals])
def test_a_list_takes_no_argument_of_a_fit(generic):
    with pytest.raises(R.RError, match="'type'"):
        generic(R.list_(**{"fitted.values": 1, "residuals": 2}), type="pearson")
