"""Has Linux confine a process and all that it starts: Landlock for files, seccomp for sockets.

The numbers are from the kernel's linux/landlock.h, linux/seccomp.h and tables of system calls.
Neither needs any privilege, nor anything to be installed.
"""

import ctypes
import errno
import os
import platform
import socket
import struct
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

CREATE_RULESET, ADD_RULE, RESTRICT_SELF, IO_URING_SETUP = 444, 445, 446, 425
ASK_FOR_VERSION = PATH_BENEATH = 1
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR = 1, 2, 4, 8
MAKE_SYMLINK, TRUNCATE = 1 << 12, 1 << 14
EVERY_RIGHT = (1 << 15) - 1  # Up to TRUNCATE, which came with version 3 (Linux 6.2).
RIGHTS_ON_A_FILE = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
SCOPE_SIGNALS = 2  # From version 6 (Linux 6.12), it cannot signal a process outside.
SET_SECCOMP, FILTER_MODE, NO_NEW_PRIVILEGES = 22, 2, 38


class Processor(NamedTuple):
    audit_code: int
    socket: int  # The numbers of these system calls.
    connect: int


PROCESSORS = {"x86_64": Processor(0xC000003E, 41, 42), "aarch64": Processor(0xC00000B7, 198, 203)}


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)


def _call(function: Callable[..., int], *arguments: int | bytes | None) -> int:
    result = function(*(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments))
    if result < 0:
        raise OSError(code := ctypes.get_errno(), os.strerror(code))
    return result


def _version() -> int:
    try:
        return _call(_libc().syscall, CREATE_RULESET, None, 0, ASK_FOR_VERSION)
    except OSError:
        return 0


def is_available() -> bool:
    is_known = sys.platform == "linux" and platform.machine() in PROCESSORS and sys.maxsize > 2**32
    return is_known and _version() >= 3


@contextmanager
def confiner(
    writable: Iterable[Path], readable: Iterable[Path], listable: Iterable[Path]
) -> Iterator[Callable[[], None]]:
    """Give a function that confines whichever process calls it, for `preexec_fn`."""
    handled = struct.pack("QQQ", EVERY_RIGHT, 0, SCOPE_SIGNALS if _version() >= 6 else 0)
    ruleset = _call(_libc().syscall, CREATE_RULESET, handled, len(handled), 0)
    program = ctypes.create_string_buffer(code := _socket_filter())
    header = struct.pack("HP", len(code) // 8, ctypes.addressof(program))

    def confine() -> None:
        _call(_libc().prctl, NO_NEW_PRIVILEGES, 1, 0, 0, 0)
        _call(_libc().syscall, RESTRICT_SELF, ruleset, 0)
        _call(_libc().prctl, SET_SECCOMP, FILTER_MODE, header, 0, 0)

    try:
        # With a link, it could have the grader read a file for it.
        _allow(ruleset, writable, EVERY_RIGHT & ~MAKE_SYMLINK)
        _allow(ruleset, readable, EXECUTE | READ_FILE | READ_DIR)
        _allow(ruleset, listable, READ_DIR)
        yield confine
    finally:
        os.close(ruleset)


def _allow(ruleset: int, paths: Iterable[Path], rights: int) -> None:
    for path in paths:
        handle = os.open(path, os.O_PATH)
        try:
            rule = struct.pack(
                "=Qi", rights if path.is_dir() else rights & RIGHTS_ON_A_FILE, handle
            )
            _call(_libc().syscall, ADD_RULE, ruleset, PATH_BENEATH, rule, 0)
        finally:
            os.close(handle)


def _socket_filter() -> bytes:
    """A seccomp program. A kernel may listen on a local socket, and may connect to nothing."""
    load, if_equal, if_at_least, mask, answer = 0x20, 0x15, 0x35, 0x54, 0x06
    call, processor, first_argument, second_argument = 0, 4, 16, 24  # Where it finds each.
    # With any other error, ZeroMQ would abort as it looks for network interfaces.
    allow, refuse = 0x7FFF0000, 0x00050000 | errno.EOPNOTSUPP
    ours = PROCESSORS[platform.machine()]
    # Each step: what it does, with what, and where it goes if that is true and if it is false.
    steps = [
        (load, processor, "", ""),
        (if_equal, ours.audit_code, "", "refuse"),
        (load, call, "", ""),
        (if_at_least, 0x40000000, "refuse", ""),  # The same calls, under x32's numbers.
        (if_equal, ours.connect, "refuse", ""),
        (if_equal, IO_URING_SETUP, "refuse", ""),  # It can connect without that call.
        (if_equal, ours.socket, "", "allow"),
        (load, first_argument, "", ""),
        (if_equal, socket.AF_UNIX, "", "refuse"),
        (load, second_argument, "", ""),
        (mask, 0xF, "", ""),  # The type, without its flags.
        (if_equal, socket.SOCK_STREAM, "allow", "refuse"),
        (answer, allow, "", ""),
        (answer, refuse, "", ""),
    ]
    places = {"allow": len(steps) - 2, "refuse": len(steps) - 1}
    code = b""
    for following, (action, value, *goals) in enumerate(steps, 1):
        skips = [places.get(goal, following) - following for goal in goals]
        code += struct.pack("HBBI", action, *skips, value)
    return code
