"""An adversary is a table: the first two coordinates of each round's loss, the rest being 0."""

from collections.abc import Callable

import numpy as np

from engine.arrays import Floats

CHASE = np.nan
"""In place of a loss: the direction of the learner's mean, in every dimension."""


def _steady(rounds: int) -> Floats:
    return np.tile([0.6, -0.3], (rounds, 1))


def _flip(rounds: int) -> Floats:
    losses = np.zeros((rounds, 2))
    losses[:, 0] = np.where(4 * np.arange(1, rounds + 1) <= rounds, 1.0, -1.0)
    return losses


def _orbit(rounds: int) -> Floats:
    angles = 2 * np.pi * np.arange(1, rounds + 1) / rounds
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _chaser(rounds: int) -> Floats:
    return np.full((rounds, 2), CHASE)


ADVERSARIES: dict[str, Callable[[int], Floats]] = {
    "steady": _steady,
    "flip": _flip,
    "orbit": _orbit,
    "chaser": _chaser,
}
