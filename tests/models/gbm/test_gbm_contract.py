from rstyle import gbm
from tests.models import contract


class TestContract(contract.ModelContract):
    model = staticmethod(gbm)
    arguments = {"distribution": "gaussian", "n_trees": 4, "n_minobsinnode": 3}  # noqa: RUF012
    missing = "keep"
