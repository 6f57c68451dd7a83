"""The room as the teacher works it: from a lesson's buttons, and from Python."""

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document, Fields, flag, whole
from rollcast_rules.base.text import in_language, text

from ....notebook.requests import Requests, Slow, Unlocked
from ....notebook.widget import GameWidget
from ....server.overlay import KeyedAddress
from ....views.common import Download
from ..progress import Progress
from .classroom import Classroom


def room_requests(lesson: Progress, args: Document) -> Requests:
    def open_room() -> None:
        given = Fields(args, ("port", "share", "public_url")).values
        Classroom.open(lesson, given.get("port"), given.get("share", True), given.get("public_url"))

    def served() -> Classroom:
        if room := Classroom.current():
            return room
        raise Refused("class.closed")

    def close_room() -> None:
        if room := Classroom.unfinished(lesson):
            room.close()

    return {
        "open_room": Unlocked(open_room),
        "close_room": Unlocked(close_room),
        "lead_room": lambda: served().follow(lesson),
        "lock_room": lambda: served().set_locked(Fields(args).need("on", flag)),
        "remove_learner": lambda: served().remove(args.get("number")),
        "set_tunnel": Slow(lambda: served().server.set_tunnel(args)),
        "room_results": lambda: _results_file(args),
    }


def _results_file(args: Document) -> Download:
    room = Classroom.latest
    if room is None:
        raise Refused("class.closed")
    others, name, register = room.other_classes, str(text("class.csv-file")), room.phones.register
    if number := Fields(args).get("other", whole(1, len(others)), None):
        name, register = f"{name}-{others[number - 1].saved_at:%Y-%m-%d-%H%M}", others[number - 1].register
    with room.phones.lock:
        return {"name": f"{name}.csv", "content": register.csv(), "type": "text/csv"}


class Room:
    """A room of learners. As a cell's value it shows its lesson, with the QR code."""

    def __init__(self, classroom: Classroom, lesson: GameWidget) -> None:
        self._classroom, self._lesson = classroom, lesson

    @property
    def url(self) -> str:
        """What the QR code holds. Whoever has it can join, until the room is locked."""
        if not self._classroom.is_open:
            raise Refused("class.closed")
        return KeyedAddress(f"{self._classroom.server.address}#{self._classroom.phones.register.key}")

    def close(self) -> None:
        """Send everyone away. The next room is a new class, and this one's results can still be downloaded."""
        self._classroom.close()

    def _ipython_display_(self) -> None:
        self._lesson._ipython_display_()

    def __repr__(self) -> str:
        with in_language(self._lesson._engine.language):
            return str(text("class.summary" if self._classroom.is_open else "class.closed"))
