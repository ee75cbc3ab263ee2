"""What a tree draws: its rows, the variables to try, and the winner of a tie."""

import numpy as np

from rstyle.numerics.compiled import jitable
from rstyle.numerics.random.sampler import Source, uniform
from rstyle.numerics.random_forest.records import Bagging, Workspace
from rstyle.numerics.typing import Array


@jitable
def draw_rows(source: Source, bagging: Bagging, work: Workspace, in_bag: Array) -> None:
    """Fill `work.drawn`, and count in `in_bag` how often each row is there."""
    pool, chances, count = work.pool, work.chances, 0
    for i in range(len(chances)):
        chances[i] = bagging.chances[i]
    for i in range(len(in_bag)):
        pool[i], in_bag[i] = bagging.members[i], 0
    for stratum in range(len(bagging.sizes)):
        first, stop = bagging.starts[stratum], bagging.starts[stratum + 1]
        for _ in range(bagging.sizes[stratum]):
            if len(chances):
                row = _weighted_row(uniform(source), chances, bagging.replace)
            else:
                place = first + int(uniform(source) * (stop - first))
                row = int(pool[place])
                if not bagging.replace:
                    stop -= 1
                    pool[place] = pool[stop]
            work.drawn[count] = row
            in_bag[row] += 1
            count += 1


def chance_heap(weights: Array) -> Array:
    """A binary heap of sums, whose leaves are the weights, for drawing in logarithmic time."""
    layers = [np.pad(weights, (0, (1 << len(weights).bit_length()) - len(weights)))]
    while len(layers[-1]) > 1:
        layers.append(layers[-1][::2] + layers[-1][1::2])
    return np.concatenate([[0.0], *reversed(layers)])


@jitable
def _weighted_row(share: float, heap: Array, replace: bool) -> int:
    target, place, leaves = share * heap[1], 1, len(heap) // 2
    while place < leaves:
        place *= 2
        if target >= heap[place] and heap[place + 1]:
            target -= heap[place]
            place += 1
    row = place - leaves
    if not replace:
        heap[place] = 0.0
        while place > 1:
            place //= 2
            heap[place] = heap[2 * place] + heap[2 * place + 1]
    return row


@jitable
def draw_variable(source: Source, variables: Array, tried: int) -> int:
    """One of the variables that this node has not tried yet."""
    if not tried:
        for variable in range(len(variables)):
            variables[variable] = variable
    last = len(variables) - 1 - tried
    place = int(uniform(source) * (last + 1))
    variable, variables[place] = variables[place], variables[last]
    return variable


@jitable
def contest(source: Source, score: float, best: float, ties: int) -> tuple[bool, int]:
    """Whether a score of at least `best` is chosen, and the new count of ties.

    As in R, a new best also counts as a tie with itself, and costs a draw.
    """
    ties = 2 if score > best else ties + 1
    return uniform(source) < 1.0 / ties or score > best, ties


@jitable
def most_voted(source: Source, votes: Array, total: float, cutoffs: Array) -> int:
    """The class whose share of the votes is furthest over its cutoff."""
    best, ties, winner = 0.0, 1, 0
    for level in range(len(cutoffs)):
        score = votes[level] / total / cutoffs[level]
        if score >= best:
            is_chosen, ties = contest(source, score, best, ties)
            best, winner = score, level if is_chosen else winner
    return winner


@jitable
def skip_draws(source: Source, count: int) -> None:
    """Pass over some uniforms."""
    uniforms, used = source
    if used[0] + count > len(uniforms):
        raise FloatingPointError("the uniforms have run out")
    used[0] += count


@jitable
def skip_shuffles(source: Source, nodes: Array, in_bag: Array, times: int, used: Array) -> int:
    """Pass over the draws that permute the variables of a tree; say where they start."""
    variables = out_of_bag = 0
    for variable in range(len(used)):
        used[variable] = 0
    for node in nodes:
        if node["left"] and not used[node["variable"]]:
            used[node["variable"]] = 1
            variables += 1
    for count in in_bag:
        out_of_bag += int(count == 0)
    first = source[1][0]
    skip_draws(source, variables * times * out_of_bag)
    return first
