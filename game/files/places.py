"""Where the game's own files are."""

import os
from importlib import resources
from pathlib import Path

from platformdirs import user_data_path

DATA_VARIABLE = "RIGGED_DATA"


def data_folder() -> Path:
    """For what the user would not want to lose: games, progress and classes."""
    return Path(os.environ.get(DATA_VARIABLE) or user_data_path("rigged-casino", appauthor=False))


def asset(*parts: str) -> Path:
    return Path(str(resources.files("assets").joinpath(*parts)))
