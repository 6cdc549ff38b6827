"""A process that runs notebooks through nbval, one after another, and watches their kernels.

It reads one job a line, and answers with what went wrong in which cell.
"""

import contextlib
import json
import os
import re
import time
from collections.abc import Generator
from pathlib import Path
from queue import Empty
from typing import Any
from unittest import mock

import psutil
import pytest

OPTIONS = ["--nbval-lax", "--nbval-current-env", "--runxfail", "--noconftest", "--tb=no", "-qs"]
PLUGINS = ["-p", "nbval.plugin", "-p", "no:cacheprovider"]


class KernelLost(Exception):
    """The kernel died or had to be stopped. The message says why."""


class Watch:
    """A pytest plugin that notes which cells fail, and stops a kernel that is past a limit."""

    def __init__(self, timeout: float, memory: int) -> None:
        self.timeout, self.memory = timeout, memory
        self.errors: dict[str, str] = {}
        self.fatal: list[str] = []  # The cell that lost the kernel, and how.
        self._lacked_a_name: set[str] = set()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: Any) -> Generator[None, None, None]:
        again = item.cell.metadata.get("again")
        if again and again not in self._lacked_a_name:
            pytest.skip()
        kernel = item.parent.kernel
        # nbval would wait out the whole timeout for a kernel that is already dead.
        patience = 60 if item.cell.id == "prepare" else self.timeout
        kernel.await_reply = lambda message, timeout: self._await(kernel, message, patience)
        self.errors.pop(again, None)
        self._lacked_a_name.discard(again)
        return (yield)

    def pytest_runtest_makereport(self, item: Any, call: Any) -> None:
        if (
            call.excinfo is None
            or call.when == "teardown"
            or call.excinfo.errisinstance(pytest.skip.Exception)
        ):
            return
        cell = item.cell.metadata.get("again") or item.cell.id
        raised = [out for out in item.test_outputs or [] if out.output_type == "error"]
        if raised:
            cause = re.sub(r" \([^()]*, line \d+\)$", "", raised[0].evalue)  # A temporary file.
            self.errors[cell] = f"{raised[0].ename}: {cause}"[:300]
            if raised[0].ename == "NameError":
                self._lacked_a_name.add(cell)
        else:
            lost = call.excinfo.errisinstance(KernelLost)
            self.fatal = [cell, str(call.excinfo.value) if lost else "stopped Python"]
            item.session.shouldstop = "The kernel is gone."

    def _await(self, kernel: Any, message: str, patience: float) -> None:
        deadline = time.monotonic() + patience
        while True:
            with contextlib.suppress(Empty):
                return type(kernel).await_reply(kernel, message, timeout=0.1)  # type: ignore[no-any-return]
            if not kernel.is_alive():
                raise KernelLost("crashed Python")
            if time.monotonic() > deadline:
                raise KernelLost(f"was stopped after {patience:g} seconds")
            with contextlib.suppress(psutil.Error):
                family = [psutil.Process(), *psutil.Process().children(recursive=True)]
                if sum(process.memory_info().rss for process in family) > self.memory:
                    raise KernelLost("used too much memory")


def run(job: dict[str, Any]) -> dict[str, Any]:
    """Run one job, and return its mishaps."""
    notebook, watch = Path(job["notebook"]), Watch(job["timeout"], job["memory"])
    settings = ["-c", str(notebook.with_name("pytest.ini")), f"--rootdir={notebook.parent}"]
    timeout = f"--nbval-cell-timeout={job['timeout']}"
    with mock.patch.dict(os.environ, job["variables"]):
        pytest.main([str(notebook), *OPTIONS, *PLUGINS, *settings, timeout], plugins=[watch])
    return {"errors": watch.errors, "fatal": watch.fatal}


def main() -> None:
    """Answer jobs until the runner hangs up."""
    # Kernels inherit our streams, so the two that carry the jobs are moved out of their way.
    jobs, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
        os.environ.pop(name, None)
    for line in jobs:
        print(json.dumps(run(json.loads(line))), file=answers, flush=True)


if __name__ == "__main__":
    main()
