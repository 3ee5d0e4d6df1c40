import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.game import Game
from engine.match import set_up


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
