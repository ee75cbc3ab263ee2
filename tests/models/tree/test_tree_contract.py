from rstyle import tree
from tests.models import contract


class TestRegression(contract.ModelContract):
    model = staticmethod(tree)


class TestClassification(TestRegression):
    response = "kind"
