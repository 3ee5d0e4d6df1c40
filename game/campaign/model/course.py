"""A set of levels to play: the campaign, a lecturer's own level, or one student's homework."""

import secrets
from dataclasses import dataclass
from pathlib import Path

from engine.match import derived_seed
from game.campaign.model.homework import Assignment, student_key
from game.campaign.model.level import Level, read_levels
from game.campaign.model.library import PATHS, built_in
from game.campaign.model.progress import Standing, standings


@dataclass(frozen=True)
class Course:
    title: str
    levels: dict[str, list[Level]]
    shelf: str = ""
    """What sets its progress apart from other courses'."""
    assignment: Assignment | None = None
    name: str = ""
    id: str = ""

    def key(self, level: str) -> str:
        return self.shelf + level

    def standings(self) -> dict[str, Standing]:
        kept = standings()
        return {name: kept.get(self.key(name), Standing()) for name in self.levels}

    def deal(self, name: str) -> Level:
        if self.assignment:
            return self.assignment.dealt(name, student_key(self.name, self.id))
        variants = self.levels[name]
        return secrets.choice(variants) if variants[0].about.mystery else variants[0]

    def after(self, name: str) -> str | None:
        names = list(self.levels)
        return next(iter(names[names.index(name) + 1 :]), None)

    @property
    def has_hints(self) -> bool:
        return self.assignment is None or self.assignment.has_hints

    @property
    def question(self) -> str:
        return self.assignment.question if self.assignment else ""


def campaign() -> Course:
    return Course("The campaign", {name: built_in(name) for name in PATHS})


def own_level(path: Path) -> Course:
    """Stars won on it stand until its rules change."""
    variants = read_levels(path)
    level = variants[0]
    rules = level.about.model_dump_json(include={"learner", "arms", "rounds", "moves", "goal"})
    return Course(level.about.title, {level.name: variants}, f"own/{derived_seed(rules)}/")


def homework(assignment: Assignment, name: str, id: str) -> Course:
    shelf = f"homework/{assignment.title}/{student_key(name, id)}/"
    return Course(assignment.title, assignment.levels, shelf, assignment, name, id)
