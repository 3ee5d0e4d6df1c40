"""A chart over rounds. pyqtgraph gives the axes, zooming and panning; `drawing` does the rest."""

import math
from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from game.widgets.look import Look
from game.widgets.plots import drawing
from game.widgets.plots.figure import Figure, Reading, Scale, Stretch, Subject
from game.widgets.plots.ticks import Ticks, stepped_range, ticks
from game.widgets.plots.timeline import Timeline

AXIS_EMS, GUTTER_EMS, BOTTOM_EMS = 3.6, 5.8, 1.5
MOST_POINTS = 400
PIXELS_A_POINT = 2
X, Y = 0, 1


class _View(pg.ViewBox):
    """The mouse moves rounds; it moves values only on their axis, which names itself."""

    def wheelEvent(self, event: Any, axis: int | None = None) -> None:
        super().wheelEvent(event, axis or X)

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        super().mouseDragEvent(event, axis or X)


class Chart(pg.GraphicsView):
    zoom_changed = Signal()

    def __init__(self, look: Look, timeline: Timeline) -> None:
        self._is_built = False
        super().__init__()
        self._look, self._timeline = look, timeline
        self.subject: Subject | None = None
        self.figure = Figure(extent=(0, 1))
        self.readings: Sequence[Reading] = ()
        self.is_value_zoomed = False
        self._view = _View(enableMenu=False, defaultPadding=0)
        self._view.disableAutoRange()
        self._axes = [
            pg.AxisItem(side, linkView=self._view, maxTickLength=0) for side in ("bottom", "left")
        ]
        self._ticks: list[Ticks] = [[], []]
        self._arranged: object = None
        for item in (self._view, *self._axes):
            self.addItem(item)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self._view.sigRangeChangedManually.connect(self._moved)
        timeline.was_reset.connect(self.fit_values)
        timeline.changed.connect(self.refresh)
        look.changed.connect(self._restyle)
        self._is_built = True
        self._restyle()

    @property
    def frame(self) -> drawing.Frame:
        return drawing.Frame(QRectF(self.rect()), self._view.geometry(), *self._view.viewRange())

    def refresh(self) -> None:
        if self.subject is None or not self.isVisible():
            return
        theme, (low, high), cursor = self._look.theme, self._timeline.view, self._timeline.cursor
        points = min(MOST_POINTS, max(self.width() // PIXELS_A_POINT, 1))
        self.figure = self.subject.figure(Stretch(math.floor(low), math.ceil(high), points), theme)
        self.readings = () if cursor is None else self.subject.readings(cursor, theme)
        self._arrange()
        self._set_ranges()
        self.viewport().update()

    def fit_values(self) -> None:
        self.is_value_zoomed = False
        self.zoom_changed.emit()

    def _moved(self, axes: Sequence[object]) -> None:
        if axes[Y]:
            self.is_value_zoomed = True
            self.zoom_changed.emit()
        self._timeline.show(*self._view.viewRange()[X])

    def _restyle(self) -> None:
        look = self._look
        self.setBackground(look.theme.card)
        for axis in self._axes:
            axis.setPen(look.theme.border)
            axis.setTextPen(look.theme.muted)
            axis.setStyle(
                tickFont=look.font(drawing.TEXT_EMS),
                tickTextOffset=look.px(0.25),
                hideOverlappingLabels=look.px(2.5),
                autoExpandTextSpace=False,
                textFillLimits=[(0, math.inf)],
            )
        self.refresh()

    def _arrange(self) -> None:
        look = self._look
        left, bottom = look.px(AXIS_EMS), look.px(BOTTOM_EMS)
        top = look.px(1.3 if self.figure.legend else 0.4)
        strips = drawing.strips_height(self.figure, look)
        width = max(self.width() - left - look.px(GUTTER_EMS), 1)
        height = max(self.height() - top - strips - bottom, 1)
        if self._arranged != (left, top, width, height, strips):
            self._arranged = (left, top, width, height, strips)
            self._view.setGeometry(QRectF(left, top, width, height))
            self._axes[X].setHeight(bottom)
            self._axes[X].setGeometry(QRectF(left, top + height + strips, width, bottom))
            self._axes[Y].setWidth(left)
            self._axes[Y].setGeometry(QRectF(0, top, left, height))

    def _set_ranges(self) -> None:
        em, area, scale = self._look.em, self._view.geometry(), self.figure.scale
        most_down = min(area.height() / (1.7 * em), 7)
        x_range, y_range = self._timeline.view, tuple(self._view.viewRange()[Y])
        if not self.is_value_zoomed:
            low, high = stepped_range(*self.figure.extent, most_down, scale)
            margin = (high - low) * 0.45 * em / area.height()
            y_range = (low - margin, high + margin)
        if [list(x_range), list(y_range)] != self._view.viewRange():
            self._view.setRange(xRange=x_range, yRange=y_range, padding=0)
        most_across = area.width() / (em * (1.2 + 0.55 * len(f"{x_range[1]:,.0f}")))
        wanted = (
            ticks(x_range, min(most_across, 8), Scale.NUMBER, whole=True),
            ticks(y_range, most_down, scale),
        )
        for axis, marks in enumerate(wanted):
            if marks != self._ticks[axis]:
                self._ticks[axis] = marks
                self._axes[axis].setTicks([marks])

    def drawForeground(self, painter: QPainter, _: QRectF) -> None:
        frame, cursor = self.frame, self._timeline.cursor
        drawing.draw_figure(painter, self.figure, frame, self._look)
        if self.readings and cursor is not None:
            drawing.draw_readings(painter, cursor, self.readings, frame, self._look)

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        if self._is_built:
            self.refresh()

    def showEvent(self, event: Any) -> None:
        super().showEvent(event)
        self.refresh()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        area, (low, high) = self._view.geometry(), self._timeline.view
        share = (event.position().x() - area.left()) / area.width()
        self._timeline.read(round(low + share * (high - low)) if 0 <= share <= 1 else None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._timeline.reset()

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._timeline.read(None)
