"""Runs a Python program that never outlives the server, even if the server is killed.

This module stands between the two, as a small program of its own. It starts the other program, and
ends it, with all that it has started, as soon as the server's end of its input is closed.
"""

import asyncio
import contextlib
import os
import subprocess
import sys
import threading
from collections.abc import AsyncIterator, Callable, Sequence

import psutil

GRACE = 5  # Seconds in which a program may tidy up before it is killed.


@contextlib.asynccontextmanager
async def tied_process(arguments: Sequence[str]) -> AsyncIterator[asyncio.subprocess.Process]:
    """Run Python with these arguments until the `with` block ends. All it prints is in `stdout`."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__, *arguments),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"PYTHONIOENCODING": "utf-8", "PYTHONUNBUFFERED": "1"},
        start_new_session=True,  # The server's Ctrl+C must not make JupyterLab ask a question.
    )
    try:
        yield process
    finally:
        assert process.stdin
        process.stdin.close()
        await process.communicate()


async def printed_lines(process: asyncio.subprocess.Process) -> AsyncIterator[str]:
    """Each line that a process prints and that is not blank, until it ends."""
    assert process.stdout
    while not process.stdout.at_eof():
        with contextlib.suppress(ValueError):  # The line was too long, and has been dropped.
            if line := (await process.stdout.readline()).decode(errors="replace").strip():
                yield line


def main() -> int:
    program = subprocess.Popen([sys.executable, "-P", *sys.argv[1:]], stdin=subprocess.DEVNULL)
    is_over = threading.Event()

    def watch(wait: Callable[[], object]) -> None:
        wait()
        is_over.set()

    for wait in (program.wait, lambda: os.read(0, 1)):
        threading.Thread(target=watch, args=[wait], daemon=True).start()
    is_over.wait()
    family = psutil.Process().children(recursive=True)
    program.terminate()
    for straggler in psutil.wait_procs(family, timeout=GRACE)[1]:
        with contextlib.suppress(psutil.Error):
            straggler.kill()
    return program.wait()


if __name__ == "__main__":
    sys.exit(main())
