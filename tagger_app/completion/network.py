"""Turns signals into log-odds: fixed prior weights, and a small network that corrects them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tagger_app.completion.arrays import Array, sigmoid

_HIDDEN_UNITS = 32
_BATCH = 512
_MAX_STEPS = 2000
_EPOCHS = 30
_RATE = 0.01
# Penalties on the squared weights, against the summed loss: few examples leave the prior standing.
_HIDDEN_PENALTY = 5.0
_LINEAR_PENALTY = 30.0


class Network(NamedTuple):
    first: Array  # (hidden units, signals)
    thresholds: Array
    second: Array
    linear: Array
    bias: Array

    def logits(self, signals: Array) -> Array:
        """The first axis of `signals` runs over SIGNALS, and the result has the others."""
        flat = signals.reshape(len(signals), -1)
        hidden = self.first @ flat
        hidden += self.thresholds[:, None]
        logits = self.second @ np.maximum(hidden, 0, out=hidden) + self.linear @ flat + self.bias
        return np.asarray(logits.reshape(signals.shape[1:]))


def linear(weights: Array, bias: float) -> Network:
    none = np.zeros(0, np.float32)
    return Network(none.reshape(0, len(weights)), none, none, weights, np.array([bias], np.float32))


def fit(
    prior: Network, signals: Array, right: Array, kept: Array, tick: Callable[[], None]
) -> Network:
    """Correct a linear `prior`, by logistic loss and Adam.

    A row of `signals` was, if not right, sampled with the relative chance `kept`.
    """
    rng = np.random.default_rng(0)
    count, width = signals.shape
    centre = signals.mean(axis=0)
    centred = signals - centre
    offsets = (prior.logits(signals.T) - np.log(kept)).astype(np.float32)
    # A signal that did not vary here must not stir random weights when it does later.
    first = rng.normal(size=(_HIDDEN_UNITS, width)) / np.sqrt(width) * (centred.std(axis=0) > 1e-3)
    shapes = (_HIDDEN_UNITS, _HIDDEN_UNITS, width, 1)
    net = Network(first.astype(np.float32), *(np.zeros(shape, np.float32) for shape in shapes))
    penalties = (_HIDDEN_PENALTY, 0, _HIDDEN_PENALTY, _LINEAR_PENALTY, 1)
    means, squares = ([np.zeros_like(weights) for weights in net] for _ in range(2))

    steps = int(np.clip(_EPOCHS * count / _BATCH, _MAX_STEPS / 10, _MAX_STEPS))
    for step in range(steps):
        if step % 100 == 0:
            tick()
        batch = rng.integers(count, size=_BATCH)
        gradients = _gradients(net, centred[batch], offsets[batch], right[batch])
        rate = _RATE * (1 - step / steps) * (1 - 0.99 ** (step + 1)) ** 0.5
        for weights, gradient, penalty, mean, square in zip(
            net, gradients, penalties, means, squares, strict=True
        ):
            gradient += penalty / count * weights
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-8)
            weights[np.abs(weights) < 1e-12] = 0  # denormal numbers are very slow
    return net._replace(
        thresholds=net.thresholds - net.first @ centre,
        linear=net.linear + prior.linear,
        bias=net.bias + prior.bias - net.linear @ centre,
    )


def _gradients(net: Network, signals: Array, offsets: Array, right: Array) -> Network:
    hidden = np.maximum(signals @ net.first.T + net.thresholds, 0)
    logits = hidden @ net.second + signals @ net.linear + net.bias + offsets
    error = (sigmoid(logits) - right) / len(signals)
    back = np.outer(error, net.second) * (hidden > 0)
    return Network(
        back.T @ signals,
        back.sum(axis=0),
        error @ hidden,
        error @ signals,
        error.sum(keepdims=True),
    )
