from rstyle import rpart
from tests.models import contract


class TestRegression(contract.ModelContract):
    model = staticmethod(rpart)
    arguments = {"xval": 0}  # noqa: RUF012
    missing = "keep"


class TestClassification(TestRegression):
    response = "kind"
