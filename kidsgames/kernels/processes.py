"""Marks, measures and ends the processes that run students' code."""

import os
from contextlib import suppress
from pathlib import Path

import psutil

from kidsgames.checking.questions import STRICT

JOB = "KIDSGAMES_JOB"  # Every process that a job starts inherits this, so it can be found.
# What psutil raises when the system will not tell. On macOS the last two get past its own errors.
UNREADABLE = (psutil.Error, OSError, RuntimeError, SystemError)
MOST_AT_ONCE = 8
SMALL_COMPUTER = 4 * 2**30  # The bytes of memory that we assume if we cannot find out.


def room_for(memory: int) -> int:
    """How many jobs this computer can run at once, if each may take so many bytes."""
    try:
        total = int(psutil.virtual_memory().total)
    except UNREADABLE:
        total = SMALL_COMPUTER
    return min(os.cpu_count() or 1, max(1, total // memory), MOST_AT_ONCE)


def job_variables(home: Path, job_id: str) -> dict[str, str]:
    """The environment that keeps a job in its folder, on one core, and the same on every run."""
    return {
        JOB: job_id,
        STRICT: "0",
        "IPYTHONDIR": str(home / ".ipython"),
        **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(home)),
        "MPLBACKEND": "Agg",
        "PIP_NO_INDEX": "1",
        "PIP_TARGET": str(home / ".packages"),
        "PYTHONHASHSEED": "0",
        "TQDM_DISABLE": "1",
        **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1"),
    }


def usage() -> tuple[float, int]:
    """The seconds of processor used by all that this process started, and their bytes with ours."""
    seconds, memory, children = 0.0, 0, []
    with suppress(*UNREADABLE):
        children = psutil.Process().children(recursive=True)
        memory = psutil.Process().memory_info().rss  # We hold what a kernel displays.
    for process in children:
        with suppress(*UNREADABLE):
            seconds += sum(process.cpu_times()[:4])
            memory += process.memory_info().rss
    return seconds, memory


def end_processes(job_id: str) -> None:
    """End what one job left running, even in the background."""
    for _ in range(10):
        left = []
        for process in psutil.process_iter():
            with suppress(*UNREADABLE):
                if process.environ().get(JOB) == job_id:
                    process.kill()
                    left.append(process)
        if not left:
            return
        psutil.wait_procs(left, timeout=0.2)
