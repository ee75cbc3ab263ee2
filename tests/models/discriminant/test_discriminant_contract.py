from rstyle import lda, qda
from tests.models import contract


class TestLda(contract.ModelContract):
    model = staticmethod(lda)
    response = "kind"


class TestQda(TestLda):
    model = staticmethod(qda)
