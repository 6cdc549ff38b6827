"""Times grading and the marking page beside the last release, which it takes from git's history.

The two versions take turns, and each is given the middle of its times.
"""

import io
import os
import statistics
import subprocess
import sys
import tempfile
import zipfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import grading
from markbook import QUIET, ROOT, Lab, Teacher, find_browser, use
from playwright.sync_api import sync_playwright

LAST_RELEASE = "45e33c1"
ROUNDS = 3
# Each version makes its large class with its own benchmark.
MAKING = "import markbook, pathlib, sys; markbook.make_class(pathlib.Path(sys.argv[1]), 150, 16)"


def extracted(folder):
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", "--format=zip", LAST_RELEASE])
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return folder


def main():
    times = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        versions = {"now": ROOT, "release": extracted(folder / "code")}
        playwright = stack.enter_context(sync_playwright())
        browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
        for number in range(ROUNDS):
            for name, root in versions.items():
                variables = {"PYTHONPATH": os.pathsep.join(map(str, (root, root / "benchmarks")))}
                times["grade 30 copies"][name].append(grading.ours(30, os.environ | variables)[0])
                (own := folder / f"{name}-{number}").mkdir()
                (lab := Lab(own)).variables = variables
                making = [sys.executable, "-P", "-c", MAKING, lab.course / "marking" / "large"]
                subprocess.run(making, env=os.environ | variables, check=True)
                with lab, browser.new_page() as page:
                    check = f"assert kg.__file__.startswith({str(root)!r})"
                    lab.run_cells(page, f"import kidsgames as kg\n{check}\nkg.marking()")
                    for what, seconds in use(Teacher(page), "large").items():
                        times[what][name].append(seconds)
    for what, both in times.items():
        now, then = (statistics.median(both[name]) for name in versions)
        print(f"{what:18}{now:6.2f} s; the release: {then:6.2f} s; ratio {now / then:.2f}")


if __name__ == "__main__":
    main()
