"""What a live class needs from the markbooks. These functions are slow, so call them in a thread."""

from pathlib import Path

from kidsgames.classroom.live.attendance import Pupil
from kidsgames.widgets.component import Json


def class_names(markbooks: Path) -> list[str]:
    """The names of the classes in this folder."""
    raise NotImplementedError


def students_of(markbooks: Path, name: str) -> dict[str, list[str]]:
    """For each id on a class's list, the student's full name and a short name to show the class."""
    raise NotImplementedError


def create_class(markbooks: Path, name: str, names: str) -> str:
    """Make a class from a list of names that has been typed or pasted, and return its name."""
    raise NotImplementedError


def sheets_for_devices(course: Path) -> dict[str, str]:
    """The title of each sheet that needs no programming, by its name."""
    raise NotImplementedError


def hand_in(folder: Path, course: Path, sheet: str, work: Json, pupils: list[Pupil]) -> str:
    """Put what a sheet's activity has saved in a class's markbook. Return a notice, or ""."""
    raise NotImplementedError
