"""Exp3: exponential weights on importance-weighted estimates (Algorithm 8)."""

import math

import numpy as np

from engine.arrays import Floats
from engine.compiled.elementary import exp
from engine.compiled.kernel import inlined, kernel
from engine.compiled.lanes import packs, pick, place, spread
from engine.learners.learner import Guarantee, Learner, Policy
from engine.parameters import Options, Parameter
from engine.state import DISTRIBUTION, UPDATE, Feedback, Memory

# A log-weight is η times an arm's estimated total, less an amount common to all arms. It is the
# truth; the weight beside it saves an exp for every arm that was not pulled.
LOG_WEIGHT, WEIGHT = range(2)
LEAST_TOTAL = 2.0**-30


@kernel(DISTRIBUTION)
def distribution(t: int, memory: Memory, probabilities: Floats) -> None:
    arms, width = probabilities.shape
    weight = memory.by_arm[WEIGHT]
    for runs in packs(width):
        total = spread(0.0)
        for arm in range(arms):
            total += weight[arm, runs]
        if np.any(total < LEAST_TOTAL):
            total = _rebase(memory, runs, total)
        scale = 1.0 / total
        for arm in range(arms):
            probabilities[arm, runs] = weight[arm, runs] * scale


@inlined
def _rebase(memory: Memory, runs: slice, total: Floats) -> Floats:
    """Where the weights have faded, bring the largest back to 1. Underflowed ones return too."""
    log_weight, weight = memory.by_arm[LOG_WEIGHT], memory.by_arm[WEIGHT]
    top = spread(-math.inf)
    for arm in range(weight.shape[0]):
        top = np.maximum(top, log_weight[arm, runs])
    shift = np.where(total < LEAST_TOTAL, top, 0.0)
    rebased: Floats = spread(0.0)
    for arm in range(weight.shape[0]):
        log_weight[arm, runs] -= shift
        weight[arm, runs] = exp(log_weight[arm, runs])
        rebased += weight[arm, runs]
    return rebased


@kernel(UPDATE)
def update(t: int, memory: Memory, feedback: Feedback) -> None:
    eta = memory.tuning[0]
    log_weight, weight = memory.by_arm[LOG_WEIGHT], memory.by_arm[WEIGHT]
    newest = memory.by_run[0]
    for runs in packs(newest.shape[0]):
        estimated_loss = (1.0 - feedback.reward[runs]) / feedback.chance[runs]
        newest[runs] = pick(log_weight, feedback.pulled[runs], runs) - eta * estimated_loss
        place(log_weight, feedback.pulled[runs], runs, newest[runs])
    # A pass of its own lets the processor overlap the exps of neighbouring packs.
    for runs in packs(newest.shape[0]):
        place(weight, feedback.pulled[runs], runs, exp(newest[runs]))


def best_rate(arms: int, rounds: int) -> float:
    """The η of Theorem 11.2, which minimises the guarantee."""
    return math.sqrt(2 * math.log(arms) / (rounds * arms))


def _tune(options: Options, arms: int, rounds: int) -> Policy:
    scale = rounds * arms * math.log(arms)
    source, theorem = "Exp3's bound, from the proof of Theorem 11.2", None
    if options["eta"] == "thm11.2":
        eta = best_rate(arms, rounds)
        source, theorem = "Exp3's bound, Theorem 11.2", ("√(2nK ln K)", math.sqrt(2 * scale))
    elif options["eta"] == "thm11.1":
        eta = best_rate(arms, 2 * rounds)
        theorem = "2√(nK ln K)", 2 * math.sqrt(scale)
    else:
        eta = options.number("eta")
    guarantee = Guarantee(
        formula="ln K/η + ηtK/2",
        source=source,
        curve=lambda t: math.log(arms) / eta + eta * t * arms / 2,
        theorem=theorem,
    )
    return Policy(
        distribution=distribution,
        update=update,
        tuning=(eta,),
        by_arm=(0.0, 1.0),
        by_run=(0.0,),
        guarantee=guarantee if eta > 0 and math.isfinite(math.log(arms) / eta) else None,
        why_no_guarantee="with η = 0 it never learns",
        rate_label=f"η = {eta:.3g}",
        exp3_rate=eta,
        neutral_reward=1.0 if eta > 0 else None,
    )


EXP3 = Learner(
    name="exp3",
    title="Exp3",
    summary="Pulls at random, leaning towards the arms that it estimates have paid most.",
    source="Algorithm 8",
    formula="P ∝ exp(η × estimated total)",
    guarantee="expected regret ≤ √(2nK ln K)",
    parameters=(
        Parameter(
            "eta",
            "The learning rate η. thm11.2 is √(2 ln K/(nK)) and thm11.1 is √(ln K/(nK)).",
            default="thm11.2",
            words=("thm11.2", "thm11.1"),
            span=(0, 1e6),
        ),
    ),
    tune=_tune,
)
