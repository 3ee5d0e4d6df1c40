"""What the user has asked to play, and how one choice carries the others along."""

from dataclasses import dataclass, replace
from typing import Self

from engine.adversaries.adversary import Adversary
from engine.adversaries.catalogue import ADVERSARIES
from engine.learners.catalogue import LEARNERS
from engine.learners.learner import Learner
from engine.limits import check_recordable
from engine.match import Match, set_up
from engine.spec import Spec


@dataclass(frozen=True)
class Settings:
    learner: Spec[Learner]
    adversary: Spec[Adversary]
    arms: int
    rounds: int
    seed: int | None = None
    """None gives every game fresh luck."""
    is_duel: bool = False

    @classmethod
    def of(cls, match: Match, keep_seed: bool) -> Self:
        seed = match.seed if keep_seed else None
        return cls(match.learner, match.adversary, match.arms, match.rounds, seed)

    def set_up(self) -> Match:
        match = set_up(
            self.learner, self.adversary, arms=self.arms, rounds=self.rounds, seed=self.seed
        )
        check_recordable(match.arms, match.rounds)
        return match

    def with_learner(self, name: str) -> Self:
        return replace(self, learner=Spec(LEARNERS[name]))

    def with_adversary(self, name: str) -> Self:
        """A length that the user chose stays, except for a trap, which needs its own."""
        chosen = ADVERSARIES[name]
        was_implied = self.is_duel or self.rounds == self.adversary.player.usual_rounds
        return replace(
            self,
            adversary=Spec(chosen),
            arms=chosen.only_arms or self.arms,
            rounds=chosen.usual_rounds if was_implied or chosen.is_trap else self.rounds,
            is_duel=False,
        )


DUEL = Settings(Spec(LEARNERS["ucb"]), Spec(ADVERSARIES["person"]), arms=3, rounds=30, is_duel=True)
DUEL_GOAL = 15  # just past Exp3's guarantee of 14.06, and five short of perfect play against UCB
