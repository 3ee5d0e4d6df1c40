"""A game in progress: who sets the payouts, and how fast it goes."""

import time
from collections import deque
from contextlib import suppress

import numpy as np

from engine.arrays import Floats
from engine.block import kernels_of
from engine.compiled.kernel import Kernel
from engine.game import Game
from engine.limits import InputError
from engine.match import Match
from game.numbers import shortened
from game.opening import Selection
from game.play.model.followers import Followers
from game.play.model.pace import Pace
from game.play.model.settings import Settings
from game.play.model.trap import TrapRuns

LONGEST_NAME = 16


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
        self.trap_runs: TrapRuns | None = None
        self.rivals = [Game(rival) for rival in settings.set_up_rivals(match)]
        self.followers = Followers(self.game, is_fixed=not self.is_scripted)
        self.has_script = any(game.match.has_script for game in self._games)
        self.pace = Pace(match.rounds)
        self.person_in_charge = not self.is_scripted
        self.person_has_played = False
        self.crossed_guarantee = False
        self._payouts = np.ones(match.arms)
        self._moves: deque[tuple[int, Floats | None]] = deque()

    @property
    def _games(self) -> list[Game]:
        return [self.game, *self.rivals, *filter(None, [self.companion])]

    @property
    def kernels(self) -> list[Kernel]:
        matches = [*(game.match for game in self._games), self.match.dictated()]
        return list(dict.fromkeys(kernel for match in matches for kernel in kernels_of(match)))

    @property
    def failure(self) -> str:
        return next((game.failure for game in self._games if game.failure), "")

    @property
    def is_covered(self) -> bool:
        """Whether the learner must be hidden from the person at the screen."""
        return self.settings.is_blind and self.person_in_charge and not self.game.is_over

    @property
    def is_scripted(self) -> bool:
        return not self.match.strategy.needs_person

    @property
    def learner_name(self) -> str:
        return shortened(self.match.learner.player.title, LONGEST_NAME)

    @property
    def adversary_name(self) -> str:
        return shortened(self.match.adversary.player.title, LONGEST_NAME)

    @property
    def payouts(self) -> Floats:
        """For the coming round, or the last one once the game is over."""
        if self.game.is_over and self.game.played:
            return np.array(self.game.rewards[-1])
        return self._payouts.copy() if self.person_in_charge else self.game.coming_payouts

    @property
    def has_moves(self) -> bool:
        return bool(self._moves)

    def start(self) -> None:
        """Call once the kernels are loaded. With a script this may be slow, and so may `work`."""
        for game in self._games:
            with suppress(InputError):  # the game keeps a script's failure
                game.start()

    def close(self) -> None:
        self.pause()
        self.followers.close()
        for game in self._games:
            game.close()

    def pause(self) -> None:
        self.pace.pause()
        self._moves = deque()

    def set_payouts(self, payouts: Floats) -> None:
        """Touching a payout takes the game over from a script."""
        self.take_over()
        self._payouts = np.clip(np.round(payouts, 12), 0.0, 1.0)

    def set_payout(self, arm: int, payout: float) -> None:
        payouts = self.payouts
        payouts[arm] = payout
        self.set_payouts(payouts)

    def starve_favourite(self) -> None:
        if self.is_covered:
            return
        favourite = np.argmax(self.game.coming_probabilities)
        self.set_payouts((np.arange(self.match.arms) != favourite).astype(np.float64))

    def take_over(self) -> None:
        if not self.person_in_charge and not self.game.is_over:
            self._payouts = self.payouts
            self.person_in_charge = True
            self.pause()

    def hand_back(self) -> None:
        self.person_in_charge = not self.is_scripted

    def play(self, rounds: int) -> None:
        """Ask for some rounds at the payouts that stand. `work` plays them."""
        self._moves.append((rounds, self.payouts if self.person_in_charge else None))

    def advance(self, seconds: float) -> None:
        """Ask for what the pace calls for after this much time, unless rounds are still owed."""
        if self.game.is_started and not self._moves and (due := self.pace.rounds_due(seconds)):
            self.play(due)

    def work(self) -> None:
        moves = self._moves  # a pause swaps the queue, which stops this from any thread
        with suppress(InputError):
            while moves and moves is self._moves and not self.game.is_over:
                rounds, payouts = moves[0]
                now = 1 if self.has_script else rounds
                started = time.perf_counter()
                self._play(now, payouts)
                self.pace.took(now, time.perf_counter() - started)
                moves[0] = rounds - now, payouts
                if rounds == now:
                    moves.popleft()
        if self.game.is_over:
            self.pause()

    def renew_followers(self) -> None:
        self.followers.close()
        self.followers = Followers(self.game, self.person_has_played or not self.is_scripted)

    def _play(self, rounds: int, payouts: Floats | None) -> None:
        game, before = self.game, self.game.played
        game.play(rounds, payouts)
        self.person_has_played |= payouts is not None and game.played > before
        if self.companion:
            with suppress(InputError):
                self.companion.play(game.played - before)
        for rival in self.rivals if game.played > before else ():
            given = game.rewards[before:] if self.settings.shares_payouts else payouts
            with suppress(InputError):
                rival.play(game.played - before, given)
        guarantee = self.match.policy.guarantee
        if guarantee and not self.crossed_guarantee:
            regrets = game.regrets(slice(before + 1, game.played + 1))[:, 0]
            bounds = guarantee.curve(np.arange(before + 1.0, game.played + 1))
            self.crossed_guarantee = bool(np.any(regrets > bounds))
