"""Drawing an arm from the learner's distribution."""

import numpy as np

from engine.arrays import Bits, Floats
from engine.compiled.elementary import log
from engine.compiled.kernel import kernel
from engine.compiled.lanes import packs, spread
from engine.compiled.streams import GUMBEL, PULL, uniform
from engine.state import DRAW, Feedback


@kernel(DRAW)
def draw_by_inversion(t: int, keys: Bits, probabilities: Floats, feedback: Feedback) -> None:
    """Lay the chances end to end and see where one uniform number falls (Exercise 11.1)."""
    arms, width = probabilities.shape
    for runs in packs(width):
        remaining = uniform(keys[runs], t, PULL)
        pulled, chance = spread(0), spread(0.0)
        for arm in range(arms):
            p = probabilities[arm, runs]
            # Passing over P = 0 matters when rounding leaves the sum a hair short of 1.
            reached = np.minimum(remaining, p) > 0
            pulled = np.where(reached, arm, pulled)
            chance = np.where(reached, p, chance)
            remaining = remaining - p
        feedback.pulled[runs] = pulled
        feedback.chance[runs] = chance


@kernel(DRAW)
def draw_by_gumbel(t: int, keys: Bits, probabilities: Floats, feedback: Feedback) -> None:
    """The largest ln P + G, with G = −ln(−ln U) (Exercise 11.7). Its exp, P/(−ln U), is cheaper."""
    arms, width = probabilities.shape
    for runs in packs(width):
        top, pulled, chance = spread(0.0), spread(0), spread(0.0)
        for arm in range(arms):
            p = probabilities[arm, runs]
            perturbed = p / (0.0 - log(uniform(keys[runs], t, GUMBEL + arm)))
            pulled = np.where(perturbed > top, arm, pulled)
            chance = np.where(perturbed > top, p, chance)
            top = np.maximum(perturbed, top)
        feedback.pulled[runs] = pulled
        feedback.chance[runs] = chance


@kernel(DRAW)
def take_certain_arm(t: int, keys: Bits, probabilities: Floats, feedback: Feedback) -> None:
    """For a deterministic learner, whose one arm has chance 1."""
    arms, width = probabilities.shape
    for runs in packs(width):
        pulled = spread(0)
        for arm in range(1, arms):
            pulled = np.where(probabilities[arm, runs] > 0, arm, pulled)
        feedback.pulled[runs] = pulled
        feedback.chance[runs] = 1.0
