"""Reading a file on another thread, so that the window never freezes."""

import threading
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from engine.field.geometry import Point
from engine.files.encounter import Encounter
from engine.files.maps import Map, read_map
from engine.files.opening import Readable, read_any
from engine.files.pictures import Picture, is_picture
from engine.files.problem import FileProblem
from engine.files.text import read_bytes
from gui import pictures


class Job:
    def __init__(self, file: Path, pasted: QImage | None, then: Callable[[Readable], None]) -> None:
        self.file, self.pasted, self.then = file, pasted, then
        self.levels: dict[str, list[QImage]] = {}
        self.result: Readable | BaseException | None = None


class Loader(QObject):
    progressed = Signal(str, int)  # what is being done, and how far along in per cent; empty when nothing is
    failed = Signal(Path, object)
    decoded = Signal(str, list)
    _stage = Signal(object, str, int)
    _finished = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.job: Job | None = None
        self._stage.connect(self._report)
        self._finished.connect(self._finish)

    def load(self, file: Path, then: Callable[[Readable], None], pasted: QImage | None = None) -> None:
        self.job = job = Job(file, pasted, then)
        self.progressed.emit(f"Reading {file.name}", 5)
        threading.Thread(target=self._work, args=(job,), daemon=True).start()

    def cancel(self) -> None:
        """The thread runs on to its end, and what it finds is thrown away."""
        self.job = None
        self.progressed.emit("", 0)

    def _work(self, job: Job) -> None:
        try:
            job.result = self._read(job)
        except Exception as error:  # it is raised again on the window's thread
            job.result = error
        self._finished.emit(job)

    def _read(self, job: Job) -> Readable:
        def decoded(picture: Picture) -> list[QImage]:
            if picture.digest not in job.levels:
                self._stage.emit(job, "Drawing the picture", 35)
                job.levels[picture.digest] = pictures.halved(pictures.decode(picture))
            if not job.levels[picture.digest]:
                raise FileProblem(job.file, "", "Its picture is damaged. Save the picture again as PNG, JPEG or WebP.")
            return job.levels[picture.digest]

        def measure(picture: Picture) -> tuple[float, Point] | None:
            image = decoded(picture)[0]
            self._stage.emit(job, "Looking for the grid", 75)
            return pictures.measure(image, picture)

        image = job.pasted
        if (
            image is None
            and job.file.suffix.lower() in pictures.rarer_kinds()
            and not is_picture(data := read_bytes(job.file))
        ):
            image = pictures.decode_bytes(data, pictures.SHOWN)
        if image is not None and not image.isNull():
            return read_map(job.file, pictures.as_png(image), measure)
        found = read_any(job.file, measure)
        if isinstance(found, Map) and found.picture:
            decoded(found.picture)
        elif isinstance(found, Encounter) and found.battle.field.picture:
            decoded(found.pictures[found.battle.field.picture])
        return found

    def _report(self, job: Job, doing: str, done: int) -> None:
        if job is self.job:
            self.progressed.emit(doing, done)

    def _finish(self, job: Job) -> None:
        if job is not self.job or job.result is None:
            return
        self.cancel()
        try:
            if isinstance(job.result, BaseException):
                raise job.result
            for digest, levels in job.levels.items():
                self.decoded.emit(digest, levels)
            job.then(job.result)
        except FileProblem as problem:
            self.failed.emit(job.file, problem)
