import numpy as np
import pytest
from scipy.stats import studentized_range

from rstyle.numerics.studentised_range import range_quantile, range_tail


@pytest.mark.parametrize(("means", "df"), [(2, 2), (3, 11), (12, 5), (40, 3000)])
def test_the_tail_agrees_with_scipy(means, df):
    q = np.array([0.5, 3.0, 7.0])
    expected = studentized_range.sf(q, means, df)
    np.testing.assert_allclose(range_tail(q, means, df), expected, atol=1e-8)
    assert range_quantile(1 - expected[1], means, df) == pytest.approx(3.0)
