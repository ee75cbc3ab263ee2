"""Growing many trees a few at a time, so that progress shows and Ctrl-C is heard."""

from collections.abc import Iterator

from rstyle.numerics.progress import with_progress


def batch_sizes(trees: int, most: int, watched: bool = True) -> Iterator[int]:
    """Sizes of at most `most` that add up to `trees`, with a bar that counts the trees."""
    most = max(most, 1)
    for tree in with_progress(range(trees), "trees", trees) if watched else range(trees):
        if not tree % most:
            yield min(most, trees - tree)
