import rstyle as R
from tests.models import contract

NO_TABLES = {"test_tidy_glance_and_augment": "it estimates nothing, so has no tables"}


class TestClassification(contract.ModelContract):
    model = staticmethod(R.knn3)
    response = "kind"
    exceptions = NO_TABLES


class TestRegression(contract.ModelContract):
    model = staticmethod(R.knnreg)
    exceptions = NO_TABLES
