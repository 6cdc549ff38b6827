"""What runs inside a kernel that is being graded. It knows no right answer."""

import contextlib
import io
import json
import os
import sys
from typing import Any, NoReturn

from kidsgames.checking.probing import probe

LARGEST_FILE = 100 * 2**20

_kept: dict[str, object] = {}


class _Sink(io.TextIOBase):
    encoding = "utf-8"

    def write(self, text: str) -> int:
        return len(text)


def prepare(shell: Any, memory: int) -> None:
    """Discard output, and switch off the shell and installs. This is a fence, not a sandbox."""

    def nothing(*args: object, **kwargs: object) -> None:
        pass

    def leave(*args: object) -> NoReturn:
        raise SystemExit("exit() was called")  # The kernel's own exit would end a later cell.

    sys.stdout = sys.stderr = _Sink()
    shell.display_pub.publish = shell.system = nothing
    shell.display_formatter.format = lambda *args, **kwargs: ({}, {})
    shell._tee = lambda *args, **kwargs: contextlib.nullcontext()  # It would keep all the output.
    shell.getoutput = lambda *args, **kwargs: []
    shell.InteractiveTB.set_mode("Minimal")
    shell.user_ns.update(exit=leave, quit=leave)
    for name in ("pip", "conda", "mamba", "micromamba", "uv", "matplotlib", "debug", "pdb"):
        shell.register_magic_function(nothing, "line", name)
    for name in ("bash", "sh", "cmd", "script", "system", "sx", "!"):
        shell.register_magic_function(nothing, "cell", name)
    if sys.platform != "win32":
        import resource

        for limit, most in ((resource.RLIMIT_DATA, memory), (resource.RLIMIT_FSIZE, LARGEST_FILE)):
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(limit, (most, most))


def keep(namespace: dict[str, object], variables: list[str]) -> None:
    """Remember the answers, before cells are run a second time."""
    _kept.update({name: namespace[name] for name in variables if name in namespace})


def restore(namespace: dict[str, object]) -> None:
    """Put the answers back, in case a cell's second run has changed them."""
    namespace.update(_kept)


def report(namespace: dict[str, object], variable: str, kind: str, trials: str, path: str) -> None:
    """Write one answer to a file, as plain data."""
    answer = namespace.get(variable, ...)
    data = {"answer": probe(kind, json.loads(trials), answer)}
    if kind == "formula":
        with contextlib.suppress(Exception):
            data["text"] = str(answer)[:300]
    with open(f"{path}.tmp", "w", encoding="utf-8") as file:
        json.dump(data, file)
    os.replace(f"{path}.tmp", path)
