"""UCB: pull the arm whose mean could plausibly be highest."""

import math

import numpy as np

from engine.arrays import Floats
from engine.compiled.kernel import kernel
from engine.compiled.lanes import packs, pick, place, spread
from engine.learners.learner import Learner, Policy
from engine.parameters import Options
from engine.samplers import take_certain_arm
from engine.state import DISTRIBUTION, UPDATE, Feedback, Memory

# An untried arm's mean is infinite, which makes the learner try each once, in order.
MEAN, BONUS, WIDTH, PULLS, TOTAL = range(5)


@kernel(DISTRIBUTION)
def distribution(t: int, memory: Memory, probabilities: Floats) -> None:
    arms, width = probabilities.shape
    state = memory.by_arm
    log_t = math.log(t)
    scale = math.sqrt(math.log(1 + t * log_t * log_t) / 2)
    for runs in packs(width):
        top, leader = spread(-1.0), spread(0)
        for arm in range(arms):
            bonus = scale * state[WIDTH, arm, runs]
            state[BONUS, arm, runs] = bonus
            score = state[MEAN, arm, runs] + bonus
            leader = np.where(score > top, arm, leader)
            top = np.maximum(score, top)
        for arm in range(arms):
            probabilities[arm, runs] = np.where(leader == arm, 1.0, 0.0)


@kernel(UPDATE)
def update(t: int, memory: Memory, feedback: Feedback) -> None:
    state = memory.by_arm
    for runs in packs(state.shape[2]):
        pulled = feedback.pulled[runs]
        pulls = pick(state[PULLS], pulled, runs) + 1.0
        total = pick(state[TOTAL], pulled, runs) + feedback.reward[runs]
        place(state[PULLS], pulled, runs, pulls)
        place(state[TOTAL], pulled, runs, total)
        place(state[MEAN], pulled, runs, total / pulls)
        place(state[WIDTH], pulled, runs, np.sqrt(1.0 / pulls))


def _tune(options: Options, arms: int, rounds: int) -> Policy:
    return Policy(
        distribution=distribution,
        update=update,
        draw=take_certain_arm,
        by_arm=(math.inf, 0.0, 0.0, 0.0, 0.0),
        readings=("mean", "bonus"),
        why_no_guarantee="an adversary can predict it",
        is_deterministic=True,
    )


UCB = Learner(
    name="ucb",
    title="UCB",
    summary="Tries each arm once, then pulls the highest mean plus a bonus for being little tried.",
    source="the rival in Exercise 11.8",
    formula="mean + √(ln f(t)/(2T)), f(t) = 1 + t ln²t, T = the arm's pulls",
    guarantee="none against an adversary",
    tune=_tune,
)
