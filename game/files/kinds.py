"""Tells apart the kinds of TOML file that the game opens."""

from enum import Enum
from pathlib import Path


class Kind(Enum):
    """Each with the key that only it has."""

    DEMO = "scene"
    LEVEL = "goal"
    ASSIGNMENT = "levels"
    LESSON = "activity"


def kind_of(path: Path) -> Kind | None:
    """None for a plan, and for anything that is not TOML."""
    if path.suffix.lower() != ".toml":
        return None
    from game.files.shapes import read_toml  # slow to import

    document = read_toml(path)
    return next((kind for kind in Kind if kind.value in document), None)
