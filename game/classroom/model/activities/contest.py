"""Everyone for themselves: each phone plays a campaign level, and the room is ranked in tiers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from pydantic import Field

from engine.arrays import Floats
from engine.ensemble import usable_cores
from engine.game import Game, whole_game
from engine.limits import InputError
from engine.match import derived_seed
from engine.regret import Estimate
from game.campaign.model import wording
from game.campaign.model.level import ROUNDING, Level
from game.campaign.model.scoring import Z, judge, match_against, warm_up
from game.campaign.model.shapes import PASSAGE, Entry, Line, Passage
from game.campaign.model.turns import starving, tapped_game
from game.classroom.model.activities.plan_forms import control_for, entry_from
from game.classroom.model.activities.step import Activity, Cell, FindLevel, Step, chosen
from game.classroom.model.slide import MOST_ROWS, Row, Slide, class_histogram
from game.classroom.model.state import Answer, Json, Player, State
from game.editor.model.sentences import sentence
from game.numbers import amount, chance, counted, estimated, shortened
from game.opening import Opening
from game.panels import rule

REPLAY_POINTS = 60


class Place(NamedTuple):
    tier: int
    """From 1. Entries within noise of their tier's leader share it."""
    answer: Answer
    estimate: Estimate
    is_eligible: bool
    """Whether it meets the level's other goals."""


def in_tiers(best: dict[Player, Answer], sign: int) -> dict[Player, Place]:
    places: dict[Player, Place] = {}
    leader: Place | None = None
    for player, answer in sorted(
        best.items(), key=lambda each: _merit(each[1], sign), reverse=True
    ):
        assert answer.score
        estimate = Estimate(answer.score["mean"], answer.score["se"])
        place = Place(leader.tier if leader else 0, answer, estimate, answer.score["eligible"])
        if not (leader and _are_level(leader, place)):
            leader = place = place._replace(tier=place.tier + 1)
        places[player] = place
    return places


def _merit(answer: Answer, sign: int) -> tuple[bool, float]:
    assert answer.score
    return answer.score["eligible"], sign * answer.score["mean"]


def _are_level(one: Place, other: Place) -> bool:
    noise = Z * math.hypot(one.estimate.se or 0, other.estimate.se or 0) + ROUNDING
    return (
        one.is_eligible == other.is_eligible
        and abs(one.estimate.mean - other.estimate.mean) <= noise
    )


@dataclass(kw_only=True, eq=False)
class Contest(Step):
    level: Level
    tries: int
    text: str
    _seed: int = 0
    _control: Json = field(default_factory=dict)
    _ranked: tuple[int, dict[Player, Place]] = (-1, {})
    _scores: dict[str, Json] = field(default_factory=dict)
    _games: dict[int, Game] = field(default_factory=dict)
    HAS_REPLAYS = True

    def prepare(self, seed: int) -> None:
        level, self._seed = self.level, derived_seed(seed, self.index)
        warm_up(level)
        self.text = wording.told(level, self.text)
        others = [
            wording.demand(level, goal).partition("\n")[0]
            for goal in level.goals
            if goal is not self.level.headline
        ]
        self.text += "".join(f" Needed: {demand}." for demand in others)
        self._control = {} if self.is_live else control_for(level)

    @property
    def is_live(self) -> bool:
        """Whether each player has a private game, played a round at a time."""
        return self.level.rules.moves.input == "taps"

    @cached_property
    def _first_chances(self) -> Floats:
        return tapped_game(self.level, []).coming_probabilities

    @property
    def _moves_a_try(self) -> int:
        return self.level.rules.rounds if self.is_live else 1

    def take(self, player: Player, earlier: tuple[Answer, ...], sent: Any) -> Json:
        if len(earlier) >= self.tries * self._moves_a_try:
            raise InputError("You have no tries left.")
        if self.is_live:
            return self._tap(player, earlier, chosen(sent, self.level.rules.arms))
        if player.token_hash:
            return {"entry": entry_from(self.level, sent).table}
        self.level.rules.adversaries(Entry.read(sent, "The team's plan"))
        return {"entry": sent}

    def _tap(self, player: Player, earlier: tuple[Answer, ...], arm: int) -> Json:
        rules = self.level.rules
        this_try = earlier[len(earlier) - len(earlier) % rules.rounds :]
        game = self._games.get(player.number)
        if game is None or game.played != len(this_try):
            payouts = [starving(each.sent, rules.arms) for each in this_try]
            game = self._games[player.number] = tapped_game(self.level, payouts)
        game.play(1, starving(arm, rules.arms))
        pulled, regret = int(game.pulls[-1]), float(game.regrets(game.played)[0])
        said = (
            f"It pulled arm {pulled + 1} and got {game.rewards[-1, pulled]:g}. Its regret is"
            f" {amount(regret)}."
        )
        result: Json = {"said": said, "chances": game.coming_probabilities.tolist()}
        return result | ({"entry": {"payouts": game.rewards.tolist()}} if game.is_over else {})

    def score(self, result: Json) -> Json:
        entry = Entry.read(result["entry"], "The entry")
        if (key := entry.model_dump_json()) not in self._scores:
            threads = max(usable_cores() - 1, 1)  # one is left for the phones and the projector
            verdict = judge(self.level, entry, self._seed, is_contest=True, threads=threads)
            mark, game = verdict.headline, whole_game(self._opening(entry).match)
            regrets = np.append(0, game.random_regret)
            kept = np.linspace(0, game.match.rounds, REPLAY_POINTS).astype(int).clip(0, game.played)
            self._scores[key] = {
                "mean": mark.estimate.mean,
                "se": mark.estimate.se,
                "eligible": all(each.cleared for each in verdict.marks if each is not mark),
                "curve": regrets[kept].round(2).tolist(),
            }
        return self._scores[key]

    def _opening(self, entry: Entry) -> Opening:
        """With luck of its own, so that a replay tells nothing of the scoring seed."""
        reading = self.level.headline.reading
        house = self.level.rules.adversaries(entry)[reading.plan - 1]
        seed = derived_seed(self._seed, "replay") % 10**9
        return Opening(match_against(self.level, house, seed, reading.learner))

    def places(self, state: State) -> dict[Player, Place]:
        version, places = self._ranked
        if version != state.version:
            sign, given = self.level.headline.sign, state.answers(self.index).items()
            scored = {player: [each for each in answers if each.score] for player, answers in given}
            best = {
                p: max(own, key=lambda each: _merit(each, sign)) for p, own in scored.items() if own
            }
            places = in_tiers(best, sign)
            self._ranked = state.version, places
        return places

    def has_finished(self, answers: tuple[Answer, ...]) -> bool:
        return len(answers) >= self._moves_a_try

    def _shown(self, score: Json) -> str:
        unit = "%" * (self.level.headline.reading.measure == "quarter")
        figure = (
            estimated(Estimate(score["mean"], score["se"] and max(score["se"], 0.01)), 1) + unit
        )
        return figure + " (goal missed)" * (not score["eligible"])

    def for_phone(self, state: State, player: Player) -> Json:
        sheet = self.sheet(state)
        own = sheet.answers.get(player.number, ())
        entries = [each for each in own if "entry" in each.result]
        lines = [
            f"Try {n}: {self._shown(e.score) if e.score else 'being scored…'}"
            for n, e in enumerate(entries, 1)
        ]
        if sheet.is_closed:
            return self._closed_for_phone(state, player, lines)
        left = self.tries - len(entries)
        view: Json = {"title": self.title, "text": self.text}
        if left and self.is_live:
            return view | self._machines(own, lines)
        if left:
            view["control"] = self._control | {"send": f"Send ({left} left)"}
        return view | {"news": "\n".join([*lines, *["You have used every try."] * (not left)])}

    def _machines(self, own: tuple[Answer, ...], lines: list[str]) -> Json:
        rounds = self.level.rules.rounds
        played = len(own) % rounds
        chances = own[-1].result["chances"] if played else self._first_chances
        buttons = [
            {
                "label": f"Starve arm {arm}",
                "detail": f"chance of a pull: {chance(each)}",
                "colour": arm,
            }
            for arm, each in enumerate(chances, 1)
        ]
        now = f"Try {len(lines) + 1} of {self.tries}, round {played + 1} of {rounds}."
        news = [now, *([own[-1].result["said"]] if played else []), *lines]
        return {"control": {"kind": "buttons", "buttons": buttons}, "news": "\n".join(news)}

    def _closed_for_phone(self, state: State, player: Player, lines: list[str]) -> Json:
        places = self.places(state)
        own, top = places.get(player), next(iter(places.values()), None)
        tiers = next(reversed(places.values())).tier if places else 0
        text = f"You are in tier {own.tier} of {tiers}." if own else "The contest is closed."
        names = "Your regret in one game", "The leader's" + " regret in one game" * (not own)
        curves = [
            {"name": name, "values": place.answer.score["curve"]}
            for name, place in zip(names, (own, top), strict=True)
            if place and place.answer.score
        ]
        lines += [f"The leader: {self._in_words(top)}"] if top and not self.is_live else []
        return {"title": self.title, "text": text, "news": "\n".join(lines), "curves": curves}

    def _in_words(self, place: Place) -> str:
        entry = place.answer.result["entry"]
        stages = entry.get("stage", [])
        said = [sentence(stage, n == len(stages)) for n, stage in enumerate(stages, 1)]
        said += [
            f"{wording.told(self.level, each.label)} {entry['sliders'][each.name]:g}."
            for each in self.level.rules.sliders
        ]
        return shortened(" ".join(said), 200)

    def slide(self, state: State) -> Slide:
        places, sheet = self.places(state), self.sheet(state)
        if not places:
            tries = f"You have {self.tries} tries, and your best counts." * (self.tries > 1)
            return Slide(self.title, self.text, finding=self._team_news(state) or tries)
        rows = [
            Row(
                str(place.tier), player.name, self._shown(place.answer.score or {}), place.tier == 1
            )
            for player, place in list(places.items())[:MOST_ROWS]
        ]
        reading, bound = (
            self.level.headline.reading,
            self.level.match(self.level.headline.reading.learner).bound,
        )
        rules = [rule("target", self.level.headline.marks[0])]
        if bound is not None and reading.measure in ("expected", "random") and not reading.minus:
            rules.append(rule(f"guarantee {amount(bound, 1)}", bound, "ink"))
        means = np.array([place.estimate.mean for place in places.values()])
        panel = class_histogram(means, rules, wording.subject(self.level, self.level.headline))
        leaders = sum(place.tier == 1 for place in places.values())
        count = f"{counted(len(places), 'player')} scored, {leaders} in the top tier."
        finding = self._team_news(state) or f"{count} A tier is a tie within noise."
        if sheet.is_closed and not self.is_live:
            finding = f"The leader: {self._in_words(next(iter(places.values())))}"
        return Slide(
            self.title,
            "" if sheet.is_closed else self.text,
            rows=rows,
            panel=panel,
            finding=finding,
        )

    def _team_news(self, state: State) -> str:
        """The room has no other way to see a game that the teacher plays for a team."""
        given = {} if self.sheet(state).is_closed else state.answers(self.index)
        for player, own in reversed(given.items()):  # an earlier team may have given up
            if not player.token_hash and len(own) % self._moves_a_try:
                said, chances = own[-1].result["said"], own[-1].result["chances"]
                verb = "pulls" if max(chances) == 1 else "favours"
                return f"{player.name}: {said} Next it {verb} arm {np.argmax(chances) + 1}."
        return ""

    def columns(self, state: State) -> dict[str, dict[Player, Cell]]:
        places = self.places(state).items()
        return {
            "score": {player: round(place.estimate.mean, 3) for player, place in places},
            "se": {player: round(place.estimate.se or 0, 3) for player, place in places},
            "tier": {player: place.tier for player, place in places},
        }

    def replay(self, state: State, player: Player | None) -> Opening | None:
        places = self.places(state)
        place = places.get(player) if player else next(iter(places.values()), None)
        if not (place and self.sheet(state).is_closed):
            return None
        return self._opening(Entry.read(place.answer.result["entry"], "The entry"))


class EveryoneForThemselves(Activity):
    level: Line | int = Field(description="a level's name, number or file")
    tries: int = Field(3, ge=1, le=10, description="a whole number from 1 to 10")
    text: Passage = Field("", description=PASSAGE)

    def steps(self, find_level: FindLevel) -> Sequence[Step]:
        level = find_level(self.level)
        if level.rules.moves.input == "pulls" or level.about.mystery:
            raise InputError(
                f"'{level.name}' is not a contest. Choose a level with one known learner."
            )
        level.check_text(self.text)
        title, text = self.title or level.about.title, self.text or level.about.task
        return [Contest(title=title, level=level, tries=self.tries, text=text)]
