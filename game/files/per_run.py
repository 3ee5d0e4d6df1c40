"""The CSV of how each run of an ensemble ended."""

import csv
from pathlib import Path

import numpy as np

from engine.regret import Outcome

ROWS_AT_ONCE = 4096


def write_per_run(outcome: Outcome, path: Path) -> None:
    deficits = [f"deficit_arm_{arm + 1}" for arm in range(outcome.match.arms)]
    columns = [outcome.random_regrets, outcome.tracking_regrets, outcome.earned, *outcome.deficits]
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["run", "random_regret", "tracking_regret", "reward", *deficits])
        for first in range(0, outcome.runs, ROWS_AT_ONCE):
            rows = np.column_stack([column[first : first + ROWS_AT_ONCE] for column in columns])
            writer.writerows([run, *row] for run, row in enumerate(rows.tolist(), first + 1))
