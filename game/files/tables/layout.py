"""Works out from its first lines how a text table is laid out."""

import csv
import re
from dataclasses import dataclass
from itertools import pairwise

SAMPLE_LINES = 200
SPACES = " "
SEPARATORS = ("\t", ";", "|", ",", SPACES)
TRUTH = {"true": "1", "false": "0"}

_NUMBER = re.compile(
    r"[-+−]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?\s*%?|\d+/\d+|true|false", re.IGNORECASE
)
# What programs write for a number that is missing. Such a row is data, to be refused, not skipped.
_NO_NUMBER = re.compile(
    r"[-+]?(nan|inf|infinity)|n/?a|null|none|#[a-z/0!?]+[!?a]|-+|\?", re.IGNORECASE
)

# A number in a form that is not read, such as $0.10 or [0.1, is a mistake and not a label.
_DRESSED = re.compile(r"[^\w\s]+\s*\d*[.,]\d+\W*|\d*[.,]\d+\s*[^\w\s%]+")
COUNTER = re.compile(
    r"(?:(?P<sure>round|t|time|time ?step|step|index|idx|row|trial|date|timestamp|#|unnamed: ?0)"
    r"|day|id|n|i|no|nr)s?[ _.]*(no|nr|number|num|id|index|#|\(.*\))?\.?",
    re.IGNORECASE,
)
SUMMARY = re.compile(
    r"((grand )?totals?|sum|mean|average|avg|median|min|max|sd|std|stdev|variance)\b[^\d]*",
    re.IGNORECASE,
)

Row = list[str]


@dataclass(frozen=True)
class Layout:
    separator: str
    skipped: int
    """Lines above the first round."""
    header: Row
    width: int
    is_doubtful: bool = False
    """Whether the first round might well be a header that numbers the columns."""
    note: str = ""


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def is_data(cell: str) -> bool:
    return any(form.fullmatch(cell) for form in (_NUMBER, _NO_NUMBER, _DRESSED))


def split(line: str, separator: str) -> Row:
    reader = csv.reader(
        [line.strip() if separator == SPACES else line], delimiter=separator, skipinitialspace=True
    )
    return [cell.strip() for cell in next(reader, [])]


def find_layout(lines: list[str], has_header: bool | None) -> Layout | None:
    """None if no line holds two numbers."""
    separator = max(SEPARATORS, key=lambda each: _fitness([split(line, each) for line in lines]))
    rows = [split(line, separator) for line in lines]
    # The numbers in a comment are words.
    rows = [
        [f"{cell}:" for cell in row] if line.startswith("# ") else row
        for line, row in zip(lines, rows, strict=True)
    ]
    shapes = [tuple(i for i, cell in enumerate(row) if is_data(cell)) for row in rows]
    rich = [shape for shape in shapes if len(shape) >= 2]
    if not rich:
        return None
    usual = max(reversed(rich), key=rich.count)
    first = shapes.index(usual)
    if rows[first + 1 :] and usual[0] > 0 and COUNTER.fullmatch(rows[first][0]):
        has_header = True if has_header is None else has_header
    width = max(len(row) for row in rows[first:])
    filled = [index for index in range(first) if any(rows[index])]
    below = [row for row in rows[first + 1 :] if any(row)]
    named = [index for index in filled if _names_columns(rows[index], usual)]
    if named and has_header is not False:
        header = _headings(lines[named[-1]], separator, width)
        return Layout(separator, named[-1] + 1, header, max(width, len(header)))
    # A row above that holds any number where the arms are is a round with a mistake in it.
    start = next(
        (
            index
            for index in filled
            if set(shapes[index]) & set(usual) and _is_full(rows[index], usual)
        ),
        first,
    )
    numbering = _numbering(rows[start], below)
    if has_header or (has_header is None and numbering is True):
        return Layout(separator, start + 1, rows[start], width)
    is_zero_one = has_header is None and [cell for cell in rows[start] if cell] == ["0", "1"]
    note = f"Row {start + 1} is read as a round; use header=yes if not." * is_zero_one
    return Layout(separator, start, [], width, has_header is None and numbering is None, note)


def _headings(line: str, separator: str, width: int) -> Row:
    line = re.sub(r"^# +", "", line)
    header = split(line, separator)
    if separator == SPACES and len(header) > width:
        # Either the names hold spaces and wider gaps part them, or this is only a remark.
        header = re.split(r"\s{2,}", line.strip())
        return header if len(header) == width else []
    # R leaves the column of row names without a heading.
    return [""] * (width - len(header) == 1) + header


def _fitness(rows: list[Row]) -> tuple[int, float]:
    """How many rows split into numbers, and how cleanly."""
    counts = [(sum(map(is_data, row)), sum(map(bool, row))) for row in rows]
    good = [numbers / cells for numbers, cells in counts if numbers >= 2]
    return len(good), sum(good)


def _names_columns(row: Row, usual: tuple[int, ...]) -> bool:
    words = [cell for cell in row if cell and not is_data(cell)]
    numbers = [row[index] for index in usual if index < len(row) and is_number(row[index])]
    if not numbers:
        return len(words) >= 2 and len(row) >= usual[-1]
    # Arms may be headed by their numbers, beside a word over the column of rounds.
    return len(numbers) >= 2 and _counts_up(numbers) and not is_data(row[usual[0]])


def _is_full(row: Row, usual: tuple[int, ...]) -> bool:
    """False for a remark such as "Seed,7" above a wider table."""
    return is_data(row[usual[0]]) if len(row) <= usual[-1] and len(row) > usual[0] else True


def _counts_up(cells: Row) -> bool:
    if not all(cell.isdecimal() and len(cell) < 9 for cell in cells):
        return False
    return all(int(b) - int(a) == 1 for a, b in pairwise(cells)) and int(cells[0]) <= 1


def _numbering(row: Row, below: list[Row]) -> bool | None:
    """Whether a first row such as 0,1,2 only numbers the columns. None if it could be either."""
    cells = [cell for cell in row if cell]
    if not below or not cells or not _counts_up(cells):
        return False
    if cells == ["0", "1"]:
        whole = any(cell in ("0", "1") for other in below for cell in other)
        return False if whole else None
    last = [other[-1] for other in below if is_number(other[-1])]
    return (
        True
        if all(re.fullmatch(r"0?[.,]\d+|[01]([.,]0*)?|.*%|.*[eE]-\d+", cell) for cell in last)
        else None
    )
