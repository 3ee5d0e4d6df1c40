import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.game import Game
from engine.match import set_up


@given(st.integers(2, 12), st.integers(0, 10**6))
def test_tries_each_arm_then_takes_the_largest_mean_plus_bonus(arms, seed):
    game = Game(set_up("ucb", "person", arms=arms, rounds=120))
    game.play(payouts=np.random.default_rng(seed).random((120, arms)))
    assert game.pulls[:arms].tolist() == list(range(arms))
    for t in range(arms + 1, 121):
        mine = game.pulls[: t - 1, None] == np.arange(arms)
        means = (game.rewards[: t - 1] * mine).sum(axis=0) / mine.sum(axis=0)
        bonuses = np.sqrt(math.log(1 + t * math.log(t) ** 2) / (2 * mine.sum(axis=0)))
        assert game.pulls[t - 1] == np.argmax(means + bonuses)
        assert game.record.readings[:, t - 1] == pytest.approx(np.array([means, bonuses]))


def test_ties_go_to_the_lowest_arm():
    game = Game(set_up("ucb", "constant:rewards=0.5/0.5/0.5", rounds=30))
    game.play()
    assert game.pulls.tolist() == [0, 1, 2] * 10
