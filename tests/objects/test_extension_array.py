"""pandas' own tests of extension arrays, run on `Vector`."""

import os
import re
import subprocess
import sys
from pathlib import Path

# Where a vector is R's on purpose.
DEPARTURES = {
    # A write never shows in another vector, so there are no views and nothing is read-only.
    "test_fillna_readonly",
    "test_getitem_propagates_readonly_property",
    "test_ravel",
    "test_readonly_property",
    "test_setitem_preserves_views",
    "test_transpose",
    "test_view",
    # Operators are R's, also when the other side is a Series, and they give a column.
    "test_add_series_with_extension_array",
    "test_direct_arith_with_ndframe_returns_not_implemented",
    "test_divmod_series_array",
    "test_invert",
    # It prints as R's does, has names, gives Python's scalars and words its own errors.
    "test_array_item",
    "test_array_item_with_index",
    "test_array_repr",
    "test_contains",  # Any NaN is its NA.
    "test_getitem_invalid",
    "test_getitem_scalar",
    # It has `values`, and it shares its parent's dtype so that pandas will unwrap it.
    "test_array_type",
    "test_no_values_attribute",
}


def test_a_vector_passes_all_but_those_that_r_contradicts():
    plugins = ["-p", "no:cacheprovider", "-p", "tests.objects.vector_as_extension_array"]
    suite = ["--pyargs", "pandas.tests.extension.test_numpy", "--tb=no", "-q", "-rfE"]
    report = subprocess.run(
        [sys.executable, "-m", "pytest", *plugins, *suite],
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2]), "COLUMNS": "200"},
        capture_output=True,
        text=True,
    ).stdout
    assert set(re.findall(r"(?m)^(?:FAILED|ERROR) \S*::(test_\w+)", report)) - DEPARTURES == set()
    assert int(re.findall(r"(\d+) passed", report)[-1]) > 300
