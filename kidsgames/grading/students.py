"""Works out whose a file is from its path, and from the paths that came with it."""

import re
from collections import Counter
from typing import NamedTuple

CANVAS = re.compile(r"([^_\d]*)(_LATE)?_(\d+)_(\d+)_(.+)", re.IGNORECASE)
MOODLE = re.compile(r"(.+)_(\d+)_assignsubmission_(?:file|onlinetext)")
DATED = re.compile(r"[^_]*_((19|20)\d\d_\d\d?_|\d\d?_\d\d?_(19|20)\d\d(?!\d))")

Parts = tuple[str, ...]


class Owner(NamedTuple):
    """Whose a file is, and how we know."""

    name: str
    named_by: str  # "canvas", "moodle", "folder" or "file".
    lms_id: str = ""
    order: int | None = None  # Canvas numbers the files as they arrive.
    is_late: bool = False


def is_notebook_name(name: str) -> bool:
    return ".ipynb" in name.lower() or name.lower().endswith(".json")


def owners(paths: list[Parts]) -> list[Owner]:
    """The owner of each file."""
    top = _wrapper(paths)
    paths = [parts[top:] or parts[-1:] for parts in paths]
    # Canvas never gives two files one number, so hw_6_1_ann and hw_6_1_ben are not from Canvas.
    numbers = Counter(
        found.group(3, 4)
        for name in {p for parts in paths for p in parts}
        if (found := CANVAS.match(name))
    )
    homes = {parts[:-1] for parts in paths if is_notebook_name(parts[-1])}

    def owner(parts: Parts) -> Owner:
        for part in parts:
            if found := MOODLE.match(part):
                return Owner(found[1], "moodle", found[2])
        for part in parts:
            found = CANVAS.match(part)
            if found and numbers[found.group(3, 4)] == 1 and not DATED.match(part):
                return Owner(
                    found[1] or found[3], "canvas", found[3], int(found[4]), bool(found[2])
                )
        if len(parts) == 1:
            return Owner(re.sub(r"(?i)(\.ipynb)?\.\w{1,5}$", "", parts[0]), "file")
        # In 11A/ann/work, the student's folder is the first that holds nobody else's.
        depths = range(1, len(parts))
        alone = (n for n in depths if sum(home[:n] == parts[:n] for home in homes) <= 1)
        return Owner(re.sub(r"(?i)\.zip$", "", parts[next(alone, depths[-1]) - 1]), "folder")

    return list(map(owner, paths))


def _wrapper(paths: list[Parts]) -> int:
    """How many folders hold all the notebooks. They are the assignment's, not a student's."""
    work = [parts for parts in paths if len(parts) > 1 or is_notebook_name(parts[-1])]
    depth = 0
    while len(work) > 1 and len({parts[: depth + 1] for parts in work}) == 1:
        name = work[0][depth]
        if min(map(len, work)) <= depth + 1 or MOODLE.match(name) or CANVAS.match(name):
            break
        depth += 1
    return depth
