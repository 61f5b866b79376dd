"""One row for each fighter, under a ruler of the round or the headings of a table of rounds."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from engine.field.haste import instalments
from engine.model.battle import Battle
from engine.model.orders import Advance, Delay, as_one
from engine.rules.guide import Marker, Timeline
from gui import theme
from gui.chore import Chore
from gui.desk import Desk
from gui.map import looks
from gui.outlook import Outlook
from gui.stamps import Stamper, small_font
from gui.timeline import markers
from gui.timeline.columns import Columns
from gui.timeline.rows import Row, rows
from gui.widgets import tip

NAMES, RULER, MARGIN = 128, 22, 18
LOW, HIGH = 15, 22  # a row's height
FORESIGHT = 10  # ms of it between two frames; after each, every row is worked out


class TimelineView(QAbstractScrollArea):
    menu_wanted = Signal(QPoint)
    advance_wanted = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.timeline = Timeline("", 100, 100, {})
        self.rows: list[Row] = []
        self.columns: Columns | None = None
        self._numbers: dict[tuple[str, ...], int] = {}  # of the rows
        self._sides: dict[str, int] = {}
        self._pitch, self._hover, self._haunted = HIGH, -1, ""
        self._wide = self.viewport().width()
        self._foresight = Chore(self)
        self._dragged: tuple[Row, Marker] | None = None
        self._last: tuple[Timeline, object, tuple[list[Row], Columns | None]] | None = None
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(RULER + 3 * LOW)
        self.viewport().setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        desk.document.changed.connect(self._reread)
        desk.focus.selected.connect(self._lay_out)
        desk.focus.previewed.connect(self._show_ghosts)
        desk.rehearsal.parts.append(self._rehearse)

    def _show_ghosts(self) -> None:
        """Only the row that had them and the row that has them are painted again."""
        preview = self.desk.focus.preview
        before, self._haunted = self._haunted, preview[0] if preview and preview[1].markers else ""
        for row in self.rows if before or self._haunted else ():
            if before in row.fighters or self._haunted in row.fighters:
                self.viewport().update(0, round(self.y_of(row)), self.viewport().width(), self._pitch)

    def _reread(self) -> None:
        self.timeline = self.desk.document.outlook.timeline
        self._foresight.stop() if self.timeline.settled else self._foresight.start(self._settling())
        self._sides = looks.side_numbers(self.desk.battle)
        self._let_go()
        self._lay_out()

    def _settling(self) -> Iterator[int]:
        yield 40  # both screens are painted first
        for allowed in instalments(FORESIGHT):
            if (timeline := self.desk.document.outlook.timeline_within(allowed)).settled:
                self.timeline = timeline
                self._lay_out(follow=False)
                return
            yield 0

    def _rehearse(self, outlook: Outlook) -> Iterator[None]:
        timeline = outlook.timeline
        yield
        self._arranged(outlook.battle, timeline, self.desk.focus.selection_in(outlook)[:1])

    def _room(self) -> int:
        return self.viewport().height() - RULER - 2

    def _arranged(self, battle: Battle, timeline: Timeline, lead: list[str]) -> tuple[list[Row], Columns | None]:
        asked = lead, self.viewport().size()
        if not self._last or self._last[0] is not timeline or self._last[1] != asked:
            columns = Columns(timeline, NAMES, self.viewport().width()) if timeline.columns else None
            self._last = timeline, asked, (rows(battle, timeline, self._room() // LOW, lead), columns)
        return self._last[2]

    def _lay_out(self, follow: bool = True) -> None:
        room, lead = self._room(), self.desk.focus.selection[:1]
        self.rows, self.columns = self._arranged(self.desk.battle, self.timeline, lead)
        self._numbers = {row.fighters: number for number, row in enumerate(self.rows)}
        self._pitch = max(LOW, min(HIGH, room // max(1, len(self.rows))))
        bar = self.verticalScrollBar()
        bar.setRange(0, max(0, len(self.rows) * self._pitch - room))
        bar.setSingleStep(self._pitch)
        bar.setPageStep(room)
        if follow and (top := [n * self._pitch for n, row in enumerate(self.rows) if list(row.fighters) == lead]):
            bar.setValue(min(top[0], max(bar.value(), top[0] + self._pitch - room)))
        self.viewport().update()

    def x_of(self, at: float) -> float:
        return NAMES + MARGIN + (1 - at / self.timeline.top) * (self._wide - NAMES - 2 * MARGIN)

    def at_of(self, x: float) -> int:
        """An order of turns has no ruler, and so no moment under the pointer."""
        return -1 if self.columns else round((self.x_of(0) - x) / (self.x_of(0) - self.x_of(1)))

    def y_of(self, row: Row) -> float:
        return RULER + self._numbers[row.fighters] * self._pitch - self.verticalScrollBar().value()

    def box_of(self, row: Row, marker: Marker) -> QRectF:
        y = self.y_of(row) + 1
        if self.columns:
            left, width = self.columns.span(self.shown(row)[0], marker)
            return QRectF(left, y, width, self._pitch - 2)
        x = self.x_of(marker.at)
        if marker.until is None:
            return QRectF(x - 10, y, 20, self._pitch - 2)
        return QRectF(x, y + 1, max(3.0, self.x_of(marker.until) - x), self._pitch - 4)

    def shown(self, row: Row) -> tuple[tuple[Marker, ...], bool]:
        """The row's markers, and whether they are the ghosts of an order that has not been given."""
        preview = self.desk.focus.preview
        ghostly = bool(preview and preview[0] in row.fighters and preview[1].markers)
        return preview[1].markers if preview and ghostly else row.markers, ghostly

    def _under(self, pixel: QPointF) -> tuple[Row | None, Marker | None]:
        number = int((pixel.y() - RULER + self.verticalScrollBar().value()) // self._pitch)
        if pixel.y() < RULER or not 0 <= number < len(self.rows):
            return None, None
        row = self.rows[number]
        hit = [marker for marker in row.markers if self.box_of(row, marker).adjusted(0, -2, 0, 2).contains(pixel)]
        return row, max(hit, key=lambda marker: markers.LAYERS.index(marker.kind), default=None)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, now, whole = QPainter(self.viewport()), theme.current, QRectF(self.viewport().rect())
        painter.fillRect(whole, QColor(now.panel))
        painter.setFont(small_font())
        self._paint_columns(painter, self.columns) if self.columns else self._paint_hours(painter)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        stamper, top = Stamper(painter), event.rect().top() - RULER + self.verticalScrollBar().value()
        for row in self.rows[max(0, top // self._pitch) : max(0, (top + event.rect().height() - 1) // self._pitch + 1)]:
            self._paint_row(stamper, row, self._sides[self.desk.battle[row.fighters[0]].side])
        if event.rect().top() < RULER:
            self._paint_headings(painter, self.columns) if self.columns else self._paint_ruler(painter)

    def _paint_hours(self, painter: QPainter) -> None:
        now, height, present = theme.current, self.viewport().height(), self.x_of(self.timeline.now)
        painter.fillRect(QRectF(NAMES, 0, present - NAMES, height), theme.mixed(now.window, now.panel, 170))
        for at in self._ticks():
            painter.fillRect(QRectF(self.x_of(at), RULER, 1, height), theme.mixed(now.line, now.panel, 130))
        painter.fillRect(QRectF(present - 1, RULER, 2, height), QColor(now.accent))
        if self._hover >= 0:
            painter.fillRect(QRectF(self.x_of(self._hover), RULER, 1, height), QColor(now.text))

    def _paint_columns(self, painter: QPainter, columns: Columns) -> None:
        line = theme.mixed(theme.current.line, theme.current.panel, 130)
        for x in columns.edges[:-1]:
            painter.fillRect(QRectF(x, RULER, 1, self.viewport().height()), line)

    def _paint_headings(self, painter: QPainter, columns: Columns) -> None:
        now = theme.current
        painter.fillRect(QRectF(0, 0, self.viewport().width(), RULER), QColor(now.window))
        painter.setPen(QColor(now.dim))
        painter.drawText(QRectF(8, 0, NAMES, RULER), Qt.AlignmentFlag.AlignVCenter, "Order of turns")
        for at, heading in enumerate(self.timeline.columns):
            painter.setPen(QColor(now.accent if at == self.timeline.now else now.dim))
            cell = QRectF(columns.edges[at] + 6, 0, columns.edges[at + 1] - columns.edges[at] - 6, RULER)
            painter.drawText(cell, Qt.AlignmentFlag.AlignVCenter, heading)

    def _ticks(self) -> range:
        return range(0, self.timeline.top + 1, 10 if self.timeline.top > 30 else 1)

    def _paint_row(self, stamper: Stamper, row: Row, side: int) -> None:
        y, painter, (shown, ghostly) = self.y_of(row), stamper.painter, self.shown(row)
        if not set(row.fighters).isdisjoint(self.desk.focus.selection):
            painter.fillRect(QRectF(0, y, self.viewport().width(), self._pitch), theme.colour(theme.current.text, 26))
        due = not set(row.fighters).isdisjoint(self.desk.document.due)
        stamper.stamp(markers.paint_name, 0, y, NAMES, self._pitch, row.name, side, due)
        layered = sorted(shown, key=lambda marker: markers.LAYERS.index(marker.kind))
        for marker in layered:
            if self.columns:
                left, width = self.columns.span(shown, marker)
                stamper.stamp(markers.paint_chip, left, y + 1, width, self._pitch - 2, marker, side, ghostly)
            elif marker.until is None:
                box = self.x_of(marker.at) - 10, y + 1, 20, self._pitch - 2
                stamper.stamp(markers.paint_moment, *box, marker.kind, marker.label, side, ghostly)
            else:
                layer, bar = markers.LAYERS.index(marker.kind), self.box_of(row, marker)
                over = [self.box_of(row, m) for m in layered if markers.LAYERS.index(m.kind) > layer]
                markers.paint_bar(painter, bar, marker, side, ghostly, markers.widest_gap(bar, over))

    def _paint_ruler(self, painter: QPainter) -> None:
        now, centred = theme.current, Qt.AlignmentFlag.AlignCenter
        painter.fillRect(QRectF(0, 0, self.viewport().width(), RULER), QColor(now.window))
        painter.setPen(QColor(now.dim))
        painter.drawText(QRectF(8, 0, NAMES, RULER), Qt.AlignmentFlag.AlignVCenter, self.timeline.unit)
        for at in self._ticks():
            if all(abs(self.x_of(at) - self.x_of(flag)) > 22 for flag in (self._hover, self.timeline.now) if flag >= 0):
                painter.drawText(QRectF(self.x_of(at) - 15, 0, 30, RULER), centred, str(at))
        for at, fill, ink in ((self._hover, now.text, now.window), (self.timeline.now, now.accent, now.on_accent)):
            if at >= 0:
                flag = QRectF(self.x_of(at) - 13, 3, 26, RULER - 4)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(fill))
                painter.drawRoundedRect(flag, 4, 4)
                painter.setPen(QPen(QColor(ink)))
                painter.drawText(flag, centred, str(at))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._wide = self.viewport().width()
        self._lay_out()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.desk.conductor.dialog or event.button() != Qt.MouseButton.LeftButton:
            return
        row, marker = self._under(event.position())
        if row and marker and marker.pending is not None and self.desk.battle.started:
            self._dragged = row, marker
            self.grabKeyboard()
        elif row:
            adding = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            self.desk.focus.select([*self.desk.focus.selection, *row.fighters] if adding else row.fighters)
            if marker and marker.kind in ("move", "action", "spell"):
                self.menu_wanted.emit(event.globalPosition().toPoint())
        elif event.position().y() < RULER and self._hover >= 0 and self.desk.battle.started:
            self.advance_wanted.emit(Advance(self._hover))

    def _delay(self, event: QMouseEvent) -> list[Delay]:
        assert self._dragged
        row, marker = self._dragged
        by = marker.at - max(-1, self.at_of(event.position().x()))
        return [Delay(who, by, marker.pending or 0) for who in row.fighters if by > 0]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        focus, at = self.desk.focus, self.at_of(event.position().x())
        if self._dragged:
            delays = self._delay(event)
            preview = self.desk.document.guide.preview(self.desk.battle, delays[0]) if delays else None
            focus.show_preview(self._dragged[0].fighters[0], preview)
        self._hover = at if 0 <= at < self.timeline.now else -1
        focus.peek(
            {
                who: places[max(min(places), at)]
                for who, places in self.timeline.places.items()
                if 0 <= self._hover <= max(places)
            }
        )
        row, marker = self._under(event.position())
        runs = event.position().y() < RULER and self._hover >= 0 and self.desk.battle.started
        text = marker.tip if marker else f"Click to run the clock to {at}" if runs else ""
        text = row.name if row and event.position().x() < NAMES else text
        QToolTip.showText(event.globalPosition().toPoint(), "" if self._dragged else tip(text), self)
        movable = self._dragged or (marker and marker.pending is not None)
        self.viewport().setCursor(Qt.CursorShape.SizeHorCursor if movable else Qt.CursorShape.ArrowCursor)
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragged:
            row, delays = self._dragged[0], self._delay(event)
            self._let_go()
            if delays:
                self.desk.order(as_one(list(delays)))
            else:
                self.desk.focus.select(row.fighters)

    def _let_go(self) -> None:
        self._dragged = None
        self.releaseKeyboard()
        self.desk.focus.show_preview()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._let_go()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (row := self._under(QPointF(event.pos()))[0]) and not self.desk.conductor.dialog:
            if row.fighters[0] not in self.desk.focus.selection:
                self.desk.focus.select(row.fighters)
            self.menu_wanted.emit(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover = -1
            self.desk.focus.peek({})
            self.viewport().update()
        return super().viewportEvent(event)
