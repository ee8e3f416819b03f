"""Thumbnails for painting: decoded off the GUI thread, the latest of them kept in memory."""

from collections import OrderedDict
from collections.abc import Iterable

from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImage, QImageReader, QPixmap

from tagger_app.domain.records import Photo
from tagger_app.library.live.mailbox import Event
from tagger_app.library.live.session import Session

_KEPT = 1000  # about 180 MB
_AT_A_TIME = 12


class Thumbnails:
    def __init__(self, session: Session) -> None:
        self.arrived = Event[[]]()  # ask again
        self._session = session
        self._worker = session.new_worker("thumbnails")
        self._pixmaps: OrderedDict[int, QPixmap] = OrderedDict()
        self._not_made: set[int] = set()
        session.folder.analysed.connect(self._look_again)

    def get(self, photo: Photo) -> QPixmap | None:
        if photo.picture is None or photo.picture not in self._pixmaps:
            return None
        self._pixmaps.move_to_end(photo.picture)
        return self._pixmaps[photo.picture]

    def want(self, view: str, photos: Iterable[Photo]) -> None:
        """Load what `view` shows now, in place of what it showed before."""
        pictures = [photo.picture for photo in photos if photo.picture is not None]
        absent = [picture for picture in pictures if picture not in self._pixmaps]
        if absent:
            self._session.folder.pictures_in_view = absent
        if batch := [picture for picture in absent if picture not in self._not_made][:_AT_A_TIME]:
            self._worker.submit(lambda: self._load(batch), self._keep, key=view)

    def _load(self, pictures: list[int]) -> dict[int, QImage | None]:
        cache = self._session.library.cache
        return {picture: _decoded(cache.thumbnail(picture)) for picture in pictures}

    def _keep(self, images: dict[int, QImage | None]) -> None:
        for picture, image in images.items():
            if image is None:
                self._not_made.add(picture)
            else:
                self._pixmaps[picture] = QPixmap.fromImage(image)
        while len(self._pixmaps) > _KEPT:
            self._pixmaps.popitem(last=False)
        self.arrived.emit()

    def _look_again(self, _more_to_come: bool) -> None:
        # By way of the worker, so that a look which is under way can't report "not made" later.
        self._worker.submit(tuple, lambda _: self._forget_absences(), key="look again")

    def _forget_absences(self) -> None:
        if self._not_made:
            self._not_made.clear()
            self.arrived.emit()


def _decoded(jpeg: bytes | None) -> QImage | None:
    if not jpeg:
        return None
    buffer = QBuffer()
    buffer.setData(QByteArray(jpeg))
    return QImageReader(buffer, b"jpeg").read()  # unlike QImage.fromData, this releases the GIL
