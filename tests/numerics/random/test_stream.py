import multiprocessing
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstyle
from rstyle.numerics.compiled import Kernel
from rstyle.numerics.random import sampling
from rstyle.numerics.random.binomial import binomials
from rstyle.numerics.random.normal import normals
from rstyle.numerics.random.stream import stream

SEEDS = st.integers(-(2**31) + 1, 2**31 - 1)


def drawn_from(seed, draw):
    """What `draw` gives, followed by the next uniform, which shows where it left the stream."""
    stream.seed(seed)
    return [*draw(), stream.uniform()]


@given(SEEDS, st.lists(st.tuples(st.integers(0, 3000), st.integers(0, 40_000)), max_size=4))
def test_peeking_and_batching_leave_the_stream_unchanged(seed, steps):
    stream.seed(seed)
    whole = stream.uniforms(sum(taken for _, taken in steps))
    stream.seed(seed)
    parts = [np.empty(0)]
    for peeked, taken in steps:
        stream.peek(peeked)
        parts.append(stream.uniforms(taken))
    assert np.array_equal(np.concatenate(parts), whole)


def test_bulk_normals_equal_those_drawn_a_few_at_a_time():
    few = drawn_from(1, lambda: np.concatenate([normals(100) for _ in range(500)]))
    assert drawn_from(1, lambda: normals(50_000)) == pytest.approx(few, rel=1e-15)


@given(SEEDS, st.sampled_from([500, 1024, 1025, 33_000, 66_000]), st.floats(0, 1))
def test_bulk_samples_equal_those_drawn_one_by_one(seed, n, share):
    size = int(share * min(n, 3000))
    bulk = drawn_from(seed, lambda: sampling.sample_indices(n, size))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sampling, "_FEW", np.inf)
        assert drawn_from(seed, lambda: sampling.sample_indices(n, size)) == bulk
    assert len(set(bulk[:-1])) == size


def test_compiled_variates_equal_interpreted_ones(monkeypatch):
    def draw():
        return binomials(3000, np.resize([5, 70, 4000], 3000), 0.6)

    monkeypatch.setattr(Kernel, "sized", lambda kernel, steps: kernel.interpreted)
    interpreted = drawn_from(1, draw)
    monkeypatch.setattr(Kernel, "sized", lambda kernel, steps: kernel.compiled)
    assert drawn_from(1, draw) == interpreted


def test_each_process_starts_differently():
    script = "from rstyle import runif; print(float(runif(1)))"
    assert len({subprocess.check_output([sys.executable, "-c", script]) for _ in range(2)}) == 2


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_forked_workers_do_not_repeat_their_parent_or_each_other():
    context = multiprocessing.get_context("fork")
    queue = context.SimpleQueue()
    stream.peek(10)
    for _ in range(2):
        worker = context.Process(target=lambda: queue.put(stream.uniform()))
        worker.start()
        worker.join()
    assert len({queue.get(), queue.get(), stream.uniform()}) == 3


@given(SEEDS, st.sampled_from([1, 2, 9, 700, 2**15 + 1, 2**16, 70_000, 2**33]), st.booleans())
def test_compiled_samples_equal_the_others(seed, n, replace):
    def draw():
        return sampling.sample_indices(n, min(n, 40_000), replace)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Kernel, "or_until_it_pays", lambda self, other: other or self.interpreted)
        expected = drawn_from(seed, draw)
        patch.setattr(Kernel, "or_until_it_pays", lambda self, other: self.compiled)
        assert drawn_from(seed, draw) == expected


@pytest.mark.parametrize(
    "draw",
    [
        lambda: rstyle.rexp(300),
        lambda: rstyle.rpois(300, 3),
        lambda: rstyle.rnorm(17_000),
        lambda: rstyle.rt(50, 3, ncp=1),
        lambda: rstyle.sample(200),
        lambda: rstyle.sample(300, 50, replace=True, prob=np.arange(300) + 100),
    ],
)
def test_threads_make_the_same_draws_as_one_thread_would(draw):
    def task(_):
        return np.asarray(draw()).tobytes()

    stream.seed(1)
    expected = sorted(map(task, range(40)))
    stream.seed(1)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert sorted(pool.map(task, range(40))) == expected
    finally:
        sys.setswitchinterval(interval)


def test_unsaved_draws_follow_one_another_and_leave_the_stream():
    first, second, third = drawn_from(1, lambda: stream.uniforms(2))
    stream.seed(1)
    assert [stream.unsaved().uniform() for _ in range(3)] == [first, second, third]
    assert [stream.uniform(), stream.unsaved().uniform()] == [first, second]


def test_a_private_stream_is_the_calling_threads_alone():
    ones, twos = (drawn_from(seed, lambda: stream.uniforms(1)) for seed in (1, 2))
    stream.seed(1)
    with stream.private(2), ThreadPoolExecutor(1) as pool:
        assert pool.submit(stream.uniform).result() == ones[0]
        assert stream.uniform() == twos[0]
    assert stream.uniform() == ones[1]
