"""The window's memory over 1,000 new games, each of a few moves, in MB. Linux only."""

from pathlib import Path

from tests.benchmarks.exploring import until_painted
from tests.benchmarks.frames import application, open_window


def resident():
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmRSS")) / 1000


def measure():
    application()
    window = open_window("exp3", "killer", arms=3)
    director = window.play.director
    for game in range(1, 1001):
        learner = ("ucb", "exp3", "exp3-s")[game % 3]
        until_painted(
            lambda name=learner: director.choose_learner(name), lambda: not director.is_preparing
        )
        until_painted(lambda: director.play(100), lambda: not director.following.is_busy)
        if game in (50, 250, 500, 750, 1000):
            yield f"after {game:5,} games {resident():6.0f}"
    window.close()
