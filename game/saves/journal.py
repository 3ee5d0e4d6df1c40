"""Keeps every game as it is played, in a folder that holds a .rigged file's parts unpacked.

Rounds are appended, and then the index that counts them is replaced. So a kill at any moment
leaves a whole game, and a long game costs no more to keep up than a short one.
"""

import json
import os
import secrets
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from game.files.places import data_folder
from game.files.writing import replacing
from game.saves.writing import INDEX, TABLE, Snapshot, rounds_part, row_type

BY_HAND = "by-hand"
MOST_SCRIPTED, MOST_SCRIPTED_BYTES = 100, 10**9


def games_folder() -> Path:
    return data_folder() / "games"


class Journal:
    def __init__(self) -> None:
        self.folder = games_folder() / f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}"
        self._rows: dict[int, int] = {}

    def write(self, taken: Snapshot, is_own_work: bool) -> None:
        """Raises OSError or InputError, and can be tried again."""
        self.folder.mkdir(parents=True, exist_ok=True)
        if taken.table is not None and not self._rows:
            (self.folder / TABLE).write_bytes(taken.table_bytes())
        for game, past in enumerate(taken.pasts):
            done = self._rows.get(game, 0)
            with (self.folder / rounds_part(game + 1)).open("r+b" if done else "wb") as file:
                file.seek(done * row_type(past.rewards.shape[1]).itemsize)
                file.writelines(taken.rows(game, done))
                file.flush()
                os.fsync(file.fileno())
            self._rows[game] = len(past.pulls)
        if is_own_work:
            (self.folder / BY_HAND).touch()
        with replacing(self.folder / INDEX) as draft:
            draft.write_bytes(taken.index_bytes())


@dataclass(frozen=True)
class Kept:
    folder: Path
    title: str
    played: int
    when: float

    @property
    def description(self) -> str:
        return (
            f"{self.title}, round {self.played:,}"
            f" ({time.strftime('%d %b %H:%M', time.localtime(self.when))})"
        )


def describe(folder: Path) -> Kept | None:
    with suppress(OSError, ValueError, LookupError, TypeError):
        index, when = json.loads((folder / INDEX).read_bytes()), (folder / INDEX).stat().st_mtime
        return Kept(folder, str(index["title"]), int(index["games"][0]["played"]), when)
    return None


def kept_folders() -> list[Path]:
    """Newest first."""
    with suppress(OSError):  # a home folder that cannot be entered
        return sorted((index.parent for index in games_folder().glob(f"*/{INDEX}")), reverse=True)
    return []


def prune(in_use: set[Path]) -> None:
    """Only games that a script played alone are let go, since their settings play them again."""
    size = 0
    scripted = [
        each for each in kept_folders() if not (each / BY_HAND).exists() and each not in in_use
    ]
    for count, folder in enumerate(scripted):
        with suppress(OSError):
            size += sum(part.stat().st_size for part in folder.iterdir())
        if count >= MOST_SCRIPTED or (count and size > MOST_SCRIPTED_BYTES):
            shutil.rmtree(folder, ignore_errors=True)
