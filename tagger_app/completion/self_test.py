"""Hides known tags, and learns from looking for them how far to trust each view."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from tagger_app.completion import network
from tagger_app.completion.arrays import Array
from tagger_app.completion.compiled import in_chunks
from tagger_app.completion.judge import PRIOR, PRIOR_DOUBT, PRIOR_EVENT_TRUST, Judge
from tagger_app.completion.tagging import presence
from tagger_app.completion.views import PHOTOS_A_CHUNK, Views

Tick = Callable[[int, int], None]  # trials done, of how many

_TRIALS = 5000
_ROUNDS = 6  # a round hides at most this fraction of all tags, so that B stays much as it is
_BARE_TRIALS = (0.1, 0.4)  # the least and the greatest share of trials that hide all of the tags
_INTACT_TRIALS = 1000
_SLIPS = 8  # drawn a trial
_EASY_NEGATIVES = 8  # kept a trial, besides those that the prior takes seriously
_HARD_NEGATIVE_ODDS = 0.02
_EVENT_PRIOR_WEIGHT = 10
_FEWEST_TO_LEARN = 20
_FEWEST_TO_MEASURE = 5


class Examples(NamedTuple):
    """Pairs from the trials: every hidden one, and a sample of the others."""

    signals: Array
    tags: Array
    hidden: Array
    kept: Array  # the chance that a pair like this one, if not hidden, is in the sample
    events: Array  # a trial's events: (trials, day and folder, borne out and foretold)
    slips: Array  # the signals of tags drawn by base rate, as wrong tags are taken to be


class Outcome(NamedTuple):
    judge: Judge
    precision: dict[int, float]  # by tag, among as many best guesses as it was hidden times


def self_test(views: Views, tick: Tick) -> Outcome:
    """Deterministic. `tick` is called often, on this thread."""
    trials = list(_trials(views))
    total, done = sum(len(rows) for rows, _ in trials), 0
    parts: list[Examples] = []
    for rows, states in trials:
        B = B_without(views, rows, states, partial(tick, done, total))
        for start in range(0, len(rows), 4 * PHOTOS_A_CHUNK):
            block = slice(start, start + 4 * PHOTOS_A_CHUNK)
            parts += _examples(views, rows[block], states[block].toarray(), B, seed=done)
            done += len(rows[block])
            tick(done, total)
    if sum(part.hidden.sum() for part in parts) < _FEWEST_TO_LEARN:
        return Outcome(Judge(), {})
    examples = Examples(*map(np.concatenate, zip(*parts, strict=True)))
    pulse = partial(tick, done, total)
    net = network.fit(PRIOR, examples.signals, examples.hidden, examples.kept, pulse)
    borne_out, foretold = examples.events.sum(axis=0).T
    trust = (borne_out + _EVENT_PRIOR_WEIGHT * PRIOR_EVENT_TRUST) / (foretold + _EVENT_PRIOR_WEIGHT)
    judge = Judge(net, np.minimum(trust, 1).astype(np.float32), _doubt(examples, pulse))
    return Outcome(judge, _precision(examples, net.logits(examples.signals.T)))


def B_without(views: Views, rows: Array, states: csr_array, tick: Callable[[], None]) -> csr_array:
    """B as it would be if these distinct photos had these states."""
    if not presence(states).nnz:
        return views.tag_view.latest()  # photos without tags never consult it
    tag_view = views.tag_view.copy()
    tag_view.update(rows, states)
    while not tag_view.settle(limit=128):
        tick()
    return tag_view.B


def _trials(views: Views) -> Iterator[tuple[Array, csr_array]]:
    """Rounds of distinct photos, with the states that they are left with."""
    tagging, rng = views.tagging, np.random.default_rng(0)
    held = presence(tagging.states())
    sizes = np.diff(held.indptr)
    # Each photo gives up its tags in turn, starting anywhere.
    turns = rng.integers(np.maximum(sizes, 1))
    lost = np.zeros(len(sizes), np.int64)
    left = _TRIALS
    for _ in range(_ROUNDS):
        rows = rng.permutation(np.flatnonzero((sizes > 1) & (lost < sizes)))
        rows = rows[np.argsort(lost[rows], kind="stable")][: min(held.nnz // _ROUNDS + 1, left)]
        if len(rows):
            tags = held.indices[held.indptr[rows] + (turns[rows] + lost[rows]) % sizes[rows]]
            states = tagging.states(rows)
            hidden = (np.ones(len(rows), np.int8), (np.arange(len(rows)), tags))
            yield rows, states - csr_array(hidden, states.shape)
            lost[rows] += 1
            left -= len(rows)
    rows = rng.permutation(np.flatnonzero(sizes))[:_INTACT_TRIALS]
    yield rows, tagging.states(rows)
    share = np.clip(1 - tagging.tagged.mean(), *_BARE_TRIALS) if len(sizes) else 0
    rows = rng.permutation(np.flatnonzero(sizes))[: int(share * _TRIALS)]
    yield rows, csr_array((len(rows), tagging.shape[1]), dtype=np.int8)


def _examples(views: Views, rows: Array, states: Array, B: csr_array, seed: int) -> list[Examples]:
    parts: dict[int, Examples] = {}

    def gather(chunk: slice) -> None:
        evidence = views.evidence(rows[chunk], states[chunk], B)
        truth = views.tagging.states(rows[chunk]).toarray() > 0
        hard = np.exp(PRIOR.logits(evidence.signals)) / _HARD_NEGATIVE_ODDS
        kept = np.minimum(hard + _EASY_NEGATIVES / truth.shape[1], 1)
        lots = np.random.default_rng([seed, chunk.start]).random(kept.shape)
        own = states[chunk] > 0
        intact = (own == truth).all(axis=1, keepdims=True)
        taken = evidence.open & ~intact & (truth | (lots < kept))
        rates = evidence.base_rates / evidence.base_rates.sum(axis=1, keepdims=True)
        slips = (intact | ~own.any(axis=1, keepdims=True)) & ~truth & (lots < _SLIPS * rates)
        foretold = evidence.events**2
        events = [(foretold * truth).sum(axis=2), (foretold * evidence.events).sum(axis=2)]
        parts[chunk.start] = Examples(
            evidence.signals[:, taken].T,
            taken.nonzero()[1],
            truth[taken],
            kept[taken],
            np.array(events).T,
            evidence.signals[:, evidence.open & slips].T,
        )

    in_chunks(gather, len(rows), PHOTOS_A_CHUNK)
    return [parts[start] for start in sorted(parts)]


def _doubt(examples: Examples, tick: Callable[[], None]) -> network.Network:
    right, slips = examples.signals[examples.hidden], examples.slips
    if not len(slips):
        return PRIOR_DOUBT
    signals = np.vstack([right, slips])
    is_slip, kept = np.arange(len(signals)) >= len(right), len(right) / len(slips)
    return network.fit(PRIOR_DOUBT, signals, is_slip, np.full(len(signals), kept), tick)


def _precision(examples: Examples, logits: Array) -> dict[int, float]:
    order = np.lexsort((-logits, examples.tags))
    precision = {}
    for own in np.split(order, np.flatnonzero(np.diff(examples.tags[order])) + 1):
        hidden = examples.hidden[own]
        if hidden.sum() >= _FEWEST_TO_MEASURE:
            met = np.cumsum(np.where(hidden, 1, 1 / examples.kept[own]))
            found = hidden[met <= hidden.sum()].sum()
            precision[int(examples.tags[own[0]])] = float(found / hidden.sum())
    return precision
