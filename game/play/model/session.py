"""A game in progress: who sets the payouts, and how fast it goes."""

import time

import numpy as np

from engine.arrays import Floats
from engine.game import Game
from engine.match import Match
from game.play.model.pace import Pace
from game.play.model.settings import Settings
from game.play.model.trap import Selection, TrapRuns


class Session:
    def __init__(
        self, settings: Settings, match: Match, selection: Selection | None = None
    ) -> None:
        self.settings, self.match, self.selection = settings, match, selection
        self.game = Game(match, selection.run if selection else 1)
        self.companion = (
            Game(match, selection.other_run) if selection and selection.other_run else None
        )
        """Another run of the match, which keeps step for comparison."""
        self.trap_runs: TrapRuns | None = selection.found if selection else None
        self.pace = Pace(match.rounds)
        self.person_in_charge = not self.is_scripted
        self.person_has_played = False
        self.crossed_guarantee = False
        self._payouts = np.ones(match.arms)
        self._early_moves: list[tuple[int, Floats | None]] = []

    @property
    def is_scripted(self) -> bool:
        return not self.match.strategy.needs_person

    @property
    def learner_name(self) -> str:
        return self.match.learner.player.title

    @property
    def payouts(self) -> Floats:
        """For the coming round, or the last one once the game is over."""
        if self.game.is_over and self.game.played:
            return np.array(self.game.rewards[-1])
        return self._payouts.copy() if self.person_in_charge else self.game.coming_payouts

    def start(self) -> None:
        """Call once the kernels are loaded. Moves made while they compiled are played now."""
        for game in filter(None, (self.game, self.companion)):
            game.start()
        for rounds, payouts in self._early_moves:
            self._play(rounds, payouts)
        self._early_moves.clear()

    def set_payouts(self, payouts: Floats) -> None:
        """Touching a payout takes the game over from a script."""
        self.take_over()
        self._payouts = np.clip(np.round(payouts, 12), 0.0, 1.0)

    def set_payout(self, arm: int, payout: float) -> None:
        payouts = self.payouts
        payouts[arm] = payout
        self.set_payouts(payouts)

    def starve_favourite(self) -> None:
        favourite = np.argmax(self.game.coming_probabilities)
        self.set_payouts((np.arange(self.match.arms) != favourite).astype(np.float64))

    def take_over(self) -> None:
        if not self.person_in_charge and not self.game.is_over:
            self._payouts = self.payouts
            self.person_in_charge = True
            self.pace.pause()

    def hand_back(self) -> None:
        self.person_in_charge = not self.is_scripted

    def play(self, rounds: int) -> None:
        payouts = self.payouts if self.person_in_charge else None
        if self.game.is_started:
            self._play(rounds, payouts)
        else:
            self._early_moves.append((rounds, payouts))

    def advance(self, seconds: float) -> None:
        """Play what the pace calls for after this much time."""
        if self.game.is_started and (due := self.pace.rounds_due(seconds)):
            started = time.perf_counter()
            self.play(due)
            self.pace.took(due, time.perf_counter() - started)

    def _play(self, rounds: int, payouts: Floats | None) -> None:
        game, before = self.game, self.game.played
        game.play(rounds, payouts)
        self.person_has_played |= payouts is not None and game.played > before
        if self.companion:
            self.companion.play(game.played - before)
        guarantee = self.match.policy.guarantee
        if guarantee and not self.crossed_guarantee:
            regrets = game.regrets(slice(before + 1, game.played + 1))[:, 0]
            bounds = guarantee.curve(np.arange(before + 1.0, game.played + 1))
            self.crossed_guarantee = bool(np.any(regrets > bounds))
        if game.is_over:
            self.pace.pause()
