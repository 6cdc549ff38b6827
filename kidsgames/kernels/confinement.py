"""What a student's kernel may touch, and the two ways to hold it to that.

It may read Python and the system's libraries, and read and write its job's folder. It may reach no
network and no other kernel. landlock.py has Linux enforce that. Elsewhere an audit hook refuses the
same things from inside Python, which stops the curious and not the determined.
"""

import contextlib
import errno
import os
import sys
import sysconfig
from collections.abc import Collection
from pathlib import Path
from typing import Any

from kidsgames.kernels import landlock
from kidsgames.kernels.messages import Say

LANDLOCK, AUDIT_HOOK = "Landlock", "audit hook"
SYSTEM = (
    *("/usr", "/lib", "/lib64", "/bin", "/nix/store", "/proc", "/sys/devices/system/cpu"),
    *("/etc/ld.so.cache", "/etc/localtime", "/etc/fonts", "/etc/alternatives", "/dev/urandom"),
    *("/System/Library/Fonts", "/Library/Fonts", "C:/Windows/Fonts"),
)
# Where matplotlib keeps its list of fonts. Without it, each student's kernel would make its own.
FONT_LISTS = ("~/.cache/matplotlib", "~/.matplotlib", "$LOCALAPPDATA/matplotlib")
LONGEST_TEMPORARY_FOLDER = 50  # A kernel's sockets go inside it, and their paths must be short.
LARGEST_FILE = 100 * 2**20

CHANGES_FILES = {
    f"os.{name}"
    for name in [
        "chmod",
        "chown",
        "link",
        "mkdir",
        "remove",
        "rename",
        "rmdir",
        "symlink",
        "truncate",
        "utime",
    ]
} | {"shutil.rmtree", "sqlite3.connect"}
LOOKS_IN_FOLDERS = {"os.listdir", "os.scandir"}
REACHES_OUT = {
    *(
        f"socket.{name}"
        for name in ["bind", "connect", "getaddrinfo", "gethostbyname", "sendmsg", "sendto"]
    ),
    *(
        f"os.{name}"
        for name in [
            "exec",
            "fork",
            "forkpty",
            "killpg",
            "posix_spawn",
            "spawn",
            "startfile",
            "system",
        ]
    ),
    "subprocess.Popen",
}


def method(temporary_folder: str) -> str:
    """The best way that this computer has."""
    fits = len(os.fsencode(temporary_folder)) <= LONGEST_TEMPORARY_FOLDER
    return LANDLOCK if fits and landlock.is_available() else AUDIT_HOOK


def readable() -> list[Path]:
    """What any Python needs. Of the project, that is the package and not the solutions."""
    python = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")]
    python += [entry for entry in sys.path if entry.endswith(("-packages", ".zip", "DLLs"))]
    for prefix in {sys.prefix, sys.base_prefix}:
        python += [
            f"{prefix}/{name}" for name in ("bin", "lib", "lib64", "etc", "share", "pyvenv.cfg")
        ]
    own = os.environ.get("MPLCONFIGDIR")
    fonts = [own] if own else [os.path.expanduser(os.path.expandvars(p)) for p in FONT_LISTS]
    paths = [*map(Path, [*python, *fonts, *SYSTEM]), Path(__file__).parents[1]]
    return [path.resolve() for path in paths if path.exists()]


def listable() -> list[Path]:
    """The folders in which Python must see the names, to find what it imports."""
    return [path.resolve() for path in map(Path, filter(None, sys.path)) if path.is_dir()]


def take_the_streams() -> tuple[int, int]:
    """Move standard input and output out of the way of students' code. Return where they are."""
    moved = os.dup(0), os.dup(1)
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    return moved


def limit_sizes(memory: int) -> None:
    """From now on, have the system limit this process's memory and files, where it can."""
    if sys.platform != "win32":
        import resource

        for limit, most in ((resource.RLIMIT_DATA, memory), (resource.RLIMIT_FSIZE, LARGEST_FILE)):
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(limit, (most, most))


def refuse_by_audit(
    folder: str, may_read: list[Path] | None = None, refused: Collection[str] = REACHES_OUT
) -> None:
    """From now on, have this Python refuse what it may not do. `refused` are audit events."""
    to_write = [Path(folder).resolve(), Path(os.devnull).resolve()]
    to_read = [*to_write, *(may_read or readable())]
    to_list = [*to_read, *listable()]

    def check(path: object, allowed: list[Path]) -> None:
        if isinstance(path, str | bytes | os.PathLike) and path != ":memory:":
            real = Path(os.path.realpath(os.fsdecode(path)))
            if not any(map(real.is_relative_to, allowed)):
                raise PermissionError(errno.EACCES, Say.OUT_OF_BOUNDS(), os.fsdecode(path))

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            path, _, flags = arguments
            writes = flags & (os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC)
            check(path, to_write if writes else to_read)
        elif event in LOOKS_IN_FOLDERS:
            check(arguments[0], to_list)
        elif event in CHANGES_FILES:
            for path in arguments[:2]:
                check(path, to_write)
        elif event in refused:
            raise PermissionError(errno.EACCES, Say.OUT_OF_BOUNDS())

    sys.addaudithook(hook)
