"""Opens a user's file, within the limits, as bytes or as text."""

import stat
from pathlib import Path

from engine.limits import InputError

MEGABYTE = 10**6
MAX_BYTES = 500 * MEGABYTE


def check_size(path: Path, size: int, most: int = MAX_BYTES) -> None:
    if size > most:
        raise InputError(
            f"{path.name} holds {size / MEGABYTE:,.0f} MB, and the limit is "
            f"{most // MEGABYTE} MB. Use a smaller file."
        )


def read_bytes(path: Path, most: int = MAX_BYTES) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError(f"{path} is not a file. Name one.")
        check_size(path, status.st_size, most)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def read_text(path: Path, most: int = MAX_BYTES) -> str:
    from charset_normalizer import from_bytes

    # What editors and spreadsheets write.
    encodings = ["utf_8", "utf_16", "cp1252"]
    decoded = from_bytes(read_bytes(path, most), cp_isolation=encodings, threshold=9.0).best()
    if decoded is None:
        raise InputError(f"{path.name} is not text that can be read. Save it as UTF-8.")
    return str(decoded)
