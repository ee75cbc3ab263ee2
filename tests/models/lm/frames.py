"""Random data for the tests of regressions."""

import numpy as np
import pandas as pd
from hypothesis import strategies as st

seeds = st.integers(0, 2**32 - 1)


def random_frame(seed, rows=60):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(rows, 3)), columns=["a", "b", "y"])
    return frame.assign(g=np.resize(["p", "q", "r"], rows), w=rng.integers(1, 4, rows))
