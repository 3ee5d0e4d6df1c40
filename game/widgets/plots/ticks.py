"""Where an axis ends and where its numbers go."""

import math
from collections.abc import Sequence

from game.numbers import amount, chance, power_of_ten
from game.widgets.plots.figure import Scale

Ticks = list[tuple[float, str]]


def round_step(span: float, most: float, least_step: float = 0.0) -> float:
    """The smallest 1, 2 or 5 times a power of ten that cuts `span` into at most `most` parts."""
    rough = max(span / max(most, 1.0), least_step, 1e-12)
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough * (1 - 1e-9))


def stepped_range(low: float, high: float, most: float, scale: Scale) -> tuple[float, float]:
    """Rounded outwards, so that a growing curve moves its axis only now and then."""
    step = round_step(high - low, 2 * most, 1.0 if scale is Scale.LOG else 0.0)
    return math.floor(low / step + 1e-9) * step, math.ceil(high / step - 1e-9) * step


def ticks(span: Sequence[float], most: float, scale: Scale, whole: bool = False) -> Ticks:
    low, high = span
    step = round_step(high - low, most, 1.0 if whole or scale is Scale.LOG else 0.0)
    if scale is Scale.PERCENT and step == 0.2:
        step = 0.25
    values = (index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1))
    return [(value, _written(value, step, scale)) for value in values]


def _written(value: float, step: float, scale: Scale) -> str:
    if scale is Scale.LOG:
        return chance(10.0**value) if -3 <= value <= 0 else power_of_ten(round(value))
    if scale is Scale.PERCENT:
        return f"{amount(100 * value, 6)}%"
    if step >= 10_000 and value:
        return f"{amount(value / 1e6)}M" if abs(value) >= 1e6 else f"{amount(value / 1000)}k"
    return amount(value, 6)
