from rstyle import aov, binomial, glm, lm, manova
from tests.models import contract


class TestLm(contract.ModelContract):
    model = staticmethod(lm)


class TestManyResponses(contract.ModelContract):
    model = staticmethod(lm)
    response = "cbind(number, time)"
    exceptions = {  # noqa: RUF012
        "test_tidy_glance_and_augment": "as in broom, it has only tidy",
        "test_cross_validate": "there is no one error for several responses",
    }


class TestManova(TestManyResponses):
    model = staticmethod(manova)


class TestGlm(contract.ModelContract):
    model = staticmethod(glm)
    response = "binary"
    arguments = {"family": binomial}  # noqa: RUF012


class TestAov(contract.ModelContract):
    model = staticmethod(aov)
