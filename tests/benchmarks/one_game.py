"""One game with its whole history, against `bernoulli`, in seconds."""

import time

from engine.game import Game
from engine.limits import max_recorded_rounds
from engine.match import set_up


def measure():
    for learner in ("exp3", "ucb"):
        for arms in (2, 7, 20, 100):
            rounds = max_recorded_rounds(arms)
            game = Game(set_up(learner, "bernoulli", arms=arms, rounds=rounds))
            game.start()
            started = time.perf_counter()
            game.play()
            seconds = time.perf_counter() - started
            yield f"{learner:5} {arms:4} arms {rounds:10,} rounds {seconds:6.2f}"
