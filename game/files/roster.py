"""A list of students, as a learning platform exports it or a teacher types it."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from engine.limits import InputError
from game.files.reading import MEGABYTE, read_text
from game.files.workbooks import read_sheets

MOST_BYTES, MOST_STUDENTS, MOST_PREAMBLE = 5 * MEGABYTE, 20_000, 10
SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
_HEADINGS = {
    "other": r"(group|section|course|class|team) .*",
    "id": r"(student|sis user|org ?defined|matriculation) ?(id|number|no)|id number|sid|matrikel.*",
    "login": r"identifier|.*\b(login( id)?|user ?name|e ?mail( address)?)",
    "alias": r".*\bid|number|no",
    "first": r"(first|given|fore) ?names?|vorname|prenom",
    "last": r"(last|family|sur) ?name|nachname",
    "name": r"(full |student )?name|student|nom",
}
# Rows that Canvas or a spreadsheet adds to a class.
_NOBODY = ("points possible", "student, test", "test student", "total")
_IDS = ("id", "alias", "login")
Record = list[tuple[str, str]]
"""A row's cells, each after its role."""


@dataclass(frozen=True)
class Student:
    name: str
    id: str
    aliases: tuple[str, ...] = ()
    """Logins and addresses, which students also give as their id."""


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def id_key(text: str) -> str:
    """Without spaces, case or the leading zeros that a spreadsheet drops."""
    key = "".join(_plain(text).split())
    return key.lstrip("0") or key


def name_key(text: str) -> str:
    """Without accents, case, punctuation or the order of the words."""
    return " ".join(sorted(re.findall(r"\w+", _plain(text))))


class Roster:
    def __init__(self, students: list[Student]) -> None:
        self.students = students
        self._by_id: dict[str, list[Student]] = {}
        self._by_alias: dict[str, list[Student]] = {}
        self._by_name: dict[str, list[Student]] = {}
        for student in students:
            self._by_id.setdefault(id_key(student.id), []).append(student)
            self._by_name.setdefault(name_key(student.name), []).append(student)
            for alias in {id_key(each) for each in student.aliases}:
                self._by_alias.setdefault(alias, []).append(student)

    def find(self, name: str, id: str) -> Student | None:
        """By id, or else by name. Nobody, if that fits several."""
        for key, index in (
            (id_key(id), self._by_id),
            (id_key(id), self._by_alias),
            (name_key(name), self._by_name),
            (name_key(id), self._by_name),
            (id_key(name), self._by_id),
        ):
            if key and key in index:
                return index[key][0] if len(index[key]) == 1 else None
        return None

    def named_in(self, path: str) -> list[Student]:
        """Those whose name, id or login a platform has put into a file's path."""
        words = set(re.findall(r"[^\W_]+", _plain(path)))
        # A short number is more likely to count attempts than to be an id.
        keys = {id_key(word) for word in words if len(word) > 3 or not word.isdigit()}
        return [
            each
            for each in self.students
            if (each.name and set(name_key(each.name).split()) <= words)
            or keys & set(map(id_key, (each.id, *each.aliases)))
        ]


def read_roster(path: Path) -> Roster:
    rows = [[" ".join(cell.split()) for cell in row] for row in _rows(path)]
    rows = [
        row
        for row in rows
        if name_key("".join(row)) and not row[0].startswith(("# ", "sep=", "```"))
    ]
    if len(rows) > MOST_STUDENTS:
        raise InputError(f"{path.name} has over {MOST_STUDENTS:,} rows. Use one class's list.")
    headed = [
        (len(list(filter(None, map(_role, row)))), -index)
        for index, row in enumerate(rows[:MOST_PREAMBLE])
    ]
    count, index = max(headed, default=(0, 0))
    if count:
        roles, rows = list(map(_role, rows[-index])), rows[1 - index :]
        records = [list(zip(roles, row, strict=False)) for row in rows]
    else:
        records = [_guessed(row) for row in rows]
    students = [_student(record, path.name) for record in _unnumbered(records)]
    students = [
        each for each in students if (each.id or each.name) and each.name.lower() not in _NOBODY
    ]
    if not students:
        raise InputError(f"{path.name} lists nobody. Give it the columns 'id' and 'name'.")
    return Roster(list(dict.fromkeys(students)))


def _role(heading: str) -> str:
    words = " ".join(re.findall(r"[^\W_]+", _plain(heading).replace("#", " number")))
    if "@" in heading:
        return ""
    role = next((role for role, form in _HEADINGS.items() if re.fullmatch(form, words)), "")
    return "" if role == "other" else role


def _guessed(row: list[str]) -> Record:
    """With no headings, a word that has a digit or an @ is an id, and the rest is the name."""
    record: Record = []
    for cell in row:
        for word in cell.split() if re.search(r"[^\W\d]", cell) else [cell]:
            role = "login" if "@" in word else "alias" if re.search(r"\d", word) else "name"
            record.append((role, word.strip("<>()")))
    return record


def _unnumbered(records: list[Record]) -> list[Record]:
    """Without a first column that only counts the rows, unless it is the only id."""
    counts_rows = all(
        record and record[0] in (("alias", str(number)), ("alias", f"{number}."))
        for number, record in enumerate(records, 1)
    )
    has_ids = any(
        role in ("id", "alias") and cell for record in records for role, cell in record[1:]
    )
    return [record[1:] for record in records] if counts_rows and has_ids else records


def _student(record: Record, where: str) -> Student:
    def under(*roles: str) -> list[str]:
        return [cell for wanted in roles for role, cell in record if role == wanted and cell]

    # Brightspace puts # before an id, and a table of numbers puts .0 after it.
    ids = [re.sub(r"^(\d+)\.0$", r"\1", cell.removeprefix("#")) for cell in under(*_IDS)]
    if ids and re.fullmatch(r"\d[.,]\d+E\+\d+", ids[0], re.I):
        raise InputError(
            f"{where}: a spreadsheet has rounded an id to {ids[0]}. Export the list again, or "
            "save it as .xlsx."
        )
    # Beside only one part of a name, "Name" is the other part, unless it already holds both.
    first, name, last = (" ".join(under(role)) for role in ("first", "name", "last"))
    if not name or (first and last):
        name = name or f"{first} {last}"
    elif not set(f"{first} {last}".split()) <= set(name.replace(",", " ").split()):
        name = f"{first} {name} {last}"
    return Student(name.strip(), ids[0] if ids else "", tuple(ids[1:]))


def _rows(path: Path) -> list[list[str]]:
    if path.suffix.lower() == ".xlsx":
        return next((rows for _, rows in read_sheets(path, most=MOST_BYTES) if rows), [])
    text = read_text(path, MOST_BYTES)
    if "\0" in text:
        raise InputError(f"{path.name} is not a text file. Save the list as CSV.")
    lines = text.splitlines()
    separator = max("\t;|,", key=lambda each: sum(each in line for line in lines))
    try:
        reader = csv.reader(
            io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True
        )
        return list(reader)
    except csv.Error as error:
        raise InputError(
            f"{path.name}, line {reader.line_num}: {error}. Check the quotes."
        ) from None
