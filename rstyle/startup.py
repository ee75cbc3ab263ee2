"""A quicker start."""

import contextlib
import gc
from collections.abc import Iterator


@contextlib.contextmanager
def collector_paused() -> Iterator[None]:
    """Spare the garbage collector from searching what imports make, none of which is garbage.

    With pandas and scipy, that search is about a fifth of the time to a first result.
    """
    if not gc.isenabled() or gc.get_freeze_count():
        yield  # The program manages the collector itself.
        return
    gc.disable()
    try:
        yield
    finally:
        # The pair moves everything to the oldest generation, without a search.
        gc.freeze()
        gc.unfreeze()
        gc.enable()
