"""What the player has done in each level, kept between starts."""

import json
import os
import time
from pathlib import Path

from pydantic import BaseModel, ValidationError

from engine.limits import InputError
from game.campaign.model.scoring import Verdict
from game.campaign.model.shapes import Entry
from game.campaign.model.wording import result
from game.files.places import data_folder
from game.files.reading import read_bytes
from game.files.writing import replacing

VERSION = 1


class Standing(BaseModel):
    stars: int = 0
    merit: float | None = None
    """The best score, signed so that more is better."""
    best: str = ""
    entry: Entry | None = None
    """The one that made the best score."""
    draft: Entry | None = None
    guess: int = 0
    hints: int = 0
    note: str = ""

    def take(self, verdict: Verdict) -> bool:
        """Whether it is a new personal best."""
        headline = verdict.headline
        merit = headline.goal.sign * headline.estimate.mean
        if self.merit is not None and (verdict.stars, merit) <= (self.stars, self.merit):
            return False
        is_same = self.entry == verdict.entry  # and so only better luck
        self.stars, self.merit, self.best = verdict.stars, merit, result(headline)
        self.entry = verdict.entry
        return not is_same


class _Versioned(BaseModel):
    version: int = VERSION


class _Kept(_Versioned):
    levels: dict[str, Standing] = {}


def _path() -> Path:
    return data_folder() / "campaign.json"


def _read() -> _Kept:
    if not os.path.exists(_path()):  # noqa: PTH110, since Path.exists raises for some paths
        return _Kept()
    data = read_bytes(_path())
    try:
        if _Versioned.model_validate_json(data).version > VERSION:
            raise InputError(f"{_path()} is from a newer Rigged Casino. Upgrade to keep progress.")
        return _Kept.model_validate_json(data)
    except ValidationError:
        # Set aside, so that playing on does not overwrite what might be mended.
        with replacing(_path().with_name(f"campaign-unreadable-{time.time_ns()}.json")) as copy:
            _path().replace(copy)
        return _Kept()


def standings() -> dict[str, Standing]:
    return _read().levels


def keep(key: str, standing: Standing) -> None:
    """Reads first, since another window may have played other levels."""
    kept = _read()
    kept.levels[key] = standing
    document = {"version": VERSION} | kept.model_dump(exclude_defaults=True)
    with replacing(_path(), make_folder=True) as draft:
        draft.write_text(json.dumps(document), "utf-8")
