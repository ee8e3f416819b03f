"""Each model's towers, from its published tensors to a graph."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors import safe_open

from tagger_app.domain.progress import Progress, Report
from tagger_app.imaging.pretrained import models
from tagger_app.imaging.pretrained.graph import INPUT, Affine, Graph, Value, Weights
from tagger_app.imaging.pretrained.merging import Tokens
from tagger_app.imaging.pretrained.transformer import (
    HEAD_WIDTH,
    QUERY_SCALE,
    Block,
    Transformer,
    scaled,
)

DEPTH = 12


class Recipe(NamedTuple):
    """What an image tower gives up for speed."""

    grid: int  # patches along each side
    patch_tokens: Sequence[int]  # how many are left after each block
    quantise: bool = True


DINOV2_RECIPE = Recipe(13, [169] * DEPTH)
SIGLIP_RECIPE = Recipe(14, [196, 188, 172, 156, 140, 124, 108, 92, 76, 64, 52, 52])


class Checkpoint:
    """Reads one tensor at a time, and reports as it goes."""

    def __init__(self, folder: Path, report: Report) -> None:
        self._file = safe_open(folder / models.WEIGHTS, "numpy")
        self._report = report
        self._read = 0
        self._total = len(self._file.keys())

    def tensor(self, name: str) -> Weights:
        self._report(Progress("Preparing the model", self._read, self._total))
        self._read += 1
        tensor: Weights = self._file.get_tensor(name)
        return tensor

    def layer(self, name: str) -> Affine:
        return Affine(self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias"))


def converted(model: models.Model, folder: Path, report: Report) -> Iterator[tuple[str, bytes]]:
    """The name and content of each of the model's built files."""
    checkpoint = Checkpoint(folder, report)
    if model == models.DINOV2:
        yield models.IMAGE_TOWER, dinov2_image(checkpoint, DINOV2_RECIPE)
    else:
        yield models.IMAGE_TOWER, siglip_image(checkpoint, SIGLIP_RECIPE)
        yield models.TEXT_TOWER, siglip_text(checkpoint)
        yield models.TOKENIZER, (folder / models.TOKENIZER).read_bytes()


def dinov2_image(checkpoint: Checkpoint, recipe: Recipe) -> bytes:
    """Gives the class token followed by the mean of the patches."""
    [positions] = checkpoint.tensor("embeddings.position_embeddings")
    graph, patches = _patches(
        checkpoint.layer("embeddings.patch_embeddings.projection"),
        _resampled(positions[1:], recipe.grid),
        mean=(0.485, 0.456, 0.406),
        deviation=(0.229, 0.224, 0.225),
    )
    start = checkpoint.tensor("embeddings.cls_token")[0] + positions[0]
    tokens = Tokens(graph("Concat", start, patches, axis=0), 1 + recipe.grid**2, class_token=True)
    transformer = Transformer(graph, "Gelu", recipe.quantise)
    counts = [1 + count for count in recipe.patch_tokens]
    tokens = transformer.encode(tokens, _dinov2_blocks(checkpoint), counts)
    rows = transformer.norm(tokens.rows, checkpoint.layer("layernorm"))
    if tokens.sizes:
        rows = graph("Mul", rows, tokens.sizes)
    whole, patches = graph.several(2, "Split", rows, [1, tokens.length - 1])
    mean = graph("Div", graph("ReduceSum", patches, [0]), float(recipe.grid**2))
    return graph.serialised(graph("Concat", whole, mean, axis=1))


def siglip_image(checkpoint: Checkpoint, recipe: Recipe) -> bytes:
    positions = checkpoint.tensor("vision_model.embeddings.position_embedding.weight")
    graph, patches = _patches(
        checkpoint.layer("vision_model.embeddings.patch_embedding"),
        _resampled(positions, recipe.grid),
        mean=(0.5, 0.5, 0.5),
        deviation=(0.5, 0.5, 0.5),
    )
    transformer = Transformer(graph, "FastGelu", recipe.quantise)
    blocks = _siglip_blocks(checkpoint, "vision_model")
    tokens = transformer.encode(Tokens(patches, recipe.grid**2), blocks, recipe.patch_tokens)
    rows = transformer.norm(tokens.rows, checkpoint.layer("vision_model.post_layernorm"))
    return graph.serialised(_siglip_pooled(checkpoint, graph, tokens._replace(rows=rows)))


def siglip_text(checkpoint: Checkpoint, quantise: bool = True) -> bytes:
    positions = checkpoint.tensor("text_model.embeddings.position_embedding.weight")
    words = checkpoint.tensor("text_model.embeddings.token_embedding.weight").astype(np.float16)
    length = len(positions)
    graph = Graph(np.int64, [length])
    rows = graph("Add", graph("CastLike", graph("Gather", words, INPUT), 0.0), positions)
    transformer = Transformer(graph, "FastGelu", quantise)
    blocks = _siglip_blocks(checkpoint, "text_model")
    rows = transformer.encode(Tokens(rows, length), blocks, [length] * DEPTH).rows
    last = graph("Gather", rows, [length - 1])
    last = transformer.norm(last, checkpoint.layer("text_model.final_layer_norm"))
    return graph.serialised(graph("Gemm", last, *checkpoint.layer("text_model.head"), transB=1))


def _patches(
    projection: Affine, positions: Weights, mean: Sequence[float], deviation: Sequence[float]
) -> tuple[Graph, Value]:
    """A graph that takes a square of RGB bytes, and its embedded patches."""
    grid = math.isqrt(len(positions))
    width, channels, patch, _ = projection.weight.shape
    graph = Graph(np.uint8, [grid * patch, grid * patch, channels])
    pixels = graph("Reshape", graph("CastLike", INPUT, 0.0), [grid, patch, grid, patch * channels])
    rows = graph("Reshape", graph("Transpose", pixels, perm=[0, 2, 1, 3]), [grid**2, -1])
    centred = graph("Sub", rows, 255 * np.tile(mean, patch**2))
    weight = projection.weight.transpose(0, 2, 3, 1) / (255 * np.array(deviation))
    offsets = positions + projection.bias
    return graph, graph("Gemm", centred, weight.reshape(width, -1), offsets, transB=1)


def _resampled(positions: Weights, grid: int) -> Weights:
    """Position embeddings for another number of patches, by PyTorch's bicubic interpolation."""
    side = math.isqrt(len(positions))
    places = (np.arange(grid) + 0.5) * side / grid - 0.5
    sources = np.arange(-2, side + 2)  # beyond the edge, the edge repeats
    gap = np.abs(places[:, None] - sources)
    near, far = (1.25 * gap - 2.25) * gap**2 + 1, -0.75 * (gap - 1) * (gap - 2) ** 2
    along = np.select([gap < 1, gap < 2], [near, far]) @ np.eye(side)[sources.clip(0, side - 1)]
    return np.asarray(np.kron(along, along) @ positions, np.float32)


def _dinov2_blocks(checkpoint: Checkpoint) -> Iterator[Block]:
    projections = [f"attention.attention.{name}" for name in ("query", "key", "value")]
    names = ["norm1", *projections, "attention.output.dense", "norm2", "mlp.fc1", "mlp.fc2"]
    for depth in range(DEPTH):
        prefix = f"encoder.layer.{depth}"
        block = Block(*(checkpoint.layer(f"{prefix}.{name}") for name in names))
        first, second = (checkpoint.tensor(f"{prefix}.layer_scale{n}.lambda1") for n in (1, 2))
        yield block._replace(
            attention_out=scaled(block.attention_out, first), mlp_out=scaled(block.mlp_out, second)
        )


def _siglip_blocks(checkpoint: Checkpoint, tower: str) -> Iterator[Block]:
    projections = [f"self_attn.{name}_proj" for name in ("q", "k", "v", "out")]
    names = ["layer_norm1", *projections, "layer_norm2", "mlp.fc1", "mlp.fc2"]
    for depth in range(DEPTH):
        yield Block(*(checkpoint.layer(f"{tower}.encoder.layers.{depth}.{name}") for name in names))


def _siglip_pooled(checkpoint: Checkpoint, graph: Graph, tokens: Tokens) -> Value:
    """A learnt query attends to the patches. This is little work, so it keeps full precision."""
    head = "vision_model.head"
    exact = Transformer(graph, "FastGelu", quantise=False)
    weights, biases = (
        np.split(checkpoint.tensor(f"{head}.attention.in_proj_{part}"), 3)
        for part in ("weight", "bias")
    )
    query, key, value = map(Affine, weights, biases)
    probe = graph.constant(checkpoint.tensor(f"{head}.probe")[0])
    mixed, _ = exact.attend(
        exact.linear(probe, scaled(query, QUERY_SCALE)),
        exact.linear(tokens.rows, key),
        exact.linear(tokens.rows, value),
        len(query.bias) // HEAD_WIDTH,
        tokens.sizes,
    )
    pooled = exact.linear(mixed, checkpoint.layer(f"{head}.attention.out_proj"))
    mlp = (checkpoint.layer(f"{head}.{name}") for name in ("layernorm", "mlp.fc1", "mlp.fc2"))
    return exact.add_mlp(pooled, *mlp)
