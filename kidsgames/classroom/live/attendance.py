"""Who is in a live class: its code, its pupils' names, and which device belongs to whom."""

import hashlib
import re
import secrets
import time
from collections import deque
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from itertools import product

from kidsgames.classroom.live.messages import Say
from kidsgames.classroom.live.store import Store
from kidsgames.common.errors import KidsGamesError

CODE_DIGITS = 8  # Letters would sooner or later spell something rude, even with no vowels.
MOST_PUPILS, MOST_MOVES, LONGEST_NAME = 250, 20, 30
# How many wrong codes may come in a minute from one address, and from all of them together.
WRONG_CODES_EACH, WRONG_CODES_IN_ALL = 30, 300
QUALITIES = "Brave Bright Calm Cheerful Clever Curious Daring Friendly Gentle Happy Jolly Kind Lucky Merry Sunny Swift"  # noqa: E501
ANIMALS = "Badger Dolphin Eagle Falcon Fox Koala Lion Otter Owl Panda Penguin Puffin Rabbit Robin Tiger Zebra"  # noqa: E501
FRIENDLY_NAMES = [" ".join(pair) for pair in product(QUALITIES.split(), ANIMALS.split())]


@dataclass
class Pupil:
    """Someone who has joined. Anyone can claim any name, until the teacher has confirmed it."""

    id: str
    name: str  # As it is shown to the class.
    device: str  # A hash of their device's token.
    student: str = ""  # The id of the student in the markbook who they say they are.
    is_confirmed: bool = False


@dataclass
class Move:
    """A request to carry on as a pupil on another device."""

    pupil: str
    number: int  # Both the device and the teacher are shown it, so that they can compare.


@dataclass
class Register:
    """The settings of a live class."""

    code: str = field(
        default_factory=lambda: str(secrets.randbelow(10**CODE_DIGITS)).zfill(CODE_DIGITS)
    )
    class_name: str = ""  # The class in the markbook, if the teacher has chosen one.
    # For each id on its list, the student's full name and the short one that the class may see.
    students: dict[str, list[str]] = field(default_factory=dict)
    is_locked: bool = False
    is_paused: bool = False
    sheets: list[str] = field(default_factory=list)  # The names of those that have been set.


class Attendance:
    """The pupils of one live class. Every change is saved at once, in a section of the store.

    `on_change` is called with the id of each pupil who changes, or with "" for any other change.
    """

    def __init__(self, store: Store, section: str, on_change: Callable[[str], None]) -> None:
        self._store, self._section, self._on_change = store, section, on_change
        saved = store.read(section)
        self.register = Register(**saved.pop("register", {}))
        self.pupils = {key: Pupil(**fields) for key, fields in saved.items()}
        self.moves: dict[str, Move] = {}  # By the new device. It asks again after a restart.
        self._wrong_codes: deque[tuple[float, str]] = deque()  # Each one's time and address.
        store.write(section, {"register": asdict(self.register)})

    def change_register(self, **changes: object) -> None:
        vars(self.register).update(changes)
        self._store.write(self._section, {"register": asdict(self.register)})
        self._on_change("")

    def pupil(self, pupil_id: str) -> Pupil:
        if pupil_id not in self.pupils:
            raise KidsGamesError(Say.PUPIL_HAS_GONE())
        return self.pupils[pupil_id]

    def owner_of(self, device: str) -> Pupil | None:
        return next((each for each in self.pupils.values() if each.device == device), None)

    def check_code(self, typed: str, address: str) -> None:
        """Raise unless this is the class's code. Spaces and hyphens do not matter."""
        now, wrong = time.monotonic(), self._wrong_codes
        while wrong and wrong[0][0] < now - 60:
            wrong.popleft()
        from_here = sum(each == address for _, each in wrong)
        # The right code is refused too, since otherwise guessing would go on as fast as before.
        if from_here >= WRONG_CODES_EACH or len(wrong) >= WRONG_CODES_IN_ALL:
            raise KidsGamesError(Say.TOO_MANY_CODES())
        if re.sub(r"[\s-]", "", typed) != self.register.code:
            wrong.append((now, address))
            raise KidsGamesError(Say.WRONG_CODE())

    def free_names(self) -> dict[str, str]:
        """The short name of each student whom nobody has claimed, by the student's id."""
        claimed = {pupil.student for pupil in self.pupils.values()}
        listed = self.register.students.items()
        return {student: short for student, (_, short) in listed if student not in claimed}

    def join(self, device: str, student: str) -> None:
        """Let a device join as a student on the list, or with "" under a friendly name.

        A device that had picked the wrong name keeps its work under the new one.
        """
        before = self.owner_of(device)
        if self.register.is_locked and not before:
            raise KidsGamesError(Say.LOCKED())
        if len(self.pupils) >= MOST_PUPILS and not before:
            raise KidsGamesError(Say.FULL(most=MOST_PUPILS))
        if student and student not in self.free_names():
            raise KidsGamesError(Say.NAME_IS_TAKEN())
        name = self.free_names()[student] if student else self._friendly_name()
        self.moves.pop(device, None)
        self._save(Pupil(before.id if before else secrets.token_hex(6), name, device, student))

    def ask_to_move(self, device: str, pupil_id: str) -> None:
        """Record that a new device wants to be this pupil's. With "", it takes its request back."""
        self.moves.pop(device, None)
        if pupil_id and len(self.moves) >= MOST_MOVES:
            raise KidsGamesError(Say.TOO_MANY_MOVES())
        if pupil_id:
            unused = set(range(10, 100)) - {move.number for move in self.moves.values()}
            self.moves[device] = Move(self.pupil(pupil_id).id, secrets.choice(list(unused)))
        self._on_change("")

    def answer_move(self, number: int, is_allowed: bool) -> None:
        """Give the teacher's answer to the request that has this number."""
        device = next((key for key, move in self.moves.items() if move.number == number), None)
        if device is None:
            return
        pupil = self.pupil(self.moves.pop(device).pupil)
        if is_allowed:
            if (other := self.owner_of(device)) and other is not pupil:
                other.device = ""  # The device had first joined as someone else.
                self._save(other)
            pupil.device = device
        self._save(pupil)

    def rename(self, pupil_id: str, typed: str) -> None:
        pupil, name = self.pupil(pupil_id), " ".join(typed.split())
        if not 1 <= len(name) <= LONGEST_NAME or not name.isprintable():
            raise KidsGamesError(Say.BAD_NAME(most=LONGEST_NAME))
        if any(each.name == name and each is not pupil for each in self.pupils.values()):
            raise KidsGamesError(Say.NAME_IN_USE(name=name))
        pupil.name = name
        self._save(pupil)

    def identify(self, pupil_id: str, student: str) -> None:
        """Record the teacher's word on who a pupil is. With "", they are nobody on the list.

        Anyone else who had claimed that student keeps their work, under a friendly name.
        """
        pupil = self.pupil(pupil_id)
        if student and student not in self.register.students:
            raise KidsGamesError(Say.NO_SUCH_STUDENT())
        for other in list(self.pupils.values()):
            if student and other.student == student and other is not pupil:
                self.identify(other.id, "")
        if student != pupil.student:
            pupil.name = self.register.students[student][1] if student else self._friendly_name()
        pupil.student, pupil.is_confirmed = student, bool(student)
        self._save(pupil)

    def remove(self, pupil_id: str) -> None:
        del self.pupils[self.pupil(pupil_id).id]
        self.moves = {key: move for key, move in self.moves.items() if move.pupil != pupil_id}
        self._store.write(self._section, {pupil_id: None})
        self._on_change(pupil_id)

    def _friendly_name(self) -> str:
        taken = {pupil.name for pupil in self.pupils.values()}
        return secrets.choice([name for name in FRIENDLY_NAMES if name not in taken])

    def _save(self, pupil: Pupil) -> None:
        self._store.write(self._section, {pupil.id: asdict(pupil)})
        self.pupils[pupil.id] = pupil
        self._on_change(pupil.id)


def device_of(token: str) -> str:
    """What is stored in place of a device's token, so that the store lets nobody pass as it."""
    if not re.fullmatch("[0-9a-f]{32}", token):
        raise ValueError(token)
    return hashlib.sha256(token.encode()).hexdigest()
