import rstyle as R
from rstyle.models.svm.report import SvmSummary
from tests.models import contract


class TestClassification(contract.ModelContract):
    model = staticmethod(R.svm)
    response = "kind"
    derived = (SvmSummary,)


class TestRegression(contract.ModelContract):
    model = staticmethod(R.svm)


class TestKernlab(contract.ModelContract):
    model = staticmethod(R.ksvm)
    response = "kind"
