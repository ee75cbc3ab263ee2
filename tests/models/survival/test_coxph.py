import pytest

import rstyle as R
from tests.models import contract


class TestContract(contract.ModelContract):
    model = staticmethod(R.coxph)
    response = "Surv(time)"

    def test_cross_validate(self, data):
        with pytest.raises(R.RError, match="response of one column"):
            R.cross_validate(self.fit(data))
