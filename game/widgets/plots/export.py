"""Panels as a PNG, or as a true vector SVG or PDF, drawn by the screen's own code."""

import math
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from game.panels import Panel
from game.widgets.colours import LIGHT
from game.widgets.look import Look
from game.widgets.plots.plot import paint_panel
from game.widgets.text import LEFT, draw_fitted

SIZE = QSize(1600, 900)
EM = 20
PDF_DPI = 120


def write_figure(panels: Sequence[Panel], notes: Sequence[str], path: Path) -> None:
    """`notes` are lines for the foot, such as the settings and the seed."""
    # Qt only logs a failed write, so it writes to memory and Python to the disk.
    buffer, suffix = QBuffer(), path.suffix.lower()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if suffix == ".png":
        image = QImage(SIZE * 1.5, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(1.5)
        _paint(image, panels, notes)
        image.save(buffer, "PNG")  # type: ignore[call-overload]
    elif suffix == ".svg":
        generator = QSvgGenerator()
        generator.setOutputDevice(buffer)
        generator.setSize(SIZE)
        generator.setViewBox(QRect(0, 0, SIZE.width(), SIZE.height()))
        generator.setTitle(panels[0].title)
        _paint(generator, panels, notes)
    else:
        writer = QPdfWriter(buffer)
        writer.setResolution(PDF_DPI)
        writer.setPageSize(QPageSize(QSizeF(SIZE) / PDF_DPI, QPageSize.Unit.Inch))
        writer.setPageMargins(QMarginsF())
        _paint(writer, panels, notes)
    path.write_bytes(buffer.data().data())


def grid_shape(panels: int) -> tuple[int, int]:
    columns = min(panels, 2)
    return math.ceil(panels / columns), columns


def _paint(device: QPaintDevice, panels: Sequence[Panel], notes: Sequence[str]) -> None:
    look, (rows, columns) = Look(LIGHT, em=EM), grid_shape(len(panels))
    foot = SIZE.height() - EM * (1.3 * len(notes) + 0.5)
    cell = QSizeF((SIZE.width() - EM) / columns, (foot - EM) / rows)
    with QPainter(device) as painter:
        painter.fillRect(QRect(0, 0, SIZE.width(), SIZE.height()), LIGHT.card)
        for index, panel in enumerate(panels):
            row, column = divmod(index, columns)
            painter.save()
            painter.translate(EM + column * cell.width(), EM + row * cell.height())
            paint_panel(painter, panel, cell - QSizeF(EM, EM / 2), look)
            painter.restore()
        for index, note in enumerate(notes):
            line = QRectF(EM, foot + 1.3 * EM * index, SIZE.width() - 2 * EM, 1.3 * EM)
            draw_fitted(painter, line, note, look.font(0.85), LIGHT.muted, LEFT)
