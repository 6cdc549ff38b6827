"""Runs cells in a fresh kernel and folder, within limits, and leaves nothing behind."""

import contextlib
import json
import os
import secrets
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

import psutil

from kidsgames.checking.questions import STRICT
from kidsgames.errors import KidsGamesError
from kidsgames.kernels.messages import Say

T = TypeVar("T")
R = TypeVar("R")

TIMEOUT = 30  # Seconds for one cell, by default.
MEMORY = 2 * 2**30
JOBS_A_WORKER = 25  # Then it is replaced, as pytest keeps a little memory from every run.
JOB = "KIDSGAMES_JOB"  # Every process that a job starts inherits this, so it can be found.
INSIDE = "import kidsgames.kernels.inside as _inside; _inside"  # It needs no name of a student's.


class Cell(NamedTuple):
    id: str
    source: str
    again: str = ""  # Run only if the cell with this id met a name that was not yet defined.


class Mishaps(NamedTuple):
    errors: dict[str, str]  # By cell id.
    fatal: list[str]  # Empty, or the id of the cell that lost the kernel, and how.


class Runner:
    """A few worker processes. Use it in a `with` block."""

    def __init__(self, timeout: float = TIMEOUT, jobs: int | None = None) -> None:
        self.timeout = timeout
        room = max(1, psutil.virtual_memory().total // MEMORY)
        self._threads = ThreadPoolExecutor(jobs or min(os.cpu_count() or 1, room, 8))
        self._run_id = secrets.token_hex(8)
        self._mine = threading.local()
        self._workers: set[subprocess.Popen[str]] = set()
        self._closed = False
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in list(self._workers):
            worker.kill()
        self._threads.shutdown()
        for worker in list(self._workers):
            self._retire(worker)

    def map(self, work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        return self._threads.map(work, items)

    @contextlib.contextmanager
    def folder(self) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(prefix="kidsgames-", ignore_cleanup_errors=True) as name:
            yield Path(name)

    def run(
        self, cells: list[Cell], folder: Path, patience: float = 0, **variables: str
    ) -> Mishaps:
        """Run cells in a new kernel, in a new folder inside `folder`. Call it from `map`."""
        home = Path(tempfile.mkdtemp(dir=folder))
        prepare = Cell("prepare", f"{INSIDE}.prepare(get_ipython(), {MEMORY})")
        (home / "pytest.ini").write_text("[pytest]\n")
        (home / "work.ipynb").write_text(json.dumps(_notebook([prepare, *cells])))
        job_id = f"{self._run_id}-{secrets.token_hex(4)}"
        job = {
            "notebook": str(home / "work.ipynb"),
            "timeout": max(self.timeout, patience),
            "memory": MEMORY,
        }
        try:
            answer = self._ask(job | {"variables": _variables(home, job_id) | variables})
        finally:
            _end_processes(job_id)
        mishaps = (
            Mishaps(**json.loads(answer)) if answer else Mishaps({}, ["", "stopped the grader"])
        )
        if "prepare" in mishaps.errors or "prepare" in mishaps.fatal:
            cause = mishaps.errors.get("prepare") or Say.NO_KERNEL()
            raise KidsGamesError(Say.CANNOT_RUN(cause=cause))
        return mishaps

    def _ask(self, job: Mapping[str, object]) -> str:
        mine = self._mine
        with self._lock:
            if self._closed:
                raise KeyboardInterrupt
            if not getattr(mine, "jobs_left", 0):
                mine.worker, mine.jobs_left = _start_worker(), JOBS_A_WORKER
                self._workers.add(mine.worker)
        answer = ""
        with contextlib.suppress(OSError):
            print(json.dumps(job), file=mine.worker.stdin, flush=True)
            answer = mine.worker.stdout.readline()
        mine.jobs_left = mine.jobs_left - 1 if answer else 0
        if not mine.jobs_left:
            self._retire(mine.worker)
        return answer

    def _retire(self, worker: subprocess.Popen[str]) -> None:
        worker.kill()
        with contextlib.suppress(OSError, ValueError):
            worker.communicate()
        self._workers.discard(worker)


def _start_worker() -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "kidsgames.kernels.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        start_new_session=True,  # Ctrl+C is ours to handle.
    )


def _variables(home: Path, job_id: str) -> dict[str, str]:
    return {
        JOB: job_id,
        STRICT: "0",
        "IPYTHONDIR": str(home / ".ipython"),
        "MPLBACKEND": "Agg",
        "PIP_NO_INDEX": "1",
        "PIP_TARGET": str(home / ".packages"),
        "PYTHONHASHSEED": "0",
        "TQDM_DISABLE": "1",
        **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1"),
    }


def _notebook(cells: list[Cell]) -> dict[str, object]:
    blank: dict[str, object] = {"cell_type": "code", "execution_count": None, "outputs": []}
    return {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {},
        "cells": [
            # nbval obeys comments such as NBVAL_SKIP.
            blank
            | {"id": id, "source": source.replace("NBVAL_", "nbval_"), "metadata": {"again": again}}
            for id, source, again in cells
        ],
    }


def _end_processes(job_id: str) -> None:
    """End what one job left running, even in the background."""
    for _ in range(10):
        left = []
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error, OSError):
                if process.environ().get(JOB) == job_id:
                    process.kill()
                    left.append(process)
        if not left:
            return
        psutil.wait_procs(left, timeout=0.2)
