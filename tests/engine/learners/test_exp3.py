import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.block import Block
from engine.game import Game
from engine.learners.weights import SCORE, quick_update
from engine.match import set_up
from engine.state import Feedback


def played(learner, adversary, **sizes):
    game = Game(set_up(learner, adversary, seed=3, **sizes))
    game.play()
    return game


@given(st.integers(2, 12), st.floats(0, 2), st.integers(0, 10**6))
def test_follows_algorithm_8(arms, eta, seed):
    game = Game(set_up(f"exp3:eta={eta!r}", "person", arms=arms, rounds=150, seed=seed))
    game.play(payouts=np.random.default_rng(seed).random((150, arms)))
    totals = np.zeros(arms)
    for chances, rewards, pulled in zip(game.probabilities, game.rewards, game.pulls, strict=True):
        weights = np.exp(eta * (totals - totals.max()))
        assert chances == pytest.approx(weights / weights.sum(), rel=1e-9, abs=1e-280)
        totals += 1
        totals[pulled] -= (1 - rewards[pulled]) / chances[pulled]


def test_named_rates_and_their_guarantees():
    best, first = (set_up(f"exp3:eta={eta}", "killer", arms=3) for eta in ("thm11.2", "thm11.1"))
    scale = 1000 * 3 * math.log(3)
    assert best.policy.exp3_rate == pytest.approx(math.sqrt(2 * math.log(3) / 3000))
    assert best.bound == pytest.approx(math.sqrt(2 * scale))
    assert best.policy.guarantee.after(0) == pytest.approx(best.bound / 2)
    assert first.policy.exp3_rate == pytest.approx(math.sqrt(math.log(3) / 3000))
    assert first.bound == pytest.approx(1.5 * math.sqrt(scale))
    assert first.policy.guarantee.theorem[1] == pytest.approx(2 * math.sqrt(scale))


@pytest.mark.parametrize("eta", ["0", "1e-320"])
def test_without_a_rate_it_stays_uniform_and_promises_nothing(eta):
    game = played(f"exp3:eta={eta}", "killer", arms=4)
    assert np.all(game.probabilities == 0.25)
    assert game.match.bound is None


@pytest.mark.parametrize("eta", [0.1, 1000])
def test_settles_on_the_paying_arm_and_stays_finite(eta):
    game = played(f"exp3:eta={eta}", "constant:rewards=0/1", rounds=10**6)
    assert np.isfinite(game.probabilities).all()
    assert np.all(game.pulls[-500_000:] == 1)


def test_an_underflowed_chance_comes_back():
    game = Game(set_up("exp3:eta=1000", "person", rounds=200, seed=1))
    game.play(50, [0, 1])
    assert game.coming_probabilities.tolist() == [0, 1]
    game.play(50, [1, 0])
    assert game.coming_probabilities[0] > 0.99


def test_a_payout_of_1_changes_nothing():
    game = played("exp3", "constant:rewards=1/1/1")
    assert np.all(game.probabilities == game.probabilities[0])
    assert np.all(game.random_regret == 0)


@pytest.mark.parametrize("adversary", ["killer", "lottery"])
@pytest.mark.parametrize("learner", ["exp3:eta=1000", "exp3:eta=1000,centre=0", "hedge:eta=1000"])
def test_a_huge_rate_stays_finite(learner, adversary):
    chances = played(learner, adversary, arms=3, rounds=10**5).probabilities
    assert np.abs(chances.sum(axis=1) - 1).max() < 1e-12


def test_the_prior_sets_the_first_chances_and_the_guarantee():
    game = played("exp3:prior=6/3/1,eta=0.1", "killer", rounds=10)
    assert game.probabilities[0] == pytest.approx([0.6, 0.3, 0.1])
    assert game.match.bound == pytest.approx(math.log(10) / 0.1 + 0.1 * 10 * 3 / 2)


def test_doubling_restarts_and_sums_its_epochs():
    game = played("exp3:eta=doubling", "constant:rewards=0/0.5", rounds=15)
    assert [t for t in range(1, 16) if game.probabilities[t - 1, 0] == 0.5] == [1, 2, 4, 8]
    assert game.match.bound == pytest.approx(
        sum(math.sqrt(4 * n * math.log(2)) for n in (1, 2, 4, 8))
    )


@pytest.mark.parametrize("centre", [0, 0.3, 1])
def test_the_estimator_is_unbiased_by_exact_enumeration(centre):
    chances, rewards, eta = np.array([0.6, 0.3, 0.1]), np.array([0.2, 1.0, 0.7]), 0.01
    block = Block(set_up(f"exp3:eta={eta},centre={centre}", "killer", arms=3), 0, 8)
    pulled = np.arange(8) % 3
    feedback = Feedback(pulled, chances[pulled], rewards[pulled], np.zeros((0, 8)))
    quick_update.load()(1, block.memory, feedback)
    estimates = centre + block.memory.by_arm[SCORE, :, :3] / eta
    assert estimates @ chances == pytest.approx(rewards)


def test_exp3_ix_and_exp3_s_follow_their_rules():
    ix, shared = (
        played(name, "lottery", arms=3, rounds=200) for name in ("exp3-ix", "exp3-s:switches=4")
    )
    alpha = 4 / 199
    cost = 5 * math.log(3) - 4 * math.log(alpha) - 195 * math.log(1 - alpha)
    ix_rate = math.sqrt(2 * math.log(4) / 600)
    for game, eta, gamma, share in [
        (ix, ix_rate, ix_rate / 2, 0),
        (shared, math.sqrt(cost / 300), 0, alpha),
    ]:
        for t, arm in enumerate(game.pulls[:-1]):
            weights = game.probabilities[t].copy()
            weights[arm] *= math.exp(-eta * (1 - game.rewards[t, arm]) / (weights[arm] + gamma))
            expected = (1 - share) * weights / weights.sum() + share / 3
            assert game.probabilities[t + 1] == pytest.approx(expected, rel=1e-12)
    assert shared.match.bound == pytest.approx(math.sqrt(1200 * cost))


@pytest.mark.parametrize(
    "learner",
    [
        "exp3:centre=0.5",
        "exp3:prior=1/0",
        "exp3-ix",
        "hedge:eta=0",
        "mirror-descent:eta=anytime",
        "ftrl:potential=log-barrier,eta=anytime",
    ],
)
def test_no_guarantee_where_none_is_proved(learner):
    assert set_up(learner, "killer").bound is None
