"""A student's copy of the course: in a folder of theirs, or in a zip. It has no solutions."""

import io
import json
import re
import zipfile
from pathlib import Path

from kidsgames.errors import KidsGamesError
from kidsgames.files import make_folder, write_whole
from kidsgames.sheets.course import ROOT, START, course_folder, is_in_the_project
from kidsgames.sheets.messages import Say

STUDENT_DOCS = (
    "autofit.md",
    "boards.md",
    "commands.md",
    "league.md",
    "looping.md",
    "own-game.md",
    "playing.md",
    "reference.md",
)
TO_RUN_IT = ("start.py", "Start on *", "pyproject.toml", "environment.yml", "LICENSE", "locks/*")
README = """\
# kidsgames

A first course on Markov chains, built on two board games. You need Python 3.11 or later.
Extract this folder, and double-click **Start on Windows** or **Start on macOS**, or run
`python start.py`. The first start needs the internet, and takes a few minutes.
"""


def student_files() -> dict[str, bytes]:
    """The lessons, without the outputs that would spoil their guesses, the sheets and the rules."""
    course = course_folder()
    paths = [*course.glob("notebooks/*.*"), *course.glob("exercises/*.ipynb")]
    paths += [course / "docs" / name for name in STUDENT_DOCS]
    files = {
        path.relative_to(course).as_posix(): path.read_bytes()
        for path in sorted(paths)
        if _is_the_courses(path, course)
    }
    for name, content in files.items():
        if name.startswith("notebooks/") and name.endswith(".ipynb"):
            files[name] = _without_outputs(content)
        elif name.endswith(".md"):
            files[name] = _unlinked(content.decode(), course / name, course, files).encode()
    return files


def _is_the_courses(path: Path, course: Path) -> bool:
    """Whether students get a file: not the teacher's page, nor what its owner has added."""
    if path.suffix != ".ipynb":
        return path.parent.name == "docs" or path.name in ("LICENSE.md", "my-park.toml", "pig.py")
    start = (course / START).read_text(encoding="utf-8")
    return path.name == "start.ipynb" or (f"{path.name})" in start and path.stem != "marking")


def _without_outputs(content: bytes) -> bytes:
    notebook = json.loads(content)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell |= {"outputs": [], "execution_count": None}
        else:
            text = re.sub(r"(?s)## For teachers\n\n.*?(\n\n|\Z)", "", "".join(cell["source"]))
            cell["source"] = text.splitlines(keepends=True)
    notebook["metadata"].pop("widgets", None)
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def _unlinked(text: str, page: Path, course: Path, files: dict[str, bytes]) -> str:
    """Turn each link to a page that students do not get into plain words."""
    kept = {(course / name).resolve() for name in files}

    def link(found: re.Match[str]) -> str:
        return found[0] if (page.parent / found[2]).resolve() in kept else found[1]

    return re.sub(r"\[([^\]]*)\]\((?!https?:)([^)#]+)[^)]*\)", link, text)


def fresh_student_files() -> dict[str, bytes]:
    """The students' files, with any sheet that someone has typed into built again."""
    files = student_files()
    if is_in_the_project():
        from kidsgames.sheets.build import has_been_changed, student_copies
        from kidsgames.sheets.sheet import OUR_SOLUTIONS, find_sheets

        sheets = find_sheets(None) if OUR_SOLUTIONS.is_dir() else []
        used = [sheet for sheet in sheets if has_been_changed(ROOT / "exercises" / sheet.path.name)]
        copies = student_copies(used) if used else {}
        files |= {f"exercises/{name}": text.encode() for name, text in copies.items()}
    return files


def copy_course(folder: Path) -> tuple[int, int]:
    """Write the files that `folder` lacks. Return how many were written, and how many kept."""
    files = fresh_student_files()
    missing = [name for name in files if not (folder / name).exists()]
    for name in missing:
        make_folder((folder / name).parent)
        write_whole(folder / name, files[name])
    return len(missing), len(files) - len(missing)


def write_handout(path: Path) -> None:
    """A zip with everything that `python start.py` needs."""
    if not is_in_the_project():
        raise KidsGamesError(Say.HANDOUT_NEEDS_CLONE())
    if path.suffix.lower() != ".zip":
        raise KidsGamesError(Say.NOT_NAMED_ZIP(stem=path.stem))
    launchers = [path for pattern in TO_RUN_IT for path in ROOT.glob(pattern)]
    files = package_files() | _read(launchers)
    files |= fresh_student_files() | {"README.md": README.encode()}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(f"kidsgames-course/{name}")
            entry.create_system = 3  # As on Unix, so that a Mac keeps the launcher runnable.
            entry.external_attr = (0o100755 if name.endswith(".command") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    write_whole(path, packed.getvalue())


def package_files() -> dict[str, bytes]:
    """The library itself, as it is installed."""
    paths = sorted((ROOT / "kidsgames").rglob("*"))
    return _read([path for path in paths if not _is_litter(path)])


def _is_litter(path: Path) -> bool:
    """What Python, Jupyter, a computer or `build` has left among the library's files."""
    parts = path.relative_to(ROOT).parts
    is_a_sample = "notebooks" in parts and path.suffix != ".ipynb"
    return is_a_sample or any(part.startswith(".") or part == "__pycache__" for part in parts)


def _read(paths: list[Path]) -> dict[str, bytes]:
    return {p.relative_to(ROOT).as_posix(): p.read_bytes() for p in paths if p.is_file()}
