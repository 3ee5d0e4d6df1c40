"""The sheets of an Excel workbook, as rows of text."""

import fnmatch
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import python_calamine

from engine.limits import InputError
from game.files.reading import MAX_BYTES, check_size, read_bytes

_UNCALCULATED = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)


def read_sheets(
    path: Path, wanted: int | None = None, most: int = MAX_BYTES
) -> Iterator[tuple[str, list[list[str]]]]:
    """Each sheet, or only the one with this number. The name is empty if there is just one."""
    data = read_bytes(path, most)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        check_size(path, sum(entry.file_size for entry in archive.infolist()), most)
        _check_calculated(archive, path.name)
        book = python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = book.sheet_names
        if wanted and wanted > len(names):
            raise InputError(f"{path.name} has no sheet {wanted}. Its last is {len(names)}.")
        for name in names[wanted - 1 : wanted] if wanted else names:
            rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            yield name * (len(names) > 1), [[_as_shown(cell) for cell in row] for row in rows]
    except (zipfile.BadZipFile, zlib.error, RuntimeError, python_calamine.CalamineError):
        raise InputError(
            f"{path.name} is not a workbook that can be read. Save it again."
        ) from None


def _check_calculated(archive: zipfile.ZipFile, name: str) -> None:
    """A formula with no stored value reads as an empty cell, so a whole arm could go missing."""
    for part in fnmatch.filter(archive.namelist(), "xl/worksheets/*.xml"):
        if found := _UNCALCULATED.search(archive.read(part)):
            raise InputError(
                f"{name}, cell {found[1].decode()}: its formula has never been calculated. "
                "Open the file in a spreadsheet program and save it."
            )


def _as_shown(cell: object) -> str:
    if isinstance(cell, float):
        return str(int(cell) if cell.is_integer() else cell)
    return " ".join(str(cell).split())
