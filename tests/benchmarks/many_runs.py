"""`rigged simulate` beside baseline.c, in millions of rounds a second (medians of turns)."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

HERE = Path(__file__).parent
ROUNDS, TURNS = 10_000, 5


def build_baseline(folder):
    program = Path(folder, "baseline")
    command = ["cc", "-O3", "-march=native", HERE / "baseline.c", "-lm", "-o", program]
    subprocess.run(command, check=True)
    return program


def baseline_rate(program, learner, arms, runs):
    output = subprocess.check_output([program, learner, str(arms), str(ROUNDS), str(runs)])
    return float(output.split()[0])


def simulate_rate(learner, arms, runs, threads):
    options = f"--learner {learner} --adversary bernoulli --arms {arms} --rounds {ROUNDS}"
    options += f" --runs {runs} --threads {threads} --json"
    command = [sys.executable, HERE.parents[1] / "main.py", "simulate", *options.split()]
    return ROUNDS * runs / json.loads(subprocess.check_output(command))["seconds"]


def measure():
    yield "learner  arms  baseline.c  one core  ratio  two cores over one"
    with tempfile.TemporaryDirectory() as folder:
        program = build_baseline(folder)
        for learner in ("exp3", "ucb"):
            for arms, runs in ((2, 6000), (10, 3000), (100, 400)):
                turns = [
                    (
                        baseline_rate(program, learner, arms, runs // 4),
                        simulate_rate(learner, arms, runs, 1),
                        simulate_rate(learner, arms, runs, 2),
                    )
                    for _ in range(TURNS)
                ]
                c, one, two = (median(rates) / 1e6 for rates in zip(*turns, strict=True))
                yield f"{learner:7} {arms:5} {c:11.1f} {one:9.1f} {one / c:6.2f} {two / one:10.2f}"
