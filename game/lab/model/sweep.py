"""Any match over any of its numbers, with the slope of the result on log-log axes."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from engine.limits import InputError, suggestion
from engine.match import Match, set_up
from engine.measures import MEASURES
from engine.parameters import Options, Parameter, written
from engine.regret import Estimate
from engine.spec import Kind, Spec
from game.lab.model import lab
from game.numbers import estimated
from game.panels import Panel, Series, Style
from game.players import find_adversary, find_learner


def fit_slope(series: Series) -> tuple[Estimate, Series] | None:
    """Least squares through the points clearly above 0, with the error of their noise or misfit."""
    assert series.se is not None
    clear = (series.x > 0) & (series.y > 2 * series.se)
    if np.count_nonzero(clear) < 3:
        return None
    x, y = np.log(series.x[clear]), np.log(series.y[clear])
    weights = (x - x.mean()) / np.sum((x - x.mean()) ** 2)
    slope = float(weights @ y)
    se = math.hypot(*(weights * series.se[clear] / series.y[clear]))
    line = np.exp(y.mean() + slope * (x - x.mean()))
    misfit = math.sqrt(np.sum((y - np.log(line)) ** 2) / (len(x) - 2) * np.sum(weights**2))
    return Estimate(slope, max(se, misfit, 0.001)), Series(
        f"slope {slope:.2f}", series.x[clear], line, Style.DASHED, "muted"
    )


def _settable(spec: Spec[Kind], arms: int) -> dict[str, tuple[Parameter, int | None]]:
    """Its numbers by name. One arm's entry of a list is written means.2."""
    names: dict[str, tuple[Parameter, int | None]] = {}
    for each in (each for each in spec.player.parameters if each.span):
        if each.per_arm:
            names |= {f"{each.name}.{arm + 1}": (each, arm) for arm in range(arms)}
        else:
            names[each.name] = each, None
    return names


def _with(spec: Spec[Kind], name: str, value: float, arms: int) -> Spec[Kind]:
    if name not in _settable(spec, arms):
        return spec
    parameter, arm = _settable(spec, arms)[name]
    numbers = [value]
    if arm is not None:
        numbers = list(spec.options(arms).numbers(parameter.name))
        numbers[arm] = value
    return replace(
        spec, given={**spec.given, parameter.name: parameter.parse(written(tuple(numbers)))}
    )


def _matches(options: Options, name: str) -> tuple[list[float], list[Match]]:
    learner, house = (
        find_learner(lab.spec_in(options, "learner")),
        find_adversary(lab.spec_in(options, "adversary")),
    )
    arms = None if options["arms"] == "auto" else options.count("arms")
    base = set_up(
        learner, house, arms=arms, rounds=None if name == "rounds" else options.count("rounds")
    )
    settable = _settable(learner, base.arms) | _settable(house, base.arms)
    if name not in (known := ["rounds", "arms", *settable]):
        raise InputError(f"This match has no number '{name}' to vary. {suggestion(name, known)}")
    is_whole = name not in settable or settable[name][0].whole
    usual: dict[str, tuple[float, float]] = {
        "rounds": (100, min(100_000, house.player.most_rounds)),
        "arms": (2, 50),
        "eta": (0.001, 1),
    }
    start, stop = usual.get(name, (1, 100) if is_whole else (0, 1))
    start, stop = options.number_or("from", start), options.number_or("to", stop)
    spaced = (
        np.geomspace
        if min(start, stop) > 0 and max(start / stop, stop / start) >= 10
        else np.linspace
    )(start, stop, options.count("points"))
    values = sorted(
        {float(round(value)) if is_whole else float(f"{value:.4g}") for value in spaced}
    )
    return values, [
        set_up(
            _with(learner, name, value, base.arms),
            _with(house, name, value, base.arms),
            arms=int(value) if name == "arms" else base.arms,
            rounds=int(value) if name == "rounds" else base.rounds,
            seed=options.count("seed") + index,  # apart, so that the points' errors are independent
        )
        for index, value in enumerate(values)
    ]


def _run(options: Options, check: lab.Check) -> Iterator[lab.Result]:
    name, measure = str(options["vary"]).lower(), MEASURES[str(options["regret"])]
    values, matches = _matches(options, name)
    is_wide = values[0] > 0 and values[-1] / values[0] >= 10
    title = f"{matches[0].learner.player.title} against {matches[0].adversary.player.title}"
    for outcomes, progress in lab.sharpening(matches, options.count("runs"), check, measure):
        measured = lab.curve("measured", values, outcomes, 0, measure)
        fit = fit_slope(measured)
        is_log = bool(fit and is_wide and np.all(measured.y > 0))
        panel = Panel(
            title,
            name,
            measure.title,
            [measured, *(fit[1:] if fit else ())],
            x_log=is_wide,
            y_log=is_log,
        )
        if fit is None:
            finding = "Fewer than three points are clearly above 0, so there is no log-log slope."
        else:
            slope = estimated(fit[0], 1)
            finding = (
                f"The log-log slope over {len(fit[1].x)} points is {slope}. A square root has 0.5,"
                " and a straight line 1."
            )
        yield lab.Result([panel], progress, finding)


SWEEP = lab.Lab(
    name="sweep",
    title="Sweep",
    summary="Any match over any of its numbers: does regret grow like √n or like n?",
    source="your own experiment",
    explanation=(
        "On log-log axes a power law is a straight line, and its slope is the power. Vary rounds,"
        " arms or any parameter, such as eta, at or means.2. Try ucb against killer, and exp3"
        " against ambush with the random regret."
    ),
    parameters=(
        lab.player_parameter("learner", "exp3"),
        lab.player_parameter("adversary", "constant:rewards=1/0"),
        Parameter("vary", "rounds, arms or a parameter's name.", "rounds", is_text=True),
        Parameter("from", "Its first value.", "auto", (0, 1e8), ("auto",)),
        Parameter("to", "Its last value.", "auto", (0, 1e8), ("auto",)),
        Parameter("points", "How many values.", 10.0, (3, 100), whole=True),
        lab.REGRET,
        replace(lab.ARMS, default="auto", words=("auto",), stops=()),
        lab.rounds_parameter(1000),
        lab.runs_parameter(500),
        lab.SEED,
    ),
    run=_run,
)
