"""Where the game's own files are."""

import os
from importlib import resources
from pathlib import Path

from platformdirs import user_data_path

DATA_VARIABLE = "RIGGED_DATA"
CLASS_SUFFIX, HOSTING_SUFFIX = ".sqlite", ".hosting"


def data_folder() -> Path:
    """For what the user would not want to lose: games, progress and classes."""
    return Path(os.environ.get(DATA_VARIABLE) or user_data_path("rigged-casino", appauthor=False))


def asset(*parts: str) -> Path:
    return Path(str(resources.files("assets").joinpath(*parts)))


def classes_folder() -> Path:
    return data_folder() / "classes"


def hosting_marks() -> list[Path]:
    """Of each class that is being hosted, or was when the program died. The newest first."""
    return sorted(classes_folder().glob(f"*{HOSTING_SUFFIX}"), reverse=True)
