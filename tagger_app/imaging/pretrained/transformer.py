"""The transformer encoder that all towers share, for one picture or text at a time."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from tagger_app.imaging.pretrained.graph import Affine, Graph, Value, Weights
from tagger_app.imaging.pretrained.merging import Tokens, merged
from tagger_app.imaging.pretrained.quantisation import balanced, quantised

HEAD_WIDTH = 64
QUERY_SCALE = HEAD_WIDTH**-0.5
_NORM_EPSILON = 1e-6


class Block(NamedTuple):
    attention_norm: Affine
    query: Affine
    key: Affine
    value: Affine
    attention_out: Affine
    mlp_norm: Affine
    mlp_in: Affine
    mlp_out: Affine


def scaled(layer: Affine, factor: float | Weights) -> Affine:
    """The layer with its outputs multiplied by one factor, or by one each."""
    return Affine((layer.weight.T * factor).T, layer.bias * factor)


class Transformer:
    """Adds layers to a graph. Tokens are the rows of a matrix. `gelu` names the operator."""

    def __init__(self, graph: Graph, gelu: str, quantise: bool) -> None:
        self._graph = graph
        self._gelu = gelu
        self._quantise = quantise

    def encode(self, tokens: Tokens, blocks: Iterable[Block], counts: Iterable[int]) -> Tokens:
        """Each block merges the tokens down to its count, between its attention and its MLP."""
        graph = self._graph
        for block, count in zip(blocks, counts, strict=True):
            parts = scaled(block.query, QUERY_SCALE), block.key, block.value
            joined = Affine(*map(np.concatenate, zip(*parts, strict=True)))
            projected = self._after_norm(tokens.rows, block.attention_norm, joined)
            query, key, value = graph.several(3, "Split", projected, axis=1, num_outputs=3)
            heads = len(block.query.bias) // HEAD_WIDTH
            mixed, attention = self.attend(query, key, value, heads, tokens.sizes)
            rows = graph("Add", tokens.rows, self.linear(mixed, block.attention_out))
            tokens = tokens._replace(rows=rows)
            if count < tokens.length:
                tokens = merged(graph, tokens, count, key, attention)
            rows = self.add_mlp(tokens.rows, block.mlp_norm, block.mlp_in, block.mlp_out)
            tokens = tokens._replace(rows=rows)
        return tokens

    def attend(
        self, query: Value, key: Value, value: Value, heads: int, sizes: Value | None
    ) -> tuple[Value, Value]:
        """The mixed values, and the attention by head, query and key. `query` is scaled already."""
        graph = self._graph

        def by_head(rows: Value, order: list[int]) -> Value:
            return graph("Transpose", graph("Reshape", rows, [0, heads, HEAD_WIDTH]), perm=order)

        scores = graph("MatMul", by_head(query, [1, 0, 2]), by_head(key, [1, 2, 0]))
        if sizes:  # a merged token draws the attention of all that it stands for
            scores = graph("Add", scores, graph("Transpose", graph("Log", sizes)))
        attention = graph("Softmax", scores)
        mixed = graph("MatMul", attention, by_head(value, [1, 0, 2]))
        return graph("Reshape", graph("Transpose", mixed, perm=[1, 0, 2]), [0, -1]), attention

    def add_mlp(self, rows: Value, norm: Affine, first: Affine, second: Affine) -> Value:
        graph = self._graph
        hidden = graph(self._gelu, self._after_norm(rows, norm, first))
        # A few tokens are a hundred times the rest here, and would leave those no precision. So
        # each token is brought to the same range before rounding.
        span = graph("Sub", graph("ReduceMax", hidden, [1]), graph("ReduceMin", hidden, [1]))
        unbiased = second._replace(bias=np.zeros_like(second.bias))
        product = graph("Mul", self.linear(graph("Div", hidden, span), unbiased), span)
        return graph("Add", rows, graph("Add", product, second.bias))

    def norm(self, rows: Value, norm: Affine) -> Value:
        return self._graph("LayerNormalization", rows, *norm, epsilon=_NORM_EPSILON)

    def linear(self, rows: Value, layer: Affine) -> Value:
        if not self._quantise:
            return self._graph("Gemm", rows, *layer, transB=1)
        no_zero_point = ""
        weights, steps = quantised(layer.weight)
        return self._graph("DynamicQuantizeMatMul", rows, weights, steps, no_zero_point, layer.bias)

    def _after_norm(self, rows: Value, norm: Affine, layer: Affine) -> Value:
        norm, layer = balanced(norm, layer)
        return self.linear(self.norm(rows, norm), layer)
