"""The demos that ship with the game."""

import tomllib
from importlib import resources
from pathlib import Path

NAMES = ("killer", "update", "trapdoor", "yardstick", "world-changes", "disc")


def demo_path(name: str) -> Path:
    return Path(str(resources.files("assets") / "demos" / f"{name}.toml"))


def demo_title(name: str) -> str:
    return str(tomllib.loads(demo_path(name).read_text("utf-8"))["title"])


def is_demo(path: Path) -> bool:
    """A plan is TOML too, but has stages where a demo has scenes."""
    if path.suffix.lower() != ".toml":
        return False
    from game.files.shapes import read_toml  # slow to import

    return "scene" in read_toml(path)
