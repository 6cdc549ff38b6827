"""Lists and makes classes. Each class is a folder with a markbook in it."""

import re
from pathlib import Path

from kidsgames.assessment.grading.list_changes import give_list
from kidsgames.assessment.grading.markbook.book import Markbook
from kidsgames.assessment.grading.markbook.records import ROSTER, Settings
from kidsgames.assessment.grading.markbook.store import Store, is_a_class
from kidsgames.assessment.grading.messages import Say
from kidsgames.common.errors import KidsGamesError
from kidsgames.common.files import Upload

CLASS_NAME = re.compile(r'(?!\.)[^/\\:*?"<>|\x00-\x1f]{1,80}(?<!\.)')
DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\..*)?")  # No folder, on Windows.


def class_names(folder: Path) -> list[str]:
    """Return the names of the classes in a folder."""
    return sorted(path.name for path in folder.glob("*/") if is_a_class(path))


def free_name(folder: Path, name: str, but: str = "") -> str:
    """Tidy a name for a class. It raises if that is no good, or if any class `but` one has it."""
    if not CLASS_NAME.fullmatch(name := " ".join(name.split())):
        raise KidsGamesError(Say.BAD_CLASS_NAME())
    if DEVICE.fullmatch(name):
        raise KidsGamesError(Say.RESERVED_NAME(name=name))
    if any(name.casefold() == each.casefold() for each in class_names(folder) if each != but):
        raise KidsGamesError(Say.CLASS_EXISTS(name=name))
    return name


def create_class(folder: Path, name: str, roster: Upload | None) -> str:
    """Make a class in a folder, with or without a class list, and return its tidied name."""
    name = free_name(folder, name)

    def begin(book: Markbook) -> None:
        if book.general:  # Another window has been quicker.
            raise KidsGamesError(Say.CLASS_EXISTS(name=name))
        book.settings = Settings()
        if roster:
            give_list(book, ROSTER, roster)

    Store(folder / name).change(begin)
    return name
