"""A lab's result as CSV: a row for every point that its figures draw."""

import csv
import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from engine.parameters import Value, written
from engine.spec import Spec
from game.files.writing import as_text_cell
from game.lab.model.lab import Lab
from game.panels import Panel, Style

COLUMNS = ("figure", "series", "x", "y", "se", "low", "high")


def settings_line(spec: Spec[Lab]) -> str:
    """Every setting, the seed too, as `rigged lab` takes them."""
    values: dict[str, Value] = dict(spec.options(0).values)
    return f"{spec.player.name}:" + ",".join(
        f"{name}={written(value)}" for name, value in values.items()
    )


def _rows(panel: Panel) -> Iterator[Sequence[object]]:
    if heat := panel.heat:
        for (row, column), value in np.ndenumerate(heat.values):
            yield (
                heat.rows[row],
                heat.columns[column],
                value,
                heat.se[row, column],
                math.nan,
                math.nan,
            )
    for series in panel.series:
        if series.style is not Style.TEXT and (series.name or series.style is not Style.FAINT):
            blank = np.full(len(series.x), np.nan)
            extras = blank if series.se is None else series.se, *(series.band or (blank, blank))
            for point in zip(series.x, series.y, *extras, strict=True):
                yield series.name or panel.y_label, *point


def write_data(panels: Sequence[Panel], path: Path) -> None:
    def cell(value: object) -> str:
        if isinstance(value, str):
            return as_text_cell(value)
        assert isinstance(value, float)
        return "" if math.isnan(value) else written(value)

    # The mark at the start tells a spreadsheet that the Greek letters are UTF-8.
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS)
        writer.writerows(map(cell, (panel.title, *row)) for panel in panels for row in _rows(panel))
