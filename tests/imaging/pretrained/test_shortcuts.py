import numpy as np
import pytest

from tagger_app.imaging.pretrained.graph import INPUT, Affine, Graph
from tagger_app.imaging.pretrained.merging import Tokens, merged
from tagger_app.imaging.pretrained.runtime import Tower
from tagger_app.imaging.pretrained.transformer import HEAD_WIDTH, Block, Transformer


@pytest.fixture
def run(tmp_path):
    def run(graph, output, values):
        path = tmp_path / "graph.onnx"
        path.write_bytes(graph.serialised(output))
        return Tower(path, threads=1)(values)

    return run


def test_eight_bit_sums_do_not_clip_at_their_largest(run):
    """Large neighbouring weights meet the largest input, which clips plain int8 without VNNI."""
    weight = np.random.default_rng(0).uniform(0.9, 1, (16, 64)).astype(np.float32)
    rows = np.ones((8, 64), np.float32)
    graph = Graph(np.float32, rows.shape)
    output = Transformer(graph, "Gelu", True).linear(
        INPUT, Affine(weight, np.zeros(16, np.float32))
    )
    np.testing.assert_allclose(run(graph, output, rows), rows @ weight.T, rtol=0.01)


@pytest.mark.parametrize("seed", range(3))
def test_merging_equal_tokens_changes_nothing(run, seed):
    rng = np.random.default_rng(seed)

    def layer(*shape):
        return Affine(*(rng.normal(0, 0.2, size).astype(np.float32) for size in (shape, shape[0])))

    width = 2 * HEAD_WIDTH
    blocks = [
        Block(*(layer(width) if "norm" in part else layer(width, width) for part in Block._fields))
        for _ in range(3)
    ]
    distinct = rng.normal(size=(7, width)).astype(np.float32)
    rows = distinct[[0, 1, 2, 2, 3, 2, 4, 5, 6, 4]]

    def encoded(counts):
        graph = Graph(np.float32, rows.shape)
        tokens = Transformer(graph, "Gelu", False).encode(Tokens(INPUT, 10), blocks, counts)
        return run(graph, tokens.rows, rows)

    gaps = np.abs(encoded([10, 10, 10])[:, None] - encoded([7, 7, 7])).max(axis=2)
    assert gaps.min(axis=1).max() < 1e-3


def test_the_class_token_absorbs_nothing(run):
    rows = np.array([[1, 0], [1, 0], [0, 1], [-1, 0]], np.float32)
    graph = Graph(np.float32, rows.shape)
    attention = graph.constant(np.ones((1, 4, 4)))
    tokens = merged(graph, Tokens(INPUT, 4, class_token=True), 2, INPUT, attention)
    np.testing.assert_allclose(run(graph, tokens.rows, rows), [rows[0], rows[1:].mean(axis=0)])
