"""A typeset formula. Typesetting takes longer than a frame, so it is done in the background."""

import html
import threading
from functools import lru_cache

from PySide6.QtCore import QByteArray, QRectF, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from game.widgets.background import Background
from game.widgets.look import Look

TYPESET_SIZE = 20
REST_MS = 40  # typeset only what stays up this long, which a running game's rounds do not
INK = "#010203"
_TYPESETTING = threading.Lock()  # two threads would read glyphs through one file position


@lru_cache(maxsize=256)
def typeset(latex: str) -> str:
    """As SVG, in the colour INK."""
    import ziamath  # slow to import

    ziamath.config.svg2 = False  # Qt reads SVG Tiny
    with _TYPESETTING:
        try:
            return str(ziamath.Latex(latex, size=TYPESET_SIZE, color=INK).svg())
        except Exception:  # a lecturer's own LaTeX, with a mistake: it has no one error for those
            source = f"<math><mtext>{html.escape(latex)}</mtext></math>"
            return str(ziamath.Math(source, size=TYPESET_SIZE).svg())


class Formula(QWidget):
    def __init__(self, look: Look, ems: float = 2.7, size: float = 1.15) -> None:
        super().__init__()
        self._look, self._ems, self._size = look, ems, size
        self.latex, self.svg = "", ""
        self._renderer: QSvgRenderer | None = None
        self.job = Background(self)
        self._rest = QTimer(self, singleShot=True, interval=REST_MS)
        self._rest.timeout.connect(self._typeset)
        self._restyle()
        look.changed.connect(self._restyle)

    def show_latex(self, latex: str) -> None:
        if latex != self.latex:
            self.latex = latex
            self.setAccessibleName(latex)
            self.job.cancel()
            self._show("")
            self._rest.start()

    def typeset_now(self) -> None:
        """For a frame of video, which cannot wait for a thread."""
        self._rest.stop()
        if self.latex and not self.svg:
            self._show(typeset(self.latex))

    def _typeset(self) -> None:
        if latex := self.latex:
            self.job.start(lambda _: typeset(latex), self._show)

    def _show(self, svg: str) -> None:
        if svg or self.svg:
            self.svg = svg
            self._restyle()

    def _restyle(self) -> None:
        self.setFixedHeight(self._look.px(self._ems))
        ink = self._look.theme.ink
        # Without a stroke of its own, each glyph gets a bold one in PDF and SVG.
        coloured = self.svg.replace(f'"{INK}"', f'"{ink}" stroke="{ink}" stroke-width="0.01"')
        self._renderer = QSvgRenderer(QByteArray(coloured.encode())) if self.svg else None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._renderer:
            box = self._renderer.viewBoxF()
            natural = self._look.em * self._size / TYPESET_SIZE
            scale = min(natural, self.width() / box.width(), self.height() / box.height())
            top = (self.height() - box.height() * scale) / 2
            with QPainter(self) as painter:
                self._renderer.render(
                    painter, QRectF(0, top, box.width() * scale, box.height() * scale)
                )
