"""Calls a user's function or class once for each run, and checks what comes back.

The child process imports this, so it must stay clear of numba.
"""

import inspect
import reprlib
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from engine.arrays import Bits, Floats, Ints
from engine.limits import InputError

SUM_TOLERANCE = 1e-6


class ScriptError(InputError):
    pass


@dataclass
class View:
    """What an adversary sees when it sets the payouts. Arms count from 0."""

    arms: int
    rounds: int
    rng: np.random.Generator
    """This run's own random numbers, fixed by the seed."""
    t: int = 0
    """The round, counted from 1."""
    probabilities: Floats = field(default_factory=lambda: np.empty(0))
    totals: Floats = field(default_factory=lambda: np.empty(0))
    earned: float = 0.0
    pulls: list[int] = field(default_factory=list)


def place(file: str, line: int | None, t: int) -> str:
    at = "" if line is None else f", line {line}"
    return f"{file}{at}, {f'round {t:,}' if t else 'before round 1'}"


@dataclass(frozen=True)
class Source:
    """Where a script's code is from, for messages."""

    path: str
    name: str
    enter: Callable[[int], None] = lambda _: None
    """Called before each of the user's calls, with the position of the run that it is for."""

    @contextmanager
    def blamed(self, t: int) -> Iterator[None]:
        try:
            yield
        except ScriptError:
            raise
        except (Exception, SystemExit) as error:
            frames = [
                f for f in traceback.extract_tb(error.__traceback__) if f.filename == self.path
            ]
            where = place(self.name, frames[-1].lineno if frames else None, t)
            cause = " ".join(f"{type(error).__name__}: {error}".split())[:300].rstrip(".: ")
            raise ScriptError(f"{where}: {cause}.") from error

    def checked(
        self, results: list[Any], callers: list[Any], arms: int, t: int, is_chances: bool
    ) -> Floats:
        """The results as a row a run, if each is a payout, or a chance, for every arm."""
        rows = _rows(results, arms, is_chances)
        if rows is not None:
            return rows
        run = next(i for i, each in enumerate(results) if _rows([each], arms, is_chances) is None)
        code = getattr(inspect.unwrap(callers[run]), "__code__", None)
        needed = f"{arms} chances that sum to 1" if is_chances else f"{arms} payouts from 0 to 1"
        shown = " ".join(
            reprlib.repr(
                np.asarray(results[run]).tolist()
                if isinstance(results[run], np.ndarray)
                else results[run]
            ).split()
        )
        raise ScriptError(
            f"{place(self.name, code and code.co_firstlineno, t)}: "
            f"{code.co_name if code else 'it'}() returned {shown}. It must return {needed}."
        )


def _rows(results: list[Any], arms: int, is_chances: bool) -> Floats | None:
    try:
        rows = np.array(results)
    except (ValueError, TypeError):
        return None
    if rows.shape != (len(results), arms) or rows.dtype.kind not in "biuf":
        return None
    rows = rows.astype(np.float64)
    if not is_chances:
        return rows if np.all((rows >= 0) & (rows <= 1)) else None
    if not np.all((rows >= 0) & (rows <= 1 + SUM_TOLERANCE)):
        return None
    sums = rows.sum(axis=1, keepdims=True)
    return rows / sums if np.all(np.abs(sums - 1) <= SUM_TOLERANCE) else None


def _generator(key: int, role: int) -> np.random.Generator:
    return np.random.default_rng([int(key), role])


class AdversaryRuns:
    def __init__(
        self, fresh: Callable[[int], Any], source: Source, arms: int, rounds: int, keys: Bits
    ):
        self._source, self._arms = source, arms
        self._views = [View(arms, rounds, _generator(key, 0)) for key in keys]
        with source.blamed(0):
            self._functions = [fresh(run) for run in range(len(keys))]

    def payouts(
        self, t: int, probabilities: Floats, pulled: Ints, totals: Floats, earned: Floats
    ) -> Floats:
        # Copies, so that a script that writes to what it sees changes nothing.
        seen = zip(
            np.array(probabilities), pulled.tolist(), np.array(totals), earned.tolist(), strict=True
        )
        results = []
        with self._source.blamed(t):
            for run, (view, facts) in enumerate(zip(self._views, seen, strict=True)):
                view.t, (view.probabilities, last, view.totals, view.earned) = t, facts
                if last >= 0:
                    view.pulls.append(last)
                self._source.enter(run)
                results.append(_kept(self._functions[run](view)))
            return self._source.checked(results, self._functions, self._arms, t, is_chances=False)

    def close(self) -> None:
        pass


class LearnerRuns:
    def __init__(
        self, fresh: Callable[[int], Any], source: Source, arms: int, rounds: int, keys: Bits
    ):
        self._source, self._arms = source, arms
        with source.blamed(0):
            self._learners = [_build(fresh(run), arms, rounds, key) for run, key in enumerate(keys)]
            self._callers = [learner.probabilities for learner in self._learners]

    def probabilities(self, t: int, pulled: Ints, rewards: Floats) -> Floats:
        if t > 1:
            with self._source.blamed(t - 1):
                for run, news in enumerate(zip(pulled.tolist(), rewards.tolist(), strict=True)):
                    self._source.enter(run)
                    self._learners[run].update(*news)
        results = []
        with self._source.blamed(t):
            for run, caller in enumerate(self._callers):
                self._source.enter(run)
                results.append(_kept(caller()))
            return self._source.checked(results, self._callers, self._arms, t, is_chances=True)

    def close(self) -> None:
        pass


def _kept(result: Any) -> Any:
    """A copy of a list or array that the script may reuse for another run."""
    return result.copy() if isinstance(result, list | np.ndarray) else result


def _build(kind: Any, arms: int, rounds: int, key: int) -> Any:
    wants_luck = "rng" in inspect.signature(kind).parameters
    return kind(arms, rounds, rng=_generator(key, 1)) if wants_luck else kind(arms, rounds)
