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
    "id": r"(student|sis user|org ?defined|matriculation) ?(id|number|no)|id number",
    "alias": r".*\b(id|identifier|login|user ?name|e ?mail( address)?)|number|no",
    "first": r"(first|given|fore) ?name",
    "last": r"(last|family|sur) ?name",
    "name": r"(full |student )?name|student",
}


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


def read_roster(path: Path) -> Roster:
    rows = [[" ".join(cell.split()) for cell in row] for row in _rows(path)]
    rows = [row for row in rows if any(row) and not row[0].startswith("# ")]
    if len(rows) > MOST_STUDENTS:
        raise InputError(f"{path.name} has over {MOST_STUDENTS:,} rows. Use one class's list.")
    headed = [
        (len(list(filter(None, map(_role, row)))), -index)
        for index, row in enumerate(rows[:MOST_PREAMBLE])
    ]
    count, index = max(headed, default=(0, 0))
    if count:
        roles, rows = list(map(_role, rows[-index])), rows[1 - index :]
        students = [_student(list(zip(roles, row, strict=False))) for row in rows]
    else:
        students = [
            _student([("id" if re.search(r"[\d@]", cell) else "name", cell) for cell in row])
            for row in rows
        ]
    # Canvas puts a row of maximum marks under the headings.
    students = [each for each in students if each.id or each.name not in ("", "Points Possible")]
    if not students:
        raise InputError(f"{path.name} lists nobody. Give it the columns 'id' and 'name'.")
    return Roster(list(dict.fromkeys(students)))


def _role(heading: str) -> str:
    words = " ".join(re.findall(r"[^\W_]+", heading.lower()))
    if "@" in heading:
        return ""
    return next((role for role, form in _HEADINGS.items() if re.fullmatch(form, words)), "")


def _student(cells: list[tuple[str, str]]) -> Student:
    def under(*roles: str) -> list[str]:
        return [cell for wanted in roles for role, cell in cells if role == wanted and cell]

    ids = under("id", "alias")
    name = " ".join(under("name") or under("first", "last"))
    return Student(name, ids[0] if ids else "", tuple(ids[1:]))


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
