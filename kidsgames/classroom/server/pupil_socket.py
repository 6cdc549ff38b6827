"""One pupil's device: the limits on what it sends, and its steps from the code to the class."""

import json
import re
import time

from kidsgames.classroom.live.attendance import device_of
from kidsgames.classroom.live.classroom import Classroom
from kidsgames.classroom.server.handlers import Socket
from kidsgames.classroom.server.messages import Say
from kidsgames.common.errors import KidsGamesError
from kidsgames.widgets.component import Json

MOST_SOCKETS = 400
MESSAGES_PER_SECOND, BURST = 30, 90  # A device that sends more is disconnected.


class PupilSocket(Socket):
    """One device. Until it has joined, it may only give the code and choose a name.

    It is sent the "screen" that it should show whenever that changes.
    """

    _device = ""  # It comes with the first message.
    _pupil = ""  # The id of the pupil whose device this is, while it is in the classroom.
    _room: Classroom | None = None
    _knows_code = _has_asked_to_move = False
    _is_choosing_again = False  # Whether its pupil has said that the name is not theirs.
    _screen: Json | None = None

    def open(self, *args: str, **kwargs: str) -> None:
        super().open()
        self._allowance, self._counted_at = float(BURST), time.monotonic()
        self._others: set[PupilSocket] = self.settings["port"].sockets
        # When there is no room, a device that has not given the code makes way for a new one.
        if len(self._others) >= MOST_SOCKETS:
            strangers = [each for each in self._others if not (each._pupil or each._knows_code)]
            min(strangers, key=lambda each: each._counted_at, default=self).disconnect()
        if self.ws_connection:
            self._others.add(self)
            self.school.watchers.add(self._update)

    def on_close(self) -> None:
        self._others.discard(self)
        self.school.watchers.discard(self._update)
        self._leave_classroom()
        if self._has_asked_to_move and self.school.live:  # It asks again if it comes back.
            self._has_asked_to_move = False
            self.school.attendance.ask_to_move(self._device, "")

    def disconnect(self) -> None:
        self.on_close()
        self.close()

    def on_message(self, message: str | bytes) -> None:
        if self not in self._others:
            return
        try:
            self._count_message()
            self._receive(json.loads(message))
        except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
            self.disconnect()  # Our own page never sends such a thing.

    def _count_message(self) -> None:
        now = time.monotonic()
        earned = (now - self._counted_at) * MESSAGES_PER_SECOND
        self._allowance, self._counted_at = min(BURST, self._allowance + earned) - 1, now
        if self._allowance < 0:
            raise ValueError

    def _receive(self, request: Json) -> None:
        if "ping" in request:
            self.send({"pong": True})
        elif "hello" in request and not self._device:
            self._greet(request["hello"])
        elif not self._device or not re.fullmatch(r"[\w-]{1,50}", request["id"]):
            raise ValueError
        elif "activity" in request and self._room and self._is_still_the_pupils_device():
            self._room.act(self._pupil, self, request)
        else:
            if "activity" not in request:
                self._try(request["action"])
            self.send({"done": request["id"]})

    def _greet(self, hello: Json) -> None:
        self._device = device_of(hello["token"])
        for other in list(self._others):
            if other is not self and other._device == self._device:
                other.send({"screen": "elsewhere"})
                other.disconnect()
        if self.school.live and not self.school.attendance.owner_of(self._device):
            for action in hello.get("so_far", [])[:2]:  # The code, and any request to move.
                self._try(action)
        self._update()

    def _try(self, action: Json) -> None:
        """Carry out a step of joining or leaving, or say why that cannot be done."""
        try:
            attendance = self.school.attendance
            is_choosing = self._knows_code and (self._is_choosing_again or not self._pupil)
            match action:
                case {"do": "code", "code": str(code)}:
                    attendance.check_code(code, self.request.remote_ip or "")
                    self._knows_code = True
                case {"do": "join", "student": str(student)} if is_choosing:
                    attendance.join(self._device, student)
                    self._is_choosing_again = False
                case {"do": "move", "pupil": str(pupil)} if is_choosing:
                    waiting = attendance.moves.get(self._device)
                    if not waiting or waiting.pupil != pupil:
                        attendance.ask_to_move(self._device, pupil)
                    self._has_asked_to_move = bool(pupil)
                case {"do": "choose_again"} if self._is_still_the_pupils_device():
                    if attendance.pupil(self._pupil).is_confirmed:
                        raise KidsGamesError(Say.NOT_THIS_PUPIL())
                    attendance.identify(self._pupil, "")
                    self._knows_code = self._is_choosing_again = True
        except KidsGamesError as error:
            self.send({"problem": str(error), "about": action["do"]})
        self._update()

    def _is_still_the_pupils_device(self) -> bool:
        pupil = (
            self._room and self._room.attendance and self._room.attendance.pupils.get(self._pupil)
        )
        return bool(pupil and pupil.device == self._device)

    def _update(self) -> None:
        """Send the screen if it has changed, and enter or leave the classroom to match."""
        room = self.school.live
        if not (self._device and room and room.attendance):
            return
        if self._pupil and not self._is_still_the_pupils_device():
            self._leave_classroom()
            self._knows_code = self._is_choosing_again = False
            self.send({"is_signed_out": True})
        attendance = room.attendance
        pupil = attendance.pupils.get(self._pupil) or attendance.owner_of(self._device)
        move = attendance.moves.get(self._device)
        self._is_choosing_again &= not (pupil and pupil.is_confirmed)
        is_in_class = pupil and not self._is_choosing_again
        if self._has_asked_to_move and not move:
            self._has_asked_to_move = False
            if not is_in_class:
                self.send({"problem": Say.MOVE_REFUSED(), "about": "move"})
        screen: Json = {"screen": "code"}
        if pupil and is_in_class:
            screen = {"screen": "class", "name": pupil.name, "is_confirmed": pupil.is_confirmed}
            screen["is_paused"] = attendance.register.is_paused
        elif move and self._knows_code:
            name = attendance.pupils[move.pupil].name
            screen = {"screen": "moving", "name": name, "number": move.number}
        elif self._knows_code:
            screen = {
                "screen": "names",
                "has_list": bool(attendance.register.students),
                "free": list(attendance.free_names().items()),
                "taken": [[p.id, p.name] for p in attendance.pupils.values() if p is not pupil],
            }
        if screen != self._screen:
            self._screen = screen
            self.send(screen)
        if pupil and not self._pupil:
            self._room, self._pupil = room, pupil.id
            room.enter(pupil.id, self)

    def _leave_classroom(self) -> None:
        if self._room:
            self._room.leave(self._pupil, self)
        self._room, self._pupil = None, ""
