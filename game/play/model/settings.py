"""What the user has asked to play, and how one choice carries the others along."""

from dataclasses import dataclass, replace
from typing import Self

from engine.limits import MIN_ARMS, check_recordable
from engine.match import Match, set_up
from game.players import find_adversary, find_learner, is_learner_file


@dataclass(frozen=True)
class Settings:
    """Players are kept as SPECs, so that every new game reads their files afresh."""

    learner: str
    adversary: str
    arms: int = MIN_ARMS
    rounds: int | None = None
    """None leaves it to the adversary."""
    seed: int | None = None
    """None gives every game fresh luck."""
    insists_on_arms: bool = False
    """Otherwise an adversary with its own number of arms has its way."""
    is_duel: bool = False

    @classmethod
    def of(cls, match: Match, keep_seed: bool) -> Self:
        is_usual = match.rounds == match.adversary.player.usual_rounds
        rounds, seed = None if is_usual else match.rounds, match.seed if keep_seed else None
        return cls(str(match.learner), str(match.adversary), match.arms, rounds, seed)

    def set_up(self) -> Match:
        learner, adversary = find_learner(self.learner), find_adversary(self.adversary)
        implied = None if self.insists_on_arms else adversary.player.only_arms
        match = set_up(
            learner, adversary, arms=implied or self.arms, rounds=self.rounds, seed=self.seed
        )
        check_recordable(match.arms, match.rounds)
        return match

    def with_learner(self, spec: str) -> Self:
        return replace(self, learner=spec, is_duel=self.is_duel and spec in DUELLISTS)

    def with_adversary(self, spec: str) -> Self:
        """A length that the user chose stays, unless the adversary needs its own."""
        chosen = find_adversary(spec).player
        keeps_length = not (self.is_duel or chosen.is_trap or chosen.is_from_file)
        rounds = self.rounds if keeps_length else None
        return replace(self, adversary=spec, rounds=rounds, insists_on_arms=False, is_duel=False)

    def with_file(self, path: str) -> Self:
        return self.with_learner(path) if is_learner_file(path) else self.with_adversary(path)


DUELLISTS = ("ucb", "exp3")
DUEL = Settings("ucb", "person", arms=3, rounds=30, is_duel=True)
DUEL_GOAL = 15  # just past Exp3's guarantee of 14.06, and five short of perfect play against UCB
