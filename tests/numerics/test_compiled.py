import importlib.util
import sys

import numba
import numpy as np
import pytest

from rstyle.numerics import compiled

SOURCE = """
from rstyle.numerics.compiled import Kernel

@Kernel
def count_up(cell):
    cell[0] += 1
    if cell[0] > 1:
        raise ValueError("called twice")
"""


@pytest.fixture
def new_kernel(tmp_path, monkeypatch):
    """Makes the same kernel anew, as each run of a program does."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    (tmp_path / "kernel.py").write_text(SOURCE)
    spec = importlib.util.spec_from_file_location("rstyle.example", tmp_path / "kernel.py")

    def make():
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, spec.name, module)
        spec.loader.exec_module(module)
        return module.count_up.compiled

    return make


@pytest.mark.parametrize(("suffix", "content"), [("nbi", b""), ("nbc", b"not a pickle")])
def test_a_damaged_cache_is_dropped(new_kernel, tmp_path, suffix, content):
    new_kernel()(np.zeros(1))
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(content)
    new_kernel()(cell := np.zeros(1))
    assert cell[0] == 1
    assert not file.exists()


def test_a_kernel_that_raises_is_not_run_again(new_kernel):
    with pytest.raises(ValueError, match="called twice"):
        new_kernel()(cell := np.ones(1))
    assert cell[0] == 2


def test_compiling_is_announced_but_loading_is_not(new_kernel, capsys):
    for is_announced in (True, False):
        compiled._announce_compiling.cache_clear()
        new_kernel()(np.zeros(1))
        assert ("compiling" in capsys.readouterr().err) == is_announced


def test_kernels_run_as_python_when_numba_is_switched_off(new_kernel, monkeypatch, tmp_path):
    monkeypatch.setattr(numba.config, "DISABLE_JIT", True)
    new_kernel()(cell := np.zeros(1))
    assert cell[0] == 1
    assert not list(tmp_path.rglob("*.nbi"))
