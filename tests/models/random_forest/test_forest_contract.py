from rstyle import randomForest
from tests.models import contract


class TestRegression(contract.ModelContract):
    model = staticmethod(randomForest)
    arguments = {"ntree": 3}  # noqa: RUF012
    missing = "refuse"


class TestClassification(TestRegression):
    response = "kind"
