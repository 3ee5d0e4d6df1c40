"""What the projector shows, as data. It has no field for a student's id."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from game.panels import Panel, Series, Style, bin_edges, frame

MOST_ROWS, BINS = 8, 20


@dataclass(frozen=True)
class Bar:
    label: str
    size: float
    figure: str
    is_marked: bool = False
    detail: str = ""


@dataclass(frozen=True)
class Row:
    rank: str
    name: str
    figure: str
    is_marked: bool = False


@dataclass(frozen=True)
class Slide:
    title: str
    text: str = ""
    formula: str = ""
    bars: Sequence[Bar] = ()
    rows: Sequence[Row] = ()
    panel: Callable[[float], Panel] | None = None
    """Given how far its entrance has got, from 0 to 1."""
    finding: str = ""
    is_door: bool = False
    """Whether the QR code should fill it."""


def class_histogram(values: Floats, rules: list[Series], label: str) -> Callable[[float], Panel]:
    edges = bin_edges(values, rules, BINS)
    counts, width = np.histogram(values, edges)[0].astype(np.float64), float(edges[1] - edges[0])
    bars = Series("", (edges[:-1] + width / 2).round(6), counts, Style.BARS, "accent", width=width)
    headroom = frame(edges[:1], [max(1.5 * counts.max(), 4)])
    panel = Panel("", label, "players", [bars, *rules, headroom])
    return lambda _: panel
