"""A game's charts, on one timeline."""

from PySide6.QtWidgets import QWidget

from game.play.model.session import Session
from game.play.subjects.arm_lines import MOST_NAMED
from game.play.subjects.chances import Chances
from game.play.subjects.confidence import Confidence
from game.play.subjects.curves import regret_history
from game.play.subjects.regret import BestArmRegret
from game.play.subjects.yardsticks import Yardsticks
from game.play.switch_slider import SwitchSlider
from game.widgets.boxes import column, row
from game.widgets.buttons import Button
from game.widgets.look import Look
from game.widgets.plots.chart_card import ChartCard
from game.widgets.plots.timeline import Timeline


class Board(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self.timeline = timeline = Timeline(self)
        self.is_log = False
        self.linear = Button(
            "linear", "Linear scale for the chances (L)", lambda: self.set_log(False), small=True
        )
        self.log = Button(
            "log", "Log scale for the chances (L)", lambda: self.set_log(True), small=True
        )
        self.whole = Button("Unzoom", "Show the whole game (0)", timeline.reset, small=True)
        self.all_regrets = Button(
            "All regrets", "Set every kind of regret side by side (Q)", small=True
        )
        self.chances = ChartCard(look, timeline, "Where it puts its trust", self.linear, self.log)
        self.confidence = ChartCard(look, timeline, "Why: mean plus bonus")
        self.regret = ChartCard(look, timeline, "Regret against the best arm", self.all_regrets)
        self.yardsticks = ChartCard(look, timeline, "Two yardsticks, one game", self.whole)
        self.cards = self.chances, self.confidence, self.regret, self.yardsticks
        self.confidence.explain("Thin: mean. Shade: bonus. It pulls the top line.")
        self.switches = SwitchSlider()
        self.yardsticks.caption_row.addWidget(self.switches, 2)
        self.switches.changed.connect(self._show_yardstick)
        top = row(look, (self.chances, 1), (self.confidence, 1))
        self.setLayout(
            column(look, (top, 11), (row(look, (self.regret, 1), (self.yardsticks, 1)), 10))
        )
        for button in (self.linear, self.log):
            button.setCheckable(True)
        timeline.changed.connect(self._offer_unzoom)
        for card in self.cards:
            card.chart.zoom_changed.connect(self._offer_unzoom)

    def open(self, session: Session) -> None:
        game = session.game
        history = regret_history(game)
        has_readings = bool(game.match.policy.readings)
        self.chances.chart.subject = Chances(game, self.is_log)
        self.confidence.chart.subject = Confidence(game) if has_readings else None
        self.regret.chart.subject = BestArmRegret(session, history)
        self.yardsticks.chart.subject = Yardsticks(game, history)
        self.switches.open(self.yardsticks.chart.subject)
        self.confidence.setVisible(has_readings)
        caption = "Each arm's chance of a pull, by round."
        if game.match.policy.is_deterministic:
            caption = "Chance of a pull: 0 or 100%, averaged if crowded."
        elif game.match.arms > MOST_NAMED:
            caption += " The least likely are grey."
        self.chances.explain(caption)
        self.timeline.start(game.match.rounds)
        self.set_log(self.is_log)

    def set_log(self, is_log: bool) -> None:
        self.is_log = is_log
        self.linear.setChecked(not is_log)
        self.log.setChecked(is_log)
        chart = self.chances.chart
        if isinstance(chart.subject, Chances):
            chart.subject.is_log = is_log
            chart.fit_values()
            chart.refresh()

    def show_session(self, session: Session) -> None:
        """All but the charts, which take their turns."""
        if session.crossed_guarantee:
            self.regret.explain("It crossed: the guarantee bounds only the mean.", alert=True)
        else:
            self.regret.explain("The best arm's total minus the learner's, so far.")
        self.switches.catch_up()
        self.timeline.follow(session.game.played)

    def _show_yardstick(self) -> None:
        chart = self.yardsticks.chart
        assert isinstance(chart.subject, Yardsticks)
        self.yardsticks.explain(chart.subject.caption)
        chart.refresh()

    def _offer_unzoom(self) -> None:
        stretched = any(card.chart.is_value_zoomed for card in self.cards)
        self.whole.setVisible(self.timeline.is_zoomed or stretched)
