"""Every built-in learner, in the order that pickers show them."""

from engine.learners import exp3, exp3_s, fixed, hedge, kl_ucb, potentials, ucb

LEARNERS = {
    learner.name: learner
    for learner in (
        exp3.EXP3,
        ucb.UCB,
        exp3.EXP3_IX,
        exp3_s.EXP3_S,
        hedge.HEDGE,
        potentials.FTRL,
        potentials.MIRROR_DESCENT,
        potentials.TSALLIS_INF,
        ucb.UCB1,
        kl_ucb.KL_UCB,
        ucb.GREEDY,
        fixed.FIXED,
    )
}
