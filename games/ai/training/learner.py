"""Gradient descent on samples from self-play."""

from itertools import pairwise
from typing import Any

import numpy as np

from ..network import (
    CONTEXT_INPUTS,
    FINAL_SCORE,
    FIRST_LAYER,
    MARGIN,
    MOVER_INPUTS,
    OUTPUTS,
    SECOND_LAYER,
    Floats,
    Network,
    inputs,
    softmax,
)
from ..position import MOST_SEATS

MARGIN_WEIGHT, SCORE_WEIGHT = 1.0, 0.5
MOMENTUM, SQUARE_MOMENTUM = 0.9, 0.995
WEIGHT_DECAY = 0.15
AVERAGING = 0.001

_SHAPES = (
    (MOVER_INPUTS, FIRST_LAYER),
    (CONTEXT_INPUTS, FIRST_LAYER),
    (FIRST_LAYER,),
    (FIRST_LAYER, SECOND_LAYER),
    (SECOND_LAYER,),
    (SECOND_LAYER, OUTPUTS),
    (OUTPUTS,),
)
_STARTS = np.cumsum([0, *(np.prod(shape) for shape in _SHAPES)])


def _as_network(flat: Floats) -> Network:
    parts = (flat[start:end] for start, end in pairwise(_STARTS))
    return Network(*(part.reshape(shape) for part, shape in zip(parts, _SHAPES, strict=True)))


def gradient(network: Network, samples: Any) -> tuple[Floats, float]:
    """Return the loss's gradient, flat, and the loss: cross-entropy plus squared errors."""
    mover = inputs(samples["words"], samples["numbers"])
    context = inputs(samples["context_words"], samples["context_numbers"])
    first, second, outputs = network.layers(mover, context)
    target = samples["target"]
    absent = np.arange(MOST_SEATS) >= samples["seats"][:, None]
    chances = softmax(np.where(absent, -np.inf, outputs[:, :MOST_SEATS]))
    error = np.zeros_like(outputs)
    error[:, :MOST_SEATS] = chances - target[:, :MOST_SEATS]
    loss = -(target[:, :MOST_SEATS] * np.log(chances + 1e-9)).sum()
    for output, weight in ((MARGIN, MARGIN_WEIGHT), (FINAL_SCORE, SCORE_WEIGHT)):
        miss = outputs[:, output] - target[:, output]
        error[:, output] = weight * miss
        loss += weight * (miss**2).sum() / 2
    error /= len(samples)
    at_second = (error @ network.last.T) * (second > 0)
    at_first = (at_second @ network.second.T) * (first > 0)
    parts = Network(
        mover=mover.T @ at_first,
        context=context.T @ at_first,
        first_bias=at_first.sum(axis=0),
        second=first.T @ at_second,
        second_bias=at_second.sum(axis=0),
        last=second.T @ error,
        last_bias=error.sum(axis=0),
    )
    return np.concatenate([part.ravel() for part in parts]), float(loss) / len(samples)


class Learner:
    """AdamW, with a running average of the weights, which plays better than the latest ones."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.weights = np.zeros(_STARTS[-1], np.float32)
        self.network = network = _as_network(self.weights)
        spreads = (network.mover, 0.02), (network.context, 0.01), (network.second, 0.1)
        for layer, spread in (*spreads, (network.last, 0.05)):
            layer[:] = rng.normal(0, spread, layer.shape)
        self.average = self.weights.copy()
        self.mean, self.square = np.zeros_like(self.weights), np.zeros_like(self.weights)
        self.steps = 0

    def step(self, samples: Any, rate: float) -> float:
        slope, loss = gradient(self.network, samples)
        self.steps += 1
        # The tiny terms keep unused inputs clear of subnormal numbers, which are slow.
        self.mean += (1 - MOMENTUM) * (slope - self.mean) + 1e-20
        self.square += (1 - SQUARE_MOMENTUM) * (slope * slope - self.square) + 1e-20
        warm_up = (1 - SQUARE_MOMENTUM**self.steps) ** 0.5
        self.weights *= 1 - rate * WEIGHT_DECAY
        self.weights -= rate * warm_up * self.mean / (np.sqrt(self.square) + 1e-7)
        self.average += max(AVERAGING, 10 / (10 + self.steps)) * (self.weights - self.average)
        return loss

    def snapshot(self) -> Network:
        return _as_network(self.average.copy())
