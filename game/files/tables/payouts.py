"""Decides which of a sheet's columns are arms, and checks every payout."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from engine.arrays import Flags, Floats
from engine.limits import MAX_ARMS, MIN_ARMS, InputError
from game.files.tables.columns import Column, Sheet, read_sheet
from game.files.tables.options import OutOfRange
from game.numbers import exact

LONGEST_NAME = 40
_COUNTER = re.compile(
    r"(round|t|time|time ?step|step|index|idx|row|trial|day|date|timestamp|id|"
    r"n|i|no|nr|#|unnamed: ?0)"
    r"s?[ _.]*(no|nr|number|num|id|index|#|\(.*\))?\.?"
)
_REMARK = re.compile(r"(note|comment|remark|description|label)s?")
_PAYOUT = re.compile(r"payouts?[\s_:.\-]*", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    payouts: Floats
    names: tuple[str, ...]
    note: str


def read_table(
    path: Path, has_header: bool | None, sheet: int | None, as_losses: bool, rescale: bool
) -> Table:
    try:
        version: object = path.stat().st_mtime_ns, path.stat().st_size
    except OSError:
        version = None  # reading it will say why
    return _read_version(path.absolute(), version, has_header, sheet, as_losses, rescale)


@lru_cache(maxsize=1)
def _read_version(
    path: Path,
    _: object,
    has_header: bool | None,
    sheet: int | None,
    as_losses: bool,
    rescale: bool,
) -> Table:
    return table_from(read_sheet(path, has_header, sheet), path.name, as_losses, rescale)


def table_from(sheet: Sheet, name: str, as_losses: bool = False, rescale: bool = False) -> Table:
    if len(sheet.rows) == 0:
        raise InputError(f"{name} has no rounds. Give a row for each.")
    present = [column for column in sheet.columns if column.heading or _has_cells(column)]
    chosen = [column for column in present if _PAYOUT.match(column.heading)]
    is_headed = any(column.heading for column in present)
    arms = chosen or [each for each in present if _is_arm(each, each is present[0], is_headed)]
    others = [_title(column) for column in present if not any(column is arm for arm in arms)]
    notes = [
        *sheet.notes,
        *[f"Not arms: {', '.join(others[:6])}{'…' * (len(others) > 6)}."] * bool(others),
    ]
    if not MIN_ARMS <= len(arms) <= MAX_ARMS:
        raise InputError(
            f"{name} has {len(arms)} column{'s' * (len(arms) != 1)} of payouts, and a game needs "
            f"{MIN_ARMS} to {MAX_ARMS}: a column an arm, a row a round. {' '.join(notes)}".strip()
        )
    payouts = np.array([column.values for column in arms]).T
    low, high = payouts.min(), payouts.max()
    if not np.isfinite([low, high]).all():
        where, cell = _first(~np.isfinite(payouts), sheet, arms, name)
        problem = f"'{cell[:LONGEST_NAME]}' is not a payout" if cell else "the cell is empty"
        raise InputError(f"{where}: {problem}. Write a number from 0 to 1.")
    if 1 < high <= 100 and all("%" in column.heading for column in arms):
        payouts, low, high = payouts / 100, low / 100, high / 100
        notes.append("Read as percentages, as the header says.")
    if low < 0 or high > 1:
        if not rescale:
            where, cell = _first((payouts < 0) | (payouts > 1), sheet, arms, name)
            raise OutOfRange(
                f"{where}: {cell} is outside 0 to 1. Correct it, or have the table rescaled"
            )
        payouts = _rescaled(payouts, arms, name)
        notes.append(f"Rescaled: {exact(low)} counts as 0 and {exact(high)} as 1.")
    if as_losses:
        payouts = 1.0 - payouts
        notes.append("Read as losses: each arm pays 1 minus its cell.")
    return Table(payouts, _names(arms), " ".join(notes))


def _has_cells(column: Column) -> bool:
    return column.is_words or not np.isnan(column.values).all() or bool(column.cell(0))


def _is_arm(column: Column, is_first: bool, is_headed: bool) -> bool:
    heading, values = column.heading.lower(), column.values
    if column.is_words or _REMARK.fullmatch(heading):
        return False
    passes_one = bool(np.any(values > 1))
    if _COUNTER.fullmatch(heading) and (is_first or passes_one):
        return False
    if not (passes_one or is_first) or (heading and not is_first):
        return True
    steps = np.diff(values)
    if not (np.all(steps > 0) and np.all(values == np.round(values))):
        return True
    if is_headed and not heading:
        return False  # as pandas writes its index
    # Whole numbers that only rise count the rounds, if they rise by one or for long enough.
    return not (passes_one and len(steps) and (np.all(steps == 1) or len(steps) >= 10))


def _title(column: Column) -> str:
    return f"'{column.heading[:LONGEST_NAME]}'" if column.heading else f"column {column.number}"


def _first(wrong: Flags, sheet: Sheet, arms: list[Column], name: str) -> tuple[str, str]:
    """Where the first wrong cell is, and what it says."""
    row, arm = divmod(int(np.argmax(wrong)), len(arms))
    column = arms[arm]
    heading = f" ({_title(column)})" if column.heading else ""
    return f"{name}, row {sheet.rows[row]:,}, column {column.number}{heading}", column.cell(row)


def _rescaled(payouts: Floats, arms: list[Column], name: str) -> Floats:
    if grouped := [column for column in arms if column.may_group_thousands]:
        raise InputError(
            f"{name}, {_title(grouped[0])}: a comma here could mark decimals or thousands. "
            "Save the table without thousands separators."
        )
    low, span = payouts.min() / 2, payouts.max() / 2 - payouts.min() / 2  # halved against overflow
    if span == 0:
        raise InputError(f"{name} cannot be rescaled, since every cell is the same. Use 0 to 1.")
    return np.asarray((payouts / 2 - low) / span)


def _names(arms: list[Column]) -> tuple[str, ...]:
    """An empty name leaves an arm its number."""
    names = [
        " ".join(_PAYOUT.sub("", column.heading, 1).split())
        if _PAYOUT.match(column.heading)
        else " ".join(column.heading.split())
        for column in arms
    ]
    names = ["" if name.isdecimal() and len(name) <= 3 else name[:LONGEST_NAME] for name in names]
    return tuple(
        f"{name} ({arm})" if name and names.count(name) > 1 else name
        for arm, name in enumerate(names, 1)
    )
