"""Token merging: patches that say the same, such as those of a sky, go on as one token."""

from typing import NamedTuple

import numpy as np

from tagger_app.imaging.pretrained.graph import Graph, Value


class Tokens(NamedTuple):
    rows: Value
    length: int
    sizes: Value | None = None  # a column of how many patches each stands for; None if one each
    class_token: bool = False  # whether the first is one, which then stays first and unmixed


def merged(graph: Graph, tokens: Tokens, count: int, keys: Value, attention: Value) -> Tokens:
    """Average tokens at odd places into ones at even places, until `count` are left.

    The cheapest merges are made. As in Ward's clustering, the cost is the distance of two keys
    times a·b/(a + b), where a and b are here the attention that the two tokens receive.
    """
    even, odd = np.arange(0, tokens.length, 2), np.arange(1, tokens.length, 2)

    def halves(rows: Value) -> tuple[Value, Value]:
        return graph("Gather", rows, even), graph("Gather", rows, odd)

    even_keys, odd_keys = halves(graph("LpNormalization", keys))
    distance = graph("Sub", 1.0, graph("Gemm", odd_keys, even_keys, transB=1))
    received = graph("Reshape", graph("ReduceMean", attention, [0, 1]), [-1, 1])
    even_ease, odd_ease = halves(graph("Reciprocal", received))
    cost = graph("Div", distance, graph("Add", odd_ease, graph("Transpose", even_ease)))
    if tokens.class_token:
        cost = graph("Add", cost, np.where(even == 0, np.inf, 0))
    least, partner = graph.several(2, "TopK", cost, [1], largest=0)
    _, order = graph.several(2, "TopK", graph("Reshape", least, [-1]), [len(odd)], largest=0)
    surplus = tokens.length - count
    absorbed, kept = graph.several(2, "Split", order, [surplus, len(odd) - surplus])
    absorbers = graph("Gather", partner, absorbed)

    def summed(rows: Value) -> Value:
        evens, odds = halves(rows)
        grown = graph(
            "ScatterND", evens, absorbers, graph("Gather", odds, absorbed), reduction="add"
        )
        return graph("Concat", grown, graph("Gather", odds, kept), axis=0)

    before = tokens.sizes or graph.constant(np.ones((tokens.length, 1)))
    sizes = summed(before)
    rows = graph("Div", summed(graph("Mul", tokens.rows, before)), sizes)
    return tokens._replace(rows=rows, length=count, sizes=sizes)
